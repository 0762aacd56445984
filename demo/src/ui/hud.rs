//! The score, the crosshair, the controls and the banners.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};

use crate::palette::{FRIEND, INK, PAPER, RUNNER};
use crate::sim::player::FULL_HEALTH;
use crate::sim::{Act, Game, Round};

const MARGIN: f32 = 16.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Playing,
    /// Running, with the mouse as a pointer.
    MouseIsFree,
    Paused,
}

pub fn show(ui: &egui::Ui, game: &Game, mode: Mode) {
    let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
    let round = &game.round;
    let key = |action| {
        game.controls
            .prompt(action)
            .unwrap_or_else(|| "(unbound)".to_owned())
    };

    scoreboard(painter, screen.left_top() + vec2(MARGIN, MARGIN), round);
    if round.player.hit_flash() > 0.0 {
        let edge = Stroke::new(
            14.0,
            RUNNER.egui().gamma_multiply(0.7 * round.player.hit_flash()),
        );
        painter.rect_stroke(screen, 0.0, edge, egui::StrokeKind::Inside);
    }
    if round.player.is_alive() {
        painter.circle(
            screen.center(),
            3.5,
            PAPER.egui(),
            Stroke::new(1.5, INK.egui()),
        );
    }

    let banner = if mode == Mode::Paused {
        Some(format!("Paused. {} resumes", key(Act::Pause)))
    } else if !round.player.is_alive() {
        Some(format!(
            "Overrun, with {} points. {} restarts",
            round.score.points,
            key(Act::Restart)
        ))
    } else {
        round
            .waves
            .between_waves
            .then(|| format!("Wave {} is coming", round.waves.number + 1))
    };
    if let Some(text) = banner {
        caption(
            painter,
            screen.lerp_inside([0.5, 0.22]),
            Align2::CENTER_CENTER,
            text,
            26.0,
            screen.width(),
        );
    }

    let walk = [
        Act::MoveForward,
        Act::MoveLeft,
        Act::MoveBack,
        Act::MoveRight,
    ]
    .map(key)
    .join(" ");
    let mouse = match mode {
        Mode::Playing => format!("Mouse: look   ·   {}: free the mouse", key(Act::FreeMouse)),
        _ => "Click: look with the mouse".to_owned(),
    };
    let [jump, fire, pause, panel] = [Act::Jump, Act::Fire, Act::Pause, Act::Panel].map(key);
    let help = format!(
        "{walk}: move   ·   {jump}: jump   ·   {fire}: fire   ·   {mouse}   ·   {pause}: pause   ·   {panel}: panel"
    );
    let corner = screen.left_bottom() + vec2(MARGIN + 10.0, -MARGIN - 6.0);
    caption(
        painter,
        corner,
        Align2::LEFT_BOTTOM,
        help,
        14.0,
        screen.width() - 4.0 * MARGIN,
    );
}

/// Messages for the player, under the scoreboard.
pub fn notes(ui: &egui::Ui, notes: &[String]) {
    if !notes.is_empty() {
        let corner = Pos2::new(MARGIN + 10.0, 2.0 * MARGIN + 96.0);
        caption(
            ui.painter(),
            corner,
            Align2::LEFT_TOP,
            notes.join("\n"),
            14.0,
            340.0,
        );
    }
}

fn backing() -> Color32 {
    INK.egui().gamma_multiply(0.85)
}

fn caption(painter: &Painter, at: Pos2, anchor: Align2, text: String, size: f32, width: f32) {
    let lines = painter.layout(
        text,
        FontId::proportional(size),
        PAPER.egui(),
        width.max(100.0),
    );
    let place = anchor.anchor_size(at, lines.size());
    painter.rect_filled(place.expand2(vec2(10.0, 6.0)), 6.0, backing());
    painter.galley(place.min, lines, PAPER.egui());
}

fn scoreboard(painter: &Painter, corner: Pos2, round: &Round) {
    painter.rect_filled(
        Rect::from_min_size(corner, vec2(168.0, 96.0)),
        6.0,
        backing(),
    );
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
