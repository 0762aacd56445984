//! The behaviour of the crate, through its public API.

mod axes;
mod buffering;
mod buttons;
mod capture;
mod chords;
mod conflicts;
mod contexts;
mod cursor;
mod declaring;
mod deltas;
mod devices;
mod engine_key_names;
#[cfg(feature = "toml")]
mod file;
mod fingerprints;
#[cfg(feature = "serde")]
mod fixtures;
#[cfg(feature = "fixed_loop")]
mod game_loop;
mod gamepads;
mod gestures;
#[cfg(feature = "fixed_loop")]
mod in_a_loop;
mod key_names;
mod loading;
mod menus;
mod pause;
mod players;
mod predicting;
mod prompts;
mod rebinding;
mod snapshots;
mod support;
#[cfg(feature = "fixed_loop")]
mod tapes;
mod text;
#[cfg(feature = "fixed_loop")]
mod timed;
mod toggles;
mod touch;
mod tuning;
#[cfg(feature = "fixed_loop")]
mod whole_game;
