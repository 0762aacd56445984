//! What egui draws over the scene, at the window's full resolution, and what the player does to it.

pub mod hud;
pub mod interface;
pub mod layout;
mod overlay;
pub mod panel;
pub mod plots;
mod rebinding;
mod routing;
pub mod style;
#[cfg(test)]
mod tests;
mod touch;

pub use overlay::Overlay;
