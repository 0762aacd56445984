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

fn chords() -> Map {
    InputMap::builder()
        .edges("group", &["Shift+1"])
        .edges("slot", &["1"])
        .edges("both", &["Ctrl+Shift+1"])
        .edges("debug", &["Ctrl+F12"])
        .held("sprint", &["Shift"])
        .held("special", &["LB+PadSouth"])
        .build()
        .unwrap()
}

#[test]
fn only_the_longest_chord_is_pressed() {
    let mut map = chords();
    play(&mut map, "+lshift +1 -lshift");
    assert_eq!(seen(map.state(), "slot"), "");
    assert_eq!(stepped(&mut map, "group"), "+-");
    play(&mut map, "+1 -1");
    assert_eq!(stepped(&mut map, "slot"), "");

    play(&mut map, "+rshift +rctrl +1");
    assert!(map.state().held_names().eq(["both", "sprint"]));
}

#[test]
fn a_chord_needs_all_its_keys() {
    let mut map = chords();
    play(&mut map, "F12");
    assert_eq!(stepped(&mut map, "debug"), "");
    assert_eq!(framed(&mut map, "debug"), "");
}

#[test]
fn a_modifier_that_comes_second_changes_nothing() {
    let mut map = chords();
    play(&mut map, "+1 +shift a");
    assert!(map.state().held_names().eq(["slot", "sprint"]));
}

#[test]
fn a_chord_can_be_on_a_gamepad() {
    let mut map = chords();
    play(&mut map, "PadSouth +LB +PadSouth");
    assert_eq!(stepped(&mut map, "special"), "+held");
    play(&mut map, "-PadSouth");
    assert_eq!(stepped(&mut map, "special"), "-");
}

#[test]
fn an_either_side_modifier_follows_both_keys_and_a_sided_one_only_its_own() {
    for (either, left, right) in [
        ("shift", "lshift", "rshift"),
        ("control", "lcontrol", "rcontrol"),
        ("alt", "lalt", "ralt"),
        ("meta", "lmeta", "rmeta"),
    ] {
        let builder = InputMap::builder()
            .held("either", &[either])
            .held("left", &[left]);
        let mut map = builder.build().unwrap();
        play(&mut map, &format!("+{right}"));
        assert!(map.state().held_names().eq(["either"]));
        play(&mut map, &format!("-{right} +{either}"));
        assert!(map.state().held_names().eq(["either", "left"]));
    }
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
