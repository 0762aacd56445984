//! What an options screen changes.

use acron_input_map::{Device, Event, Hides, PadAxis, Tilt, Tuning};

use crate::support::*;

fn with_toggles() -> Map {
    let mut map = game()
        .held("crouch", &["c", "shift+v", "PadEast"])
        .edges("torch", &["t"])
        .context("menu", Hides::Everything, [])
        .build()
        .unwrap();
    for action in ["crouch", "torch", "forward", "move"] {
        map.set_toggle(action, true);
    }
    map
}

#[test]
fn each_press_of_any_binding_switches_a_toggle_and_a_replay_needs_no_setting() {
    let mut map = with_toggles();
    assert_eq!(
        ["crouch", "jump", "move"].map(|a| map.is_toggle(a)),
        [true, false, false]
    );
    let mut replay = map.new_state();
    for (script, expected) in [
        ("+c", "+held"),
        ("+c -c", "held"),
        ("+PadEast", "-"),
        ("-PadEast", ""),
        ("+shift v -shift", "+held"),
        ("c c", "+-held"),
        ("c", "-"),
    ] {
        play(&mut map, script);
        replay.advance(map.snapshot());
        assert_eq!(seen(&replay, "crouch"), expected, "{script}");
        assert_eq!(framed(&mut map, "crouch"), expected, "{script}");
        map.end_step();
    }
}

#[test]
fn a_toggled_direction_pushes_its_axis_all_the_way_or_not_at_all() {
    let mut map = with_toggles();
    play(&mut map, "LeftStickUp .");
    assert_eq!(step(&mut map).axis2("move"), Tilt::new(0.0, 1.0));
    play(&mut map, "+LeftStickUp");
    assert_eq!(step(&mut map).axis2("move"), Tilt::default());
}

#[test]
fn what_cancels_a_held_key_switches_a_toggle_off() {
    let changes: [fn(&mut Map); 7] = [
        |map| map.handle(Event::FocusLost),
        |map| map.handle(Event::PadDisconnected(0)),
        |map| map.set_devices([Device::Keyboard]),
        |map| map.unbind("crouch", key("PadEast")),
        |map| map.set_toggle("crouch", false),
        Map::start_capture,
        Map::clear,
    ];
    for change in changes {
        let mut map = with_toggles();
        play(&mut map, "PadEast .");
        change(&mut map);
        assert_eq!(stepped(&mut map, "crouch"), "-cancelled");
        map.handle(Event::FocusGained);
        map.cancel_capture();
        play(&mut map, "+c");
        assert_eq!(stepped(&mut map, "crouch"), "+held");
    }
}

#[test]
fn a_held_toggle_comes_back_after_a_menu_and_no_key_under_the_menu_switches_it() {
    let mut map = with_toggles();
    play(&mut map, "c t .");
    map.push_context("menu").unwrap();
    assert_eq!(stepped(&mut map, "crouch"), "-cancelled");
    play(&mut map, "c +w");
    map.pop_context();
    assert!(step(&mut map).held_names().eq(["crouch"]));
    play(&mut map, "c t");
    assert!(step(&mut map).held_names().eq(["torch"]));
}

#[test]
fn a_key_held_as_its_action_becomes_a_toggle_is_released_as_ever_and_bots_ignore_toggles() {
    let mut map = with_toggles();
    play(&mut map, "+space c .");
    map.set_toggle("jump", true);
    play(&mut map, "-space");
    map.tap("torch");
    let state = step(&mut map);
    assert_eq!(
        ["jump", "torch", "crouch"].map(|a| seen(&state, a)),
        ["-", "+-", "held"]
    );
}

#[test]
fn an_action_is_active_while_it_is_held_and_in_the_step_of_a_tap() {
    let mut map = map();
    map.rebind("fire", 9, key("WheelUp")).unwrap();
    for (script, expected) in [
        ("", false),
        ("LMB", true),
        ("WheelUp", true),
        ("+LMB", true),
        ("", true),
        ("-LMB", false),
    ] {
        play(&mut map, script);
        assert_eq!(map.take_frame().is_active("fire"), expected, "{script}");
        assert_eq!(step(&mut map).is_active("fire"), expected, "{script}");
    }
}

fn worn() -> Tuning {
    let tuning = Tuning::new().with_dead_zone(0.25).unwrap();
    tuning.with_outer_dead_zone(0.75).unwrap()
}

#[test]
fn a_worn_stick_reaches_one_at_the_outer_dead_zone_and_keys_still_give_one() {
    let mut map = map();
    map.handle(Event::PadMoved(0, PadAxis::LeftStickX, 0.75));
    map.set_tuning("move", worn()).unwrap();
    assert_eq!(map.state().axis2("move").x(), 1.0);
    let read = [0.9, 0.5, 0.25].map(|position| {
        map.handle(Event::PadMoved(0, PadAxis::LeftStickX, position));
        step(&mut map).axis2("move").x()
    });
    assert_eq!(read, [1.0, 0.5, 0.0]);
    play(&mut map, "+a");
    assert_eq!(map.state().axis2("move").x(), -1.0);
}

#[test]
fn the_dead_zones_must_leave_some_travel() {
    assert_eq!(
        [Tuning::new(), worn()].map(|t| t.outer_dead_zone()),
        [1.0, 0.75]
    );
    assert!(worn().with_outer_dead_zone(1.0).is_ok());
    for bad in [0.25, 1.1, f32::NAN] {
        assert_eq!(
            worn().with_outer_dead_zone(bad).unwrap_err().to_string(),
            format!("the outer dead zone is {bad}, but must be above the dead zone and at most 1")
        );
    }
    assert_eq!(
        worn().with_dead_zone(0.75).unwrap_err().to_string(),
        "the dead zone is 0.75, but must be at least 0 and below the outer dead zone"
    );
}

#[cfg(feature = "serde")]
mod stored {
    use acron_input_map::OppositeKeys;
    use serde_json::{Value, from_str, from_value, json};

    use super::*;

    const TUNING: &str = include_str!("../fixtures/tuning_v1.json");

    #[test]
    fn a_stored_tuning_opens() {
        let tuning = worn().with_sensitivity(2.0).unwrap().with_inverted_y(true);
        let tuning = tuning.with_opposite_keys(OppositeKeys::LastWins);
        crate::fixtures::assert_stored_as(
            &tuning,
            TUNING,
            include_bytes!("../fixtures/tuning_v1.bincode"),
        );
    }

    #[test]
    fn a_damaged_tuning_is_an_error_that_names_the_setting() {
        for (field, damage, expected) in [
            ("dead_zone", json!(-1), "the dead zone is -1"),
            (
                "outer_dead_zone",
                json!(0.125),
                "the outer dead zone is 0.125",
            ),
            ("sensitivity", json!(0), "the sensitivity is 0"),
            ("opposite_keys", json!("Both"), "unknown variant `Both`"),
        ] {
            let mut stored: Value = from_str(TUNING).unwrap();
            stored["v1"][field] = damage;
            let error = from_value::<Tuning>(stored).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }
}
