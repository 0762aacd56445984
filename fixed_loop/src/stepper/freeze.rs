//! Hit-stop: a stretch of real time that pays for no steps.

use core::time::Duration;

use super::Stepper;
use crate::time::scale::TimeScale;
use crate::{TimeSpan, time};

impl Stepper {
    /// Hit-stop: after the latest step, none runs for `real_time`, and the game ends up exactly that
    /// far behind at any frame rate. Alpha holds still meanwhile, and the ledger counts the time as paused.
    ///
    /// Freezes that overlap do not add up: the one that ends last counts. A pause holds a freeze too.
    /// NaN or a negative time is no freeze.
    ///
    /// ```
    /// let mut stepper = acron_fixed_loop::Stepper::default();
    /// for _frame in 0..20 {
    ///     stepper.feed(0.05);
    ///     while let Some(step) = stepper.next_step() {
    ///         if step.number() == 10 {
    ///             stepper.freeze(0.1);
    ///         }
    ///     }
    /// }
    /// assert_eq!(stepper.step_count(), 54);
    /// ```
    pub fn freeze(&mut self, real_time: impl TimeSpan) {
        self.freeze_for(self.rate().sample(real_time));
    }

    pub(crate) fn freeze_for(&mut self, femtos: i128) {
        self.freeze_left = self.freeze_left.max(femtos);
    }

    /// The real time that is left of a [`freeze`](Self::freeze), or zero.
    pub fn freeze_left(&self) -> Duration {
        time::duration(self.freeze_left)
    }

    /// Steps that are still due were paid for with time that came after the frozen step, so that time
    /// counts towards the freeze. This is what makes a freeze the same at any frame rate.
    pub(super) fn spend_due_steps_on_freeze(&mut self) {
        if self.freeze_left == 0 || self.timeline.due == 0 {
            return;
        }
        let scale = match self.time_scale {
            TimeScale::ZERO => TimeScale::ONE,
            scale => scale,
        };
        let (backlog, numerator) = (self.timeline.backlog(), self.rate().numerator());
        let real = scale
            .real_time(backlog - self.timeline.phase, numerator)
            .min(self.freeze_left);
        let before = self.timeline.position();
        let spent = scale.game_time(real) * i128::from(numerator);
        self.timeline.set_backlog((backlog - spent).max(0));
        self.freeze_left -= real;
        self.totals.paused += real;
        self.totals.scaled -= before - self.timeline.position() - real;
    }
}
