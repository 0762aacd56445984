//! The edges that no step has seen yet.

use crate::Snapshot;
use crate::frame::Counts;
use crate::snapshot::each_bit;

/// Each `u64` has a bit for each button.
#[derive(Clone, Debug, Default)]
pub(super) struct StepEdges {
    pub(super) paused: bool,
    presses: Counts,
    /// Those with a count in `presses`.
    pressed: u64,
    /// Those that a key pressed, as against a stick. They move an axis for one step at least.
    pub(super) keyed: u64,
    cancelled: u64,
    /// What is held once all these edges have been seen. A pause freezes it.
    held_after: u64,
    /// What the last step saw held.
    held_before: u64,
}

impl StepEdges {
    pub(super) fn record(&mut self, pressed: u64, released: u64, cancelled: u64, keyed: u64) {
        if self.paused {
            return;
        }
        self.presses.add_one_to(pressed);
        self.pressed |= pressed;
        self.keyed |= keyed;
        self.cancelled |= cancelled & self.held_after;
        self.held_after = (self.held_after | pressed) & !released;
    }

    pub(super) fn resume(&mut self, held: u64) {
        self.paused = false;
        self.cancel_all_but(held);
    }

    fn cancel_all_but(&mut self, held: u64) {
        self.cancelled |= self.held_after & !held;
        self.held_after &= held;
    }

    /// The buttons of the coming step's snapshot, given what is really `held`.
    pub(super) fn buttons(&self, held: u64, joins_late: u64) -> Snapshot {
        let mut snapshot = Snapshot::default();
        // With more presses than fit, the step sees whole taps, and the latest state waits.
        let mut backlog = 0;
        for button in each_bit(self.pressed) {
            let count = self.presses.0[button];
            snapshot.set_presses(button, count.min(Snapshot::MAX_PRESSES));
            backlog |= u64::from(count > Snapshot::MAX_PRESSES) << button;
        }
        // A hold without a press would hide a release that is still owed, so it waits a step.
        let joining = joins_late & !self.held_before & !self.pressed;
        snapshot.held = held & (self.held_after | joining) & !backlog;
        snapshot.cancelled = (self.cancelled | (self.held_after & !held)) & !backlog;
        snapshot
    }

    /// Forgets what a step has `seen`.
    pub(super) fn spend(&mut self, seen: &Snapshot, held: u64) {
        self.cancel_all_but(held);
        for button in each_bit(core::mem::take(&mut self.pressed)) {
            let count = &mut self.presses.0[button];
            *count -= seen.presses(button);
            self.pressed |= u64::from(*count > 0) << button;
        }
        self.keyed &= self.pressed;
        self.cancelled &= self.pressed;
        self.held_after |= seen.held;
        self.held_before = seen.held;
    }
}
