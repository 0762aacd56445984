//! The stepper's settings, all of which can change while it runs.

use super::{Stepper, overload};
use crate::stepper::smoothing::Smoother;
use crate::time::scale::TimeScale;
use crate::{Overload, Rate, SettingError, Smoothing, TimeSpan};

impl Stepper {
    /// Sets the step rate. Set it before a limit in time, which is checked against it.
    #[must_use]
    pub fn with_rate(mut self, rate: Rate) -> Self {
        self.set_rate(rate);
        self
    }

    /// Sets the overload policy.
    ///
    /// # Errors
    /// If its limit is below one step.
    pub fn with_overload(mut self, overload: Overload) -> Result<Self, SettingError> {
        self.set_overload(overload)?;
        Ok(self)
    }

    /// Chooses [`Overload::StepCap`].
    ///
    /// # Errors
    /// If `max_steps` is 0.
    pub fn with_max_steps(self, max_steps: u32) -> Result<Self, SettingError> {
        self.with_overload(Overload::StepCap(max_steps))
    }

    /// Chooses [`Overload::DebtCap`].
    ///
    /// # Errors
    /// If `max_debt` is NaN or below one step.
    pub fn with_max_debt(self, max_debt: impl TimeSpan) -> Result<Self, SettingError> {
        let limit = overload::limit("max_debt", max_debt, self.rate())?;
        self.with_overload(Overload::DebtCap(limit))
    }

    /// Chooses [`Overload::Reset`].
    ///
    /// # Errors
    /// If `max_frame_time` is NaN or below one step.
    pub fn with_max_frame_time(self, max_frame_time: impl TimeSpan) -> Result<Self, SettingError> {
        let limit = overload::limit("max_frame_time", max_frame_time, self.rate())?;
        self.with_overload(Overload::Reset(limit))
    }

    /// Sets the time scale that this game and each new one begin with. See [`set_time_scale`](Self::set_time_scale).
    ///
    /// # Errors
    /// If `scale` is not from 0 to 1000.
    pub fn with_time_scale(self, scale: f64) -> Result<Self, SettingError> {
        Ok(self.starting_at(TimeScale::new(scale)?))
    }

    pub(crate) fn starting_at(mut self, scale: TimeScale) -> Self {
        self.change_time_scale(scale);
        self.opening.1 = scale;
        self
    }

    /// Turns smoothing on, or off with `None`.
    #[must_use]
    pub fn with_smoothing(mut self, smoothing: impl Into<Option<Smoothing>>) -> Self {
        self.set_smoothing(smoothing);
        self
    }

    /// The step rate.
    pub fn rate(&self) -> Rate {
        self.timeline.rate
    }

    /// Changes the rate from the next step on. Between frames alpha stays as it is, so nothing on screen
    /// jumps. In a step, the rest of the frame pays for steps at the new rate.
    pub fn set_rate(&mut self, rate: Rate) {
        if !self.is_in_step() {
            self.opening.0 = rate;
        }
        self.change_rate(rate);
    }

    /// Changes the rate for this game alone.
    pub(crate) fn change_rate(&mut self, rate: Rate) {
        if rate == self.rate() {
            return;
        }
        if self.is_in_step() {
            self.rewind();
            self.timeline.set_backlog(0);
        }
        let by_the_clock = self.timeline.position() - self.totals.borrowed;
        // Smoothing's bound is in steps, so the borrowed time keeps its size in steps.
        let stretch = self.rate().hz() / rate.hz();
        self.totals.borrowed = (self.totals.borrowed as f64 * stretch) as i128;
        self.timeline.set_rate(rate);
        self.totals.retimed += self.timeline.position() - self.totals.borrowed - by_the_clock;
    }

    /// The overload policy.
    pub fn overload(&self) -> Overload {
        self.overload
    }

    /// Changes the overload policy from the next frame on.
    ///
    /// # Errors
    /// If its limit is below one step. One step rounded to nanoseconds is accepted.
    pub fn set_overload(&mut self, overload: Overload) -> Result<(), SettingError> {
        self.overload = overload.check(self.rate())?;
        Ok(())
    }

    /// Game seconds for each second fed, apart from [`slow`](Self::slow) motion.
    pub fn time_scale(&self) -> f64 {
        self.tempo.scale.get()
    }

    /// Slows or speeds the game, to the nearest millionth, until it is set again or a new game begins.
    /// This changes how often steps come, never their `dt`.
    ///
    /// ```
    /// let mut stepper = acron_fixed_loop::Stepper::default();
    /// stepper.set_time_scale(0.5)?;
    /// assert_eq!(stepper.advance(0.1).count(), 3);
    /// # Ok::<(), acron_fixed_loop::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If `scale` is not from 0 to 1000.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), SettingError> {
        self.change_time_scale(TimeScale::new(scale)?);
        Ok(())
    }

    pub(crate) fn change_time_scale(&mut self, scale: TimeScale) {
        if self.is_in_step() && scale != self.tempo.scale {
            self.rewind();
            if scale == TimeScale::ZERO {
                self.show_latest_step();
            }
        }
        self.tempo.scale = scale;
    }

    /// The smoothing in use, if any.
    pub fn smoothing(&self) -> Option<Smoothing> {
        self.smoothing
    }

    /// Turns smoothing on or off, or changes its bound. Drift beyond the new bound is removed as fast
    /// as the next frames allow, since the game never runs backwards.
    pub fn set_smoothing(&mut self, smoothing: impl Into<Option<Smoothing>>) {
        let smoothing = smoothing.into();
        if smoothing.is_none() {
            self.smoother = Smoother::default();
        }
        self.smoothing = smoothing;
    }
}
