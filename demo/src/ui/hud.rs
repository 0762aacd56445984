//! The score, the crosshair, the controls and the banners.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::render::palette::{FRIEND, INK, PAPER, RUNNER};
use crate::sim::player::FULL_HEALTH;
use crate::sim::{Act, Game, Round};

pub const MARGIN: f32 = 16.0;
const SCOREBOARD: Vec2 = vec2(168.0, 96.0);
/// Between a caption's text and the edge of its backing.
const PADDING: Vec2 = vec2(10.0, 6.0);
/// On a narrower screen a banner would reach the scoreboard, so it is smaller and goes below that.
const WIDE_SCREEN: f32 = 880.0;

/// How the player is looking around, which decides the hints.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    FreeMouse,
    GrabbedMouse,
    Touch,
}

pub fn show(ui: &egui::Ui, game: &Game, paused: bool, pointer: Pointer) {
    let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
    let player = &game.round.player;

    scoreboard(
        painter,
        screen.left_top() + Vec2::splat(MARGIN),
        &game.round,
    );
    if player.hit_flash() > 0.0 {
        let edge = Stroke::new(14.0, RUNNER.egui().gamma_multiply(0.7 * player.hit_flash()));
        painter.rect_stroke(screen, 0.0, edge, egui::StrokeKind::Inside);
    }
    if player.is_alive() {
        painter.circle(
            screen.center(),
            3.5,
            PAPER.egui(),
            Stroke::new(1.5, INK.egui()),
        );
    }
    if let Some(text) = banner(game, paused, pointer) {
        let mut place = screen.lerp_inside([0.5, 0.22]);
        let mut size = 26.0;
        if screen.width() < WIDE_SCREEN {
            place.y = place.y.max(2.0 * MARGIN + SCOREBOARD.y + 8.0);
            size = 18.0;
        }
        caption(
            painter,
            place,
            Align2::CENTER_CENTER,
            text,
            size,
            screen.width(),
        );
    }
    if pointer != Pointer::Touch {
        let corner = screen.left_bottom() + vec2(MARGIN + PADDING.x, -MARGIN - PADDING.y);
        caption(
            painter,
            corner,
            Align2::LEFT_BOTTOM,
            help(game, pointer),
            14.0,
            screen.width(),
        );
    }
}

/// Messages for the player, under the scoreboard. They are drawn over the panel, which in a narrow
/// window would hide them.
pub fn notes(ui: &egui::Ui, notes: &[String]) {
    if !notes.is_empty() {
        let layer = egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("notes"));
        let corner = Pos2::new(MARGIN + PADDING.x, 2.0 * MARGIN + SCOREBOARD.y);
        let width = ui.ctx().content_rect().width().min(392.0);
        caption(
            &ui.ctx().layer_painter(layer),
            corner,
            Align2::LEFT_TOP,
            notes.join("\n"),
            14.0,
            width,
        );
    }
}

fn prompt(game: &Game, action: Act) -> String {
    let label = game.controls.prompt(action);
    label.unwrap_or_else(|| "(unbound)".to_owned())
}

fn banner(game: &Game, paused: bool, pointer: Pointer) -> Option<String> {
    let round = &game.round;
    // The touch buttons have labels of their own.
    let hint = |action, effect| match pointer {
        Pointer::Touch => String::new(),
        _ => format!(". {} {effect}", prompt(game, action)),
    };
    if paused {
        Some(format!("Paused{}", hint(Act::Pause, "resumes")))
    } else if !round.player.is_alive() {
        let points = round.score.points;
        Some(format!(
            "Overrun, with {points} points{}",
            hint(Act::Restart, "restarts")
        ))
    } else {
        let next = round.waves.number + 1;
        round
            .waves
            .between_waves
            .then(|| format!("Wave {next} is coming"))
    }
}

fn help(game: &Game, pointer: Pointer) -> String {
    let key = |action| prompt(game, action);
    let walk = [
        Act::MoveForward,
        Act::MoveLeft,
        Act::MoveBack,
        Act::MoveRight,
    ]
    .map(key)
    .join(" ");
    let hint = |action, effect| format!("{}: {effect}", key(action));
    let mut hints = vec![
        format!("{walk}: move"),
        hint(Act::Jump, "jump"),
        hint(Act::Fire, "fire"),
    ];
    if pointer == Pointer::GrabbedMouse {
        hints.extend(["Mouse: look".into(), hint(Act::FreeMouse, "free the mouse")]);
    } else {
        hints.push("Click: look with the mouse".into());
    }
    hints.extend([hint(Act::Pause, "pause"), hint(Act::Panel, "panel")]);
    // No-break spaces keep each hint on one line.
    let unbroken = hints.iter().map(|hint| hint.replace(' ', "\u{a0}"));
    unbroken.collect::<Vec<_>>().join("   ·   ")
}

fn backing() -> Color32 {
    INK.egui().gamma_multiply(0.85)
}

/// Text on a backing, wrapped so that it fits into `room` with a margin on each side.
fn caption(painter: &Painter, at: Pos2, anchor: Align2, text: String, size: f32, room: f32) {
    let width = (room - 2.0 * (MARGIN + PADDING.x)).max(100.0);
    let lines = painter.layout(text, FontId::proportional(size), PAPER.egui(), width);
    let place = anchor.anchor_size(at, lines.size());
    painter.rect_filled(place.expand2(PADDING), 6.0, backing());
    painter.galley(place.min, lines, PAPER.egui());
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
