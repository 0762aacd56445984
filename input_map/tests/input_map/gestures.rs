//! The queries that have a history.

use acron_input_map::{Event, GestureWindows};

use crate::support::*;

const WINDOWS: GestureWindows = GestureWindows::new()
    .with_tap(2)
    .with_long_press(4)
    .with_double_tap(3)
    .with_buffer(2);

/// Plays one script a step, with `|` between them, and gives the steps in which `query` was true.
fn steps_where(query: fn(&State, &'static str) -> bool, scripts: &str) -> Vec<usize> {
    let mut map = game().with_gesture_windows(WINDOWS).build().unwrap();
    let answers = scripts.split('|').map(|script| {
        play(&mut map, &script.replace('j', "space"));
        query(&step(&mut map), "jump")
    });
    answers
        .enumerate()
        .filter_map(|(step, answer)| answer.then_some(step))
        .collect()
}

const NEVER: [usize; 0] = [];

#[test]
fn held_for_counts_steps_from_the_latest_press() {
    let mut map = map();
    let counts = ["", "+w", "", "", "-w +w", "", "-w", "w"].map(|script| {
        play(&mut map, script);
        step(&mut map).held_for("forward")
    });
    assert_eq!(counts, [0, 1, 2, 3, 1, 2, 0, 0]);
}

#[test]
fn a_tap_is_a_release_within_the_window() {
    assert_eq!(steps_where(State::just_tapped, "j | | j +j"), [0, 2]);
    assert_eq!(steps_where(State::just_tapped, "+j | | -j |"), [2]);
    assert_eq!(steps_where(State::just_tapped, "+j | | | -j |"), NEVER);
    assert_eq!(steps_where(State::just_tapped, "+j | | | -j +j |"), NEVER);
}

#[test]
fn a_cancelled_release_is_no_tap() {
    let mut map = map();
    play(&mut map, "+space .");
    map.handle(Event::FocusLost);
    assert!(map.state().just_released("jump") && !map.state().just_tapped("jump"));
}

#[test]
fn a_long_press_comes_once_a_press() {
    assert_eq!(
        steps_where(State::just_long_pressed, "+j||||||-j +j||||"),
        [3, 9]
    );
    assert_eq!(steps_where(State::just_long_pressed, "+j|||-j||"), NEVER);
}

#[test]
fn a_long_press_comes_once_though_its_window_changes() {
    let mut map = map();
    play(&mut map, "+space . . . . .");
    map.set_gesture_windows(WINDOWS);
    assert!(step(&mut map).just_long_pressed("jump"));
    map.set_gesture_windows(WINDOWS.with_long_press(7));
    assert!(!step(&mut map).just_long_pressed("jump"));
}

#[test]
fn a_hold_without_a_press_is_no_gesture() {
    for steps in [1, 5] {
        let mut map = game().with_gesture_windows(WINDOWS).build().unwrap();
        map.pause();
        play(&mut map, "+w");
        map.resume();
        assert!((0..steps).all(|_| !step(&mut map).just_long_pressed("forward")));
        play(&mut map, "-w");
        assert!(!map.state().just_tapped("forward"));
    }
}

#[test]
fn a_double_tap_is_a_second_press_within_the_window() {
    assert_eq!(steps_where(State::just_double_tapped, "j | | | j |"), [3]);
    assert_eq!(
        steps_where(State::just_double_tapped, "j | | | | j | +j |"),
        [5]
    );
    assert_eq!(
        steps_where(State::just_double_tapped, "j | j | j | j |"),
        [1, 3]
    );
    assert_eq!(
        steps_where(State::just_double_tapped, "j j | j | | | | j j j | j"),
        [0, 5, 6]
    );
}

#[test]
fn a_press_stays_buffered_for_the_window() {
    assert_eq!(
        steps_where(State::is_buffered, "| +j | | | | -j | j | j | | |"),
        [1, 2, 3, 6, 7, 8, 9]
    );
}

#[test]
fn any_number_of_taps_in_one_step_is_buffered() {
    for taps in 1..=7 {
        assert_eq!(
            steps_where(State::is_buffered, &("j ".repeat(taps) + "|||")),
            [0, 1, 2]
        );
    }
}

#[test]
fn a_new_state_has_its_maps_windows() {
    let map = game().with_gesture_windows(WINDOWS).build().unwrap();
    assert_eq!(
        [map.gesture_windows(), map.new_state().gesture_windows()],
        [WINDOWS; 2]
    );
}

#[test]
fn a_buffered_press_is_consumed_once_and_nothing_else_changes() {
    let mut map = map();
    play(&mut map, "space LMB");
    assert!(map.state_mut().consume("jump"));
    play(&mut map, "w");
    assert!(!map.state_mut().consume("jump"));
    assert!(map.state().just_pressed("jump") && map.state().is_buffered("fire"));
    map.end_step();
    assert!(!map.state_mut().consume("jump"));
    assert!(map.state_mut().consume("fire"));
    assert!(!map.state().is_buffered("fire"));
}

#[test]
fn a_press_that_comes_after_a_consume_is_buffered() {
    let mut map = map();
    play(&mut map, "space LMB");
    assert!(map.state_mut().consume("jump") && map.state_mut().consume("fire"));
    play(&mut map, "space");
    assert!(map.state_mut().consume("jump") && !map.state_mut().consume("fire"));
    play(&mut map, "space .");
    assert!(map.state_mut().consume("jump"));
}

#[test]
fn the_default_windows_are_as_long_in_seconds_at_any_rate() {
    let tell = |w: GestureWindows| [w.tap(), w.long_press(), w.double_tap(), w.buffer()];
    assert_eq!(tell(GestureWindows::default()), [12, 30, 18, 6]);
    assert_eq!(GestureWindows::for_rate(60), Ok(GestureWindows::default()));
    assert_eq!(
        tell(GestureWindows::for_rate(144.0).unwrap()),
        [29, 72, 44, 15]
    );
    assert_eq!(tell(GestureWindows::for_rate(10).unwrap()), [2, 5, 3, 1]);
    assert_eq!(tell(WINDOWS), [2, 4, 3, 2]);
}
