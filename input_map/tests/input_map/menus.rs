//! Auto-repeat, four-way sticks, joining, and rebinding by device.

use std::time::Duration;

use acron_input_map::Direction::{Down, Left, Right, Up};
use acron_input_map::{
    AutoRepeat, Binding, Code, Device, Event, IntoEvents, MouseButton, OnConflict, PadAxis,
    PadButton, Tilt,
};

use crate::support::*;

#[test]
fn a_held_action_repeats_on_the_same_times_at_any_frame_rate() {
    for fps in [10, 50, 60, 120, 240] {
        let (mut map, mut repeat) = (map(), AutoRepeat::default());
        play(&mut map, "+s");
        let dt = Duration::from_secs(1) / fps;
        let frames = (0..=fps).filter(|_| repeat.tick(&map.take_frame(), "back", dt) == 1);
        let tenths = [0, 4, 5, 6, 7, 8, 9, 10];
        assert_eq!(
            Vec::from_iter(frames),
            tenths.map(|t| t * fps / 10),
            "at {fps} fps"
        );
    }
}

#[test]
fn each_press_counts_and_starts_the_delay_anew() {
    let (mut map, mut repeat) = (map(), AutoRepeat::new(0.5, 0.125).unwrap());
    for (script, dt, expected) in [
        ("s s", 0.25, 2),
        ("", 0.5, 0),
        ("+s", 0.5, 1),
        ("", 0.25, 0),
        ("-s +s", 0.25, 1),
        ("", 0.499, 0),
        ("", f64::NAN, 0),
        ("", f64::INFINITY, 0),
        ("", -1.0, 0),
        ("", 0.251, 3),
        ("", 8.0 * 3600.0, 8),
        ("-s", 0.5, 0),
    ] {
        play(&mut map, script);
        assert_eq!(
            repeat.tick(&map.take_frame(), "back", dt),
            expected,
            "{script} {dt}"
        );
    }
}

#[test]
fn a_hold_whose_press_it_never_saw_does_not_repeat() {
    let (mut map, mut repeat) = (map(), AutoRepeat::default());
    play(&mut map, "+s");
    assert_eq!(framed(&mut map, "back"), "+held");
    assert_eq!(
        [1.0; 2].map(|dt| repeat.tick(&map.take_frame(), "back", dt)),
        [0; 2]
    );
}

#[test]
fn a_delay_or_period_under_a_millisecond_is_refused() {
    assert!(AutoRepeat::new(0.001f32, Duration::from_millis(1)).is_ok());
    for bad in [0.0009, -1.0, f32::NAN, f32::INFINITY] {
        let errors = [AutoRepeat::new(bad, 1.0), AutoRepeat::new(1.0, bad)];
        let rule = "but must be finite and at least 0.001 s";
        assert_eq!(
            errors.map(|error| error.unwrap_err().to_string()),
            ["delay", "period"].map(|name| format!("the {name} is {bad}, {rule}"))
        );
    }
}

#[test]
fn a_tilt_points_one_way_of_four() {
    let (sin, cos) = 31f32.to_radians().sin_cos();
    for (tilt, expected) in [
        ([sin, -cos], Some(Down)),
        ([cos, -sin], Some(Right)),
        ([-0.4, 0.0], Some(Left)),
        ([-0.7, 0.7], Some(Up)),
        ([0.39, 0.39], None),
        ([f32::NAN; 2], None),
    ] {
        assert_eq!(Tilt::from(tilt).four_way(), expected, "{tilt:?}");
    }
}

#[test]
fn a_four_way_repeat_keeps_to_its_way_while_the_stick_trembles() {
    let mut map = map();
    let mut repeat = AutoRepeat::new(0.5, 0.125).unwrap();
    for (tilt, expected) in [
        ([0.0, -0.35], &[][..]),
        ([0.6, -0.7], &[Down]),
        ([0.7, -0.6], &[]),
        ([0.0, -0.3], &[Down]),
        ([-0.7, -0.6], &[Down, Down]),
        ([0.8, -0.6], &[Right]),
        ([0.6, 0.7], &[]),
        ([0.29, 0.0], &[]),
        ([0.35, 0.0], &[]),
        ([0.4, 0.0], &[Right]),
        ([0.6, 0.8], &[Up]),
        ([0.0, -1.0], &[Down]),
    ] {
        map.set_axis2("move", tilt);
        let moves = Vec::from_iter(repeat.tick_four_way(&map.take_frame(), "move", 0.25));
        assert_eq!(moves, expected, "{tilt:?}");
    }
}

