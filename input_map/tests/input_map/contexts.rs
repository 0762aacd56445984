//! The stack of contexts.

use acron_input_map::{Event, Hides, Tilt};

use crate::support::*;

fn layered() -> Map {
    game()
        .edges("pause", &["esc"])
        .edges("confirm", &["space", "LMB"])
        .held("horn", &["space", "ctrl+w"])
        .edges("mark", &["space"])
        .edges("dash", &["shift+space"])
        .mouse_motion("turret")
        .wheel("zoom")
        .frame_only(["zoom"])
        .cursor("aim")
        .global(["pause"])
        .context("menu", Hides::Everything, ["confirm"])
        .context("vehicle", Hides::SharedInputs, ["horn", "turret"])
        .context("overlay", Hides::Nothing, ["mark"])
        .build()
        .unwrap()
}

/// What is held with these contexts on the stack and these keys down.
fn held(stack: &[&str], script: &str) -> String {
    let mut map = layered();
    stack
        .iter()
        .for_each(|name| map.push_context(name).unwrap());
    play(&mut map, script);
    map.state().held_names().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_context_works_only_on_the_stack_and_hides_what_it_says() {
    let keys = "+space +w +esc";
    assert_eq!(held(&[], keys), "forward jump pause");
    assert_eq!(held(&["overlay"], keys), "forward jump pause mark");
    assert_eq!(held(&["vehicle"], keys), "forward pause horn");
    assert_eq!(held(&["menu"], keys), "pause confirm");
    assert_eq!(
        held(&["vehicle", "menu", "overlay"], keys),
        "pause confirm mark"
    );
    assert_eq!(held(&["menu", "vehicle"], keys), "pause horn");
}

#[test]
fn a_hidden_key_takes_its_chords_along() {
    assert_eq!(held(&[], "+shift +space"), "dash");
    assert_eq!(held(&["vehicle"], "+shift +space"), "horn");
}

#[test]
fn the_key_that_closes_a_menu_does_nothing_until_it_is_pressed_anew() {
    for (key, action) in [("space", "jump"), ("LMB", "fire")] {
        let mut map = layered();
        map.push_context("menu").unwrap();
        play(&mut map, &format!("+{key} ."));
        assert_eq!(map.pop_context(), Some("menu"));
        play(&mut map, &format!("+{key}"));
        assert_eq!(stepped(&mut map, action), "");
        play(&mut map, &format!("-{key} +{key}"));
        assert_eq!(stepped(&mut map, action), "+held");
    }
}

#[test]
fn a_menu_cancels_what_it_hides_and_only_held_actions_come_back_by_themselves() {
    let mut map = layered();
    play(&mut map, "+w +PadSouth .");
    map.push_context("menu").unwrap();
    play(&mut map, "+d +LeftStickDown");
    assert_eq!(map.state().axis2("move"), Tilt::default());
    assert_eq!(
        ["forward", "jump"].map(|a| seen(map.state(), a)),
        ["-cancelled"; 2]
    );
    play(&mut map, "-LeftStickDown .");
    map.pop_context();
    assert_eq!(
        ["forward", "right", "jump"].map(|a| seen(map.state(), a)),
        ["held", "held", ""]
    );
}

#[test]
fn an_action_that_stays_visible_has_no_edge() {
    let mut map = layered();
    play(&mut map, "+w +esc .");
    map.push_context("vehicle").unwrap();
    assert_eq!(
        ["forward", "pause"].map(|a| seen(map.state(), a)),
        ["held"; 2]
    );
}

#[test]
fn motion_goes_to_the_actions_that_are_visible() {
    for (stack, expected) in [
        (&[][..], [1.0, 0.0, 1.0, 1.0]),
        (&["vehicle"], [0.0, 1.0, 1.0, 1.0]),
        (&["menu"], [0.0; 4]),
    ] {
        let mut map = layered();
        stack
            .iter()
            .for_each(|name| map.push_context(name).unwrap());
        for event in [Event::MouseMotion, Event::WheelLines, Event::CursorMoved] {
            map.handle(event([1.0, 0.0]));
        }
        let frame = map.take_frame();
        let [look, turret, zoom] = ["look", "turret", "zoom"].map(|a| frame.motion(a).x());
        assert_eq!([look, turret, zoom, map.state().cursor("aim")[0]], expected);
    }
}

#[test]
fn an_axis_brings_its_directions_into_its_context_and_an_action_can_be_in_two() {
    let mut map = game()
        .context(
            "foot",
            Hides::Everything,
            ["forward", "move", "jump", "look"],
        )
        .context("boat", Hides::Everything, ["move"])
        .build()
        .unwrap();
    play(&mut map, "+w +a");
    assert_eq!(step(&mut map).axis2("move"), Tilt::default());
    for context in ["foot", "boat"] {
        map.push_context(context).unwrap();
        assert!(step(&mut map).held_names().eq(["left", "forward"]));
    }
}

#[test]
fn a_context_is_on_the_stack_once() {
    let mut map = layered();
    for name in ["menu", "vehicle", "overlay", "menu"] {
        map.push_context(name).unwrap();
    }
    assert!(map.contexts().eq(["vehicle", "overlay", "menu"]));
    map.remove_context("menu").unwrap();
    map.remove_context("vehicle").unwrap();
    play(&mut map, "+space");
    assert!(map.state().held_names().eq(["jump", "mark"]));
    assert_eq!(map.pop_context(), Some("overlay"));
    assert_eq!(map.pop_context(), None);
    for error in [map.push_context("mneu"), map.remove_context("mneu")] {
        assert_eq!(
            error.unwrap_err().to_string(),
            r#"no context is named "mneu""#
        );
    }
}
