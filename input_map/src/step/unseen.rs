//! The presses, releases and motion that no step has seen yet.

use crate::Snapshot;
use crate::actions::buttons::{ButtonSet, Changes};
use crate::resolve::analog::accumulate;
use crate::step::pending::PendingPresses;
use crate::step::snapshot::{from_units, truncate_to_units};

/// ```text
///  the last step        presses and releases, unless paused          the coming step
///   held_before  ------------------------------------------------->   held_after
/// ```
#[derive(Clone, Debug, Default)]
pub(crate) struct Unseen {
    presses: PendingPresses,
    /// See [`Changes::key_pressed`].
    pub(crate) key_pressed: ButtonSet,
    cancelled: ButtonSet,
    held_before: ButtonSet,
    held_after: ButtonSet,
    /// One for each of a snapshot's distances.
    motion: [f64; Snapshot::MAX_DISTANCES],
}

impl Unseen {
    /// Owes a cancelled release for each of `held`, and nothing else.
    pub(crate) fn cancelling(held: ButtonSet) -> Self {
        Self {
            held_before: held,
            cancelled: held,
            ..Self::default()
        }
    }

    pub(crate) fn record(&mut self, changes: &Changes) {
        self.presses.add(changes.pressed, |_| 1);
        self.key_pressed |= changes.key_pressed;
        // A release that is still owed can turn out to be cancelled.
        let owed = (self.held_before | self.presses.buttons()) - changes.released;
        self.cancelled |= changes.cancelled & (self.held_after | owed);
        self.held_after = (self.held_after | changes.pressed) - changes.released;
    }

    pub(crate) fn add_motion(&mut self, channel: usize, motion: [f64; 2]) {
        accumulate(&mut self.motion[channel..], motion);
    }

    /// Gives a cancelled release to what was let go while nothing was recorded.
    pub(crate) fn cancel_all_but(&mut self, held: ButtonSet) {
        self.cancelled |= self.held_after - held;
        self.held_after &= held;
    }

    /// Drops every press and all motion. What the last step held stays held if it still is, and is
    /// otherwise cancelled.
    pub(crate) fn discard(&mut self, held: ButtonSet) {
        let held_before = self.held_before;
        *self = Self {
            held_before,
            held_after: held_before,
            ..Self::default()
        };
        self.cancel_all_but(held);
    }

    /// The coming step's buttons and distances, given what is really `held`.
    pub(crate) fn snapshot(&self, held: ButtonSet, holds_without_press: ButtonSet) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let backlog = self.presses.write_into(&mut snapshot);
        // A hold without a press would hide a release that is still owed, so it waits a step.
        let may_start = holds_without_press - self.held_before - self.presses.buttons();
        snapshot.held = (held & (self.held_after | may_start)) - backlog;
        snapshot.cancelled = (self.cancelled | (self.held_after - held)) - backlog;
        snapshot.distances = self.motion.map(truncate_to_units);
        snapshot
    }

    /// Removes what a step has `seen`. What did not fit in its snapshot stays.
    pub(crate) fn remove(&mut self, seen: &Snapshot, held: ButtonSet) {
        self.cancel_all_but(held);
        self.presses.remove(seen);
        self.key_pressed &= self.presses.buttons();
        self.cancelled &= self.presses.buttons();
        self.held_after |= seen.held;
        self.held_before = seen.held;
        for (pending, units) in self.motion.iter_mut().zip(seen.distances) {
            *pending -= from_units(units);
        }
    }
}
