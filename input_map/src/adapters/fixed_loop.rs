//! `GameLoop` tells the map of its steps, pauses and resets.

use core::time::Duration;

use acron_fixed_loop::StepInput;

use crate::{Action, InputMap};

impl<A: Action> StepInput for InputMap<A> {
    fn begin_step(&mut self) {
        InputMap::begin_step(self);
    }

    fn begin_step_at(&mut self, step_end: Duration, now: Duration) {
        InputMap::begin_step_at(self, step_end, now);
    }

    fn end_step(&mut self) {
        InputMap::end_step(self);
    }

    fn abort_step(&mut self) {
        self.abort_loop_step();
    }

    fn pause(&mut self) {
        self.set_loop_paused(true);
    }

    fn resume(&mut self) {
        self.set_loop_paused(false);
    }

    fn sync_pause(&mut self, paused: bool) {
        self.confirm_loop_pause(paused);
    }

    fn new_game(&mut self) {
        self.forget_presses();
    }
}
