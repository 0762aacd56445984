//! The presses and motion that missed their own step.

use crate::Snapshot;
use crate::buttons::{ButtonSet, Counts};

/// What is owed to the coming steps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Carry {
    presses: Counts,
    /// The buttons with a count in `presses`.
    pressed: ButtonSet,
    cancelled: ButtonSet,
    distances: [i64; Snapshot::MAX_DISTANCES],
}

impl Carry {
    /// Adds what happens once in `snapshot`.
    pub(super) fn add(&mut self, snapshot: &Snapshot) {
        for button in snapshot.pressed().iter() {
            let owed = &mut self.presses.0[button];
            *owed = owed.saturating_add(snapshot.presses(button));
        }
        self.pressed |= snapshot.pressed();
        self.cancelled |= snapshot.cancelled;
        for (sum, distance) in self.distances.iter_mut().zip(snapshot.distances) {
            *sum = sum.saturating_add(distance.into());
        }
    }

    /// Moves as much as fits into `snapshot`, which has no presses or motion yet.
    pub(super) fn pay_into(&mut self, snapshot: &mut Snapshot) {
        for button in self.pressed.iter() {
            let owed = &mut self.presses.0[button];
            let count = Snapshot::MAX_PRESSES.min(*owed);
            snapshot.set_presses(button, count);
            *owed -= count;
            self.pressed.set(button, *owed > 0);
        }
        // As in a live map: while presses are left over, steps see whole taps and the hold waits.
        snapshot.held -= self.pressed;
        snapshot.cancelled = self.cancelled - self.pressed;
        self.cancelled &= self.pressed;
        for (sum, distance) in self.distances.iter_mut().zip(&mut snapshot.distances) {
            *distance = (*sum).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            *sum -= i64::from(*distance);
        }
    }
}
