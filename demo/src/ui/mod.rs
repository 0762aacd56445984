//! What egui draws over the scene, at the window's full resolution.

pub mod hud;
mod overlay;
pub mod panel;
pub mod plots;
mod rebinding;
pub mod style;
pub mod touch;

pub use overlay::Overlay;
