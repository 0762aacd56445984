//! Changing bindings, and capturing them.

use acron_input_map::{Binding, Code, Event, Hides, MouseButton, Tilt};

use crate::support::*;

#[test]
fn rebinding_a_held_action_gives_one_cancelled_release_and_then_nothing() {
    let mut map = map();
    play(&mut map, "+a +b +w .");
    map.rebind("left", 0, Code::KeyB).unwrap();
    assert_eq!(seen(map.state(), "forward"), "held");
    assert_eq!(stepped(&mut map, "left"), "-cancelled");
    play(&mut map, "-a -b a");
    assert_eq!(stepped(&mut map, "left"), "");
    play(&mut map, "+b");
    assert_eq!(stepped(&mut map, "left"), "+held");
}

#[test]
fn slots_can_be_replaced_added_removed_and_reset() {
    let mut map = map();
    map.rebind("jump", 1, key("j")).unwrap();
    map.rebind("jump", 9, key("rshift")).unwrap();
    map.rebind("jump", 9, key("j")).unwrap();
    assert_eq!(bound(&map, "jump"), "Space KeyJ ShiftRight");
    map.unbind("jump", key("shift"));
    map.unbind("jump", key("ctrl+j"));
    assert_eq!(bound(&map, "jump"), "Space KeyJ");
    assert_eq!(
        map.default_bindings("jump"),
        [key("space"), key("PadSouth")]
    );

    map.set_bindings("fire", []).unwrap();
    map.reset_bindings("jump");
    assert_eq!(
        [bound(&map, "jump"), bound(&map, "fire")],
        ["Space PadSouth", ""]
    );
    map.reset_all_bindings();
    play(&mut map, "LMB");
    assert_eq!(stepped(&mut map, "fire"), "+-");
}

#[test]
fn a_refused_change_leaves_the_bindings_alone() {
    let mut map = map();
    let many = |count| (0..count).map(|n| Binding::from(MouseButton::Other(n)));
    let error = map.set_bindings("jump", many(33)).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"action "jump" goes over the limit of 32 bindings"#
    );
    assert_eq!(bound(&map, "jump"), "Space PadSouth");
    assert_eq!(map.set_bindings("jump", many(32)), Ok(()));
    assert!(map.rebind("move", 0, key("w")).is_err());
}

#[test]
fn actions_conflict_where_one_press_fires_both() {
    let mut map = game()
        .edges("confirm", &["space"])
        .edges("cancel", &["backspace"])
        .edges("pause", &["esc"])
        .held("sprint", &["shift"])
        .context("menu", Hides::Everything, ["confirm", "cancel"])
        .global(["pause"])
        .build()
        .unwrap();
    assert!(map.conflicts().is_empty());
    for (action, binding, expected) in [
        ("fire", "space", &["jump"][..]),
        ("cancel", "space", &["confirm"]),
        ("pause", "space", &["jump", "confirm"]),
        ("confirm", "esc", &["pause"]),
        ("fire", "rshift", &["sprint"]),
        ("fire", "ctrl+space", &[]),
        ("jump", "space", &[]),
    ] {
        assert_eq!(
            map.conflicts_with(action, key(binding)),
            expected,
            "{action} on {binding}"
        );
    }

    map.rebind("fire", 0, key("w")).unwrap();
    let [conflict] = map.conflicts()[..] else {
        panic!("not one conflict")
    };
    assert_eq!(
        (conflict.binding(), conflict.actions()),
        (key("w"), ["forward", "fire"])
    );
    assert_eq!(
        conflict.to_string(),
        r#"KeyW is bound to both "forward" and "fire""#
    );
}

#[test]
fn the_next_input_is_captured_and_presses_nothing() {
    for (script, expected) in [
        ("+space", "Space"),
        ("+lctrl +rshift +lshift +w", "Control+Shift+KeyW"),
        ("+lctrl +rshift -lctrl -rshift", "ShiftRight"),
        ("+LMB", "MouseLeft"),
        ("WheelDown", "WheelDown"),
        ("+PadSouth", "PadSouth"),
        ("RT", "RightTrigger"),
        ("+RightStickUp", "RightStickUp"),
    ] {
        let mut map = map();
        map.start_capture();
        assert_eq!((map.is_capturing(), map.take_captured()), (true, None));
        play(&mut map, script);
        assert!(!map.is_capturing());
        assert_eq!(
            [map.take_captured(), map.take_captured()],
            [Some(key(expected)), None]
        );
        map.rebind("fire", 0, key(expected)).unwrap();
        assert_eq!(map.snapshot(), Default::default(), "{script}");
    }
}

#[test]
fn a_capture_cancels_what_is_held_and_does_not_capture_it() {
    let mut map = map();
    play(&mut map, "+w +lshift +LeftStickLeft .");
    map.start_capture();
    assert_eq!(map.state().axis2("move"), Tilt::default());
    assert_eq!(stepped(&mut map, "forward"), "-cancelled");
    play(&mut map, "+w -w -lshift");
    assert!(map.is_capturing());
    map.cancel_capture();
    play(&mut map, "space");
    assert_eq!(
        (map.take_captured(), stepped(&mut map, "jump")),
        (None, "+-".into())
    );
}

#[test]
fn a_capture_hears_keys_in_a_ui_but_not_its_clicks_nor_anything_without_focus() {
    let mut map = map();
    map.set_keyboard_taken(true);
    map.set_pointer_taken(true);
    map.start_capture();
    map.handle(Event::FocusLost);
    play(&mut map, "PadSouth");
    map.handle(Event::FocusGained);
    play(&mut map, "LMB j k");
    assert_eq!(map.take_captured(), Some(key("j")));
}
