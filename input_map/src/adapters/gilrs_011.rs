//! Events of gilrs 0.11.

use gilrs_011::{Axis, Button, EventType};

use crate::Direction::{Down, Left, Right, Up};
use crate::{Direction, Event, IntoEvents, PadAxis, PadButton};

/// Buttons, sticks, triggers and unplugging. Pass every event.
///
/// Make the context with `GilrsBuilder::new().with_default_filters(false).build()`, or gilrs applies
/// a dead zone before ours. No other filter is needed: a directional pad that reports as two axes
/// is turned into buttons here.
impl IntoEvents for &gilrs_011::Event {
    fn for_each_event(self, emit: impl FnMut(Event)) {
        translate(self.id.into(), self.event, emit);
    }
}

/// The pad's number is a plain argument for tests, because only gilrs can make a `GamepadId`.
fn translate(pad: usize, event: EventType, mut emit: impl FnMut(Event)) {
    let moved = |axis, position| Event::PadMoved(pad, axis, position);
    let dpad_axis = |[negative, positive]: [Direction; 2], position: f32| {
        let set = |button, down| {
            if down {
                Event::PadDown(pad, button)
            } else {
                Event::PadUp(pad, button)
            }
        };
        [
            set(PadButton::DPad(negative), position < -0.5),
            set(PadButton::DPad(positive), position > 0.5),
        ]
    };
    match event {
        // A press comes as `ButtonPressed` and as `ButtonChanged`. A trigger takes the second,
        // which has its travel, and any other button the first.
        EventType::ButtonChanged(Button::LeftTrigger2, to, _) => {
            emit(moved(PadAxis::LeftTrigger, to))
        }
        EventType::ButtonChanged(Button::RightTrigger2, to, _) => {
            emit(moved(PadAxis::RightTrigger, to))
        }
        EventType::ButtonPressed(button, _) => {
            digital(button)
                .into_iter()
                .for_each(|button| emit(Event::PadDown(pad, button)));
        }
        EventType::ButtonReleased(button, _) => {
            digital(button)
                .into_iter()
                .for_each(|button| emit(Event::PadUp(pad, button)));
        }
        EventType::AxisChanged(axis, to, _) => match axis {
            Axis::LeftStickX => emit(moved(PadAxis::LeftStickX, to)),
            Axis::LeftStickY => emit(moved(PadAxis::LeftStickY, to)),
            Axis::RightStickX => emit(moved(PadAxis::RightStickX, to)),
            Axis::RightStickY => emit(moved(PadAxis::RightStickY, to)),
            Axis::DPadX => dpad_axis([Left, Right], to).into_iter().for_each(emit),
            Axis::DPadY => dpad_axis([Down, Up], to).into_iter().for_each(emit),
            Axis::LeftZ | Axis::RightZ | Axis::Unknown => {}
        },
        EventType::Disconnected => emit(Event::PadDisconnected(pad)),
        _ => {}
    }
}

fn digital(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::C => PadButton::C,
        Button::Z => PadButton::Z,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftThumb => PadButton::LeftStickClick,
        Button::RightThumb => PadButton::RightStickClick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        Button::DPadUp => PadButton::DPad(Up),
        Button::DPadDown => PadButton::DPad(Down),
        Button::DPadLeft => PadButton::DPad(Left),
        Button::DPadRight => PadButton::DPad(Right),
        Button::LeftTrigger2 | Button::RightTrigger2 | Button::Unknown => return None,
    })
}

#[cfg(test)]
mod tests;
