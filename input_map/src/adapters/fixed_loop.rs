//! `GameLoop` ends the map's steps, and pauses and resumes it.

use acron_fixed_loop::StepInput;

use crate::{Action, InputMap};

impl<A: Action> StepInput for InputMap<A> {
    fn end_step(&mut self) {
        InputMap::end_step(self);
    }

    fn pause(&mut self) {
        InputMap::pause(self);
    }

    fn resume(&mut self) {
        InputMap::resume(self);
    }
}
