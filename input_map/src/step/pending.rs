//! Presses that wait for a step, of which each step takes as many as its snapshot holds.

use crate::Snapshot;
use crate::actions::buttons::{ButtonSet, Counts};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PendingPresses {
    counts: Counts,
    /// Those with a count above 0, so that a step need not look at every button.
    buttons: ButtonSet,
}

impl PendingPresses {
    pub(crate) fn buttons(&self) -> ButtonSet {
        self.buttons
    }

    /// Adds `count(button)` presses, at least one, to each of `buttons`.
    pub(crate) fn add(&mut self, buttons: ButtonSet, count: impl Fn(usize) -> u32) {
        self.counts.add(buttons, count);
        self.buttons |= buttons;
    }

    /// Writes as many as fit into `snapshot`, and gives the buttons that have more. For those, the
    /// step is to see whole taps, while the hold and any cancel wait.
    pub(crate) fn write_into(&self, snapshot: &mut Snapshot) -> ButtonSet {
        let mut backlog = ButtonSet::EMPTY;
        for button in self.buttons.iter() {
            let count = self.counts.0[button];
            snapshot.set_presses(button, count.min(Snapshot::MAX_PRESSES));
            backlog.set(button, count > Snapshot::MAX_PRESSES);
        }
        backlog
    }

    /// Removes the presses that a step has `seen`.
    pub(crate) fn remove(&mut self, seen: &Snapshot) {
        for button in self.buttons.iter() {
            let count = &mut self.counts.0[button];
            *count -= seen.presses(button);
            self.buttons.set(button, *count > 0);
        }
    }
}
