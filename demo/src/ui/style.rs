//! egui's colours and options.

use crate::render::palette::{FRIEND, INK, PAPER};

pub fn context() -> egui::Context {
    let context = egui::Context::default();
    let mut visuals = egui::Visuals::dark();
    visuals.window_fill = INK.egui();
    visuals.extreme_bg_color = egui::Color32::from_rgb(22, 27, 41);
    visuals.window_shadow = egui::Shadow::NONE;
    visuals.widgets.noninteractive.fg_stroke.color = PAPER.egui().gamma_multiply(0.85);
    visuals.widgets.inactive.fg_stroke.color = PAPER.egui();
    visuals.widgets.inactive.bg_fill = egui::Color32::from_rgb(62, 72, 98);
    visuals.widgets.inactive.weak_bg_fill = visuals.widgets.inactive.bg_fill;
    visuals.selection.bg_fill = FRIEND.egui().gamma_multiply(0.45);
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);
    // The window sets the zoom from the display's scale.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context
}
