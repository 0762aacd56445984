//! Axes, sticks, motion, the wheel and the cursor.

use std::time::Duration;

use acron_input_map::{Distance, Event, InputMap, OppositeKeys, PadAxis, Tilt, Tuning};

use crate::support::*;

fn tuned(tuning: Tuning) -> Map {
    game().with_tuning("move", tuning).build().unwrap()
}

fn dead_zone(radius: f32) -> Map {
    tuned(Tuning::new().with_dead_zone(radius).unwrap())
}

fn stick(map: &mut Map, [x, y]: [f32; 2]) -> Tilt {
    map.handle(Event::PadMoved(0, PadAxis::LeftStickX, x));
    map.handle(Event::PadMoved(0, PadAxis::LeftStickY, y));
    assert_near(
        map.take_frame().axis2("move"),
        map.state().axis2("move").into(),
    );
    step(map).axis2("move")
}

#[test]
fn two_keys_have_length_one_and_a_stick_its_own_length() {
    let mut map = dead_zone(0.0);
    assert_near(stick(&mut map, [0.3, 0.0]), [0.3, 0.0]);
    assert_near(stick(&mut map, [0.0, 0.0]), [0.0, 0.0]);
    play(&mut map, "+w +d");
    assert!((map.state().axis2("move").length() - 1.0).abs() < 1e-4);
    assert_near(map.state().axis2("move"), [0.5f32.sqrt(); 2]);
}

#[test]
fn the_dead_zone_is_radial_and_the_rest_is_stretched() {
    let mut map = dead_zone(0.2);
    assert_eq!(stick(&mut map, [0.1, 0.1]), Tilt::new(0.0, 0.0));
    assert_eq!(stick(&mut map, [0.6, 0.0]), Tilt::new(0.5, 0.0));
    assert_near(stick(&mut map, [0.9, 0.1]), [0.877, 0.097]);
    assert_near(stick(&mut map, [-0.1, -0.9]), [-0.097, -0.877]);
    assert_near(stick(&mut map, [1.0, -1.0]), [0.707, -0.707]);
    assert_near(stick(&mut map, [1e30, 1.0]), [0.707, 0.707]);
}

#[test]
fn two_keys_for_one_direction_push_as_far_as_one() {
    let mut map = map();
    play(&mut map, "+w +up .");
    assert_eq!(map.state().axis2("move"), Tilt::new(0.0, 1.0));
}

#[test]
fn keys_and_a_stick_add_up_to_at_most_one() {
    let mut map = dead_zone(0.0);
    play(&mut map, "+d");
    assert_near(stick(&mut map, [0.5, 0.0]), [1.0, 0.0]);
    assert_near(stick(&mut map, [-0.25, 0.0]), [0.75, 0.0]);
}

#[test]
fn a_tap_moves_a_key_built_axis_for_one_step_and_one_frame() {
    let mut map = map();
    play(&mut map, "a a");
    for expected in [Tilt::new(-1.0, 0.0), Tilt::default()] {
        assert_eq!(step(&mut map).axis2("move"), expected);
        assert_eq!(map.take_frame().axis2("move"), expected);
    }
}

#[test]
fn opposite_keys_cancel_out_unless_another_rule_is_chosen() {
    for (rule, expected) in [
        (OppositeKeys::default(), 0.0),
        (OppositeKeys::LastWins, 1.0),
        (OppositeKeys::FirstWins, -1.0),
    ] {
        let mut map = tuned(Tuning::new().with_opposite_keys(rule));
        play(&mut map, "+a . +d . x");
        assert_eq!(step(&mut map).axis2("move").x(), expected);
        play(&mut map, "-a");
        assert_eq!(step(&mut map).axis2("move").x(), 1.0);
        play(&mut map, "+a");
        assert_eq!(step(&mut map).axis2("move").x(), -expected);
    }
}

#[test]
fn sensitivity_and_inversion_apply_at_once() {
    let mut map = map();
    play(&mut map, "+w +d");
    let tuning = Tuning::new()
        .with_sensitivity(2.0)
        .unwrap()
        .with_inverted_x(true);
    map.set_tuning("move", tuning).unwrap();
    assert_near(map.state().axis2("move"), [-1.414, 1.414]);
    assert_eq!(
        (map.tuning("move"), map.tuning("jump")),
        (Some(tuning), None)
    );

    map.set_tuning("look", tuning.with_inverted_x(false).with_inverted_y(true))
        .unwrap();
    map.handle(Event::MouseMotion([3.0, 4.0]));
    assert_eq!(map.state().motion("look"), Distance::new(6.0, -8.0));
}

