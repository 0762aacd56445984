//! One step, as the game is handed it.

/// One fixed step to simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    number: u64,
    dt: f32,
}

impl Step {
    pub(super) fn new(number: u64, dt: f32) -> Self {
        Self { number, dt }
    }

    /// Which step this is. The first is number 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// Its length in seconds.
    pub fn dt(self) -> f32 {
        self.dt
    }
}
