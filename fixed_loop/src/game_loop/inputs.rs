//! The inputs in the game's state, and the calls that keep them in step with the loop.

use alloc::vec::Vec;

use crate::{LoopEvent, StepInput, StepStart};

type FindInput<G> = fn(&mut G) -> &mut dyn StepInput;

pub(super) struct Inputs<G>(pub Vec<FindInput<G>>);

impl<G> Inputs<G> {
    fn for_each(&self, state: &mut G, mut call: impl FnMut(&mut dyn StepInput)) {
        self.0.iter().for_each(|find| call(find(state)));
    }

    pub(super) fn set_paused(&self, state: &mut G, paused: bool) {
        self.for_each(state, |input| input.set_paused(paused));
    }

    pub(super) fn notify(&self, state: &mut G, event: LoopEvent) {
        self.for_each(state, |input| input.notify(event));
    }

    /// Calls `step` between each input's `begin_step` and `end_step`.
    pub(super) fn during_step(&self, state: &mut G, start: StepStart, step: impl FnOnce(&mut G)) {
        self.for_each(state, |input| input.begin_step(start));
        let guard = EndStep(self, state);
        step(guard.1);
    }
}

/// Ends the step when dropped, so that the step after a panic does not see the same press again.
struct EndStep<'a, G>(&'a Inputs<G>, &'a mut G);

impl<G> Drop for EndStep<'_, G> {
    fn drop(&mut self) {
        self.0.for_each(self.1, |input| input.end_step());
    }
}
