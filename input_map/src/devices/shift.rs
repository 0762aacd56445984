//! Windows reports only one key-up when both Shift keys were down. This tells when the other is up.

use crate::Code;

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
    /// Notes an event. Returns whether a Shift key that still seems down is really up.
    pub(crate) fn note(&mut self, event: Self) -> bool {
        matches!(
            (core::mem::replace(self, event), event),
            (Self::KeyUp, Self::NoShiftDown) | (Self::NoShiftDown, Self::KeyUp)
        )
    }
}
