//! The controls for a touch screen: where they lie, and how they look.

use std::ops::Range;

use acron_input_map::{InputMap, TouchRegion};
use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::hud::MARGIN;
use crate::render::palette::{FRIEND, INK, PAPER};
use crate::sim::{Act, Game};

// Lengths are in egui's points, which on a page are CSS pixels.
const STICK_RADIUS: f32 = 52.0;
const SMALL_BUTTON: Vec2 = vec2(56.0, 44.0);
/// Counts of mouse motion for each point that a finger drags.
const LOOK_SCALE: f32 = 2.4;

/// The buttons keep to the right edge, so that they fit a phone that is held either way.
fn buttons(screen: Rect) -> [(Act, Rect); 5] {
    let small = |column: f32, row: f32| {
        let corner = screen.right_top() + vec2(-MARGIN, MARGIN);
        let offset = vec2(-column, row) * (SMALL_BUTTON + Vec2::splat(8.0));
        Align2::RIGHT_TOP.anchor_size(corner + offset, SMALL_BUTTON)
    };
    let round = |left: f32, up: f32, diameter| {
        Rect::from_center_size(screen.max - vec2(left, up), Vec2::splat(diameter))
    };
    [
        (Act::Panel, small(0.0, 1.0)),
        (Act::Restart, small(1.0, 0.0)),
        (Act::Pause, small(0.0, 0.0)),
        (Act::Jump, round(56.0, 160.0, 72.0)),
        (Act::Fire, round(68.0, 68.0, 88.0)),
    ]
}

/// Lays the regions out on a screen of this size in points.
pub fn set_regions(controls: &mut InputMap<Act>, screen: Rect, pixels_per_point: f32) {
    let pixels = |area: Rect| -> Range<[f32; 2]> {
        (area.min * pixels_per_point).into()..(area.max * pixels_per_point).into()
    };
    let (left, right) = screen.split_left_right_at_fraction(0.5);
    let mut regions = vec![
        TouchRegion::stick(Act::Move, pixels(left), STICK_RADIUS * pixels_per_point),
        TouchRegion::drag(Act::MouseLook, pixels(right), LOOK_SCALE / pixels_per_point),
    ];
    regions.extend(buttons(screen).map(|(action, area)| TouchRegion::button(action, pixels(area))));
    controls
        .set_touch_regions(&regions)
        .expect("a screen's size is at least 0, and its scale above 0");
}

pub fn show(ui: &egui::Ui, game: &Game, paused: bool) {
    let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
    let (backing, outline) = (
        INK.egui().gamma_multiply(0.55),
        Stroke::new(1.5, PAPER.egui()),
    );

    let in_points = |pixels| Pos2::from(pixels) / ui.pixels_per_point();
    let resting = screen.left_bottom() + vec2(1.0, -1.0) * (STICK_RADIUS + 2.0 * MARGIN);
    let (centre, thumb) = match game.controls.touch_stick(Act::Move) {
        Some(stick) => (in_points(stick.centre()), in_points(stick.thumb())),
        None => (resting, resting),
    };
    painter.circle(centre, STICK_RADIUS, backing, outline);
    painter.circle_filled(thumb, 22.0, PAPER.egui().gamma_multiply(0.8));

    let is_alive = game.round.player.is_alive();
    for (action, area) in buttons(screen) {
        let (label, is_lit) = match action {
            Act::Pause if paused => ("Resume".to_owned(), true),
            Act::Restart => ("Restart".to_owned(), !is_alive),
            _ => (format!("{action:?}"), game.input.is_active(action)),
        };
        let fill = if is_lit {
            FRIEND.egui().gamma_multiply(0.8)
        } else {
            backing
        };
        let is_round = matches!(action, Act::Jump | Act::Fire);
        let (corner_radius, size) = if is_round {
            (area.width() / 2.0, 17.0)
        } else {
            (8.0, 13.0)
        };
        // Only a lost round can be restarted.
        let is_dimmed = action == Act::Restart && is_alive;
        let ink = if is_dimmed {
            Color32::from_white_alpha(110)
        } else {
            PAPER.egui()
        };
        painter.rect(
            area,
            corner_radius,
            fill,
            (outline.width, ink),
            StrokeKind::Inside,
        );
        painter.text(
            area.center(),
            Align2::CENTER_CENTER,
            label,
            FontId::proportional(size),
            ink,
        );
    }
}

