//! The presses and motion that missed their own step.

use crate::Snapshot;
use crate::actions::buttons::ButtonSet;
use crate::step::pending::PendingPresses;

/// What is owed to the coming steps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Carry {
    presses: PendingPresses,
    cancelled: ButtonSet,
    distances: [i64; Snapshot::MAX_DISTANCES],
}

impl Carry {
    /// Adds what happens once in `snapshot`.
    pub(super) fn add(&mut self, snapshot: &Snapshot) {
        self.presses
            .add(snapshot.pressed(), |button| snapshot.presses(button));
        self.cancelled |= snapshot.cancelled;
        for (sum, distance) in self.distances.iter_mut().zip(snapshot.distances) {
            *sum = sum.saturating_add(distance.into());
        }
    }

    pub(super) fn cancel(&mut self, buttons: ButtonSet) {
        self.cancelled |= buttons;
    }

    /// Moves as much as fits into `snapshot`, which has no presses or motion yet.
    pub(super) fn pay_into(&mut self, snapshot: &mut Snapshot) {
        let backlog = self.presses.write_into(snapshot);
        self.presses.remove(snapshot);
        snapshot.held -= backlog;
        snapshot.cancelled = self.cancelled - backlog;
        self.cancelled &= backlog;
        for (sum, distance) in self.distances.iter_mut().zip(&mut snapshot.distances) {
            *distance = (*sum).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            *sum -= i64::from(*distance);
        }
    }
}
