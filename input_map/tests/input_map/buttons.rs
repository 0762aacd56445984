//! Presses, releases and chords.

use acron_input_map::{Code, Event, InputMap, Snapshot};

use crate::support::*;

#[test]
fn a_press_outlives_a_frame_of_no_steps_and_reaches_only_the_first_of_two() {
    let mut map = map();
    play(&mut map, "+space");
    assert_eq!(framed(&mut map, "jump"), "+held");
    assert_eq!(stepped(&mut map, "jump"), "+held");
    assert_eq!(stepped(&mut map, "jump"), "held");
    assert_eq!(framed(&mut map, "jump"), "held");
}

#[test]
fn a_tap_within_a_step_is_pressed_and_released_but_not_held() {
    let mut map = map();
    play(&mut map, "space");
    assert_eq!(stepped(&mut map, "jump"), "+-");
    assert_eq!(framed(&mut map, "jump"), "+-");
}

#[test]
fn two_taps_are_two_presses_in_the_first_step_and_nothing_in_the_second() {
    let mut map = map();
    play(&mut map, "space space");
    assert_eq!(stepped(&mut map, "jump"), "++--");
    assert_eq!(stepped(&mut map, "jump"), "");
}

#[test]
fn fifty_taps_carry_over_until_steps_have_seen_them_all() {
    let mut map = map();
    play(&mut map, &"space ".repeat(50));
    assert_eq!(map.take_frame().presses("jump"), 50);
    let presses: Vec<u32> = (0..9).map(|_| step(&mut map).presses("jump")).collect();
    assert_eq!(presses, [7, 7, 7, 7, 7, 7, 7, 1, 0]);
}

#[test]
fn the_latest_state_waits_behind_presses_that_carry_over() {
    let taps = "space ".repeat(Snapshot::MAX_PRESSES as usize);
    let mut map = map();
    play(&mut map, &format!("{taps} +space"));
    assert_eq!(stepped(&mut map, "jump"), "+++++++-------");
    assert_eq!(stepped(&mut map, "jump"), "+held");

    play(&mut map, &format!("-space {taps} +space"));
    map.handle(Event::FocusLost);
    assert_eq!(stepped(&mut map, "jump"), "+++++++--------");
    assert_eq!(stepped(&mut map, "jump"), "+-cancelled");
}

#[test]
fn exactly_as_many_presses_as_fit_need_one_step() {
    let mut map = map();
    play(&mut map, &format!("{} +space", "space ".repeat(6)));
    assert_eq!(stepped(&mut map, "jump"), "+++++++------held");
}

#[test]
fn auto_repeat_is_one_press_and_one_release() {
    let mut map = map();
    play(&mut map, "+space +space +space -space -space");
    assert_eq!(stepped(&mut map, "jump"), "+-");
}

#[test]
fn an_action_is_held_until_the_last_of_its_keys_goes_up() {
    let mut map = map();
    play(&mut map, "+w +up");
    assert_eq!(stepped(&mut map, "forward"), "+held");
    play(&mut map, "-w");
    assert_eq!(stepped(&mut map, "forward"), "held");
    play(&mut map, "-up");
    assert_eq!(stepped(&mut map, "forward"), "-");
}

#[test]
fn a_bot_is_one_more_key() {
    let mut map = map();
    map.press("jump");
    map.press("jump");
    map.press("fire");
    play(&mut map, "space");
    assert_eq!(stepped(&mut map, "jump"), "+held");
    map.release("jump");
    map.release("jump");
    map.tap("jump");
    assert_eq!(seen(map.state(), "fire"), "held");
    assert_eq!(stepped(&mut map, "jump"), "+--");
}

#[test]
fn a_key_that_the_platform_cannot_name_presses_nothing() {
    let mut map = map();
    map.start_capture();
    map.handle(Event::KeyDown(Code::Unidentified));
    assert!(map.is_capturing());
}

#[test]
fn one_key_can_press_two_actions_and_an_action_can_match_twice() {
    let builder = InputMap::builder()
        .held("a", &["shift", "lshift"])
        .held("b", &["lshift"]);
    let mut map = builder.build().unwrap();
    play(&mut map, "+lshift x");
    assert!(map.state().held_names().eq(["a", "b"]));
}

#[test]
fn an_action_is_active_while_it_is_held_and_in_the_step_of_a_tap() {
    let mut map = map();
    map.rebind("fire", 9, key("WheelUp")).unwrap();
    for (script, expected) in [
        ("", false),
        ("LMB", true),
        ("WheelUp", true),
        ("+LMB", true),
        ("", true),
        ("-LMB", false),
    ] {
        play(&mut map, script);
        assert_eq!(map.take_frame().is_active("fire"), expected, "{script}");
        assert_eq!(step(&mut map).is_active("fire"), expected, "{script}");
    }
}
