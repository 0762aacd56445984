//! Focus, a UI that takes devices, gamepads that go, and several players.

use acron_input_map::{
    Code, Device, Distance, Event, IntoEvents, MouseButton, PadAxis, PadButton, Tilt,
};

use crate::support::*;

#[test]
fn losing_focus_gives_each_held_action_one_cancelled_release() {
    let mut map = game().held("walk", &["alt"]).build().unwrap();
    play(&mut map, "+alt +w +LMB +PadSouth +LeftStickLeft .");
    assert_eq!(framed(&mut map, "forward"), "+held");
    map.handle(Event::FocusLost);
    assert_eq!(framed(&mut map, "forward"), "-cancelled");
    assert_eq!(map.state().axis2("move"), Tilt::default());
    for expected in ["-cancelled", ""] {
        let state = step(&mut map);
        assert_eq!(
            ["walk", "forward", "fire", "jump"].map(|a| seen(&state, a)),
            [expected; 4]
        );
    }
}

#[test]
fn nothing_counts_without_focus_and_a_fresh_press_does_once_it_is_back() {
    let mut map = map();
    play(&mut map, "+w +PadSouth +LeftStickLeft .");
    map.handle(Event::FocusLost);
    map.end_step();
    play(&mut map, "WheelUp RT");
    map.handle(Event::MouseMotion([5.0, 5.0]));
    assert_eq!(map.snapshot(), Default::default());

    map.handle(Event::FocusGained);
    assert_eq!(map.state().axis2("move"), Tilt::new(-1.0, 0.0));
    play(&mut map, "+w +PadSouth");
    assert_eq!(
        ["forward", "jump"].map(|a| seen(map.state(), a)),
        ["+held", ""]
    );
}

#[test]
fn a_key_that_is_down_when_focus_comes_is_no_press() {
    let mut map = game().held("scores", &["tab"]).build().unwrap();
    map.handle(Event::FocusGained);
    map.handle(Event::KeyAlreadyDown(Code::Tab));
    play(&mut map, "+tab");
    assert_eq!(stepped(&mut map, "scores"), "");
    play(&mut map, "-tab +tab");
    assert_eq!(stepped(&mut map, "scores"), "+held");
}

#[test]
fn no_key_sticks_when_a_text_field_swallows_its_release() {
    let mut map = map();
    play(&mut map, "+w +LMB .");
    map.set_keyboard_taken(false);
    assert_eq!(stepped(&mut map, "forward"), "held");
    map.set_keyboard_taken(true);
    assert!(map.is_keyboard_taken() && !map.is_pointer_taken());
    assert!(map.state().is_held("fire"));
    assert_eq!(stepped(&mut map, "forward"), "-cancelled");
    map.set_keyboard_taken(false);
    assert_eq!(stepped(&mut map, "forward"), "");
    for (script, expected) in [("+w", "held"), ("-w", "-"), ("+w", "+held")] {
        play(&mut map, script);
        assert_eq!(stepped(&mut map, "forward"), expected);
    }
}

#[test]
fn a_key_that_repeats_or_is_polled_after_a_ui_is_no_second_press() {
    for (name, action) in [("space", "jump"), ("LMB", "fire")] {
        let mut map = map();
        play(&mut map, &format!("+{name}"));
        for taken in [true, false] {
            map.set_keyboard_taken(taken);
            map.set_pointer_taken(taken);
        }
        play(&mut map, &format!("+{name} +{name}"));
        assert_eq!(
            [
                map.state().presses(action),
                map.take_frame().presses(action)
            ],
            [1; 2]
        );
    }
}

#[test]
fn a_key_a_click_or_a_touch_shows_that_focus_is_back() {
    for (event, has_focus) in [
        (Event::KeyDown(Code::KeyX), true),
        (Event::MouseDown(MouseButton::Right), true),
        (Event::TouchDown(0, [0.0; 2]), true),
        (Event::KeyAlreadyDown(Code::KeyX), false),
        (Event::KeyUp(Code::KeyX), false),
        (Event::WheelLines([0.0, 1.0]), false),
        (Event::CursorMoved([0.0; 2]), false),
    ] {
        let mut map = map();
        map.handle(Event::FocusLost);
        map.handle(event);
        play(&mut map, "PadSouth");
        assert_eq!(map.state().just_pressed("jump"), has_focus, "{event:?}");
    }
    let mut map = map();
    map.handle(Event::FocusLost);
    play(&mut map, "+space");
    assert_eq!(stepped(&mut map, "jump"), "+held");
}

#[test]
fn what_goes_down_in_a_ui_presses_nothing_then_or_when_it_repeats() {
    let mut map = map();
    let take = |map: &mut Map, taken| {
        map.set_keyboard_taken(taken);
        map.set_pointer_taken(taken);
    };
    take(&mut map, true);
    play(&mut map, "+space +LMB");
    take(&mut map, true);
    take(&mut map, false);
    play(&mut map, "+space +LMB");
    assert_eq!(map.snapshot(), Default::default());
}

