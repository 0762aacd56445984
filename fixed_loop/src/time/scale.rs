//! The ratio of game time to real time.

use crate::error::{SettingError, within};

const MILLION: u32 = 1_000_000;

/// In millionths, so that scaling whole nanoseconds gives whole femtoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TimeScale(pub u32);

impl Default for TimeScale {
    fn default() -> Self {
        Self(MILLION)
    }
}

impl TimeScale {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) fn new(scale: f64) -> Result<Self, SettingError> {
        let scale = within("time_scale", scale, 0.0..=1000.0, "from 0 to 1000")?;
        Ok(Self(libm::round(scale * f64::from(MILLION)) as u32))
    }

    pub(crate) fn get(self) -> f64 {
        f64::from(self.0) / f64::from(MILLION)
    }

    /// Both scales at once, up to the highest that there is.
    pub(crate) fn times(self, other: Self) -> Self {
        let product = (u64::from(self.0) * u64::from(other.0)).div_ceil(MILLION.into());
        Self(product.min(1000 * u64::from(MILLION)) as u32)
    }

    /// The game time that `real` femtoseconds pay for, rounded up.
    pub(crate) fn game_time(self, real: i128) -> i128 {
        (real * i128::from(self.0) + i128::from(MILLION - 1)) / i128::from(MILLION)
    }

    /// The real femtoseconds that pay for `game / divisor` femtoseconds, rounded up.
    /// What is there at a scale of zero was paid for earlier, and counts at a scale of 1.
    pub(crate) fn real_time(self, game: i128, divisor: u32) -> i128 {
        let scale = if self == Self::ZERO { MILLION } else { self.0 };
        let divisor = i128::from(divisor) * i128::from(scale);
        let game = game.saturating_mul(MILLION.into());
        game.div_euclid(divisor) + i128::from(game % divisor != 0)
    }
}
