//! The stepper's settings and readings, on the loop.

use core::time::Duration;

use super::GameLoop;
use crate::{Ledger, LoopEvent, Overload, Rate, SettingError, Smoothing, Stepper, TimeSpan};

impl<G> GameLoop<G> {
    /// Sets the step rate. See [`Stepper::with_rate`].
    #[must_use]
    pub fn with_rate(mut self, rate: Rate) -> Self {
        self.stepper = self.stepper.with_rate(rate);
        self
    }

    /// Caps the steps in a frame. See [`Stepper::with_max_steps`].
    ///
    /// # Errors
    /// If `max_steps` is 0.
    pub fn with_max_steps(mut self, max_steps: u32) -> Result<Self, SettingError> {
        self.stepper = self.stepper.with_max_steps(max_steps)?;
        Ok(self)
    }

    /// Caps the backlog. See [`Stepper::with_max_debt`].
    ///
    /// # Errors
    /// If `max_debt` is NaN or below one step.
    pub fn with_max_debt(mut self, max_debt: impl TimeSpan) -> Result<Self, SettingError> {
        self.stepper = self.stepper.with_max_debt(max_debt)?;
        Ok(self)
    }

    /// Turns a longer backlog into one step. See [`Stepper::with_max_frame_time`].
    ///
    /// # Errors
    /// If `max_frame_time` is NaN or below one step.
    pub fn with_max_frame_time(
        mut self,
        max_frame_time: impl TimeSpan,
    ) -> Result<Self, SettingError> {
        self.stepper = self.stepper.with_max_frame_time(max_frame_time)?;
        Ok(self)
    }

    /// Sets the time scale. See [`Stepper::with_time_scale`].
    ///
    /// # Errors
    /// If `scale` is not from 0 to 1000.
    pub fn with_time_scale(mut self, scale: f64) -> Result<Self, SettingError> {
        self.stepper = self.stepper.with_time_scale(scale)?;
        Ok(self)
    }

    /// Turns smoothing on, or off with `None`. See [`Stepper::with_smoothing`].
    #[must_use]
    pub fn with_smoothing(mut self, smoothing: impl Into<Option<Smoothing>>) -> Self {
        self.stepper = self.stepper.with_smoothing(smoothing);
        self
    }

    /// [`set_stepper`](Self::set_stepper) for a new loop, whose new games then begin as the stepper's would.
    #[must_use]
    pub fn with_stepper(mut self, stepper: Stepper) -> Self {
        self.stepper = self.stepper.starting_at(stepper.opening.1);
        self.stepper.load(stepper);
        self.frame_clock.restart();
        self
    }

    /// Quick-load: takes the settings, step count, time scale, slow motion and freeze of `stepper`. The loop's own
    /// [`pause`](Self::pause) stays, no press or charge from before fires, and the time spent loading is not caught up.
    /// A stepper that was saved at a time scale of 0 was paused too, and takes the loop's scale.
    pub fn set_stepper(&mut self, stepper: Stepper) {
        self.change(|game| {
            game.inputs.notify(&mut game.state, LoopEvent::Loaded);
            game.stepper.load(stepper);
        });
        self.frame_clock.restart();
    }

    /// The plain data under the loop, to read or to save.
    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// The step rate. See [`Stepper::rate`].
    pub fn rate(&self) -> Rate {
        self.stepper.rate()
    }

    /// The length of a step in seconds. See [`Stepper::dt`].
    pub fn dt(&self) -> f32 {
        self.stepper.dt()
    }

    /// The blend weight for drawing, in [0, 1). See [`Stepper::alpha`].
    pub fn alpha(&self) -> f32 {
        self.stepper.alpha()
    }

    /// The steps run so far. See [`Stepper::step_count`].
    pub fn step_count(&self) -> u64 {
        self.stepper.step_count()
    }

    /// The game time of all steps run. See [`Stepper::elapsed`].
    pub fn elapsed(&self) -> Duration {
        self.stepper.elapsed()
    }

    /// The game time that overload cost the latest frame. See [`Stepper::last_skip`].
    pub fn last_skip(&self) -> Duration {
        self.stepper.last_skip()
    }

    /// Where all the time went. See [`Stepper::ledger`].
    pub fn ledger(&self) -> Ledger {
        self.stepper.ledger()
    }

    /// Whether the loop is paused. See [`Stepper::is_paused`].
    pub fn is_paused(&self) -> bool {
        self.stepper.is_paused()
    }

    /// Changes the rate, keeping alpha. See [`Stepper::set_rate`].
    pub fn set_rate(&mut self, rate: Rate) {
        self.stepper.set_rate(rate);
    }

    /// Changes the overload policy. See [`Stepper::set_overload`].
    ///
    /// # Errors
    /// If its limit is below one step.
    pub fn set_overload(&mut self, overload: Overload) -> Result<(), SettingError> {
        self.stepper.set_overload(overload)
    }

    /// Slows or speeds the game. See [`Stepper::set_time_scale`].
    ///
    /// # Errors
    /// If `scale` is not from 0 to 1000.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), SettingError> {
        self.change(|game| game.stepper.set_time_scale(scale))
    }

    /// Turns smoothing on or off. See [`Stepper::set_smoothing`].
    pub fn set_smoothing(&mut self, smoothing: impl Into<Option<Smoothing>>) {
        self.stepper.set_smoothing(smoothing);
    }

    /// Hit-stop. See [`Stepper::freeze`].
    pub fn freeze(&mut self, real_time: impl TimeSpan) {
        self.stepper.freeze(real_time);
    }

    /// Slow motion. See [`Stepper::slow`].
    pub fn slow(&mut self, speed: f64, real_time: impl TimeSpan) {
        self.stepper.slow(speed, real_time);
    }

    /// Ends slow motion and a freeze before their time.
    pub fn end_slow(&mut self) {
        self.stepper.end_slow();
    }

    /// Goes to a step number without running steps. See [`Stepper::jump_to`].
    ///
    /// # Errors
    /// If `step` is above 2⁵³.
    pub fn jump_to(&mut self, step: u64) -> Result<(), SettingError> {
        self.stepper.jump_to(step)
    }
}
