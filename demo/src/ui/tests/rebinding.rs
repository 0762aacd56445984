use acron_input_map::{Binding, Code};
use egui::{pos2, vec2};
use winit::event::{DeviceId, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};

use super::player::Player;
use crate::sim::{self, Act};

/// A player who has clicked jump's Space, on a screen that shows all of the panel.
fn rebinding_jump(has_fingers: bool) -> Player {
    let mut player = Player::new([800.0, 1100.0], has_fingers, None);
    if has_fingers {
        player.press("Panel");
    }
    player.press("Controls");
    player.press("Space");
    assert!(player.controls().is_capturing() && player.sees("Press a key"));
    player
}

#[track_caller]
fn assert_jump_is(player: &mut Player, name: &str) {
    let binding: Binding = name.parse().unwrap();
    assert_eq!(player.controls().bindings(Act::Jump)[0], binding);
    let mut saved = sim::controls();
    saved.load_bindings(&player.file).unwrap();
    assert_eq!(saved.bindings(Act::Jump)[0], binding);
    assert!(!player.controls().is_capturing());
}

#[test]
fn leaving_a_capture_in_any_way_ends_it_and_saves_nothing() {
    let ways: [fn(&mut Player); 7] = [
        |player| player.press("Close"),
        |player| player.press("Controls"),
        |player| player.press("Cancel"),
        |player| player.press("Interpolation"),
        |player| player.press_at(pos2(100.0, 500.0)),
        |player| player.key(Code::Escape),
        |player| player.key(Code::F1),
    ];
    for (way, leave) in ways.into_iter().enumerate() {
        for has_fingers in [false, true] {
            let mut player = rebinding_jump(has_fingers);
            leave(&mut player);
            assert!(!player.controls().is_capturing(), "way {way}");
            assert_eq!(player.ui.panel.visible, way != 0 && way != 6, "way {way}");
            assert_ne!(player.ui.grab_request, Some(true));
            player.key(Code::Space);
            player.drag(1, pos2(100.0, 500.0), vec2(0.0, -60.0));
            let presses = ["jump", "move_forward", "fire"].map(|name| player.presses(name));
            assert_eq!(presses, [1, 1, 0], "way {way}");
            assert!(!player.file.exists(), "way {way}");
        }
    }
}

#[test]
fn any_mouse_button_the_wheel_and_esc_can_be_bound() {
    for (button, name) in [(MouseButton::Right, "RMB"), (MouseButton::Middle, "MMB")] {
        let mut player = rebinding_jump(false);
        player.click(button, player.find("Press a key"));
        assert_jump_is(&mut player, name);
    }

    let mut player = rebinding_jump(false);
    player.send(WindowEvent::MouseWheel {
        device_id: DeviceId::dummy(),
        delta: MouseScrollDelta::LineDelta(0.0, 1.0),
        phase: TouchPhase::Moved,
    });
    assert_jump_is(&mut player, "WheelUp");

    // The choices come before the rows that have these two by default.
    for name in ["Esc", "LMB"] {
        let mut player = rebinding_jump(false);
        let label = player.controls().label(name.parse::<Binding>().unwrap());
        player.press(&label);
        assert_jump_is(&mut player, name);
    }

    let mut player = rebinding_jump(true);
    player.press("Nothing");
    assert_jump_is(&mut player, "PadSouth");
}

#[test]
fn the_panel_keeps_a_key_to_open_it() {
    let mut player = Player::with_mouse([800.0, 1100.0]);
    player.press("Controls");
    player.click(MouseButton::Right, player.find("F1"));
    player.frames(8);
    assert_eq!(player.controls().prompt(Act::Panel).unwrap(), "F1");
    assert!(player.sees("The panel needs a key"));
}

#[test]
fn a_swap_does_not_take_the_panels_last_key() {
    let mut player = Player::with_mouse([800.0, 1100.0]);
    let left_click = Binding::from(acron_input_map::MouseButton::Left);
    let controls = player.controls();
    controls.unbind(Act::Fire, left_click);
    controls.set_bindings(Act::Panel, [left_click]).unwrap();
    let pad = ["PadNorth".parse().unwrap()];
    controls.set_bindings(Act::Jump, pad).unwrap();
    let [click_label, pad_label] = [left_click, pad[0]].map(|it| controls.label(it));
    player.press("Controls");
    player.press(&pad_label);
    player.press(&click_label);
    assert_eq!(player.controls().bindings(Act::Panel), [left_click]);
    assert!(player.sees("The panel needs a key"));
}

#[test]
fn a_key_that_completes_a_chord_is_listed_as_that() {
    let mut player = Player::with_mouse([800.0, 1100.0]);
    for (action, key) in [(Act::Jump, "LeftCtrl"), (Act::Restart, "Ctrl+S")] {
        let keys = [key.parse().unwrap()];
        player.controls().set_bindings(action, keys).unwrap();
    }
    player.press("Controls");
    assert!(player.sees("Ctrl for jump turns move back into restart"));
}

#[test]
fn a_conflict_is_listed_with_the_lists_own_labels() {
    let mut player = Player::with_mouse([800.0, 1100.0]);
    player.press("Controls");
    player.press("+");
    player.key(Code::KeyD);
    assert!(player.sees("D is bound to both move forward and move right"));
}

#[test]
fn damaged_bindings_are_shown_at_any_width_and_a_reset_keeps_them_aside() {
    let damaged = "[bindings]\njump = 'Spcae'";
    for (size, has_fingers) in [([320.0, 640.0], true), ([1280.0, 720.0], false)] {
        let mut player = Player::new(size, has_fingers, Some(damaged));
        let older = player.file.with_added_extension("1.old");
        std::fs::write(&older, "older").unwrap();
        assert!(player.sees("Spcae"));
        player.press("Reset the bindings");
        assert!(!player.sees("Spcae"));
        assert_eq!(player.presses("fire"), 0);
        let read = |path| std::fs::read_to_string(path).unwrap();
        assert_eq!(read(player.file.with_added_extension("2.old")), damaged);
        assert_eq!(read(older), "older");
        assert!(!player.file.exists() || sim::controls().load_bindings(&player.file).is_ok());
    }

    let mut player = Player::new([320.0, 640.0], true, Some(damaged));
    player.press("Not now");
    assert!(!player.sees("Spcae"));
    assert_eq!(std::fs::read_to_string(&player.file).unwrap(), damaged);
}
