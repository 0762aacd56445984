//! Chords and modifiers, also under menus and UIs.

use acron_input_map::{Code, Device, Event, Hides, Input, InputMap, PadButton};

use crate::support::*;

fn editor() -> Map {
    game()
        .edges("save", &["ctrl+s"])
        .held("pan", &["ctrl+RMB"])
        .held("sprint", &["shift"])
        .held("roll", &["shift+q"])
        .held("lean", &["lshift", "lshift+q"])
        .context("menu", Hides::Everything, [])
        .context("cover", Hides::SharedInputs, ["lean"])
        .build()
        .unwrap()
}

fn held(map: &mut Map) -> String {
    step(map).held_names().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_key_comes_back_after_a_menu_unless_a_chord_took_it() {
    for (before, under, expected) in [
        ("+s +ctrl", "", "back"),
        ("+s", "+ctrl", "back"),
        ("", "+s +ctrl", "back"),
        ("", "+ctrl +s", ""),
        ("+ctrl +s", "-ctrl", ""),
        ("+ctrl +RMB", "", "pan"),
        ("+ctrl +RMB", "-ctrl", ""),
    ] {
        let mut map = editor();
        play(&mut map, before);
        map.push_context("menu").unwrap();
        play(&mut map, &format!("{under} ."));
        map.pop_context();
        assert_eq!(held(&mut map), expected, "{before} | {under}");
    }
}

#[test]
fn one_side_of_a_modifier_hides_only_that_side() {
    for (keys, expected) in [
        ("+rshift", "sprint"),
        ("+lshift", "lean"),
        ("+rshift +q", "sprint roll"),
        ("+lshift +q", "lean"),
        ("+rshift +q +lshift x", "sprint roll lean"),
    ] {
        let mut map = editor();
        map.push_context("cover").unwrap();
        play(&mut map, keys);
        assert_eq!(held(&mut map), expected, "{keys}");
    }
}

#[test]
fn another_players_devices_are_no_part_of_a_capture_or_a_chord() {
    let mut map = editor();
    map.set_devices([Device::Mouse]);
    play(&mut map, "+ctrl +RMB");
    assert_eq!(held(&mut map), "");
    map.start_capture();
    play(&mut map, "PadSouth j LMB");
    assert_eq!(map.take_captured(), Some(key("LMB")));
}

#[test]
fn a_modifier_outlasts_a_ui_that_takes_the_keyboard() {
    for (in_the_ui, expected) in [("", "save"), ("-ctrl", "back")] {
        let mut map = editor();
        play(&mut map, "+ctrl +RMB .");
        map.set_keyboard_taken(true);
        assert_eq!(stepped(&mut map, "pan"), "-cancelled");
        play(&mut map, in_the_ui);
        map.set_keyboard_taken(false);
        play(&mut map, "+s");
        assert_eq!(held(&mut map), expected);
    }
}

#[test]
fn inputs_that_come_at_once_make_their_chord_in_any_order() {
    let [ctrl, shift, s] = [Code::ControlLeft, Code::ShiftLeft, Code::KeyS].map(Input::from);
    let [bumper, south] = [PadButton::LeftShoulder, PadButton::South].map(Input::from);
    for (inputs, expected) in [
        ([ctrl, s], "save"),
        ([ctrl, shift], "layout"),
        ([bumper, south], "special"),
    ] {
        for inputs in [inputs, [inputs[1], inputs[0]]] {
            let mut map = InputMap::builder()
                .held("plain", &["s", "PadSouth"])
                .edges("save", &["ctrl+s"])
                .edges("layout", &["ctrl+shift"])
                .edges("special", &["LB+PadSouth"])
                .build()
                .unwrap();
            map.set_all_down(inputs);
            assert_eq!(held(&mut map), expected);
        }
    }
    let mut map = map();
    map.start_capture();
    map.set_all_down([s, ctrl]);
    assert_eq!(map.take_captured(), Some(key("ctrl+s")));
}

fn chords() -> Map {
    InputMap::builder()
        .edges("group", &["Shift+1"])
        .edges("slot", &["1"])
        .edges("both", &["Ctrl+Shift+1"])
        .edges("debug", &["Ctrl+F12"])
        .held("sprint", &["Shift"])
        .held("special", &["LB+PadSouth"])
        .build()
        .unwrap()
}

#[test]
fn only_the_longest_chord_is_pressed() {
    let mut map = chords();
    play(&mut map, "+lshift +1 -lshift");
    assert_eq!(seen(map.state(), "slot"), "");
    assert_eq!(stepped(&mut map, "group"), "+-");
    play(&mut map, "+1 -1");
    assert_eq!(stepped(&mut map, "slot"), "");

    play(&mut map, "+rshift +rctrl +1");
    assert!(map.state().held_names().eq(["both", "sprint"]));
}

#[test]
fn a_chord_needs_all_its_keys() {
    let mut map = chords();
    play(&mut map, "F12");
    assert_eq!(stepped(&mut map, "debug"), "");
    assert_eq!(framed(&mut map, "debug"), "");
}

#[test]
fn a_modifier_that_comes_second_changes_nothing() {
    let mut map = chords();
    play(&mut map, "+1 +shift a");
    assert!(map.state().held_names().eq(["slot", "sprint"]));
}

#[test]
fn a_chord_can_be_on_a_gamepad() {
    let mut map = chords();
    play(&mut map, "PadSouth +LB +PadSouth");
    assert_eq!(stepped(&mut map, "special"), "+held");
    play(&mut map, "-PadSouth");
    assert_eq!(stepped(&mut map, "special"), "-");
}

#[test]
fn an_either_side_modifier_follows_both_keys_and_a_sided_one_only_its_own() {
    for (either, left, right) in [
        ("shift", "lshift", "rshift"),
        ("control", "lcontrol", "rcontrol"),
        ("alt", "lalt", "ralt"),
        ("meta", "lmeta", "rmeta"),
    ] {
        let builder = InputMap::builder()
            .held("either", &[either])
            .held("left", &[left]);
        let mut map = builder.build().unwrap();
        play(&mut map, &format!("+{right}"));
        assert!(map.state().held_names().eq(["either"]));
        play(&mut map, &format!("-{right} +{either}"));
        assert!(map.state().held_names().eq(["either", "left"]));
    }
}

/// Holds both Shift keys for a step, and gives what a frame and a step see after these events.
fn after_both_shifts(events: &[Event]) -> [String; 2] {
    let mut map = editor();
    play(&mut map, "+lshift +rshift .");
    assert_eq!(framed(&mut map, "sprint"), "+held");
    events.iter().for_each(|event| map.handle(event));
    [framed(&mut map, "sprint"), stepped(&mut map, "sprint")]
}

#[test]
fn both_shifts_are_the_players_own_release_however_the_system_reports_it() {
    let [left, right] = [Code::ShiftLeft, Code::ShiftRight].map(Event::KeyUp);
    let none = Event::NoShiftDown;
    for events in [
        &[none, left][..],
        &[left, none],
        &[left, none, right],
        &[left, none, right, Event::FocusLost],
        &[left, right, none],
    ] {
        assert_eq!(after_both_shifts(events), ["-"; 2], "{events:?}");
    }
    for events in [
        &[none, Event::FocusLost][..],
        &[left, none, Event::FocusLost],
    ] {
        assert_eq!(after_both_shifts(events), ["-cancelled"; 2], "{events:?}");
    }
}