#[test]
fn a_tuning_tells_its_settings() {
    let tell = |t: Tuning| {
        (
            t.dead_zone(),
            t.sensitivity(),
            t.is_inverted_x(),
            t.is_inverted_y(),
        )
    };
    assert_eq!(tell(Tuning::default()), (0.15, 1.0, false, false));
    let tuning = Tuning::new()
        .with_sensitivity(3.0)
        .unwrap()
        .with_inverted_x(true);
    assert_eq!(tell(tuning.with_inverted_y(true)), (0.15, 3.0, true, true));
}

#[test]
fn triggers_make_a_1d_axis() {
    let mut map = InputMap::builder()
        .held("brake", &["LT"])
        .held("gas", &["RT", "w"])
        .value("gear")
        .axis("throttle", ["brake", "gas"])
        .with_tuning("throttle", Tuning::new().with_dead_zone(0.0).unwrap())
        .build()
        .unwrap();
    map.handle(Event::PadMoved(0, PadAxis::RightTrigger, 0.75));
    map.handle(Event::PadMoved(0, PadAxis::LeftTrigger, 0.25));
    assert_eq!(
        (
            map.state().axis("throttle"),
            map.take_frame().axis("throttle")
        ),
        (0.5, 0.5)
    );
    map.set_axis("throttle", -0.25);
    assert_eq!(map.state().axis("throttle"), -0.25);
    map.set_axis("throttle", 0.0);
    play(&mut map, "-RT +LT");
    assert_eq!(map.state().axis("throttle"), -1.0);
}

#[test]
fn a_trembling_trigger_is_one_press() {
    let mut map = map();
    let mut pull = |positions: &[f32]| {
        for &position in positions {
            map.handle(Event::PadMoved(0, PadAxis::RightTrigger, position));
        }
        stepped(&mut map, "fire")
    };
    assert_eq!(pull(&[0.74]), "");
    assert_eq!(pull(&[0.75, 0.7, 0.8, 0.66]), "+held");
    assert_eq!(pull(&[0.64]), "-");
}

#[test]
fn each_way_of_each_stick_is_a_button() {
    for (axis, negative, positive) in [
        (PadAxis::LeftStickX, "LeftStickLeft", "LeftStickRight"),
        (PadAxis::LeftStickY, "LeftStickDown", "LeftStickUp"),
        (PadAxis::RightStickX, "RightStickLeft", "RightStickRight"),
        (PadAxis::RightStickY, "RightStickDown", "RightStickUp"),
    ] {
        let builder = InputMap::builder()
            .edges("less", &[negative])
            .edges("more", &[positive]);
        let mut map = builder.build().unwrap();
        map.handle(Event::PadMoved(0, axis, -1.0));
        play(&mut map, &format!("-{positive}"));
        assert!(map.state().held_names().eq(["less"]));
        map.handle(Event::PadMoved(0, axis, 1.0));
        assert!(map.state().held_names().eq(["more"]));
        play(&mut map, &format!("-{positive} . +{negative}"));
        assert_eq!(
            ["less", "more"].map(|a| seen(map.state(), a)),
            ["+held", ""]
        );
    }
}

#[test]
fn a_bot_overrides_an_axis_or_pushes_its_directions() {
    let mut map = map();
    map.press("left");
    assert_eq!(step(&mut map).axis2("move"), Tilt::new(-1.0, 0.0));
    map.set_axis2("move", [0.25, 0.5]);
    assert_eq!(step(&mut map).axis2("move"), Tilt::new(0.25, 0.5));
    map.set_axis2("move", Tilt::default());
    play(&mut map, "+a .");
    assert_eq!(step(&mut map).axis2("move"), Tilt::new(-1.0, 0.0));
}

#[test]
fn motion_reaches_one_step_and_one_frame() {
    let mut map = map();
    map.handle(Event::MouseMotion([3.0, 0.0]));
    assert_eq!(map.take_frame().motion("look").x(), 3.0);
    map.handle(Event::MouseMotion([4.0, 0.0]));
    assert_eq!(
        [step(&mut map), step(&mut map)].map(|s| s.motion("look").x()),
        [7.0, 0.0]
    );
    assert_eq!(map.take_frame().motion("look").x(), 4.0);
}