#[test]
fn a_ui_with_the_pointer_gets_its_buttons_motion_and_wheel() {
    let mut map = game()
        .edges("next", &["WheelUp"])
        .cursor("aim")
        .build()
        .unwrap();
    play(&mut map, "+w +LMB .");
    map.set_pointer_taken(false);
    assert_eq!(stepped(&mut map, "fire"), "held");
    map.set_pointer_taken(true);
    map.handle(Event::MouseMotion([5.0, 5.0]));
    map.handle(Event::CursorMoved([5.0, 5.0]));
    play(&mut map, "WheelUp");
    assert_eq!(
        ["fire", "forward", "next"].map(|a| seen(map.state(), a)),
        ["-cancelled", "held", ""]
    );
    assert_eq!(
        (map.state().motion("look"), map.state().cursor("aim")),
        Default::default()
    );
}

#[test]
fn unplugging_a_pad_zeroes_its_axis_and_leaves_other_devices_alone() {
    let mut map = map();
    map.handle(Event::PadMoved(3, PadAxis::LeftStickX, 1.0));
    map.handle(Event::PadDown(3, PadButton::South));
    map.handle(Event::PadMoved(4, PadAxis::RightTrigger, 1.0));
    assert_eq!(step(&mut map).axis2("move"), Tilt::new(1.0, 0.0));
    play(&mut map, "+w .");
    map.handle(Event::PadDisconnected(3));
    assert_eq!(map.state().axis2("move"), Tilt::new(0.0, 1.0));
    assert_eq!(
        ["jump", "fire"].map(|a| seen(map.state(), a)),
        ["-cancelled", "held"]
    );

    map.end_step();
    map.handle(Event::PadDown(3, PadButton::South));
    assert_eq!(
        stepped(&mut map, "jump"),
        "+held",
        "the number can be reused"
    );
}

#[test]
fn the_same_button_on_two_pads_holds_until_both_let_go() {
    let mut map = map();
    for event in [
        Event::PadDown(0, PadButton::South),
        Event::PadDown(1, PadButton::South),
    ] {
        map.handle(event);
    }
    map.handle(Event::PadUp(0, PadButton::South));
    assert_eq!(stepped(&mut map, "jump"), "+held");
}

#[test]
fn each_players_map_hears_only_its_own_devices() {
    let mut players = [map(), map()];
    players[0].set_devices([Device::Keyboard, Device::Mouse]);
    players[1].set_devices([Device::Pad(1)]);
    for event in &[
        Event::KeyDown(Code::KeyW),
        Event::MouseDown(MouseButton::Left),
        Event::MouseMotion([1.0, 2.0]),
        Event::PadDown(1, PadButton::South),
        Event::PadMoved(2, PadAxis::LeftStickX, 1.0),
    ] {
        players.iter_mut().for_each(|player| player.handle(event));
    }
    let [first, second] = players.each_mut().map(step);
    assert!(first.held_names().eq(["forward", "fire"]) && second.held_names().eq(["jump"]));
    assert_eq!(second.motion("look"), Distance::default());

    players[1].handle(Event::FocusLost);
    assert_eq!(stepped(&mut players[1], "jump"), "-cancelled");
}

#[test]
fn a_device_that_is_given_away_is_cancelled() {
    let mut map = map();
    play(&mut map, "+w +PadSouth .");
    map.set_devices([Device::Pad(0)]);
    assert_eq!(
        ["forward", "jump"].map(|a| seen(map.state(), a)),
        ["-cancelled", "held"]
    );
    assert!(!map.has_device(Device::Keyboard));
    map.set_all_devices();
    assert!(map.has_device(Device::Keyboard));
}

#[test]
fn a_ui_on_one_device_does_not_turn_anothers_repeat_into_a_press() {
    let mut map = map();
    play(&mut map, "+space .");
    map.set_pointer_taken(true);
    play(&mut map, "+space");
    assert_eq!(stepped(&mut map, "jump"), "held");
}

#[test]
fn only_a_key_or_a_button_going_down_lets_a_player_join() {
    let (click, start) = (MouseButton::Left, PadButton::Start);
    for (event, expected) in [
        (
            Event::KeyDown(Code::KeyJ),
            Some((Device::Keyboard, Code::KeyJ.into())),
        ),
        (Event::MouseDown(click), Some((Device::Mouse, click.into()))),
        (
            Event::PadDown(2, start),
            Some((Device::Pad(2), start.into())),
        ),
        (Event::KeyDown(Code::Unidentified), None),
        (Event::KeyUp(Code::KeyJ), None),
        (Event::KeyAlreadyDown(Code::KeyJ), None),
        (Event::MouseMotion([1.0, 0.0]), None),
        (Event::WheelLines([0.0, 1.0]), None),
        (Event::PadMoved(2, PadAxis::RightTrigger, 0.502), None),
        (Event::PadDisconnected(2), None),
    ] {
        assert_eq!(
            [Event::pressed(&event), IntoEvents::pressed(event)],
            [expected; 2]
        );
    }
}
