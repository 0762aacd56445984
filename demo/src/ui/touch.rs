//! The controls for a touch screen: where they lie, and how they look.

use std::ops::Range;

use acron_input_map::TouchRegion;
use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::hud;
use super::layout::Layout;
use crate::render::palette::{FRIEND, INK, PAPER};
use crate::sim::{Act, Game};

// Lengths are in egui's points, which on a page are CSS pixels.
const STICK_RADIUS: f32 = 52.0;
const SMALL_BUTTON: Vec2 = vec2(58.0, 44.0);
const RESTART_BUTTON: Vec2 = vec2(120.0, 48.0);
/// Counts of mouse motion for each point that a finger drags.
const LOOK_SCALE: f32 = 2.4;

/// One frame's buttons. Only those that are drawn can be touched.
#[derive(Debug, Default)]
pub struct TouchControls(Vec<(Act, Rect)>);

impl TouchControls {
    /// Draws the stick and the buttons. A lost round has none to play with.
    pub fn show(&mut self, ui: &Ui, layout: &mut Layout, game: &Game, paused: bool) {
        let mut add = |layout: &mut Layout, action, corner, inset, size| {
            let area = layout.place_anyway(layout.corner(corner, inset, size));
            let (label, is_lit) = match action {
                Act::Pause if paused => ("Resume".to_owned(), true),
                _ => (
                    format!("{action:?}"),
                    game.controls.state().is_active(action),
                ),
            };
            button(ui, area, &label, is_lit);
            self.0.push((action, area));
        };
        let (top, bottom) = (Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM);
        add(layout, Act::Pause, top, [0.0; 2], SMALL_BUTTON);
        add(
            layout,
            Act::Panel,
            top,
            [SMALL_BUTTON.x + 6.0, 0.0],
            SMALL_BUTTON,
        );
        if game.round.player.is_alive() {
            add(layout, Act::Fire, bottom, [8.0; 2], Vec2::splat(88.0));
            stick(ui, layout, game);
            add(layout, Act::Jump, bottom, [4.0, 108.0], Vec2::splat(72.0));
        }
    }

    /// Draws the Restart button, under the banner.
    pub fn show_restart(&mut self, ui: &Ui, layout: &mut Layout, banner: Option<Rect>) {
        let at = banner.map_or(layout.room.center(), |banner| banner.center_bottom());
        let area = layout.place_anyway(Align2::CENTER_TOP.anchor_size(at, RESTART_BUTTON));
        button(ui, area, "Restart", true);
        self.0.push((Act::Restart, area));
    }

    /// The left half of the screen moves, the right half looks, and the buttons lie on top.
    pub fn regions(&self, screen: Rect, pixels_per_point: f32) -> Vec<TouchRegion<Act>> {
        let pixels = |area: Rect| -> Range<[f32; 2]> {
            (area.min * pixels_per_point).into()..(area.max * pixels_per_point).into()
        };
        let (left, right) = screen.split_left_right_at_fraction(0.5);
        let look_scale = LOOK_SCALE / pixels_per_point;
        let mut regions = vec![
            TouchRegion::stick(Act::Move, pixels(left), STICK_RADIUS * pixels_per_point),
            TouchRegion::drag(Act::MouseLook, pixels(right), look_scale),
        ];
        regions.extend(self.0.iter().map(|&(action, area)| {
            let button = TouchRegion::button(action, pixels(area));
            match action {
                // So that two thumbs can move, aim and fire at once.
                Act::Fire => button.with_drag(Act::MouseLook, look_scale),
                _ => button,
            }
        }));
        regions
    }
}

/// Nothing else shows that the right half looks.
pub fn look_hint(ui: &Ui, layout: &mut Layout) {
    let at = layout.screen.lerp_inside([0.75, 0.5]);
    if layout.room.contains(at) {
        hud::caption(ui, layout, at, Align2::CENTER_CENTER, "Drag to look", 14.0);
    }
}

fn backing() -> Color32 {
    INK.egui().gamma_multiply(0.55)
}

fn outline() -> Stroke {
    Stroke::new(1.5, PAPER.egui())
}

fn stick(ui: &Ui, layout: &mut Layout, game: &Game) {
    let size = Vec2::splat(2.0 * STICK_RADIUS);
    let resting = layout.place_anyway(layout.corner(Align2::LEFT_BOTTOM, [8.0; 2], size));
    let in_points = |pixels| Pos2::from(pixels) / ui.pixels_per_point();
    let (centre, thumb) = match game.controls.touch_stick(Act::Move) {
        Some(stick) => (in_points(stick.centre()), in_points(stick.thumb())),
        None => (resting.center(), resting.center()),
    };
    let (painter, font) = (ui.painter(), FontId::proportional(14.0));
    painter.circle(centre, STICK_RADIUS, backing(), outline());
    painter.circle_filled(thumb, 24.0, PAPER.egui().gamma_multiply(0.8));
    painter.text(thumb, Align2::CENTER_CENTER, "Move", font, INK.egui());
}

/// A square area gives a round button.
fn button(ui: &Ui, area: Rect, label: &str, is_lit: bool) {
    let fill = match is_lit {
        true => FRIEND.egui().gamma_multiply(0.8),
        false => backing(),
    };
    let radius = match area.aspect_ratio() < 1.1 {
        true => area.width() / 2.0,
        false => 8.0,
    };
    let font = FontId::proportional(if area.width() > 70.0 { 17.0 } else { 13.0 });
    let painter = ui.painter();
    painter.rect(area, radius, fill, outline(), StrokeKind::Inside);
    painter.text(
        area.center(),
        Align2::CENTER_CENTER,
        label,
        font,
        PAPER.egui(),
    );
}
