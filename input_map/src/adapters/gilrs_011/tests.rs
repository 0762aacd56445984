use alloc::vec::Vec;

use gilrs_011::EventType::{
    AxisChanged, ButtonChanged, ButtonPressed, ButtonReleased, ButtonRepeated,
};

use super::*;
use crate::InputMap;

/// The platform's own code for a control, which the adapter does not read.
fn native() -> gilrs_011::ev::Code {
    Button::South.to_nec().unwrap()
}

fn events(sent: impl IntoIterator<Item = EventType>) -> Vec<Event> {
    let mut events = Vec::new();
    sent.into_iter()
        .for_each(|event| translate(2, event, |event| events.push(event)));
    events
}

/// All that gilrs sends for one tap.
fn tap(button: Button) -> Vec<Event> {
    events([
        ButtonPressed(button, native()),
        ButtonChanged(button, 1.0, native()),
        ButtonRepeated(button, native()),
        ButtonReleased(button, native()),
        ButtonChanged(button, 0.0, native()),
    ])
}

#[test]
fn a_tap_is_one_press_and_the_first_trigger_is_the_bumper() {
    for (theirs, ours) in [
        (Button::South, PadButton::South),
        (Button::LeftTrigger, PadButton::LeftShoulder),
    ] {
        assert_eq!(
            tap(theirs),
            [Event::PadDown(2, ours), Event::PadUp(2, ours)]
        );
    }
    assert_eq!(tap(Button::Unknown), []);
}

#[test]
fn a_trigger_gives_its_travel_and_nothing_else() {
    for (theirs, ours) in [
        (Button::LeftTrigger2, PadAxis::LeftTrigger),
        (Button::RightTrigger2, PadAxis::RightTrigger),
    ] {
        assert_eq!(
            tap(theirs),
            [Event::PadMoved(2, ours, 1.0), Event::PadMoved(2, ours, 0.0)]
        );
    }
}

#[test]
fn sticks_and_unplugging_pass_through() {
    let sent = [
        AxisChanged(Axis::RightStickY, -0.05, native()),
        EventType::Connected,
        EventType::Disconnected,
    ];
    assert_eq!(
        events(sent),
        [
            Event::PadMoved(2, PadAxis::RightStickY, -0.05),
            Event::PadDisconnected(2)
        ]
    );
}

#[test]
fn a_directional_pad_that_reports_as_axes_is_four_buttons() {
    let ways = ["DPadLeft", "DPadRight", "DPadDown", "DPadUp"];
    let builder = ways
        .into_iter()
        .fold(InputMap::builder(), |all, way| all.held(way, &[way]));
    let mut input = builder.build().unwrap();
    for (axis, position, expected) in [
        (Axis::DPadX, -1.0, &["DPadLeft"][..]),
        (Axis::DPadX, 1.0, &["DPadRight"]),
        (Axis::DPadY, 1.0, &["DPadRight", "DPadUp"]),
        (Axis::DPadX, 0.0, &["DPadUp"]),
        (Axis::DPadY, -1.0, &["DPadDown"]),
    ] {
        translate(0, AxisChanged(axis, position, native()), |event| {
            input.handle(event)
        });
        assert_eq!(input.state().held_names().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_kind_follows_the_vendor_and_then_the_name() {
    for (vendor, name, expected) in [
        (Some(0x045e), "Controller", PadKind::Xbox),
        (Some(0x054c), "Wireless Controller", PadKind::PlayStation),
        (Some(0x057e), "Pro Controller", PadKind::Switch),
        (
            None,
            "Xbox 360 Controller (XInput STANDARD GAMEPAD)",
            PadKind::Xbox,
        ),
        (
            None,
            "DualSense Wireless Controller Extended Gamepad",
            PadKind::PlayStation,
        ),
        (Some(0x0f0d), "HORIPAD for Nintendo Switch", PadKind::Switch),
        (Some(0x0079), "USB Gamepad", PadKind::Unknown),
    ] {
        assert_eq!(kind(vendor, name), expected, "{name}");
    }
}