#[test]
fn motion_that_is_too_fine_or_too_far_for_a_step_carries_over() {
    let mut map = map();
    let mut total = [0.0, 0.0];
    map.handle(Event::MouseMotion([0.0, -100_000.0]));
    for _ in 0..1000 {
        map.handle(Event::MouseMotion([1e-6, 0.0]));
        let motion = step(&mut map).motion("look");
        total = [total[0] + motion.x(), total[1] + motion.y()];
    }
    assert_eq!(total, [65.0 / 65536.0, -100_000.0]);
}

fn wheeled() -> Map {
    let notches = ["WheelUp", "WheelDown", "WheelLeft", "WheelRight"];
    let builder = notches
        .into_iter()
        .fold(game(), |builder, name| builder.edges(name, &[name]));
    builder.wheel("zoom").build().unwrap()
}

#[test]
fn wheel_lines_and_pixels_add_up_to_notches() {
    let mut map = wheeled();
    let read = |map: &mut Map| (map.state().motion("zoom").y(), stepped(map, "WheelUp"));
    map.handle(Event::WheelLines([0.0, 1.0]));
    map.handle(Event::WheelPixels([0.0, 20.0]));
    assert_eq!(map.state().motion("look"), Distance::default());
    assert_eq!(read(&mut map), (1.5, "+-".into()));
    map.handle(Event::WheelLines([0.0, 0.0]));
    map.handle(Event::WheelPixels([0.0, 20.0]));
    assert_eq!(read(&mut map), (0.5, "+-".into()));

    map.set_pixels_per_line(30.0).unwrap();
    (0..20).for_each(|_| map.handle(Event::WheelPixels([0.0, 3.0])));
    assert_eq!(stepped(&mut map, "WheelUp"), "++--");
}

#[test]
fn turning_the_wheel_back_starts_a_new_notch() {
    let mut map = wheeled();
    for lines in [0.75, -0.5, -0.25, -0.25] {
        assert_eq!(seen(map.state(), "WheelDown"), "");
        map.handle(Event::WheelLines([0.0, lines]));
    }
    assert_eq!(
        ["WheelUp", "WheelDown"].map(|a| seen(map.state(), a)),
        ["", "+-"]
    );
}

#[test]
fn each_way_of_the_wheel_is_its_own_button() {
    for (way, lines) in [
        ("WheelUp", [0.0, 1.0]),
        ("WheelDown", [0.0, -1.0]),
        ("WheelLeft", [-1.0, 0.0]),
        ("WheelRight", [1.0, 0.0]),
    ] {
        let mut map = wheeled();
        play(&mut map, way);
        assert_eq!(map.state().motion("zoom"), lines.into());
        assert!(
            map.state()
                .press_counts()
                .filter(|&(_, count)| count > 0)
                .eq([(way, 1)])
        );
    }
}

#[test]
fn bad_samples_are_ignored_and_absurd_ones_pass() {
    let mut map = wheeled();
    for bad in [f32::NAN, f32::INFINITY] {
        for event in [
            Event::MouseMotion,
            Event::WheelLines,
            Event::WheelPixels,
            Event::CursorMoved,
        ] {
            map.handle(event([1.0, bad]));
        }
        map.handle(Event::PadMoved(0, PadAxis::LeftStickX, bad));
        map.add_motion("look", [bad, 1.0]);
        map.set_axis2("move", [bad, 1.0]);
    }
    assert_eq!(
        (map.snapshot(), map.take_frame().cursor()),
        Default::default()
    );

    map.handle(Event::MouseMotion([f32::MAX, f32::MIN]));
    map.handle(Event::WheelLines([f32::MAX, f32::MIN]));
    play(&mut map, &". ".repeat(32));
    assert_eq!(map.snapshot(), Default::default());
}

#[test]
fn a_tilt_becomes_a_distance_over_time() {
    let tilt = Tilt::new(3.0, -4.0);
    assert_eq!(tilt.length(), 5.0);
    let half = Distance::new(1.5, -2.0);
    assert_eq!(
        [
            tilt.over(0.5f32),
            tilt.over(0.5),
            tilt.over(Duration::from_millis(500))
        ],
        [half; 3]
    );
    assert_eq!(
        [f32::NAN, -1.0, f32::INFINITY].map(|bad| tilt.over(bad)),
        [Distance::default(); 3]
    );
    assert_eq!((half + half * 3.0).to_array(), [6.0, -8.0]);
}

#[test]
fn distances_add_up_subtract_and_turn_round() {
    let mut total = acron_input_map::Distance::new(1.0, 2.0);
    total += [3.0, 5.0].into();
    assert_eq!((total - [0.5, 1.0].into()).to_array(), [3.5, 6.0]);
    assert_eq!((-total).to_array(), [-4.0, -7.0]);
}
