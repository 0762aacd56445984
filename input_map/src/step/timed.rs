//! Timed input: what events did waits here, in order of arrival, for the step in which they happened.
//!
//! ```text
//! handle_at -> devices -> bindings -+-> frames, at once
//!                                   +-> Queue -> steps, once a step ends at or after the stamp
//! ```
//!
//! The queue holds what an event did, not the event, so that frames and steps agree on its meaning.

use alloc::collections::VecDeque;
use core::time::Duration;

use crate::actions::buttons::{ButtonSet, Changes};
use crate::resolve::analog::Levels;

/// Enough for an 8 kHz mouse at 8 frames a second. Beyond it, the oldest update goes to the next step.
const MAX_WAITING: usize = 1024;

/// How far a stamp may be ahead of the frame's own reading of the clock, as a browser's can be. One
/// that is further ahead is from another clock, and is ignored.
const MAX_AHEAD: Duration = Duration::from_millis(20);

/// One thing that the steps must be told.
#[derive(Clone, Copy, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a box would allocate for each event"
)]
pub(crate) enum Update {
    Buttons(Changes),
    Motion { channel: usize, by: [f64; 2] },
    Levels(Levels),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    waiting: VecDeque<(Duration, Update)>,
    /// What is held, and where the analog actions stand, after the last waiting update.
    held: ButtonSet,
    levels: Levels,
}

impl Queue {
    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Adds an update unless it changes nothing. `held` and `levels` are what the steps have been told.
    pub(crate) fn push(
        &mut self,
        stamp: Duration,
        update: Update,
        held: ButtonSet,
        levels: &Levels,
    ) {
        if self.waiting.is_empty() {
            (self.held, self.levels) = (held, *levels);
        }
        match update {
            Update::Buttons(new)
                if new.held == self.held && (new.key_pressed | new.cancelled).is_empty() =>
            {
                return;
            }
            Update::Levels(new) if new == self.levels => return,
            Update::Buttons(new) => self.held = new.held,
            Update::Levels(new) => self.levels = new,
            Update::Motion { .. } => {}
        }
        self.waiting.push_back((stamp, update));
    }

    /// The oldest update, if there are too many.
    pub(crate) fn pop_excess(&mut self) -> Option<Update> {
        (self.waiting.len() > MAX_WAITING).then(|| self.pop())?
    }

    /// The oldest update, if it belongs to a step that ends at `step_end`, in a frame that read `now`.
    pub(crate) fn pop_due(&mut self, step_end: Duration, now: Duration) -> Option<Update> {
        let &(stamp, _) = self.waiting.front()?;
        (stamp <= step_end || stamp.saturating_sub(now) > MAX_AHEAD).then(|| self.pop())?
    }

    pub(crate) fn pop(&mut self) -> Option<Update> {
        self.waiting.pop_front().map(|(_, update)| update)
    }
}
