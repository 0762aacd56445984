//! Actions that get in each other's way, and swaps.

use acron_input_map::{Binding, Hides, MouseButton, OnConflict};

use crate::support::*;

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
fn a_conflict_is_kept_or_swapped() {
    for (action, binding, on_conflict, jump) in [
        ("fire", "space", OnConflict::Keep, "Space PadSouth"),
        ("fire", "space", OnConflict::Swap, "MouseLeft PadSouth"),
        ("fire", "PadSouth", OnConflict::Swap, "Space RightTrigger"),
        ("map", "PadSouth", OnConflict::Swap, "Space"),
    ] {
        let mut map = game().edges("map", &["m"]).build().unwrap();
        assert_eq!(
            map.rebind_on_device(action, key(binding), on_conflict),
            Ok(vec!["jump"])
        );
        assert_eq!(bound(&map, "jump"), jump);
        play(&mut map, binding);
        let pressed = [action, "jump"].map(|a| map.state().just_pressed(a));
        assert_eq!(pressed, [true, on_conflict == OnConflict::Keep]);
    }
}

#[test]
fn a_swap_gives_no_action_a_binding_twice_and_a_refused_one_changes_nothing() {
    let mut map = map();
    map.set_bindings("jump", ["space", "LMB"].map(key)).unwrap();
    map.rebind_on_device("fire", key("space"), OnConflict::Swap)
        .unwrap();
    assert_eq!(bound(&map, "jump"), "MouseLeft");

    let full = (0..32).map(|n| Binding::from(MouseButton::Other(n)));
    map.set_bindings("jump", full).unwrap();
    for action in ["jump", "move"] {
        assert!(
            map.rebind_on_device(action, key("RT"), OnConflict::Swap)
                .is_err()
        );
    }
    assert_eq!(bound(&map, "fire"), "Space RightTrigger");
}

#[test]
fn a_swap_onto_a_key_that_both_have_takes_it_from_the_other() {
    for own in ["q", "shift"] {
        let builder = game().edges("dash", &[own, "PadEast"]);
        let mut map = builder.edges("dive", &[own]).build().unwrap();
        let others = map.rebind_on_device("dive", key(own), OnConflict::Swap);
        assert_eq!(
            (others, &*bound(&map, "dash")),
            (Ok(vec!["dash"]), "PadEast")
        );
        assert_eq!(
            (map.bindings("dive"), map.conflicts()),
            (&[key(own)][..], vec![])
        );
    }
}

#[test]
fn a_swap_takes_no_key_from_a_global_action_and_gives_it_none_of_a_context() {
    let mut map = game()
        .edges("pause", &["esc"])
        .edges("confirm", &["enter"])
        .context("menu", Hides::Everything, ["confirm"])
        .global(["pause"])
        .build()
        .unwrap();
    let all = |map: &Map| Vec::from_iter(map.actions().map(|action| bound(map, action)));
    let before = all(&map);
    for (action, binding, expected) in [
        ("jump", "esc", r#"Escape is kept for "pause""#),
        ("confirm", "esc", r#"Escape is kept for "pause""#),
        ("pause", "enter", r#"Enter is kept for "confirm""#),
    ] {
        let error = map.rebind_on_device(action, key(binding), OnConflict::Swap);
        assert_eq!(
            (&*error.unwrap_err().to_string(), &all(&map)),
            (expected, &before)
        );
    }
    assert_eq!(
        map.rebind_on_device("pause", key("p"), OnConflict::Swap),
        Ok(vec![])
    );
}

#[test]
fn a_held_key_that_turns_another_actions_key_into_a_chord_is_a_conflict() {
    let mut map = game()
        .held("crouch", &["c"])
        .edges("save", &["ctrl+s"])
        .edges("open", &["ctrl+o"])
        .build()
        .unwrap();
    assert_eq!(map.conflicts(), []);
    assert_eq!(map.conflicts_with("crouch", key("ctrl")), ["save"]);
    let others = map.rebind_on_device("crouch", key("lctrl"), OnConflict::Swap);
    assert_eq!(
        (others, &*bound(&map, "save")),
        (Ok(vec!["save"]), "Control+KeyS")
    );
    let [conflict] = map.conflicts()[..] else {
        panic!("not one conflict")
    };
    assert_eq!(
        (conflict.actions(), conflict.diverted()),
        (["crouch", "save"], Some("back"))
    );
    assert_eq!(
        conflict.to_string(),
        r#"holding ControlLeft for "crouch" turns "back" into "save""#
    );
}

#[test]
fn a_context_that_hides_nothing_conflicts_with_all_that_can_lie_below_it() {
    let mut map = game()
        .edges("ping", &["g"])
        .edges("horn", &["h"])
        .context("overlay", Hides::Nothing, ["ping"])
        .context("vehicle", Hides::SharedInputs, ["horn"])
        .build()
        .unwrap();
    map.rebind("jump", 0, key("g")).unwrap();
    map.rebind("horn", 0, key("g")).unwrap();
    let pairs = Vec::from_iter(map.conflicts().iter().map(|conflict| conflict.actions()));
    assert_eq!(pairs, [["jump", "ping"], ["ping", "horn"]]);
}
