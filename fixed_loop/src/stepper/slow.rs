//! Slow motion and hit-stop, and what makes a change of speed the same at any frame rate.

use core::{mem::take, time::Duration};

use super::tempo::Slow;
use super::{ROUNDING, Stepper};
use crate::time::scale::TimeScale;
use crate::{TimeSpan, time};

/// In femtoseconds: how much longer smoothing's drift may be in real time than in game time.
const MAX_SLOWED_DRIFT: i128 = time::FEMTOS_PER_SECOND / 20;

impl Stepper {
    /// Slow motion: the game runs at `speed` times its time scale for `real_time`, and then goes on as
    /// before. Called in a step, it counts from that step, and so ends at the same step at any frame rate.
    ///
    /// It replaces any earlier slow motion. At a speed of 0 it is a [`freeze`](Self::freeze). A pause
    /// holds it. It does nothing unless the speed is from 0 to 1000 and the time is above 0.
    ///
    /// ```
    /// let mut stepper = acron_fixed_loop::Stepper::default();
    /// stepper.slow(0.25, 1.0);
    /// let steps: usize = (0..40).map(|_| stepper.advance(0.05).count()).sum();
    /// assert_eq!(steps, 15 + 60);
    /// ```
    pub fn slow(&mut self, speed: f64, real_time: impl TimeSpan) {
        if let Some(slow) = Slow::new(speed, real_time, self.rate()) {
            self.add_slow(slow);
        }
    }

    /// Hit-stop: the next step comes `real_time` later. Alpha runs on until the latest step is shown,
    /// and stands there. The ledger counts the time as paused.
    ///
    /// Freezes that overlap do not add up: the one that ends last counts. Slow motion counts down
    /// meanwhile, and what is left of it follows.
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
        self.slow(0.0, real_time);
    }

    pub(crate) fn add_slow(&mut self, slow: Slow) {
        // No step may run in a freeze, so those that are due wait behind it.
        if self.is_in_step() || (self.timeline.due > 0 && slow.speed == TimeScale::ZERO) {
            self.rewind();
        }
        self.tempo.add(slow);
        self.smoother.cadence = Default::default();
    }

    /// Ends slow motion and a freeze before their time.
    pub fn end_slow(&mut self) {
        if self.is_in_step() && self.tempo.slow.is_some() {
            self.rewind();
        }
        (self.tempo.freeze_left, self.tempo.slow) = (0, None);
    }

    /// The real time that is left of a [`freeze`](Self::freeze), or zero.
    pub fn freeze_left(&self) -> Duration {
        time::duration(self.tempo.freeze_left - self.unspent.max(0))
    }

    /// The real time that is left of [`slow`](Self::slow) motion, or zero. In a step, it counts from that step's end.
    pub fn slow_left(&self) -> Duration {
        let since = match self.tempo.slow {
            Some(_) if self.is_in_step() => self.real_since_step() - ROUNDING,
            _ => -self.unspent.max(0),
        };
        time::duration(self.tempo.slow_left() + since)
    }

    /// The real time since the latest step ended by the clock, wherever smoothing has put it.
    fn real_since_step(&self) -> i128 {
        let game = self.timeline.position() - self.timeline.elapsed();
        let [as_run, by_the_clock] =
            [game, game - self.totals.borrowed].map(|it| self.tempo.real_since(it, 1));
        // Drift from before a steep drop in speed would stand for minutes at the new one.
        let most = self.totals.borrowed.abs() + MAX_SLOWED_DRIFT;
        by_the_clock.clamp(as_run - most, as_run + most)
    }

    pub(super) fn is_in_step(&self) -> bool {
        self.taken > 0
    }

    /// Turns what is paid for beyond the latest step back into real time. That time came after the
    /// step, so a change that the step makes to the speed or the rate applies to it.
    pub(super) fn rewind(&mut self) {
        let (game, real) = (
            self.timeline.position() - self.timeline.elapsed(),
            self.real_since_step(),
        );
        // Less than a femtosecond stays. It is never taken away, so that no step comes late.
        let rest = self.timeline.backlog() - game * i128::from(self.rate().numerator());
        self.timeline.set_backlog(rest.max(0));
        self.tempo.rewind(real);
        self.unspent += real;
        self.totals.scaled += real - game + take(&mut self.totals.borrowed);
    }

    /// Spends the time that `rewind` took back, now that the step has made all its changes.
    pub(super) fn settle(&mut self) {
        if self.unspent > 0 {
            let real = take(&mut self.unspent);
            let (_, game) = self.pass(real);
            self.grant(game);
        }
    }

    /// Makes alpha show the latest step, until there is another.
    pub(crate) fn show_latest_step(&mut self) {
        self.run_on = 1.0;
    }
}
