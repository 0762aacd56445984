//! The score, the crosshair, the banners and the hints.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, Button, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::layout::{Layout, MARGIN};
use crate::render::palette::{FRIEND, INK, PAPER, RUNNER};
use crate::sim::player::FULL_HEALTH;
use crate::sim::{Act, Game, Round};

const SCOREBOARD: Vec2 = vec2(168.0, 96.0);
/// Between a caption's text and the edge of its backing.
const PADDING: Vec2 = vec2(10.0, 6.0);
/// In a narrower room, banners are smaller.
const WIDE_ROOM: f32 = 880.0;
/// The width of a caption that found no room on one line.
const NARROW_CAPTION: f32 = 130.0;

/// How the player is looking around, which decides the hints.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    FreeMouse,
    GrabbedMouse,
    Touch,
}

/// The scoreboard, the crosshair, and the flash of a bite.
pub fn status(ui: &Ui, layout: &mut Layout, round: &Round) {
    let (painter, player) = (ui.painter(), &round.player);
    if let Some(place) = layout.place(layout.corner(Align2::LEFT_TOP, [0.0; 2], SCOREBOARD)) {
        scoreboard(painter, place.min, round);
    }
    if player.hit_flash() > 0.0 {
        let edge = Stroke::new(14.0, RUNNER.egui().gamma_multiply(0.7 * player.hit_flash()));
        painter.rect_stroke(layout.screen, 0.0, edge, egui::StrokeKind::Inside);
    }
    if player.is_alive() {
        let outline = Stroke::new(1.5, INK.egui());
        painter.circle(layout.screen.center(), 3.5, PAPER.egui(), outline);
    }
}

/// Says that the game is paused, lost or between waves, and gives the place where it does.
pub fn banner(
    ui: &Ui,
    layout: &mut Layout,
    game: &Game,
    paused: bool,
    pointer: Pointer,
) -> Option<Rect> {
    let round = &game.round;
    // The touch buttons have labels of their own.
    let hint = |action, effect| match pointer {
        Pointer::Touch => String::new(),
        _ => format!(". {} {effect}", prompt(game, action)),
    };
    let text = if paused {
        format!("Paused{}", hint(Act::Pause, "resumes"))
    } else if !round.player.is_alive() {
        let (points, hint) = (round.score.points, hint(Act::Restart, "restarts"));
        format!("Overrun, with {points} points{hint}")
    } else if round.waves.between_waves {
        format!("Wave {} is coming", round.waves.number + 1)
    } else {
        return None;
    };
    let room = layout.room;
    let size = if room.width() < WIDE_ROOM { 18.0 } else { 26.0 };
    let at = Pos2::new(layout.screen.center().x, room.lerp_inside([0.5, 0.22]).y);
    caption(ui, layout, at, Align2::CENTER_CENTER, &text, size)
}

/// Lists the keys or the gamepad's buttons.
pub fn help(ui: &Ui, layout: &mut Layout, game: &Game, pointer: Pointer) {
    let hint = |action, effect| format!("{}: {effect}", prompt(game, action));
    let mut hints = vec![
        hint(Act::Move, "move"),
        hint(Act::Jump, "jump"),
        hint(Act::Fire, "fire"),
    ];
    let fire = game.controls.prompt_binding(Act::Fire);
    if fire.is_some_and(|binding| binding.trigger().is_on_pad()) {
        hints.push(hint(Act::Turn, "look"));
    } else if pointer == Pointer::GrabbedMouse {
        hints.extend(["Mouse: look".into(), hint(Act::FreeMouse, "free the mouse")]);
    } else {
        hints.push("Click: look with the mouse".into());
    }
    hints.extend([hint(Act::Pause, "pause"), hint(Act::Panel, "panel")]);
    // No-break spaces keep each hint on one line.
    let unbroken = hints.iter().map(|hint| hint.replace(' ', "\u{a0}"));
    let text = unbroken.collect::<Vec<_>>().join("   ·   ");
    let at = layout.room.shrink(MARGIN).left_bottom();
    caption(ui, layout, at, Align2::LEFT_BOTTOM, &text, 14.0);
}

/// A message with a row of buttons under it. Gives its place, and the button that was clicked.
pub fn question<const N: usize>(
    ui: &mut Ui,
    layout: &mut Layout,
    text: &str,
    answers: [&str; N],
) -> (Rect, [bool; N]) {
    const ANSWER_HEIGHT: f32 = 32.0;
    let width = 280f32.min(layout.room.width() - 2.0 * MARGIN);
    let mut job = LayoutJob::simple(text.into(), FontId::proportional(13.0), PAPER.egui(), width);
    job.wrap.max_rows = 5;
    let lines = ui.painter().layout_job(job);
    let size = vec2(width, lines.size().y + PADDING.y + ANSWER_HEIGHT) + 2.0 * PADDING;
    let place = layout.place_anyway(layout.corner(Align2::LEFT_TOP, [0.0; 2], size));
    paint_caption(ui.painter(), place, lines);

    let answer = vec2((width + PADDING.x) / N as f32 - PADDING.x, ANSWER_HEIGHT);
    let mut corner = place.shrink2(PADDING).left_bottom();
    let clicks = answers.map(|label| {
        let area = Align2::LEFT_BOTTOM.anchor_size(corner, answer);
        corner.x += answer.x + PADDING.x;
        ui.place(area, Button::new(label)).clicked()
    });
    (place, clicks)
}

/// Text on a backing, as near to `at` as there is room. It is smaller if it must be, or left out.
pub fn caption(
    ui: &Ui,
    layout: &mut Layout,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
) -> Option<Rect> {
    let full_width = layout.room.width() - 2.0 * (MARGIN + PADDING.x);
    let mut shapes = [(size, full_width), (14.0, NARROW_CAPTION)].into_iter();
    shapes.find_map(|(size, width)| {
        let (font, width) = (FontId::proportional(size), width.max(NARROW_CAPTION));
        let lines = ui.painter().layout(text.into(), font, PAPER.egui(), width);
        let place = layout.place(anchor.anchor_size(at, lines.size() + 2.0 * PADDING))?;
        paint_caption(ui.painter(), place, lines);
        Some(place)
    })
}

fn paint_caption(painter: &Painter, place: Rect, lines: Arc<Galley>) {
    painter.rect_filled(place, 6.0, backing());
    painter.galley(place.min + PADDING, lines, PAPER.egui());
}

fn prompt(game: &Game, action: Act) -> String {
    let label = game.controls.prompt(action);
    label.unwrap_or_else(|| "(unbound)".to_owned())
}

fn backing() -> Color32 {
    INK.egui().gamma_multiply(0.85)
}

fn scoreboard(painter: &Painter, corner: Pos2, round: &Round) {
    painter.rect_filled(Rect::from_min_size(corner, SCOREBOARD), 6.0, backing());
    let write = |y, text: String, size| {
        painter.text(
            corner + vec2(14.0, y),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(size),
            PAPER.egui(),
        );
    };
    write(8.0, round.score.points.to_string(), 32.0);
    write(
        48.0,
        format!(
            "Wave {}   ·   Best {}",
            round.waves.number.max(1),
            round.score.best
        ),
        14.0,
    );
    for life in 0..FULL_HEALTH {
        let colour = if life < round.player.health {
            FRIEND.egui()
        } else {
            Color32::from_white_alpha(24)
        };
        let pip = Rect::from_min_size(
            corner + vec2(14.0 + 29.0 * f32::from(life), 73.0),
            vec2(24.0, 10.0),
        );
        painter.rect_filled(pip, 3.0, colour);
    }
}
