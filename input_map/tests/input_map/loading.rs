//! Loading a saved game: clearing what was held in it, and carrying it over to another build.

use acron_input_map::{GestureWindows, InputMap, Snapshot, Tilt, actions};

use crate::support::*;

/// A map whose last step held fire and forward, and has a jump buffered.
fn charging() -> (Map, State) {
    let mut map = game().value("yaw").build().unwrap();
    map.set_value("yaw", 2.0);
    play(&mut map, "+LMB +w . space");
    map.add_motion("look", [1.0, 2.0]);
    let last_step = step(&mut map);
    (map, last_step)
}

#[test]
fn a_cleared_map_cancels_what_was_let_go_and_forgets_every_press() {
    let (mut map, _) = charging();
    map.press("left");
    map.set_axis2("move", [1.0, 0.0]);
    map.add_motion("look", [1.0, 0.0]);
    play(&mut map, &format!("-w +space {}", "s ".repeat(9)));
    map.clear();
    assert!(map.take_frame().just_cancelled("jump"));

    let state = step(&mut map);
    let read = ["forward", "left", "back", "jump"].map(|a| seen(&state, a));
    assert_eq!(read, ["-cancelled", "", "", ""]);
    assert!(!state.is_buffered("jump") && !state.just_tapped("forward"));
    assert_eq!(
        (state.axis2("move"), state.motion("look")),
        Default::default()
    );
    assert_eq!(state.value("yaw"), 2.0);

    play(&mut map, "+space -space");
    assert_eq!(stepped(&mut map, "jump"), "");
    play(&mut map, "space");
    assert_eq!(stepped(&mut map, "jump"), "+-");
}

#[test]
fn walking_goes_on_through_a_clear_and_a_charge_still_fires_no_shot() {
    let (mut map, _) = charging();
    map.clear();
    for (script, expected, y) in [
        ("", "held", 1.0),
        ("-w -LMB", "-cancelled", 0.0),
        ("w LMB", "+-", 1.0),
    ] {
        play(&mut map, script);
        let state = step(&mut map);
        assert_eq!(["forward", "fire"].map(|a| seen(&state, a)), [expected; 2]);
        assert_eq!(state.axis2("move").y(), y);
    }
}

#[test]
fn a_cleared_state_is_idle_and_its_next_step_has_one_cancelled_release() {
    let (map, mut saved) = charging();
    saved.clear();
    saved.clear();
    assert_eq!(["fire", "jump"].map(|a| seen(&saved, a)), ["", ""]);
    assert_eq!(
        (saved.axis2("move"), saved.value("yaw")),
        (Tilt::default(), 2.0)
    );
    assert!(!saved.consume("jump"));

    for (next, afterwards) in [(Snapshot::default(), ""), (map.snapshot(), "held")] {
        let mut state = saved.clone();
        state.advance(next);
        assert_eq!(
            ["fire", "jump"].map(|a| seen(&state, a)),
            ["-cancelled", ""]
        );
        assert!(!state.is_buffered("jump"));
        state.advance(next);
        assert_eq!(seen(&state, "fire"), afterwards);
    }
}

#[test]
fn a_press_right_after_clearing_a_state_counts() {
    let (mut map, mut saved) = charging();
    saved.clear();
    play(&mut map, "-LMB +LMB");
    saved.advance(map.snapshot());
    assert_eq!(seen(&saved, "fire"), "+-heldcancelled");
}

#[test]
fn a_replay_that_is_cleared_with_its_map_stays_equal_to_it() {
    let (mut map, mut replay) = charging();
    play(&mut map, "-LMB -w");
    map.clear();
    replay.clear();
    replay.advance(map.snapshot());
    assert_eq!(&replay, map.state());
}

#[cfg(feature = "serde")]
#[test]
fn a_state_stored_just_after_it_was_cleared_still_owes_its_release() {
    let mut map = InputMap::builder().held("fire", &[]).build().unwrap();
    map.press("fire");
    let mut state = step(&mut map);
    state.clear();
    crate::fixtures::assert_stored_as(
        &state,
        include_str!("../fixtures/state_v1_cleared.json"),
        include_bytes!("../fixtures/state_v1_cleared.bincode"),
    );
}

