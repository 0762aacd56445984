//! Changes to the loop that objects ask for, which wait for the step boundary.

use crate::stepper::tempo::Slow;
use crate::time::scale::TimeScale;
use crate::{Rate, Stepper};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Requests {
    pub rate: Option<Rate>,
    pub time_scale: Option<TimeScale>,
    pub end_slow: bool,
    pub slow: Option<Slow>,
    pub freeze: Option<Slow>,
    pub paused: Option<bool>,
    pub stop: bool,
}

impl Requests {
    pub(super) fn add_slow(&mut self, slow: Slow) {
        if slow.speed != TimeScale::ZERO {
            self.slow = Some(slow);
        } else if self.freeze.is_none_or(|freeze| freeze.left < slow.left) {
            self.freeze = Some(slow);
        }
    }

    /// Makes each change but the stop. A rate that a step sets is part of that game, and no setting.
    pub(super) fn apply(self, stepper: &mut Stepper, by_step: bool) {
        match self.rate {
            Some(rate) if by_step => stepper.change_rate(rate),
            Some(rate) => stepper.set_rate(rate),
            None => {}
        }
        if let Some(scale) = self.time_scale {
            stepper.change_time_scale(scale);
        }
        if self.end_slow {
            stepper.end_slow();
        }
        for slow in [self.slow, self.freeze].into_iter().flatten() {
            stepper.add_slow(slow);
        }
        if let Some(paused) = self.paused {
            stepper.set_paused(paused);
        }
    }
}
