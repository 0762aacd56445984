//! What steps and frames see of a pause.

use acron_input_map::{Distance, Event, Tilt};

use crate::support::*;

/// Plays one script, then another during a pause.
fn paused(before: &str, during: &str) -> Map {
    let mut map = map();
    play(&mut map, before);
    assert!(!map.is_paused());
    map.pause();
    assert!(map.is_paused());
    play(&mut map, during);
    map.resume();
    map
}

#[test]
fn a_tap_during_a_pause_reaches_the_frame_and_no_step() {
    let mut map = paused("", "space w");
    assert_eq!(map.state().axis2("move"), Tilt::default());
    assert_eq!(stepped(&mut map, "jump"), "");
    assert_eq!(framed(&mut map, "jump"), "+-");
}

#[test]
fn what_is_held_before_and_after_a_pause_has_no_edge() {
    assert_eq!(stepped(&mut paused("+space .", ""), "jump"), "held");
    assert_eq!(
        stepped(&mut paused("+space .", "-space +space"), "jump"),
        "held"
    );
}

#[test]
fn a_release_during_a_pause_is_one_cancelled_release() {
    let mut map = paused("+space .", "-space");
    assert_eq!(stepped(&mut map, "jump"), "-cancelled");
    assert_eq!(stepped(&mut map, "jump"), "");

    let mut map = paused("+space .", "-space");
    play(&mut map, "+space");
    assert_eq!(stepped(&mut map, "jump"), "+-heldcancelled");
    play(&mut map, "-space");
    assert_eq!(stepped(&mut map, "jump"), "-");
}

#[test]
fn a_release_after_a_pause_is_the_players_own() {
    let mut map = paused("+space .", "");
    play(&mut map, "-space w");
    assert_eq!(
        ["jump", "forward"].map(|a| seen(map.state(), a)),
        ["-", "+-"]
    );
}

#[test]
fn two_cancelled_releases_in_one_step_are_marked_cancelled() {
    let mut map = map();
    play(&mut map, "+space .");
    map.handle(Event::FocusLost);
    map.handle(Event::FocusGained);
    play(&mut map, "+space");
    map.pause();
    play(&mut map, "-space");
    assert_eq!(stepped(&mut map, "jump"), "+--cancelled");
}

#[test]
fn held_actions_and_axes_newly_held_during_a_pause_work_at_once_with_no_press() {
    let mut map = paused("", "+w");
    assert_eq!(map.state().axis2("move"), Tilt::new(0.0, 1.0));
    assert_eq!(stepped(&mut map, "forward"), "held");
    assert_eq!(stepped(&mut map, "forward"), "held");
    play(&mut map, "-w");
    assert_eq!(stepped(&mut map, "forward"), "-");
}

#[test]
fn an_edges_action_newly_held_during_a_pause_waits_for_a_fresh_press() {
    let mut map = paused("", "+space");
    assert_eq!(stepped(&mut map, "jump"), "");
    play(&mut map, "+space -space");
    assert_eq!(stepped(&mut map, "jump"), "");
    play(&mut map, "+space");
    assert_eq!(stepped(&mut map, "jump"), "+held");
}

#[test]
fn a_press_that_no_step_has_seen_survives_a_pause() {
    assert_eq!(stepped(&mut paused("space", "space"), "jump"), "+-");
    assert_eq!(stepped(&mut paused("+space", ""), "jump"), "+held");
    assert_eq!(
        stepped(&mut paused("+space", "-space"), "jump"),
        "+-cancelled"
    );
}

#[test]
fn a_release_from_before_a_pause_is_not_hidden_by_a_new_hold() {
    for (before, edges) in [("+w . -w", "-"), ("w", "+-")] {
        let mut map = paused(before, "+w");
        assert_eq!(stepped(&mut map, "forward"), edges);
        assert_eq!(stepped(&mut map, "forward"), "held");
    }
}

#[test]
fn a_step_during_a_pause_sees_what_is_held_and_no_press_from_the_pause() {
    let mut map = map();
    play(&mut map, "+space .");
    map.pause();
    play(&mut map, "+w LMB");
    assert_eq!(
        ["jump", "forward", "fire"].map(|a| seen(map.state(), a)),
        ["held", "held", ""]
    );
    play(&mut map, ". -space");
    assert_eq!(stepped(&mut map, "jump"), "-cancelled");
    play(&mut map, "+space");
    map.resume();
    assert_eq!(stepped(&mut map, "jump"), "");
}

#[test]
fn motion_from_before_a_pause_survives_it_and_motion_during_it_reaches_only_the_frame() {
    let mut map = map();
    map.handle(Event::MouseMotion([3.0, 0.0]));
    map.pause();
    map.handle(Event::MouseMotion([4.0, 0.0]));
    map.add_motion("look", [1.0, 0.0]);
    map.resume();
    assert_eq!(map.state().motion("look"), Distance::new(3.0, 0.0));
    assert_eq!(map.take_frame().motion("look"), Distance::new(8.0, 0.0));
}
