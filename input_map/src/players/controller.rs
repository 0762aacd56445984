//! What a player plays with, and which seat that gets.

use crate::devices::Report;
use crate::{Action, Device, Input, InputMap};

/// What a player plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Controller {
    /// The whole keyboard and the mouse, in a game that has no sets of keys.
    Keyboard,
    /// The [set of keys](crate::Players::with_keys) with this name.
    Keys(&'static str),
    /// The gamepad with this number.
    Pad(usize),
    /// The touch screen.
    Touch,
    /// A gamepad that is gone. The next free one that presses takes its place.
    Unplugged,
    /// No device: a bot or a tape drives the map.
    Nothing,
}

/// What happened to the seat with this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SeatChange {
    /// A player took it.
    Joined(usize),
    /// Its player left.
    Left(usize),
    /// Its player's gamepad is gone. The player keeps the seat.
    Unplugged(usize),
    /// Its player has a gamepad again.
    Returned(usize),
}

impl Controller {
    /// The one that a press came from, given the names and maps of the sets of keys.
    pub(super) fn of<A: Action>(
        press: Report,
        (names, sets): (&[&'static str], &[InputMap<A>]),
    ) -> Option<Self> {
        let control = match press {
            Report::FingerLanded(..) => return Some(Self::Touch),
            Report::Pressed(control) => control,
            _ => return None,
        };
        match (control.device, control.input) {
            (Device::Pad(pad), Input::Pad(_)) => Some(Self::Pad(pad)),
            (_, Input::Key(_) | Input::Mouse(_)) if sets.is_empty() => Some(Self::Keyboard),
            (_, input @ (Input::Key(_) | Input::Mouse(_))) => {
                let set = sets
                    .iter()
                    .position(|set| set.triggers().any(|own| own.includes(input)))?;
                Some(Self::Keys(names[set]))
            }
            _ => None,
        }
    }

    /// The devices that are its alone.
    pub(super) fn devices(self) -> impl Iterator<Item = Device> {
        let devices = match self {
            Self::Keyboard => [Some(Device::Keyboard), Some(Device::Mouse)],
            Self::Pad(pad) => [Some(Device::Pad(pad)), None],
            Self::Touch => [Some(Device::Touch), None],
            _ => [None; 2],
        };
        devices.into_iter().flatten()
    }
}

/// The seat that a controller gets: an unplugged pad's, its own before any other, or else the lowest
/// free one if it `may_join`.
pub(super) fn offer(
    seats: &[Option<Controller>],
    last_pads: &[Option<usize>],
    new: Controller,
    may_join: bool,
) -> Option<usize> {
    let all = |wanted| (0..seats.len()).filter(move |&seat| seats[seat] == wanted);
    let is_device = !matches!(new, Controller::Unplugged | Controller::Nothing);
    if is_device && seats.contains(&Some(new)) {
        return None;
    }
    let waiting = match new {
        Controller::Pad(pad) => {
            all(Some(Controller::Unplugged)).min_by_key(|&seat| last_pads[seat] != Some(pad))
        }
        _ => None,
    };
    waiting.or(all(None).next().filter(|_| may_join))
}
