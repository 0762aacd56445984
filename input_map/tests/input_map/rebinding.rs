//! Changing bindings.

use acron_input_map::{Binding, Code, MouseButton, OnConflict};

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
fn rebinding_on_a_device_leaves_the_other_devices_bindings_alone() {
    for (action, binding, expected) in [
        ("jump", "PadNorth", "Space PadNorth"),
        ("jump", "RMB", "MouseRight PadSouth"),
        ("fire", "ctrl+f", "Control+KeyF RightTrigger"),
        ("forward", "i", "KeyI ArrowUp LeftStickUp"),
        ("forward", "up", "KeyW ArrowUp LeftStickUp"),
        ("map", "LB", "KeyM LeftShoulder"),
    ] {
        let mut map = game().edges("map", &["m"]).build().unwrap();
        let conflicts = map.rebind_on_device(action, key(binding), OnConflict::Swap);
        assert_eq!(
            (conflicts, bound(&map, action)),
            (Ok(vec![]), expected.into())
        );
    }
}
