//! Auto-repeat, and sticks and keys read four ways.

use std::time::Duration;

use acron_input_map::Direction::{Down, Left, Right, Up};
use acron_input_map::{AutoRepeat, Direction, Event, PadAxis, Tilt};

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
        ("", 0.001, 1),
        ("", 0.9, 1),
        ("", 8.0 * 3600.0, 1),
        ("", f64::MAX, 1),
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
        ([-0.7, -0.6], &[Down]),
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
fn a_period_shorter_than_a_frame_repeats_in_full_except_in_a_stall() {
    let (mut map, mut repeat) = (map(), AutoRepeat::new(0.01, 0.01).unwrap());
    play(&mut map, "+s");
    let moves = [0.0, 0.05, 0.9, 0.02].map(|dt| repeat.tick(&map.take_frame(), "back", dt));
    assert_eq!(moves, [1, 5, 1, 2]);
}

/// The moves in each of some short frames, in which these scripts are played.
fn moves(map: &mut Map, scripts: &[&str]) -> Vec<Direction> {
    let mut repeat = AutoRepeat::default();
    let frame = |script: &&str| {
        play(map, script);
        repeat.tick_four_way(&map.take_frame(), "move", 0.016)
    };
    scripts.iter().flat_map(frame).collect()
}

#[test]
fn a_direction_that_was_held_all_along_does_not_move_again_after_a_graze() {
    for down in ["+s", "+LeftStickDown"] {
        for graze in [["+d", "-d"], ["d", ""]] {
            let scripts = [down, "", graze[0], graze[1], ""];
            assert_eq!(moves(&mut map(), &scripts), [Down, Right], "{scripts:?}");
        }
    }
}

#[test]
fn each_flick_of_a_stick_is_one_move_wherever_the_frames_fall() {
    for (scripts, count) in [
        (&["LeftStickDown", ""][..], 1),
        (&["+LeftStickDown", "-LeftStickDown"], 1),
        (&["LeftStickDown LeftStickDown"], 2),
        (&["+LeftStickDown", "-LeftStickDown +LeftStickDown", ""], 2),
    ] {
        assert_eq!(moves(&mut map(), scripts), vec![Down; count], "{scripts:?}");
    }

    let across = ["+LeftStickDown", "LeftStickUp"];
    assert_eq!(moves(&mut map(), &across), [Down, Up]);

    let (mut map, (x, y)) = (map(), (PadAxis::LeftStickX, PadAxis::LeftStickY));
    for (axis, position) in [(x, 0.6), (y, -0.8), (y, 0.0), (x, 0.0)] {
        map.handle(Event::PadMoved(0, axis, position));
    }
    assert_eq!(moves(&mut map, &["", ""]), [Down]);
}
