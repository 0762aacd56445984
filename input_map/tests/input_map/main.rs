//! The behaviour of the crate, through its public API.

mod axes;
mod buttons;
mod contexts;
mod declaring;
mod devices;
mod engine_key_names;
#[cfg(feature = "toml")]
mod file;
#[cfg(feature = "toml")]
mod file_as_typed;
#[cfg(feature = "fixed_loop")]
mod game_loop;
mod gestures;
mod guarantee;
mod key_names;
mod pause;
mod rebinding;
#[cfg(feature = "toml")]
mod saving;
mod snapshots;
mod support;
