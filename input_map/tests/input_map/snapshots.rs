//! Replay, rollback and stored forms.

use std::hash::{BuildHasher, RandomState};

use acron_input_map::{Distance, Event, GestureWindows, Snapshot, Tilt};
use proptest::prelude::*;

use crate::support::*;

/// A map whose step has a little of everything, after a few steps of history.
fn busy() -> Map {
    let mut map = game().value("yaw").build().unwrap();
    play(
        &mut map,
        "+w +LMB . space . . +d -d +d -d +d -d +d -d +d -d",
    );
    map.set_pointer_taken(true);
    map.add_motion("look", [2.5, -1.0]);
    map.set_value("yaw", -1.5);
    map
}

fn assert_is_busy(state: &State) {
    let buttons = ["forward", "fire", "right"].map(|action| seen(state, action));
    assert_eq!(buttons, ["held", "-cancelled", "+++++-----"]);
    assert_eq!(
        (state.held_for("forward"), state.is_buffered("jump")),
        (4, true)
    );
    assert_eq!(
        (state.motion("look"), state.value("yaw")),
        (Distance::new(2.5, -1.0), -1.5)
    );
    assert_near(state.axis2("move"), [0.707, 0.707]);
}

#[test]
fn a_snapshot_is_small_and_an_idle_one_is_the_default() {
    assert_eq!(size_of::<Snapshot>(), Snapshot::BYTES + 8);
    let mut map = map();
    play(&mut map, "+w . -w");
    assert_eq!(map.snapshot(), Snapshot::default());
    assert_eq!(Snapshot::default().to_bytes(), [0; Snapshot::BYTES]);
}

#[test]
fn the_byte_form_stays_as_it_is() {
    let stored = *include_bytes!("../fixtures/snapshot_v1.bin");
    let map = busy();
    assert_is_busy(map.state());
    assert_eq!(map.snapshot().to_bytes(), stored);
    assert_eq!(Snapshot::from_bytes(stored), map.state().snapshot());
}

#[test]
fn a_prediction_keeps_what_is_held_and_drops_edges_and_motion() {
    let mut map = busy();
    play(&mut map, ". +space");
    map.add_motion("look", [1.0, 1.0]);
    let mut remote = map.state().clone();
    remote.advance(map.snapshot().predicted());
    assert_eq!(seen(&remote, "jump"), "held");
    assert_eq!(
        (remote.axis2("move"), remote.value("yaw")),
        (Tilt::new(0.0, 1.0), -1.5)
    );
    assert_eq!(remote.motion("look"), Distance::default());
    map.end_step();
    assert_eq!(
        &remote,
        map.state(),
        "it is right when the player does nothing new"
    );
}

#[test]
fn a_player_who_drops_out_releases_what_was_held() {
    let mut remote = busy().state().clone();
    remote.advance(Snapshot::default());
    assert_eq!(seen(&remote, "forward"), "-");
}

#[test]
fn a_state_that_never_saw_the_hold_sees_no_cancelled_release() {
    let mut late_joiner = busy().new_state();
    late_joiner.advance(busy().snapshot());
    assert_eq!(seen(&late_joiner, "fire"), "");
}

#[test]
fn a_clone_rolls_back_a_consumed_press() {
    let mut state = busy().state().clone();
    let saved = state.clone();
    assert!(state.consume("jump"));
    assert_ne!(state, saved);
    assert!(saved.is_buffered("jump"));
}

#[test]
fn states_of_different_declarations_differ() {
    let states = [map(), map(), game().value("yaw").build().unwrap()].map(|map| map.new_state());
    let hasher = RandomState::new();
    let hashes = states.each_ref().map(|state| hasher.hash_one(state));
    assert!(states[0] == states[1] && hashes[0] == hashes[1]);
    assert!(states[0] != states[2] && hashes[0] != hashes[2]);
}

#[test]
fn a_value_is_quantised_and_stays_until_it_is_set_again() {
    let mut map = game().value("yaw").value("pitch").build().unwrap();
    map.set_value("yaw", 0.1);
    map.set_value("yaw", f32::NAN);
    map.set_value("pitch", -1e9);
    map.end_step();
    assert_eq!(
        ["yaw", "pitch"].map(|a| map.state().value(a)),
        [6554.0 / 65536.0, -32768.0]
    );
}

