//! Several pads, and sticks and triggers under chords, menus and assignment.

use acron_input_map::PadAxis::{LeftStickX, LeftStickY, LeftTrigger, RightStickX, RightTrigger};
use acron_input_map::{Device, Event, Hides, PadAxis, PadButton, Tilt, Tuning};

use crate::support::*;

fn racer() -> Map {
    game()
        .held("brake", &["LT"])
        .held("gas", &["RT"])
        .axis("throttle", ["brake", "gas"])
        .with_tuning("throttle", Tuning::new().with_dead_zone(0.0).unwrap())
        .held("special", &["LB+PadSouth"])
        .held("peek", &["LB+LeftStickRight"])
        .axis("camera", ["brake", "peek"])
        .edges("confirm", &["RT", "LeftStickRight"])
        .context("menu", Hides::Everything, ["confirm"])
        .build()
        .unwrap()
}

fn moved(map: &mut Map, pad: usize, axis: PadAxis, position: f32) -> State {
    map.handle(Event::PadMoved(pad, axis, position));
    step(map)
}

#[test]
fn an_idle_pad_or_stick_does_not_bend_another() {
    let mut map = map();
    map.rebind("left", 9, key("RightStickLeft")).unwrap();
    moved(&mut map, 1, LeftStickX, -0.1);
    moved(&mut map, 1, LeftStickY, 0.1);
    moved(&mut map, 0, RightStickX, -0.1);
    assert_eq!(
        moved(&mut map, 0, LeftStickX, 1.0).axis2("move"),
        Tilt::new(1.0, 0.0)
    );
}

#[test]
fn of_two_pads_the_farther_counts_and_opposite_ones_cancel_out() {
    let mut map = racer();
    moved(&mut map, 0, RightTrigger, 0.25);
    assert_eq!(
        moved(&mut map, 1, RightTrigger, 0.75).axis("throttle"),
        0.75
    );
    assert_eq!(moved(&mut map, 2, LeftTrigger, 0.25).axis("throttle"), 0.5);
}

#[test]
fn a_chord_is_made_and_kept_on_one_pad() {
    let mut map = racer();
    map.handle(Event::PadDown(1, PadButton::LeftShoulder));
    play(&mut map, "+PadSouth");
    assert!(step(&mut map).held_names().eq(["jump"]));
    play(&mut map, "-PadSouth +LB +PadSouth . -LB");
    assert_eq!(stepped(&mut map, "special"), "-");
    assert_eq!(moved(&mut map, 0, LeftStickX, 0.3).axis("camera"), 0.0);
}

#[test]
fn a_stick_moves_the_axis_of_the_direction_that_it_holds() {
    for (script, held, axes) in [
        ("+LeftStickRight +LB", "right", [1.0, 0.0]),
        ("+LB +LeftStickRight", "peek", [0.0, 1.0]),
    ] {
        let mut map = racer();
        play(&mut map, script);
        let state = moved(&mut map, 0, LeftStickX, 1.0);
        assert!(state.held_names().eq([held]));
        assert_eq!([state.axis2("move").x(), state.axis("camera")], axes);
    }
}

#[test]
fn a_trigger_that_closed_a_menu_moves_no_axis_until_it_is_pulled_anew() {
    for (way_back, anew) in [(0.3, 0.75), (0.15, 0.25), (0.0, 0.125)] {
        let mut map = racer();
        map.push_context("menu").unwrap();
        play(&mut map, "+RT +LeftStickRight .");
        map.pop_context();
        assert_eq!(map.state().axis2("move"), Tilt::new(1.0, 0.0));
        for position in [1.0, 0.9, 0.3, 0.35, way_back, way_back] {
            assert_eq!(
                moved(&mut map, 0, RightTrigger, position).axis("throttle"),
                0.0
            );
        }
        assert_eq!(
            moved(&mut map, 0, RightTrigger, anew).axis("throttle"),
            anew
        );
    }
}

#[test]
fn a_trigger_that_was_captured_moves_no_axis() {
    let mut map = racer();
    map.start_capture();
    play(&mut map, "+RT");
    assert_eq!(map.take_captured(), Some(key("RT")));
    assert_eq!(map.snapshot(), Default::default());
}

#[test]
fn a_trigger_held_through_a_menu_comes_back_and_eases_off() {
    let mut map = racer();
    play(&mut map, "+RT .");
    map.push_context("menu").unwrap();
    assert_eq!(step(&mut map).axis("throttle"), 0.0);
    map.pop_context();
    assert_eq!(step(&mut map).axis("throttle"), 1.0);
    let state = moved(&mut map, 0, RightTrigger, 0.25);
    assert_eq!(
        (state.axis("throttle"), seen(&state, "gas")),
        (0.25, "-".into())
    );
}

