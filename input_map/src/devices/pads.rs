//! Where each gamepad's sticks and triggers are, and when that counts as a press.

use crate::Direction::{Down, Left, Right, Up};
use crate::Input::{LeftStick, RightStick};
use crate::PadAxis::{LeftStickX, LeftStickY, LeftTrigger, RightStickX, RightStickY, RightTrigger};
use crate::preallocated::Preallocated;
use crate::{Input, PadAxis, PadButton};

const AXES: usize = 6;
/// A release comes this far below the press threshold, so that a trembling hand makes one press.
const HYSTERESIS: f32 = 0.1;
/// A trigger that is pulled no further than this is at rest.
const AT_REST: f32 = 0.15;

/// An input that has a position: one side of a stick's axis, or a trigger.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfAxis {
    pub(crate) input: Input,
    pub(crate) axis: PadAxis,
    pub(crate) sign: f32,
}

impl HalfAxis {
    const fn new(input: Input, axis: PadAxis, sign: f32) -> Self {
        Self { input, axis, sign }
    }

    fn all() -> impl Iterator<Item = Self> {
        STICKS_AND_TRIGGERS.into_iter().flatten().copied()
    }

    pub(crate) fn of(input: Input) -> Option<Self> {
        Self::all().find(|half| half.input == input)
    }

    pub(crate) fn on(axis: PadAxis) -> impl Iterator<Item = Self> {
        Self::all().filter(move |half| half.axis == axis)
    }
}

pub(crate) const LEFT_STICK: &[HalfAxis] = &[
    HalfAxis::new(LeftStick(Left), LeftStickX, -1.0),
    HalfAxis::new(LeftStick(Right), LeftStickX, 1.0),
    HalfAxis::new(LeftStick(Down), LeftStickY, -1.0),
    HalfAxis::new(LeftStick(Up), LeftStickY, 1.0),
];

/// Each has a dead zone of its own, so that one at rest cannot bend another.
pub(crate) const STICKS_AND_TRIGGERS: [&[HalfAxis]; 4] = [
    LEFT_STICK,
    &[
        HalfAxis::new(RightStick(Left), RightStickX, -1.0),
        HalfAxis::new(RightStick(Right), RightStickX, 1.0),
        HalfAxis::new(RightStick(Down), RightStickY, -1.0),
        HalfAxis::new(RightStick(Up), RightStickY, 1.0),
    ],
    &[HalfAxis::new(
        Input::Pad(PadButton::LeftTrigger),
        LeftTrigger,
        1.0,
    )],
    &[HalfAxis::new(
        Input::Pad(PadButton::RightTrigger),
        RightTrigger,
        1.0,
    )],
];

/// One gamepad. Each array has an entry for each [`PadAxis`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pad {
    pub(crate) number: usize,
    positions: [f32; AXES],
    in_press: [bool; AXES],
}

impl Pad {
    /// How far it is pushed this way. It is negative when pushed the other way.
    pub(crate) fn push(&self, half: HalfAxis) -> f32 {
        self.positions[half.axis as usize] * half.sign
    }

    /// Whether this is a trigger whose travel belongs to a press: it is down, or on its way back.
    pub(crate) fn is_trigger_in_press(&self, half: HalfAxis) -> bool {
        half.input.is_trigger() && self.in_press[half.axis as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Pads {
    pads: Preallocated<Pad, 16>,
    /// One for each [`PadAxis`].
    pub(crate) press_thresholds: [f32; AXES],
}

impl Default for Pads {
    fn default() -> Self {
        let mut press_thresholds = [0.5; AXES];
        // Some gamepads report a trigger on half of an axis, so that it rests at 0.5.
        for trigger in [LeftTrigger, RightTrigger] {
            press_thresholds[trigger as usize] = 0.75;
        }
        Self {
            pads: Preallocated::default(),
            press_thresholds,
        }
    }
}

impl Pads {
    pub(crate) fn all(&self) -> &[Pad] {
        &self.pads
    }

    /// A pad that has sent nothing yet is at rest.
    pub(crate) fn get(&self, number: usize) -> Pad {
        let pad = self.pads.iter().find(|pad| pad.number == number);
        pad.copied().unwrap_or(Pad {
            number,
            ..Pad::default()
        })
    }

    pub(crate) fn set_position(&mut self, number: usize, axis: PadAxis, position: f32) {
        let (mut pad, axis) = (self.get(number), axis as usize);
        let before = pad.positions[axis];
        let leaves_rest = before <= AT_REST && position > before;
        pad.positions[axis] = position.clamp(-1.0, 1.0);
        pad.in_press[axis] =
            position >= self.press_thresholds[axis] || (pad.in_press[axis] && !leaves_rest);
        self.remove(number);
        self.pads.push(pad);
    }

    pub(crate) fn remove(&mut self, number: usize) {
        self.pads.retain(|pad| pad.number != number);
    }

    /// Whether it is down as a button. Between the two thresholds it stays as it was: `None`.
    pub(crate) fn is_down(&self, number: usize, half: HalfAxis) -> Option<bool> {
        self.is_press(half.axis, self.get(number).push(half))
    }

    /// [`is_down`](Self::is_down) for a push of this size.
    pub(crate) fn is_press(&self, axis: PadAxis, push: f32) -> Option<bool> {
        let press_at = self.press_thresholds[axis as usize];
        let release_below = (press_at - HYSTERESIS).max(press_at / 2.0);
        (!(release_below..press_at).contains(&push)).then_some(push >= press_at)
    }
}
