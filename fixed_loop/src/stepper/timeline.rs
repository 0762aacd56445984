//! The game's place in time, in integers.

use crate::Rate;

/// The steps that have run, the steps that are due, and the part of one more that is paid for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timeline {
    pub rate: Rate,
    pub steps: u64,
    pub due: u32,
    /// In the rate's units, and less than a step.
    pub phase: i128,
    /// The step count and the femtoseconds simulated when the rate last changed.
    pub rate_since_step: u64,
    pub rate_since_time: i128,
}

impl Timeline {
    /// Femtoseconds simulated.
    pub(crate) fn elapsed(&self) -> i128 {
        self.time_after(0)
    }

    /// Femtoseconds simulated or pending. Running a due step is the only change that leaves this
    /// alone; every other one adds its difference to a total, which is why the ledger balances.
    pub(crate) fn position(&self) -> i128 {
        self.time_after(self.backlog())
    }

    /// The position, were the backlog `units`.
    pub(crate) fn time_after(&self, units: i128) -> i128 {
        self.rate_since_time + self.rate.femtos(self.steps - self.rate_since_step, units)
    }

    pub(crate) fn backlog(&self) -> i128 {
        i128::from(self.due) * self.rate.step_units() + self.phase
    }

    pub(crate) fn set_backlog(&mut self, units: i128) {
        let step = self.rate.step_units();
        self.due = (units / step) as u32;
        self.phase = units % step;
    }

    /// The part of the next step that is paid for.
    pub(crate) fn fraction(&self) -> f64 {
        self.phase as f64 / self.rate.step_units() as f64
    }

    /// Keeps alpha and replaces the due steps. The steps jumped over are at the current rate, and so are
    /// all steps if the jump goes back past the last change of rate.
    pub(crate) fn jump_to(&mut self, step: u64, due: u32) {
        if step < self.rate_since_step {
            (self.rate_since_step, self.rate_since_time) = (0, 0);
        }
        (self.steps, self.due) = (step, due);
    }

    /// Keeps the elapsed time, the due steps and alpha.
    pub(crate) fn set_rate(&mut self, rate: Rate) {
        *self = Self {
            rate,
            phase: self.phase * i128::from(rate.denominator())
                / i128::from(self.rate.denominator()),
            rate_since_step: self.steps,
            rate_since_time: self.elapsed(),
            ..*self
        };
    }
}
