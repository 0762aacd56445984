//! What is physically so, and whose it is. Nothing here knows of actions.

pub(crate) mod capture;
pub(crate) mod down;
mod events;
pub(crate) mod gate;
pub(crate) mod labels;
pub(crate) mod pads;
mod shift;
pub(crate) mod text;
pub(crate) mod wheel;

use self::capture::Capture;
use self::down::{Control, Down};
use self::gate::Gate;
use self::labels::Labels;
use self::pads::Pads;
use self::shift::LastShiftEvent;
use self::text::Text;
use self::wheel::Wheel;
use crate::Device;
use crate::actions::buttons::Cause;

/// What an event came to, once [`Devices`] has noted it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Report {
    /// A control went down for the game.
    Pressed(Control),
    /// A key that a UI had taken is down. That may be a repeat, so it is no press.
    Resumed(Control),
    /// The player let go of a control.
    Released,
    /// Both Shift keys are up. The player let go, unless [`ShiftsWereTaken`](Self::ShiftsWereTaken) follows.
    ShiftsReleased,
    /// Focus was lost in the very next event after [`ShiftsReleased`](Self::ShiftsReleased).
    ShiftsWereTaken,
    Unplugged(Device),
    /// What is down, or what may act, has changed by no doing of the player's.
    Changed,
    /// The player moved a stick or a trigger, or a bot changed what it holds.
    Moved,
    MouseMoved([f64; 2]),
    WheelTurned([f64; 2]),
    CursorMoved([f32; 2]),
    FingerLanded(u64, [f32; 2]),
    FingerMoved(u64, [f32; 2]),
    FingerLifted(u64, Cause),
}

impl Report {
    /// Whether a control or a finger is newly down for the game.
    pub(crate) fn is_press(self) -> bool {
        matches!(
            self,
            Self::Pressed(_) | Self::Resumed(_) | Self::FingerLanded(..)
        )
    }
}

/// The state of every device, and of all that stands between them and the game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Devices {
    pub(crate) down: Down,
    pub(crate) pads: Pads,
    pub(crate) wheel: Wheel,
    pub(crate) cursor: Option<[f32; 2]>,
    pub(crate) labels: Labels,
    last_shift_event: LastShiftEvent,
    /// Whether the last event was reported as [`Report::ShiftsReleased`].
    shifts_in_doubt: bool,
    pub(crate) gate: Gate,
    pub(crate) capture: Capture,
    pub(crate) text: Text,
}

impl Devices {
    /// Whether what is done on the device is meant for the game, by whichever player. A finger
    /// cannot be captured, so it goes on working and can reach a Cancel button.
    fn is_open(&self, device: Device) -> bool {
        self.gate.is_for_game(device) && (device == Device::Touch || !self.capture.is_blocking())
    }

    /// Whether the control is meant for the game, by whichever player.
    pub(crate) fn is_for_game(&self, control: Control) -> bool {
        self.is_open(control.device) && !self.text.takes(control.input)
    }

    /// Whether the device reaches this player's actions just now.
    pub(crate) fn may_act(&self, device: Device) -> bool {
        self.is_open(device) && self.gate.is_assigned(device) && !self.gate.lent.contains(&device)
    }
}
