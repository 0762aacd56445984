//! The behaviour of the crate, through its public API.

mod axes;
mod buffering;
mod buttons;
mod contexts;
mod declaring;
mod deltas;
mod devices;
#[cfg(feature = "toml")]
mod editing_while_running;
mod engine_key_names;
#[cfg(feature = "toml")]
mod file;
#[cfg(feature = "toml")]
mod file_as_typed;
mod fingerprints;
#[cfg(feature = "serde")]
mod fixtures;
#[cfg(feature = "fixed_loop")]
mod game_loop;
mod gamepads;
mod gestures;
mod guarantee;
#[cfg(feature = "fixed_loop")]
mod in_a_loop;
mod key_names;
mod loading;
mod menus;
mod options;
mod pause;
mod predicting;
mod rebinding;
#[cfg(feature = "toml")]
mod saving;
mod snapshots;
mod still_down;
mod support;
#[cfg(feature = "fixed_loop")]
mod timed;
mod touch;
#[cfg(feature = "fixed_loop")]
mod whole_game;
