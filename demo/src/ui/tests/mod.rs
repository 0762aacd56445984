//! The interface as a player uses it, with real egui and no window.

mod player;
mod rebinding;
mod screens;
mod touch;
