//! Sticks and triggers, which are both buttons and positions.

use super::{Cause, InputMap};
use crate::Direction::{Down, Left, Right, Up};
use crate::Input::{LeftStick, RightStick};
use crate::snapshot::each_bit;
use crate::{Action, Device, Event, Input, PadAxis, PadButton};

/// A stick or trigger is a press from here on.
const PRESS_AT: f32 = 0.5;
/// It is released only below this, so that a trembling hand makes one press.
const RELEASE_BELOW: f32 = 0.4;

/// Each input that has a position, with its axis and its sign on that axis.
const HALF_AXES: [(Input, PadAxis, f32); 10] = [
    (LeftStick(Left), PadAxis::LeftStickX, -1.0),
    (LeftStick(Right), PadAxis::LeftStickX, 1.0),
    (LeftStick(Down), PadAxis::LeftStickY, -1.0),
    (LeftStick(Up), PadAxis::LeftStickY, 1.0),
    (RightStick(Left), PadAxis::RightStickX, -1.0),
    (RightStick(Right), PadAxis::RightStickX, 1.0),
    (RightStick(Down), PadAxis::RightStickY, -1.0),
    (RightStick(Up), PadAxis::RightStickY, 1.0),
    (
        Input::Pad(PadButton::LeftTrigger),
        PadAxis::LeftTrigger,
        1.0,
    ),
    (
        Input::Pad(PadButton::RightTrigger),
        PadAxis::RightTrigger,
        1.0,
    ),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Pad {
    pub(super) device: Device,
    /// One for each [`PadAxis`].
    positions: [f32; 6],
}

fn half_axis(input: Input) -> Option<(PadAxis, f32)> {
    HALF_AXES
        .iter()
        .find(|half| half.0 == input)
        .map(|&(_, axis, sign)| (axis, sign))
}

impl<A: Action> InputMap<A> {
    pub(super) fn set_pad_button(&mut self, pad: usize, button: PadButton, down: bool) {
        match half_axis(button.into()) {
            Some((trigger, _)) => self.move_pad(pad, trigger, f32::from(u8::from(down))),
            None if down => self.go_down(Device::Pad(pad), button.into()),
            None => self.go_up(Device::Pad(pad), button.into()),
        }
    }

    /// The event that pushes a stick of gamepad 0 one way, or lets go if it is pushed that way.
    pub(super) fn stick_event(&self, way: Input, down: bool) -> Option<Event> {
        let (axis, sign) = half_axis(way)?;
        if down {
            return Some(Event::PadMoved(0, axis, sign));
        }
        let pad = self
            .devices
            .pads
            .iter()
            .find(|pad| pad.device == Device::Pad(0))?;
        (pad.positions[axis as usize].signum() == sign).then_some(Event::PadMoved(0, axis, 0.0))
    }

    pub(super) fn move_pad(&mut self, pad: usize, axis: PadAxis, position: f32) {
        if !position.is_finite() {
            return;
        }
        let (device, pads) = (Device::Pad(pad), &mut self.devices.pads);
        let place = pads
            .iter()
            .position(|pad| pad.device == device)
            .unwrap_or_else(|| {
                pads.push(Pad {
                    device,
                    positions: [0.0; 6],
                });
                pads.len() - 1
            });
        pads[place].positions[axis as usize] = position.clamp(-1.0, 1.0);

        // Releases first: a flick right across is two presses of an action bound to both sides.
        let halves = HALF_AXES.iter().filter(|half| half.1 == axis);
        for &(input, ..) in halves
            .clone()
            .filter(|half| position * half.2 < RELEASE_BELOW)
        {
            self.go_up(device, input);
        }
        for &(input, ..) in halves.filter(|half| position * half.2 >= PRESS_AT) {
            self.go_down(device, input);
        }
        self.settle(Cause::Player);
    }

    /// Works out how far sticks and triggers push each button. Of several, the farthest counts.
    pub(super) fn read_sticks(&mut self) {
        self.pushes.sticks.fill(0.0);
        for pad in self.devices.pads.iter() {
            for (input, axis, sign) in HALF_AXES {
                let push = pad.positions[axis as usize] * sign;
                if push > 0.0 && self.is_live(pad.device) {
                    for button in each_bit(self.devices.winners(&self.contexts.rules, input)) {
                        self.pushes.sticks[button] = self.pushes.sticks[button].max(push);
                    }
                }
            }
        }
    }
}
