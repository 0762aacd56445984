//! The game in a window or on a page, on `acron_fixed_loop`'s runner.

mod app;
mod input;
mod launch;
mod mouse;
mod scale;
mod surface;

pub use launch::{Launch, Unavailable};