#[cfg(test)]
mod tests {
    use acron_fixed_loop::GameLoop;
    use winit::event::TouchPhase::{self, Ended, Moved, Started};
    use winit::event::{DeviceId, Touch, WindowEvent};

    use super::*;
    use crate::session::game_loop;
    use crate::sim::{Look, Rules, controls};

    /// Phones held both ways, as sizes in points and a scale.
    const PHONES: [(Vec2, f32); 4] = [
        (vec2(640.0, 360.0), 1.0),
        (vec2(568.0, 320.0), 2.0),
        (vec2(360.0, 640.0), 3.0),
        (vec2(320.0, 568.0), 2.0),
    ];

    struct Phone {
        game: GameLoop<Game>,
        screen: Rect,
        scale: f32,
    }

    impl Phone {
        fn new((size, scale): (Vec2, f32)) -> Self {
            let (mut game, screen) = (game_loop(controls()), Rect::from_min_size(Pos2::ZERO, size));
            game.register_fn(|game, ctx, _| game.feed(game.controls.snapshot(), ctx.rate()));
            game.register(Rules);
            Look::default().write(&mut game.state_mut().controls);
            set_regions(&mut game.state_mut().controls, screen, scale);
            Self {
                game,
                screen,
                scale,
            }
        }

        fn touch(&mut self, id: u64, phase: TouchPhase, at: Pos2) {
            let event = WindowEvent::Touch(Touch {
                device_id: DeviceId::dummy(),
                phase,
                location: <[f32; 2]>::from(at * self.scale).into(),
                force: None,
                id,
            });
            self.game.state_mut().controls.handle(&event);
        }
    }

    #[test]
    fn a_thumb_on_the_left_walks_while_a_drag_on_the_right_looks() {
        for mut phone in PHONES.map(Phone::new) {
            let start = phone.game.state().round.player_position();
            let [left, right] = [0.49, 0.51].map(|x| phone.screen.lerp_inside([x, 0.5]));
            phone.touch(1, Started, left);
            phone.touch(2, Started, right);
            phone.touch(1, Moved, left - vec2(0.0, STICK_RADIUS));
            phone.touch(2, Moved, right + vec2(50.0, 0.0));
            let frame = phone.game.state_mut().controls.take_frame();
            assert!((frame.motion(Act::MouseLook).x() - 120.0).abs() < 0.01);
            assert!((frame.axis2(Act::Move).y() - 1.0).abs() < 0.001);
            phone.game.step(30);
            assert!(phone.game.state().round.player_position().z < start.z - 2.0);
        }
    }

    #[test]
    fn each_button_is_on_the_right_half_and_presses_its_own_action_alone() {
        for mut phone in PHONES.map(Phone::new) {
            for (action, area) in buttons(phone.screen) {
                assert!(phone.screen.contains_rect(area) && area.left() > phone.screen.center().x);
                let inside = area.shrink(1.0);
                for corner in [inside.min, inside.max] {
                    phone.touch(0, Started, corner);
                    phone.touch(0, Ended, corner + vec2(-9.0, 0.0));
                }
                phone.game.step(1);
                let seen = &phone.game.state().input;
                let all: u32 = seen.press_counts().map(|(_, count)| count).sum();
                assert_eq!((seen.presses(action), all), (2, 2), "{action:?}");
                let frame = phone.game.state_mut().controls.take_frame();
                assert_eq!(frame.motion(Act::MouseLook).length(), 0.0);
            }
        }
    }
}