#[test]
fn frame_only_actions_stay_out_of_snapshots() {
    let mut map = game().frame_only(["look", "move"]).build().unwrap();
    map.handle(Event::MouseMotion([1.0, 2.0]));
    map.set_axis2("move", [1.0, 0.0]);
    assert_eq!(step(&mut map).snapshot(), Snapshot::default());
    let frame = map.take_frame();
    assert_eq!(
        (frame.motion("look").y(), frame.axis2("move").x()),
        (2.0, 1.0)
    );
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn feeding_snapshots_back_reproduces_the_live_state(
        steps in prop::collection::vec(
            ("([-+]?(w|a|space|LMB|LeftStickUp) ){0,3}", -9.0f32..9.0, any::<bool>(), 0..12u32),
            1..40,
        )
    ) {
        let mut map = game().value("yaw").build().unwrap();
        let mut replay = map.new_state();
        for (script, number, consume, window) in steps {
            if window < 3 {
                let windows = GestureWindows::new().with_buffer(window).with_long_press(window);
                map.set_gesture_windows(windows);
                replay.set_gesture_windows(windows);
            }
            play(&mut map, &script);
            map.handle(Event::MouseMotion([number, 0.1]));
            map.set_value("yaw", number);
            replay.advance(Snapshot::from_bytes(map.snapshot().to_bytes()));
            if consume {
                prop_assert_eq!(replay.consume("jump"), map.state_mut().consume("jump"));
            }
            prop_assert_eq!(&replay, map.state());
            map.end_step();
        }
    }

    #[test]
    fn any_bytes_are_a_snapshot(all in prop::collection::vec(any::<[u8; Snapshot::BYTES]>(), 1..4)) {
        let mut state = map().new_state();
        for bytes in all {
            state.advance(Snapshot::from_bytes(bytes));
            prop_assert_eq!(state.snapshot().to_bytes(), bytes);
            prop_assert!(state.presses("jump") <= Snapshot::MAX_PRESSES);
            prop_assert!(state.axis2("move").length().is_finite());
        }
    }
}

#[cfg(feature = "serde")]
mod stored {
    use acron_input_map::{Binding, Input, InputState, actions};
    use serde_json::{Value, from_str, from_value, json, to_value};

    use super::*;

    const STATE: &str = include_str!("../fixtures/state_v1.json");

    #[test]
    fn a_stored_state_opens_and_behaves() {
        let state: State = from_str(STATE).unwrap();
        assert_is_busy(&state);
        assert_eq!(&state, busy().state());
        assert_eq!(to_value(&state).unwrap(), from_str::<Value>(STATE).unwrap());
    }

    #[test]
    fn a_stored_state_opens_from_a_format_without_field_names() {
        let bytes = include_bytes!("../fixtures/state_v1.bincode");
        assert_eq!(
            &bincode::deserialize::<State>(bytes).unwrap(),
            busy().state()
        );
    }

    #[test]
    fn a_later_layout_is_refused_by_name() {
        let error = from_str::<State>(&STATE.replace("v1", "v2")).unwrap_err();
        assert!(error.to_string().contains("`v2`, expected `v1`"), "{error}");
    }

    #[test]
    fn a_stored_state_finds_an_enums_actions_by_name() {
        actions! { enum Act { Dash, Yaw, Forward } }
        let state: InputState<Act> = from_str(STATE).unwrap();
        assert_eq!(
            (state.held_for(Act::Forward), state.value(Act::Yaw)),
            (4, -1.5)
        );
        let dash = std::panic::catch_unwind(|| state.is_held(Act::Dash)).ok();
        assert_eq!(dash, (!cfg!(debug_assertions)).then_some(false));
    }

    #[test]
    fn frame_only_actions_are_stored_as_such() {
        let state = game()
            .frame_only(["move"])
            .value("yaw")
            .build()
            .unwrap()
            .new_state();
        assert_eq!(
            from_value::<State>(to_value(&state).unwrap()).unwrap(),
            state
        );
    }

    #[test]
    fn a_damaged_state_is_an_error() {
        let values =
            (0..9).map(|n| json!({"name": n.to_string(), "kind": "Value", "frame_only": false}));
        for (pointer, damage, expected) in [
            ("/v1/history", json!([]), "a history for each button"),
            ("/v1/actions/0/name", json!("jump"), "declared twice"),
            ("/v1/actions", values.collect(), "over the limit"),
        ] {
            let mut stored: Value = from_str(STATE).unwrap();
            *stored.pointer_mut(pointer).unwrap() = damage;
            let error = from_value::<State>(stored).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    /// ggrs splits a packet into equal parts, one for each player.
    #[test]
    fn every_snapshot_has_the_same_size_in_bincode() {
        for snapshot in [Snapshot::default(), busy().snapshot()] {
            assert_eq!(bincode::serialize(&snapshot).unwrap(), snapshot.to_bytes());
        }
        let bytes = bincode::serialize(busy().state()).unwrap();
        assert_is_busy(&bincode::deserialize(&bytes).unwrap());
    }

    #[test]
    fn bindings_are_stored_by_name() {
        let stored = json!(["Control+KeyS", "PadSouth"]);
        let (binding, input): (Binding, Input) = from_value(stored.clone()).unwrap();
        assert_eq!((binding, input.into()), (key("ctrl+s"), key("face_a")));
        assert_eq!(to_value((binding, input)).unwrap(), stored);
        assert!(from_value::<Binding>(json!("Spcae")).is_err());
    }
}
