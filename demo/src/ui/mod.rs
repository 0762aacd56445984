//! What egui draws over the scene, at the window's full resolution.

pub mod hud;
mod overlay;
pub mod panel;
pub mod plots;
mod rebinding;

pub use overlay::Overlay;

use crate::palette::Colour;

fn ui_colour(Colour([red, green, blue]): Colour) -> egui::Color32 {
    egui::Color32::from_rgb(red, green, blue)
}