#[test]
fn what_is_held_when_a_pad_is_assigned_counts_and_is_no_press() {
    let mut map = racer();
    map.set_devices([Device::Keyboard]);
    play(&mut map, "+LeftStickRight +RT +PadSouth");
    assert_eq!(map.snapshot(), Default::default());
    map.set_devices([Device::Pad(0)]);
    let state = step(&mut map);
    assert_eq!(
        (state.axis2("move").x(), state.axis("throttle")),
        (1.0, 1.0)
    );
    assert_eq!(["right", "jump"].map(|a| seen(&state, a)), ["held", ""]);
    map.set_devices([]);
    assert_eq!(map.state().axis2("move"), Tilt::default());
}

#[test]
fn a_pad_unplugged_while_it_was_anothers_leaves_nothing_behind() {
    let mut map = map();
    map.set_devices([]);
    play(&mut map, "+LeftStickRight +RT");
    map.handle(Event::PadDisconnected(0));
    map.set_all_devices();
    assert_eq!(map.snapshot(), Default::default());
}

#[test]
fn a_prompt_names_a_device_that_the_player_has() {
    let mut map = map();
    map.set_bindings("jump", ["space", "RMB", "PadSouth"].map(key))
        .unwrap();
    for (device, last_used, expected) in [
        (Device::Pad(1), "x", "Pad South"),
        (Device::Keyboard, "PadNorth", "Space"),
        (Device::Mouse, "x", "Mouse Right"),
    ] {
        map.set_all_devices();
        play(&mut map, last_used);
        map.set_devices([device]);
        assert_eq!(map.prompt("jump").unwrap(), expected);
    }
}

#[test]
fn a_prompt_ignores_another_players_pad() {
    let mut map = map();
    map.set_devices([Device::Keyboard, Device::Pad(1)]);
    play(&mut map, "PadNorth");
    assert_eq!(map.prompt("jump").unwrap(), "Space");
}

#[test]
fn a_trigger_that_rests_half_way_is_not_held() {
    let mut map = map();
    let positions = [0.502, 0.498, 0.74, 0.75, 0.66, 0.64, 0.502];
    let read = positions.map(|to| seen(&moved(&mut map, 0, RightTrigger, to), "fire"));
    assert_eq!(read, ["", "", "", "+held", "held", "-", ""]);
}

#[test]
fn a_low_threshold_is_released_at_half_of_it() {
    let mut map = map();
    map.set_press_threshold(LeftStickX, 0.1).unwrap();
    let read = [-0.1, -0.05, -0.04].map(|to| seen(&moved(&mut map, 0, LeftStickX, to), "left"));
    assert_eq!(read, ["+held", "held", "-"]);
}

#[test]
fn a_new_threshold_cancels_and_never_presses() {
    let mut map = map();
    moved(&mut map, 3, RightTrigger, 0.8);
    map.set_press_threshold(RightTrigger, 1.0).unwrap();
    assert_eq!(stepped(&mut map, "fire"), "-cancelled");
    map.set_press_threshold(RightTrigger, 0.25).unwrap();
    assert_eq!(seen(&moved(&mut map, 3, RightTrigger, 0.498), "fire"), "");

    for bad in [0.0, 1.1, f32::NAN] {
        let error = map.set_press_threshold(RightTrigger, bad).unwrap_err();
        let expected = format!("the press threshold is {bad}, but must be above 0 and at most 1");
        assert_eq!(error.to_string(), expected);
    }
    assert_eq!(
        seen(&moved(&mut map, 0, RightTrigger, 0.25), "fire"),
        "+held"
    );
}

#[test]
fn pads_can_work_without_focus() {
    let mut map = map();
    map.set_pads_work_unfocused(true);
    play(&mut map, "+w +RT .");
    map.handle(Event::FocusLost);
    play(&mut map, "PadSouth +LeftStickLeft");
    let state = step(&mut map);
    let read = ["forward", "fire", "jump"].map(|a| seen(&state, a));
    assert_eq!(read, ["-cancelled", "held", "+-"]);
    assert_eq!(state.axis2("move"), Tilt::new(-1.0, 0.0));

    map.set_pads_work_unfocused(false);
    assert_eq!(map.state().axis2("move"), Tilt::default());
    assert_eq!(stepped(&mut map, "fire"), "-cancelled");
}
