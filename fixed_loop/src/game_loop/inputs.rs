//! The inputs in the game's state, and the calls that keep them in step with the loop.

use alloc::vec::Vec;
use core::time::Duration;

use crate::{StepInput, Stepper};

type FindInput<G> = fn(&mut G) -> &mut dyn StepInput;

pub(super) struct Inputs<G> {
    finders: Vec<FindInput<G>>,
    /// What the inputs were last told.
    paused: bool,
}

impl<G> Inputs<G> {
    pub(super) fn new() -> Self {
        Self {
            finders: Vec::new(),
            paused: false,
        }
    }

    pub(super) fn add(&mut self, find: FindInput<G>, state: &mut G) {
        self.finders.push(find);
        if self.paused {
            find(state).pause();
        }
    }

    pub(super) fn for_each(&self, state: &mut G, mut call: impl FnMut(&mut dyn StepInput)) {
        self.finders.iter().for_each(|find| call(find(state)));
    }

    pub(super) fn sync_pause(&self, state: &mut G) {
        self.for_each(state, |input| input.sync_pause(self.paused));
    }

    pub(super) fn set_paused(&mut self, paused: bool, state: &mut G) {
        if paused == self.paused {
            return;
        }
        self.sync_pause(state);
        self.paused = paused;
        self.for_each(state, |input| match paused {
            true => input.pause(),
            false => input.resume(),
        });
    }

    /// Calls `step` between each input's `begin_step` and `end_step`. `now` is the frame's reading of
    /// the clock, if it has one.
    pub(super) fn during_step(
        &self,
        state: &mut G,
        stepper: &Stepper,
        now: Option<Duration>,
        step: impl FnOnce(&mut G),
    ) {
        self.for_each(state, |input| match now {
            Some(now) => input.begin_step_at(stepper.step_end(now), now),
            None => input.begin_step(),
        });
        let guard = AbortOnUnwind {
            inputs: self,
            state,
        };
        step(guard.state);
        core::mem::forget(guard);
        self.for_each(state, |input| input.end_step());
    }
}

/// Aborts the step when dropped, so that the step after a panic does not see the same press again.
struct AbortOnUnwind<'a, G> {
    inputs: &'a Inputs<G>,
    state: &'a mut G,
}

impl<G> Drop for AbortOnUnwind<'_, G> {
    fn drop(&mut self) {
        self.inputs.for_each(self.state, |input| input.abort_step());
    }
}
