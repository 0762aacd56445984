//! Time as it comes in, and the integer form that it is counted in.

use core::time::Duration;

pub(crate) const FEMTOS_PER_SECOND: i128 = 1_000_000_000_000_000;
pub(crate) const FEMTOS_PER_NANO: i128 = 1_000_000;

/// A century. Longer samples and caps count as this, which keeps every product within an `i128`.
pub(crate) const LONGEST: i128 = 36_525 * 86_400 * FEMTOS_PER_SECOND;

/// A length of time: a [`Duration`], or `f32` or `f64` seconds.
///
/// A float is read as the time that was meant: `0.1_f32` is 100 ms, and 120 frames of `1.0 / 120.0`
/// make a full second. As a frame time, NaN or a negative number counts as no time. As a setting it
/// is an error. This trait is sealed.
///
/// ```
/// use acron_fixed_loop::Stepper;
/// use core::time::Duration;
///
/// let mut stepper = Stepper::default();
/// assert_eq!(stepper.advance(Duration::from_millis(50)).count(), 3);
/// assert_eq!(stepper.advance(0.05_f32).count(), 3);
/// assert_eq!(stepper.advance(f64::NAN).count(), 0);
/// ```
#[diagnostic::on_unimplemented(note = "pass a `Duration`, or seconds as a float such as `1.0`")]
pub trait TimeSpan: Copy + sealed::Sealed {}

impl TimeSpan for Duration {}
impl TimeSpan for f32 {}
impl TimeSpan for f64 {}

pub(crate) mod sealed {
    pub trait Sealed {
        /// The time in femtoseconds, or the seconds that are no time at all.
        fn femtos(self) -> Result<i128, f64>;
    }
}

impl sealed::Sealed for Duration {
    fn femtos(self) -> Result<i128, f64> {
        Ok(exact(self))
    }
}

impl sealed::Sealed for f64 {
    fn femtos(self) -> Result<i128, f64> {
        if self.is_nan() || self < 0.0 {
            return Err(self);
        }
        let per_second = FEMTOS_PER_SECOND as f64;
        // Whole nanoseconds come first, because above a few seconds an f64 cannot tell femtoseconds apart.
        let nanos = libm::round(self * 1e9);
        if nanos / 1e9 == self {
            return Ok((nanos as i128).saturating_mul(FEMTOS_PER_NANO));
        }
        // Upwards, so that frames of 1/n s never add up to a hair under a second.
        Ok(libm::ceil(self * per_second) as i128)
    }
}

impl sealed::Sealed for f32 {
    fn femtos(self) -> Result<i128, f64> {
        let seconds = f64::from(self);
        let whole_micros = libm::round(seconds * 1e6) / 1e6;
        let period_of_whole_hz = 1.0 / libm::round(1.0 / seconds);
        [whole_micros, period_of_whole_hz]
            .into_iter()
            .find(|&meant| meant as f32 == self)
            .unwrap_or(seconds)
            .femtos()
    }
}

pub(crate) fn exact(time: Duration) -> i128 {
    time.as_nanos() as i128 * FEMTOS_PER_NANO
}

/// A measured time, which cannot be refused.
pub(crate) fn sample(time: impl TimeSpan) -> i128 {
    time.femtos().unwrap_or(0).min(LONGEST)
}

/// Rounds up to nanoseconds, so that the time of a step is never before that step.
pub(crate) fn duration(femtos: i128) -> Duration {
    let nanos = (femtos.max(0) as u128).div_ceil(FEMTOS_PER_NANO as u128);
    u64::try_from(nanos / 1_000_000_000).map_or(Duration::MAX, |seconds| {
        Duration::new(seconds, (nanos % 1_000_000_000) as u32)
    })
}

pub(crate) fn seconds(femtos: i128) -> f32 {
    (femtos as f64 / FEMTOS_PER_SECOND as f64) as f32
}

/// Stores an `i128` as two 64-bit numbers, since many formats have no wider ones.
#[cfg(feature = "serde")]
pub(crate) mod wide {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

    use super::FEMTOS_PER_SECOND;

    pub(crate) fn serialize<S: Serializer>(value: &i128, to: S) -> Result<S::Ok, S::Error> {
        let high = i64::try_from(value / FEMTOS_PER_SECOND).map_err(S::Error::custom)?;
        (high, (value % FEMTOS_PER_SECOND) as i64).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<i128, D::Error> {
        let (high, low) = <(i64, i64)>::deserialize(from)?;
        Ok(i128::from(high) * FEMTOS_PER_SECOND + i128::from(low))
    }
}
