use egui::{Rect, Shape, Vec2};

use super::player::Player;

const SIZES: [[f32; 2]; 9] = [
    [740.0, 280.0],
    [320.0, 640.0],
    [800.0, 600.0],
    [568.0, 320.0],
    [320.0, 568.0],
    [640.0, 360.0],
    [390.0, 844.0],
    [844.0, 390.0],
    [1280.0, 720.0],
];

/// No backing lies partly on another, on the crosshair or off the screen, and each text is read whole.
#[track_caller]
fn assert_all_is_clear(player: &Player, texts: &[&str]) {
    let size = player.screen.size();
    let mut things = vec![Rect::from_center_size(
        player.screen.center(),
        Vec2::splat(9.0),
    )];
    for (clip, shape) in &player.shapes {
        let area = match shape {
            Shape::Rect(rect) if rect.fill.a() > 0 && rect.rect.height() > 20.0 => rect.rect,
            Shape::Circle(circle) if circle.radius > 40.0 => shape.visual_bounding_rect(),
            _ => continue,
        };
        let area = area.intersect(*clip);
        // What is inside the panel is egui's to lay out.
        let is_panel = |thing: &Rect| thing.width() > 250.0 && thing.height() > 250.0;
        if (things.iter().filter(|it| is_panel(it))).any(|panel| panel.contains_rect(area)) {
            continue;
        }
        assert!(player.screen.contains_rect(area), "{area:?} in {size:?}");
        let other = things.iter().find(|other| other.intersects(area));
        assert_eq!(other, None, "is under {area:?} in {size:?}");
        things.push(area);
    }
    assert!(things.len() > 2);
    for text in texts {
        assert!(player.sees(text), "no {text:?} in {size:?}");
    }
}

#[test]
fn no_control_banner_or_crosshair_is_covered_with_the_panel_open_or_closed() {
    for size in SIZES {
        for has_fingers in [false, true] {
            let (playing, lost): (&[_], &[_]) = match has_fingers {
                true => (
                    &["Move", "Jump", "Fire", "Pause", "Panel"],
                    &["Overrun", "Restart"],
                ),
                false => (&["Best", "is coming"], &["R restarts"]),
            };
            let mut player = Player::new(size, has_fingers, None);
            for (health, texts) in [(5, playing), (0, lost)] {
                player.session.game.state_mut().round.player.health = health;
                player.ui.panel.visible = true;
                player.frames(2);
                assert_all_is_clear(&player, texts);
                player.press("Close");
                assert!(!player.ui.panel.visible);
                assert_all_is_clear(&player, texts);
            }
        }
    }
}

#[test]
fn a_phone_starts_with_its_controls_and_hints_and_no_panel() {
    for size in SIZES {
        let phone = Player::with_fingers(size);
        assert_all_is_clear(
            &phone,
            &["Move", "Drag to look", "Jump", "Best", "is coming"],
        );
        assert!(!phone.ui.panel.visible && !phone.sees("Space"));
        assert_eq!(Player::with_mouse(size).ui.panel.visible, size[0] >= 700.0);
    }
}
