//! Labels and prompts.

use acron_input_map::{Code, Device, Event, PadButton, PadKind};

use crate::support::*;

fn typed(keys: &[(Code, char)]) -> Map {
    let mut map = map();
    for &(code, typed) in keys {
        map.handle(Event::KeyLabel(code, typed));
    }
    map
}

#[test]
fn the_top_row_keeps_its_digits() {
    let map = typed(&[
        (Code::Digit2, 'é'),
        (Code::Digit1, '&'),
        (Code::Backquote, '0'),
    ]);
    assert_eq!(
        ["2", "1", "0"].map(|name| map.label(key(name))),
        ["2", "1", "0"]
    );
}

#[test]
fn a_chat_in_another_script_changes_no_prompt() {
    use Code::{KeyA, KeyD, KeyS, KeyW};
    let (russian, hebrew) = (
        [(KeyD, 'в'), (KeyS, 'ы')],
        [(KeyW, '\''), (KeyA, 'ש'), (KeyW, '\'')],
    );
    for chat in [
        &russian[..],
        &hebrew,
        &[(KeyS, 'Σ')],
        &[(KeyD, 'ㅇ')],
        &[(KeyA, 'ฟ')],
    ] {
        assert_eq!(typed(chat).prompt("move").unwrap(), "WASD");
        let azerty = typed(&[&[(KeyW, 'z'), (KeyA, 'q')], chat].concat());
        assert_eq!(azerty.prompt("move").unwrap(), "ZQSD");
    }
    let dvorak = typed(&[(KeyD, 'в'), (KeyS, 'o'), (KeyW, ','), (KeyD, 'e')]);
    assert_eq!(dvorak.prompt("move").unwrap(), ",AOE");
}

#[test]
fn no_two_keys_share_a_label() {
    use Code::{KeyA, KeyI, KeyQ, KeyS, Quote, Semicolon};
    assert_eq!(typed(&[(KeyA, 'q')]).label(KeyQ), "A");
    let keys = [
        (KeyA, 'q'),
        (KeyS, 'a'),
        (Semicolon, 'm'),
        (KeyI, 'ı'),
        (Quote, 'i'),
        (KeyQ, 'q'),
        (KeyA, 's'),
    ];
    for count in 1..=keys.len() {
        let map = typed(&keys[..count]);
        let names = "abcdefghijklmnopqrstuvwxyz;'".chars();
        let labels = names.map(|name| map.label(key(&name.to_string())));
        assert_eq!(labels.collect::<std::collections::BTreeSet<_>>().len(), 28);
    }
}

#[test]
fn a_pads_buttons_have_the_names_of_its_kind() {
    let mut map = map();
    let pads = [
        (PadKind::Xbox, ["A", "RT"]),
        (PadKind::PlayStation, ["Cross", "R2"]),
        (PadKind::Switch, ["B", "ZR"]),
        (PadKind::Unknown, ["Pad South", "Right Trigger"]),
    ];
    for (pad, (kind, _)) in pads.into_iter().enumerate() {
        map.handle(Event::PadConnected(pad, kind));
    }
    assert_eq!(map.label(PadButton::North), "Y");
    for (pad, (kind, prompts)) in pads.into_iter().enumerate() {
        map.handle(Event::PadDown(pad, PadButton::Start));
        assert_eq!(
            ["jump", "fire"].map(|action| map.prompt(action).unwrap()),
            prompts
        );
        assert_eq!(
            (map.prompt_binding("jump"), map.pad_kind()),
            (Some(key("PadSouth")), kind)
        );
    }
    map.set_devices([Device::Pad(1)]);
    assert_eq!(map.prompt("jump").unwrap(), "Cross");
}

#[test]
fn the_prompt_is_the_key_again_when_the_pad_in_use_is_unplugged() {
    let mut map = map();
    play(&mut map, "PadNorth");
    map.handle(Event::PadDisconnected(1));
    assert_eq!(map.prompt("jump").unwrap(), "Pad South");
    map.handle(Event::PadDisconnected(0));
    assert_eq!(map.prompt("jump").unwrap(), "Space");
}

