//! Time as it comes in, and the integer form that it is counted in.

pub(crate) mod clock;
pub(crate) mod frame_clock;
pub(crate) mod rate;
pub(crate) mod scale;

use core::time::Duration;

pub(crate) const FEMTOS_PER_SECOND: i128 = 1_000_000_000_000_000;
pub(crate) const FEMTOS_PER_NANO: i128 = 1_000_000;

/// A century. Longer samples and caps count as this, which keeps every product within an `i128`.
pub(crate) const MAX_SAMPLE: i128 = 36_525 * 86_400 * FEMTOS_PER_SECOND;

/// A length of time: a [`Duration`], or `f32` or `f64` seconds.
///
/// A float is read as the time that was meant: `0.1_f32` is 100 ms, and 120 frames of `1.0 / 120.0`
/// make a full second. To a stepper at any rate, its own `dt` is exactly one step, and `n as f32 * dt`
/// is `n` steps, up to 1,000.
///
/// Failing that, an `f32` stands for whole microseconds, or else for a step at a whole, NTSC or two-decimal rate,
/// and an `f64` for whole nanoseconds. Each must round to that very float. Any other is literal, rounded up to a
/// femtosecond. A frame counts as a century at most.
///
/// As a frame time, NaN or a negative number counts as no time. As a setting it is an error. This
/// trait is sealed.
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

        /// The seconds, if this is a float that an `f32` holds exactly.
        fn exact_f32(self) -> Option<f32>;
    }
}

impl sealed::Sealed for Duration {
    fn femtos(self) -> Result<i128, f64> {
        Ok(exact(self))
    }

    fn exact_f32(self) -> Option<f32> {
        None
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

    fn exact_f32(self) -> Option<f32> {
        (f64::from(self as f32) == self).then_some(self as f32)
    }
}

impl sealed::Sealed for f32 {
    fn femtos(self) -> Result<i128, f64> {
        let seconds = f64::from(self);
        let whole_micros = libm::round(seconds * 1e6) / 1e6;
        // A step at a whole rate, at an NTSC rate, or at a rate with two decimals.
        let period = |scale: f64| scale / libm::round(scale / seconds);
        [whole_micros, period(1.0), period(1.001), period(100.0)]
            .into_iter()
            .find(|&meant| meant as f32 == self)
            .unwrap_or(seconds)
            .femtos()
    }

    fn exact_f32(self) -> Option<f32> {
        Some(self)
    }
}

pub(crate) fn exact(time: Duration) -> i128 {
    time.as_nanos() as i128 * FEMTOS_PER_NANO
}

/// A measured time, which cannot be refused.
pub(crate) fn sample(time: impl TimeSpan) -> i128 {
    time.femtos().unwrap_or(0).min(MAX_SAMPLE)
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
