//! Where the steps lie on the clock, whatever smoothing has made of them.

use core::time::Duration;

use super::{ROUNDING, Stepper};
use crate::time::{self, scale::TimeScale};

impl Stepper {
    /// The backlog without smoothing's drift, in the rate's units.
    pub(super) fn backlog_by_the_clock(&self) -> i128 {
        self.timeline.backlog() - self.totals.borrowed * i128::from(self.rate().numerator())
    }

    /// The steps that the clock has paid for, with their fraction, and without smoothing's drift.
    pub(crate) fn steps_by_the_clock(&self) -> f64 {
        let backlog = self.backlog_by_the_clock() as f64;
        self.step_count() as f64 + backlog / self.rate().step_units() as f64
    }

    /// When the latest step ended, on a clock that read `now` when the latest frame was fed. An event
    /// belongs to the first step that ends at or after it. This allows for the speed and smoothing.
    ///
    /// ```
    /// # use acron_fixed_loop::{Rate, Stepper};
    /// let (mut stepper, ms) = (Stepper::new(Rate::from_hz(50)?), core::time::Duration::from_millis);
    /// stepper.feed(ms(45));
    /// for end in [ms(1020), ms(1040)] {
    ///     assert!(stepper.next_step().is_some());
    ///     assert_eq!(stepper.step_end(ms(1045)), end);
    /// }
    /// # Ok::<(), acron_fixed_loop::SettingError>(())
    /// ```
    pub fn step_end(&self, now: Duration) -> Duration {
        if self.tempo.scale == TimeScale::ZERO {
            return now;
        }
        let (backlog, numerator) = (self.backlog_by_the_clock(), self.rate().numerator());
        let since = self.tempo.real_since(backlog, numerator) + self.unspent;
        // Smoothing can run a step before its end, and then `since` is negative.
        now.saturating_sub(time::duration(since - ROUNDING))
            .saturating_add(time::duration(-since))
    }

    /// The clock time from the latest frame until it has paid for another step: how long a server may
    /// sleep. It is `None` while paused or at a time scale of 0, and leaves smoothing out of account.
    ///
    /// ```
    /// # use acron_fixed_loop::{Rate, Stepper};
    /// let mut stepper = Stepper::new(Rate::from_hz(50)?);
    /// assert_eq!(stepper.advance(0.025).count(), 1);
    /// assert_eq!(stepper.time_to_next_step(), Some(core::time::Duration::from_millis(15)));
    /// # Ok::<(), acron_fixed_loop::SettingError>(())
    /// ```
    pub fn time_to_next_step(&self) -> Option<Duration> {
        if self.stands_still() {
            return None;
        }
        let (step, numerator) = (self.rate().step_units(), self.rate().numerator());
        let unpaid = match self.timeline.due {
            0 => step - self.backlog_by_the_clock().rem_euclid(step),
            _ => 0,
        };
        let wait = self.tempo.real_until(unpaid, numerator);
        Some(time::duration(wait - self.unspent))
    }
}