#[test]
fn a_four_way_repeat_moves_for_each_press_of_a_key() {
    let (mut map, mut repeat) = (map(), AutoRepeat::new(0.5, 0.125).unwrap());
    for (script, expected) in [
        ("s", &[Down][..]),
        ("s", &[Down]),
        ("s s", &[Down, Down]),
        ("", &[]),
        ("+s", &[Down]),
        ("-s +s", &[Down]),
        ("space", &[]),
        ("", &[Down]),
        ("+d", &[Right]),
        ("-s -d", &[]),
    ] {
        play(&mut map, script);
        let moves = Vec::from_iter(repeat.tick_four_way(&map.take_frame(), "move", 0.25));
        assert_eq!(moves, expected, "{script}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_repeat_opens_unless_it_is_damaged() {
    let json = include_str!("../fixtures/repeat_v1.json");
    let (mut map, mut repeat) = (map(), AutoRepeat::new(0.5, 0.125).unwrap());
    play(&mut map, "+d");
    assert_eq!(
        [0; 2].map(|_| repeat.tick_four_way(&map.take_frame(), "move", 0.25).len()),
        [1, 0]
    );
    crate::fixtures::assert_stored_as(
        &repeat,
        json,
        include_bytes!("../fixtures/repeat_v1.bincode"),
    );
    let error = serde_json::from_str::<AutoRepeat>(&json.replace("125000000", "0")).unwrap_err();
    assert!(error.to_string().starts_with("the period is 0"), "{error}");
}

#[test]
fn only_a_key_or_a_button_going_down_lets_a_player_join() {
    let (click, start) = (MouseButton::Left, PadButton::Start);
    for (event, expected) in [
        (
            Event::KeyDown(Code::KeyJ),
            Some((Device::Keyboard, Code::KeyJ.into())),
        ),
        (Event::MouseDown(click), Some((Device::Mouse, click.into()))),
        (
            Event::PadDown(2, start),
            Some((Device::Pad(2), start.into())),
        ),
        (Event::KeyDown(Code::Unidentified), None),
        (Event::KeyUp(Code::KeyJ), None),
        (Event::KeyAlreadyDown(Code::KeyJ), None),
        (Event::MouseMotion([1.0, 0.0]), None),
        (Event::WheelLines([0.0, 1.0]), None),
        (Event::PadMoved(2, PadAxis::RightTrigger, 0.502), None),
        (Event::PadDisconnected(2), None),
    ] {
        assert_eq!(
            [Event::pressed(&event), IntoEvents::pressed(event)],
            [expected; 2]
        );
    }
}

#[test]
fn rebinding_on_a_device_leaves_the_other_devices_bindings_alone() {
    for (action, binding, expected) in [
        ("jump", "PadNorth", "Space PadNorth"),
        ("jump", "RMB", "MouseRight PadSouth"),
        ("fire", "ctrl+f", "Control+KeyF RightTrigger"),
        ("forward", "i", "KeyI ArrowUp LeftStickUp"),
        ("forward", "up", "KeyW ArrowUp LeftStickUp"),
        ("map", "LB", "KeyM LeftShoulder"),
    ] {
        let mut map = game().edges("map", &["m"]).build().unwrap();
        let conflicts = map.rebind_on_device(action, key(binding), OnConflict::Swap);
        assert_eq!(
            (conflicts, bound(&map, action)),
            (Ok(vec![]), expected.into())
        );
    }
}

#[test]
fn a_conflict_is_kept_or_swapped() {
    for (action, binding, on_conflict, jump) in [
        ("fire", "space", OnConflict::Keep, "Space PadSouth"),
        ("fire", "space", OnConflict::Swap, "MouseLeft PadSouth"),
        ("fire", "PadSouth", OnConflict::Swap, "Space RightTrigger"),
        ("map", "PadSouth", OnConflict::Swap, "Space"),
    ] {
        let mut map = game().edges("map", &["m"]).build().unwrap();
        assert_eq!(
            map.rebind_on_device(action, key(binding), on_conflict),
            Ok(vec!["jump"])
        );
        assert_eq!(bound(&map, "jump"), jump);
        play(&mut map, binding);
        let pressed = [action, "jump"].map(|a| map.state().just_pressed(a));
        assert_eq!(pressed, [true, on_conflict == OnConflict::Keep]);
    }
}

#[test]
fn a_swap_gives_no_action_a_binding_twice_and_a_refused_one_changes_nothing() {
    let mut map = map();
    map.set_bindings("jump", ["space", "LMB"].map(key)).unwrap();
    map.rebind_on_device("fire", key("space"), OnConflict::Swap)
        .unwrap();
    assert_eq!(bound(&map, "jump"), "MouseLeft");

    let full = (0..32).map(|n| Binding::from(MouseButton::Other(n)));
    map.set_bindings("jump", full).unwrap();
    for action in ["jump", "move"] {
        assert!(
            map.rebind_on_device(action, key("RT"), OnConflict::Swap)
                .is_err()
        );
    }
    assert_eq!(bound(&map, "fire"), "Space RightTrigger");
}