#[test]
fn a_state_is_carried_over_to_new_declarations_by_name() {
    actions! { enum Act { Glide, Pitch, Yaw, Aim, Look, Jump, Fire, Forward } }
    let mut new = InputMap::builder()
        .held(Act::Glide, &["g"])
        .value(Act::Pitch)
        .value(Act::Yaw)
        .wheel(Act::Aim)
        .mouse_motion(Act::Look)
        .edges(Act::Jump, &["space"])
        .held(Act::Fire, &["LMB"])
        .value(Act::Forward)
        .build()
        .unwrap();
    let mut state = new.carry_over(&charging().1);
    assert!(state.names().eq(new.state().names()) && state.held_names().eq(["fire"]));
    assert_eq!(
        (state.held_for(Act::Fire), state.presses(Act::Jump)),
        (2, 1)
    );
    assert_eq!(
        [Act::Pitch, Act::Yaw, Act::Forward].map(|a| state.value(a)),
        [0.0, 2.0, 0.0]
    );
    assert_eq!(
        [Act::Aim, Act::Look].map(|a| state.motion(a).y()),
        [0.0, 2.0]
    );

    new.set_down(acron_input_map::Code::Space, true);
    state.advance(new.snapshot());
    assert!(state.held_names().eq(["jump"]) && state.just_double_tapped(Act::Jump));
}

#[test]
fn carrying_a_state_over_to_its_own_declarations_changes_nothing() {
    let (mut map, mut cleared) = charging();
    cleared.clear();
    map.set_pointer_taken(true);
    map.state_mut().consume("jump");
    map.begin_step();
    map.set_gesture_windows(GestureWindows::new().with_tap(1));
    for state in [map.state(), &cleared] {
        assert_eq!(&map.carry_over(state), state);
    }
}

#[test]
fn an_axis_that_left_or_entered_the_snapshots_is_carried_over_as_idle() {
    let without = game().frame_only(["move"]).build().unwrap();
    let there = without.carry_over(&charging().1);
    assert_eq!(map().carry_over(&there).axis2("move"), Tilt::default());
}

#[cfg(feature = "serde")]
#[test]
fn a_state_from_an_older_build_that_was_not_carried_over_never_reads_one_action_as_another() {
    actions! { enum Act { Glide, Jump, Punch } }
    let map = |actions: &[Act]| {
        let declare = |builder: acron_input_map::Builder<Act>, &action| builder.held(action, &[]);
        actions
            .iter()
            .fold(InputMap::builder(), declare)
            .build()
            .unwrap()
    };
    let mut old = map(&[Act::Jump, Act::Punch]);
    old.press(Act::Jump);
    let text = serde_json::to_string(old.state()).unwrap();
    let mut saved: acron_input_map::InputState<Act> = serde_json::from_str(&text).unwrap();
    assert!(saved.is_held(Act::Jump) && !saved.is_held(Act::Punch));
    saved.clone().advance(old.snapshot());

    let mut new = map(&[Act::Glide, Act::Jump, Act::Punch]);
    new.press(Act::Jump);
    let snapshot = new.snapshot();
    let punches = std::panic::catch_unwind(move || {
        saved.advance(snapshot);
        saved.is_held(Act::Punch)
    });
    match punches {
        Ok(punches) => assert!(!punches && !cfg!(debug_assertions)),
        Err(panic) => assert!(
            panic
                .downcast_ref::<String>()
                .unwrap()
                .contains("carry_over")
        ),
    }
}

#[test]
fn a_state_with_other_actions_misreads_no_prediction_and_nothing_from_a_buffer() {
    let mut new = map();
    new.press("left");
    let mut buffer = acron_input_map::SnapshotBuffer::new(0);
    let sent = acron_input_map::Snapshot::from_bytes(new.snapshot().to_bytes());
    buffer.insert(0, sent).unwrap();
    for snapshot in [new.snapshot().predicted(), buffer.pop(&new)] {
        let is_misread = std::panic::catch_unwind(|| {
            let old = InputMap::builder().held("jump", &[]).build().unwrap();
            let mut state = old.new_state();
            state.advance(snapshot);
            state.is_held("jump")
        });
        assert_eq!(is_misread.ok(), (!cfg!(debug_assertions)).then_some(false));
    }
}
