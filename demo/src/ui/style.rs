//! egui's font, colours and options.

use egui::{FontData, FontDefinitions};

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
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);
    // The window sets the zoom from the display's scale.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // Or a tap in slow frames would be a long press, which is a right click and unbinds.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    // Or a finger that lands on a label would select its text, and not scroll.
    context.all_styles_mut(|style| style.interaction.selectable_labels = false);
    context
}

/// One of egui's fonts for all text, so that the page need not download the others.
fn fonts() -> FontDefinitions {
    let (mut fonts, name) = (FontDefinitions::empty(), "text".to_owned());
    for family in fonts.families.values_mut() {
        family.push(name.clone());
    }
    let font = FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT);
    fonts.font_data.insert(name, font.into());
    fonts
}
