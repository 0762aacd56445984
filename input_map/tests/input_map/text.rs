//! Typing a name or a chat line.

use acron_input_map::{Code, Event, InputMap};

use crate::support::*;

fn type_text(map: &mut Map, text: &str) {
    text.chars()
        .for_each(|typed| map.handle(Event::Text(typed)));
}

fn typing() -> Map {
    let mut map = map();
    map.set_typing(true);
    map
}

#[test]
fn keys_that_type_press_nothing_and_the_rest_work() {
    let typed = "w 7 / space backspace lshift ralt num5 NumpadAdd IntlBackslash";
    let others = "enter NumpadEnter esc tab up F1 LMB PadSouth";
    for (names, presses) in [(typed, 0), (others, 1)] {
        for name in names.split(' ') {
            let mut map = InputMap::builder().edges("act", &[name]).build().unwrap();
            map.set_typing(true);
            play(&mut map, name);
            assert_eq!(map.take_frame().presses("act"), presses, "{name}");
            assert_eq!(map.state().presses("act"), presses, "{name}");
        }
    }
}

#[test]
fn the_key_that_opened_a_chat_types_nothing_until_it_is_pressed_again() {
    for repeat in [Event::KeyDown, Event::KeyAlreadyDown].map(|event| event(Code::KeyT)) {
        let mut map = map();
        play(&mut map, "+t");
        map.set_typing(true);
        for (script, typed) in [("", ""), ("+lshift", ""), ("-t +t", "t"), ("", "t")] {
            play(&mut map, script);
            map.handle(repeat);
            type_text(&mut map, "t");
            assert_eq!(String::from_iter(map.take_text()), typed);
        }
    }
}

#[test]
fn a_modifier_still_makes_a_chord_with_a_key_that_works() {
    let builder = InputMap::builder().edges("send", &["enter"]);
    let mut map = builder.edges("new_line", &["shift+enter"]).build().unwrap();
    map.set_typing(true);
    play(&mut map, "+shift +enter");
    assert!(map.state().held_names().eq(["new_line"]));
}

#[test]
fn typing_cancels_the_keys_that_type_and_none_presses_when_it_ends() {
    let mut map = map();
    play(&mut map, "+d +up .");
    map.set_typing(true);
    assert_eq!(
        ["right", "forward"].map(|a| seen(map.state(), a)),
        ["-cancelled", "held"]
    );
    play(&mut map, "+space .");
    map.set_typing(false);
    play(&mut map, "+space");
    assert_eq!((&*stepped(&mut map, "jump"), map.is_typing()), ("", false));
}

#[test]
fn text_comes_once_in_order_with_backspace_and_no_other_control_character() {
    let mut map = typing();
    type_text(&mut map, "a bb\u{8}\r\t\u{1b}\u{7f}日本");
    map.set_typing(true);
    map.set_typing(false);
    type_text(&mut map, "late");
    assert_eq!(String::from_iter(map.take_text()), "a bb\u{8}日本");
    assert_eq!(map.take_text().count(), 0);
}

#[test]
fn text_of_before_or_for_someone_else_is_dropped() {
    let blocks: [fn(&mut Map); 7] = [
        |map| map.set_typing(false),
        |map| map.set_keyboard_taken(true),
        |map| map.set_devices([]),
        |map| map.handle(Event::FocusLost),
        |map| play(map, "+ctrl"),
        |map| play(map, "+meta"),
        Map::start_capture,
    ];
    for block in blocks {
        let mut map = typing();
        block(&mut map);
        type_text(&mut map, "s");
        assert_eq!(map.take_text().count(), 0);
    }

    let mut map = typing();
    type_text(&mut map, "unread");
    map.set_typing(false);
    map.set_typing(true);
    play(&mut map, "+ctrl +ralt");
    type_text(&mut map, "@");
    assert!(map.take_text().eq(['@']), "AltGr is no shortcut");
}

#[test]
fn a_line_is_edited_by_characters_up_to_its_limit() {
    let (mut map, mut line) = (typing(), String::new());
    for (typed, expected) in [
        ("\u{8}Zoë", "Zoë"),
        ("\u{8}é 日本語", "Zoé 日"),
        ("x\u{8}!", "Zoé !"),
    ] {
        type_text(&mut map, typed);
        map.type_into(&mut line, 5);
        assert_eq!(line, expected);
    }
    type_text(&mut map, &"x".repeat(5000));
    assert_eq!(map.take_text().count(), 1024);
}