#[test]
fn axes_and_motions_have_prompts() {
    let mut map = game()
        .axis("turn", ["left", "right"])
        .value("yaw")
        .build()
        .unwrap();
    assert_eq!(
        (map.prompt("look").unwrap(), map.prompt("yaw")),
        ("Mouse".into(), None)
    );
    let prompts = |map: &Map| ["move", "turn"].map(|axis| map.prompt(axis).unwrap_or_default());
    assert_eq!(prompts(&map), ["WASD", "A/D"]);
    play(&mut map, "PadNorth");
    assert_eq!(prompts(&map), ["Left Stick"; 2]);
    for (keys, expected) in [
        ("Up Left Down Right", ["Arrows", "Left/Right"]),
        ("DPadUp DPadLeft DPadDown DPadRight", ["D-Pad"; 2]),
        ("Space A S D", ["Space/A/S/D", "A/D"]),
    ] {
        for (action, name) in ["forward", "left", "back", "right"]
            .into_iter()
            .zip(keys.split(' '))
        {
            map.set_bindings(action, [key(name)]).unwrap();
        }
        assert_eq!(prompts(&map), expected);
    }
}

#[test]
fn slash_and_its_neighbours_have_their_spoken_names() {
    for (spoken, name) in [
        ("ForwardSlash", "/"),
        ("Full Stop", "."),
        ("SingleQuote", "'"),
        ("Left Square Bracket", "["),
    ] {
        assert_eq!(key(spoken), key(name));
    }
}

#[test]
fn on_azerty_the_position_fires_and_the_prompt_shows_the_print() {
    let mut map = map();
    assert_eq!(map.prompt("forward").unwrap(), "W");
    map.handle(Event::KeyLabel(Code::KeyW, 'z'));
    map.handle(Event::KeyDown(Code::KeyW));
    assert_eq!(stepped(&mut map, "forward"), "+held");
    assert_eq!(map.prompt("forward").unwrap(), "Z");
    assert_eq!(bound(&map, "forward"), "KeyW ArrowUp LeftStickUp");
}

#[test]
fn a_label_is_learnt_only_from_a_plain_printing_key() {
    let mut map = map();
    map.set_key_label(Code::Minus, 'x');
    map.set_key_label(Code::KeyA, 'q');
    for (code, typed) in [
        (Code::Minus, 'ß'),
        (Code::Slash, '!'),
        (Code::Numpad1, '1'),
        (Code::KeyB, '\n'),
    ] {
        map.handle(Event::KeyLabel(code, typed));
    }
    play(&mut map, "+shift");
    map.handle(Event::KeyLabel(Code::Digit1, '!'));
    let labels = ["-", "a", "/", "num1", "b", "1"].map(|name| map.label(key(name)));
    assert_eq!(labels, ["ß", "Q", "!", "Numpad 1", "B", "1"]);
}

#[test]
fn labels_are_readable() {
    let map = map();
    let labels = [
        "control-s",
        "lshift",
        "escape",
        "F12",
        "dpad_up",
        "LeftStickUp",
        "KeyboardLayoutSelect",
    ];
    let expected = [
        "Ctrl+S",
        "Left Shift",
        "Esc",
        "F12",
        "D-Pad Up",
        "Left Stick Up",
        "Keyboard Layout Select",
    ];
    assert_eq!(labels.map(|name| map.label(key(name))), expected);
}

#[test]
fn a_prompt_follows_the_device_in_use() {
    let mut map = game()
        .edges("map", &["m"])
        .edges("unbound", &[])
        .build()
        .unwrap();
    play(&mut map, "PadNorth");
    let prompts = ["jump", "map", "unbound"].map(|action| map.prompt(action));
    assert_eq!(prompts, [Some("Pad South".into()), Some("M".into()), None]);
    play(&mut map, "x");
    assert_eq!(map.prompt("jump").unwrap(), "Space");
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
