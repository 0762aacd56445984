//! One step, as the game is handed it.

use crate::Rate;

/// One fixed step to simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    number: u64,
    rate: Rate,
    dt: f32,
}

impl Step {
    pub(super) fn new(number: u64, rate: Rate) -> Self {
        let dt = rate.dt();
        Self { number, rate, dt }
    }

    /// Which step this is. The first is number 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// The rate at which it runs.
    pub fn rate(self) -> Rate {
        self.rate
    }

    /// Its length in seconds.
    pub fn dt(self) -> f32 {
        self.dt
    }
}
