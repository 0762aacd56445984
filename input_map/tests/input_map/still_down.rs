//! What is physically down outlasts menus, UIs and captures, and acts only where it may.

use acron_input_map::{Code, Device, Event, Hides, Input, InputMap, PadButton};

use crate::support::*;

fn editor() -> Map {
    game()
        .edges("save", &["ctrl+s"])
        .held("pan", &["ctrl+RMB"])
        .held("sprint", &["shift"])
        .held("roll", &["shift+q"])
        .held("lean", &["lshift", "lshift+q"])
        .cursor("aim")
        .context("menu", Hides::Everything, [])
        .context("cover", Hides::SharedInputs, ["lean"])
        .build()
        .unwrap()
}

fn held(map: &mut Map) -> String {
    step(map).held_names().collect::<Vec<_>>().join(" ")
}

#[test]
fn steps_read_where_the_cursor_went_while_it_was_out_of_their_reach() {
    let covers: [fn(&mut Map, bool); 5] = [
        |map, on| match on {
            true => map.push_context("menu").unwrap(),
            false => map.remove_context("menu").unwrap(),
        },
        Map::set_pointer_taken,
        |map, on| map.handle([Event::FocusGained, Event::FocusLost][usize::from(on)]),
        |map, on| [Map::cancel_capture, Map::start_capture][usize::from(on)](map),
        |map, on| map.set_devices((!on).then_some(Device::Mouse)),
    ];
    for cover in covers {
        let mut map = editor();
        map.handle(Event::CursorMoved([10.0, 10.0]));
        cover(&mut map, true);
        map.handle(Event::CursorMoved([900.0, 500.0]));
        assert_eq!(step(&mut map).cursor("aim"), [10.0, 10.0]);
        cover(&mut map, false);
        assert_eq!(step(&mut map).cursor("aim"), [900.0, 500.0]);
    }
}

#[test]
fn a_cursor_that_a_bot_set_stays_until_the_real_one_moves() {
    let mut map = editor();
    map.push_context("menu").unwrap();
    map.handle(Event::CursorMoved([10.0, 10.0]));
    map.set_cursor("aim", [1.0, 2.0]);
    map.pop_context();
    assert_eq!(map.state().cursor("aim"), [1.0, 2.0]);
}

#[test]
fn a_map_without_the_mouse_has_no_cursor() {
    let mut map = editor();
    map.set_devices([Device::Keyboard]);
    map.handle(Event::CursorMoved([10.0, 10.0]));
    assert_eq!(map.take_frame().cursor(), None);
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
fn a_modifier_that_left_with_the_keyboard_is_not_captured() {
    let ways_out: [fn(&mut Map); 2] = [
        |map| {
            [Event::FocusLost, Event::FocusGained]
                .iter()
                .for_each(|e| map.handle(e))
        },
        |map| map.set_devices([Device::Mouse]),
    ];
    for leave in ways_out {
        let mut map = map();
        map.start_capture();
        play(&mut map, "+alt");
        leave(&mut map);
        map.handle(Event::KeyAlreadyDown(Code::AltLeft));
        play(&mut map, "-alt");
        assert_eq!((map.take_captured(), map.is_capturing()), (None, true));
        play(&mut map, "LMB");
        assert_eq!(map.take_captured(), Some(key("LMB")));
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
fn a_ui_on_one_device_does_not_turn_anothers_repeat_into_a_press() {
    let mut map = map();
    play(&mut map, "+space .");
    map.set_pointer_taken(true);
    play(&mut map, "+space");
    assert_eq!(stepped(&mut map, "jump"), "held");
}

#[test]
fn a_label_is_learnt_under_each_modifier_that_leaves_the_character_alone() {
    for (modifiers, typed, expected) in [
        ("+ctrl", 'a', "A"),
        ("+meta", 'a', "A"),
        ("+shift", 'A', "A"),
        ("+shift", '1', "Q"),
        ("+ralt", 'æ', "Q"),
        ("+ctrl +ralt", '@', "Q"),
    ] {
        let mut map = map();
        play(&mut map, modifiers);
        map.handle(Event::KeyLabel(Code::KeyQ, typed));
        assert_eq!(map.label(Code::KeyQ), expected, "{modifiers}");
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
