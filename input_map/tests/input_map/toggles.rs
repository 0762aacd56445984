//! A toggle is a setting of its action, which the action's press flips.

use acron_input_map::{Code, Device, Event, Hides, PadButton, Tilt};

use crate::support::*;

fn with_toggles() -> Map {
    let mut map = game()
        .held("crouch", &["c", "shift+v", "PadEast", "rctrl"])
        .edges("torch", &["t"])
        .context("menu", Hides::Everything, [])
        .build()
        .unwrap();
    for action in ["crouch", "torch", "forward"] {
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
fn a_toggle_on_shift_outlasts_what_systems_say_about_shift() {
    let up = Event::KeyUp(Code::ShiftLeft);
    for after in [[up, Event::NoShiftDown], [Event::NoShiftDown, up]] {
        let mut map = game().held("sprint", &["shift"]).build().unwrap();
        map.set_toggle("sprint", true);
        for expected in ["+held", "-"] {
            play(&mut map, "+shift");
            after.iter().for_each(|event| map.handle(event));
            assert_eq!(stepped(&mut map, "sprint"), expected);
        }
    }
}

#[test]
fn a_toggle_outlasts_key_ups_that_were_missed() {
    let mut map = with_toggles();
    play(&mut map, "+c .");
    map.handle(Event::KeyUpsMissed);
    assert_eq!(stepped(&mut map, "crouch"), "held");
}

#[test]
fn a_toggle_rests_while_it_is_out_of_reach_and_only_a_held_one_comes_back() {
    let covers: [fn(&mut Map, bool); 5] = [
        Map::set_keyboard_taken,
        Map::set_typing,
        |map, on| map.handle([Event::FocusGained, Event::FocusLost][usize::from(on)]),
        |map, on| [Map::cancel_capture, Map::start_capture][usize::from(on)](map),
        |map, on| map.set_devices((!on).then_some(Device::Keyboard)),
    ];
    for cover in covers {
        let mut map = with_toggles();
        play(&mut map, "c t .");
        let mut both = |change: &dyn Fn(&mut Map)| {
            change(&mut map);
            let state = step(&mut map);
            ["crouch", "torch"].map(|action| seen(&state, action))
        };
        assert_eq!(both(&|map| cover(map, true)), ["-cancelled"; 2]);
        assert_eq!(both(&|map| cover(map, false)), ["held", ""]);
        assert_eq!(both(&|map| play(map, "c t")), ["-", "+held"]);
    }
}

#[test]
fn a_ui_on_another_device_leaves_a_toggle_alone() {
    let mut map = with_toggles();
    play(&mut map, "PadEast .");
    map.set_keyboard_taken(true);
    assert_eq!(stepped(&mut map, "crouch"), "held");
}

#[test]
fn a_press_that_two_pads_mirror_flips_a_toggle_once() {
    let mut map = with_toggles();
    for expected in ["+held", "-"] {
        for event in [Event::PadDown, Event::PadUp] {
            (0..2).for_each(|pad| map.handle(event(pad, PadButton::East)));
        }
        assert_eq!(stepped(&mut map, "crouch"), expected);
    }
}

#[test]
fn an_edges_toggle_whose_press_no_step_saw_is_off() {
    let ways: [fn(&mut Map); 2] = [
        |map| {
            map.pause();
            play(map, "t");
            assert_eq!(framed(map, "torch"), "+held");
            map.resume();
        },
        |map| {
            play(map, "t");
            map.clear();
        },
    ];
    for hide_a_press in ways {
        let mut map = with_toggles();
        hide_a_press(&mut map);
        assert_eq!(stepped(&mut map, "torch"), "");
        play(&mut map, "t");
        assert_eq!(stepped(&mut map, "torch"), "+held");
    }
}

#[test]
fn a_toggle_that_is_on_outlasts_a_pause() {
    let mut map = with_toggles();
    play(&mut map, "t .");
    map.pause();
    play(&mut map, "c");
    map.resume();
    assert!(step(&mut map).held_names().eq(["crouch", "torch"]));
}

#[test]
fn a_toggle_that_was_cancelled_never_comes_back_by_itself() {
    let changes: [fn(&mut Map); 3] = [
        |map| map.handle(Event::PadDisconnected(0)),
        |map| map.unbind("crouch", key("PadEast")),
        |map| map.set_toggle("crouch", false),
    ];
    for change in changes {
        let mut map = with_toggles();
        play(&mut map, "PadEast .");
        change(&mut map);
        assert_eq!(stepped(&mut map, "crouch"), "-cancelled");
        map.reset_all_bindings();
        map.set_toggle("crouch", true);
        map.push_context("menu").unwrap();
        map.pop_context();
        assert_eq!(stepped(&mut map, "crouch"), "");
        play(&mut map, "PadEast");
        assert_eq!(stepped(&mut map, "crouch"), "+held");
    }
}
