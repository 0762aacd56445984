//! Capturing the input that the player wants to bind.

use acron_input_map::{Code, Device, Event, PadButton, Tilt, TouchRegion};

use crate::support::*;

#[test]
fn the_next_input_is_captured_and_presses_nothing() {
    for (script, expected) in [
        ("+space", "Space"),
        ("+lctrl +rshift +lshift +w", "Control+Shift+KeyW"),
        ("+lctrl +rshift -lctrl -rshift", "ShiftRight"),
        ("+LMB", "MouseLeft"),
        ("WheelDown", "WheelDown"),
        ("+PadSouth", "PadSouth"),
        ("RT", "RightTrigger"),
        ("+RightStickUp", "RightStickUp"),
    ] {
        let mut map = map();
        map.start_capture();
        assert_eq!((map.is_capturing(), map.take_captured()), (true, None));
        play(&mut map, script);
        assert!(!map.is_capturing());
        assert_eq!(
            [map.take_captured(), map.take_captured()],
            [Some(key(expected)), None]
        );
        map.rebind("fire", 0, key(expected)).unwrap();
        assert_eq!(map.snapshot(), Default::default(), "{script}");
    }
}

#[test]
fn a_capture_cancels_what_is_held_and_does_not_capture_it() {
    let mut map = map();
    play(&mut map, "+w +lshift +LeftStickLeft .");
    map.start_capture();
    assert_eq!(map.state().axis2("move"), Tilt::default());
    assert_eq!(stepped(&mut map, "forward"), "-cancelled");
    play(&mut map, "+w -w -lshift");
    assert!(map.is_capturing());
    map.cancel_capture();
    play(&mut map, "space");
    assert_eq!(
        (map.take_captured(), stepped(&mut map, "jump")),
        (None, "+-".into())
    );
}

#[test]
fn a_capture_hears_keys_in_a_ui_but_not_its_clicks_nor_anything_without_focus() {
    let mut map = map();
    map.set_keyboard_taken(true);
    map.set_pointer_taken(true);
    map.start_capture();
    map.handle(Event::FocusLost);
    play(&mut map, "PadSouth");
    map.handle(Event::FocusGained);
    play(&mut map, "LMB j k");
    assert_eq!(map.take_captured(), Some(key("j")));
}

#[test]
fn a_modifier_that_left_with_the_keyboard_is_not_captured() {
    let ways_out: [fn(&mut Map); 2] = [
        |map| {
            [Event::FocusLost, Event::FocusGained]
                .iter()
                .for_each(|e| map.handle(e))
        },
        |map| map.set_devices([Device::Mouse]),
    ];
    for leave in ways_out {
        let mut map = map();
        map.start_capture();
        play(&mut map, "+alt");
        leave(&mut map);
        map.handle(Event::KeyAlreadyDown(Code::AltLeft));
        play(&mut map, "-alt");
        assert_eq!((map.take_captured(), map.is_capturing()), (None, true));
        play(&mut map, "LMB");
        assert_eq!(map.take_captured(), Some(key("LMB")));
    }
}

#[test]
fn what_comes_with_a_captured_input_presses_nothing() {
    let (notches, south) = (
        |n| Event::WheelLines([0.0, n]),
        |pad| Event::PadDown(pad, PadButton::South),
    );
    let ends: [fn(&mut Map); 2] = [|map| _ = map.take_captured(), |map| _ = map.take_frame()];
    for events in [
        &[notches(3.0)][..],
        &[notches(1.0); 2],
        &[south(0), south(1)],
    ] {
        for end in ends {
            let mut map = map();
            map.rebind("jump", 9, key("WheelUp")).unwrap();
            map.start_capture();
            events.iter().for_each(|event| map.handle(event));
            end(&mut map);
            assert_eq!(
                [stepped(&mut map, "jump"), framed(&mut map, "jump")],
                ["", ""]
            );
            map.handle(notches(1.0));
            assert_eq!(stepped(&mut map, "jump"), "+-");
        }
    }
}

#[test]
fn touch_regions_work_while_a_capture_waits() {
    let mut map = map();
    let regions = [
        TouchRegion::button("jump", [0.0; 2]..[9.0; 2]),
        TouchRegion::stick("move", [9.0; 2]..[99.0; 2], 10.0),
    ];
    map.set_touch_regions(&regions).unwrap();
    map.handle(Event::TouchDown(0, [50.0; 2]));
    map.start_capture();
    map.handle(Event::TouchMoved(0, [60.0, 50.0]));
    map.handle(Event::TouchDown(1, [1.0; 2]));
    assert_eq!(map.state().axis2("move"), Tilt::new(1.0, 0.0));
    assert_eq!(
        (&*framed(&mut map, "jump"), map.is_capturing()),
        ("+held", true)
    );
}
