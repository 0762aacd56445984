//! Windows reports only one key-up when both Shift keys were down. This tells when the other is up.

use crate::{Code, Event};

pub(crate) const SHIFT_KEYS: [Code; 2] = [Code::ShiftLeft, Code::ShiftRight];

/// The latest event about Shift. A key-up and a report that neither key is down, in either order,
/// mean that both are up. The report alone does not: it also comes just before focus is lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LastShiftEvent {
    #[default]
    KeyDown,
    KeyUp,
    NoShiftDown,
}

impl LastShiftEvent {
    /// Notes any event. Tells whether it shows that both Shift keys are up.
    pub(crate) fn shows_both_up(&mut self, event: Event) -> bool {
        let is_shift = |code| SHIFT_KEYS.contains(&code);
        let new = match event {
            Event::KeyDown(code) | Event::KeyAlreadyDown(code) if is_shift(code) => Self::KeyDown,
            Event::KeyUp(code) if is_shift(code) => Self::KeyUp,
            Event::NoShiftDown => Self::NoShiftDown,
            _ => return false,
        };
        matches!(
            (core::mem::replace(self, new), new),
            (Self::NoShiftDown, Self::KeyUp) | (Self::KeyUp, Self::NoShiftDown)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_keys_neither_complete_nor_break_the_pair() {
        let mut last = LastShiftEvent::default();
        let events = [
            Event::NoShiftDown,
            Event::KeyDown(Code::KeyA),
            Event::KeyUp(Code::KeyA),
            Event::KeyUp(Code::ShiftLeft),
        ];
        let both_up = events.map(|event| last.shows_both_up(event));
        assert_eq!(both_up, [false, false, false, true]);
    }
}
