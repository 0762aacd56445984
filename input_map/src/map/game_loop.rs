//! `GameLoop` tells the map of its steps, pauses, frames and new games.

use core::time::Duration;

use acron_fixed_loop::{LoopEvent, StepInput, StepStart};

use super::InputMap;
use crate::Action;

impl<A: Action> InputMap<A> {
    /// [`begin_step`](Self::begin_step) for a step of a bare `Stepper`. The step brings its
    /// [rate](Self::set_step_rate), so gestures take as long as at any other rate.
    ///
    /// ```
    /// use acron_fixed_loop::{Rate, Stepper};
    ///
    /// let mut input = acron_input_map::InputMap::builder().edges("jump", &[]).build().unwrap();
    /// for step in Stepper::new(Rate::from_hz(120).unwrap()).advance(0.01) {
    ///     input.begin_step_for(step);
    ///     assert_eq!(input.state().gesture_windows().double_tap(), 36);
    ///     input.end_step();
    /// }
    /// ```
    pub fn begin_step_for(&mut self, step: impl Into<StepStart>) {
        let start = step.into();
        let (step_end, now) = start.times().unwrap_or((Duration::MAX, Duration::MAX));
        self.set_step_rate(start.rate());
        self.begin_step_at(step_end, now);
    }
}

impl<A: Action> StepInput for InputMap<A> {
    fn begin_step(&mut self, start: StepStart) {
        self.begin_step_for(start);
    }

    fn end_step(&mut self) {
        InputMap::end_step(self);
    }

    fn set_paused(&mut self, paused: bool) {
        self.steps.pause_by_loop(paused, &self.resolver.analogs);
        self.follow_pause();
    }

    fn notify(&mut self, event: LoopEvent) {
        match event {
            LoopEvent::Frame => self.frames.begin_loop_frame(),
            LoopEvent::NewGame => self.forget_presses(),
            LoopEvent::Loaded => self.clear(),
            _ => {}
        }
    }
}
