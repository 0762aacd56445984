//! The fingerprint of a map's declarations.

use std::collections::BTreeSet;

use acron_input_map::{Builder, GestureWindows, InputMap, actions};

use crate::support::{game, play};

fn fingerprint(builder: Builder<&'static str>) -> u64 {
    builder.build().unwrap().state().fingerprint()
}

/// Replays store the number, so it must never change.
#[test]
fn the_fingerprint_of_every_kind_is_pinned() {
    let all_kinds = game()
        .axis("steer", ["left", "right"])
        .cursor("aim")
        .value("höhe");
    assert_eq!(
        fingerprint(all_kinds.wheel("zoom").frame_only(["zoom"])),
        0xf29f_a806_dafb_1b5a
    );
}

#[test]
fn whatever_changes_the_meaning_of_a_number_changes_it() {
    let maps = [
        game().value("a").value("b"),
        game().value("b").value("a"),
        game().value("a").value("c"),
        game().value("ab"),
        game().wheel("a").wheel("b").frame_only(["a"]),
        game().wheel("a").wheel("b").frame_only(["b"]),
        game().cursor("a").value("b"),
        game().wheel("a").value("b"),
        game().held("a", &[]).value("b"),
        game().axis("a", ["left", "right"]).value("b"),
    ];
    let count = maps.len();
    assert_eq!(BTreeSet::from(maps.map(fingerprint)).len(), count);
}

#[test]
fn bindings_windows_play_and_the_type_of_the_actions_do_not() {
    actions! { enum Act { Jump } }
    let by_enum = InputMap::builder().held(Act::Jump, &[]).build().unwrap();
    let by_name = InputMap::builder().edges("jump", &["space"]);
    let mut by_name = by_name
        .with_gesture_windows(GestureWindows::new().with_tap(3))
        .build()
        .unwrap();
    play(&mut by_name, "+space .");
    assert_eq!(
        by_name.state().fingerprint(),
        by_enum.new_state().fingerprint()
    );
}
