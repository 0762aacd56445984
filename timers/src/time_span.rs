//! How a time goes in.

use core::convert::identity;
use core::time::Duration;

use crate::error::SettingError;
use crate::fraction::Rounded;
use crate::seconds::Seconds;
use crate::shortcuts;
use crate::units::{MAX_DURATION, MAX_SECONDS, MAX_UNITS, NANOSECOND, Units};

/// A length of time: `f32` or `f64` seconds, a [`Duration`], or exact [`Seconds`].
///
/// It is read as the time that was meant: `0.1` is a tenth, and `1.0 / 60.0` a sixtieth. An uneven
/// `dt` works too.
///
/// This trait is sealed.
///
/// ```
/// use acron_timers::Seconds;
/// use std::time::Duration;
///
/// let sixtieth = Seconds::ratio(1, 60);
/// assert_eq!(Seconds::new(1.0_f32 / 60.0), sixtieth);
/// assert_eq!(Seconds::new(Duration::from_secs(1) / 60), sixtieth);
/// assert_ne!(Seconds::new(0.016_667), sixtieth);
/// ```
///
/// # The exact rule
///
/// Neither a float nor a `Duration` holds 1/60, so a value that is less than one unit
/// in its last place (one nanosecond, for a `Duration`) from a simple fraction is that fraction, even if it was measured.
/// Any other value is taken literally.
///
/// | Type | `p / q` seconds is simple if |
/// |---|---|
/// | `f32` | `p × q` ≤ 4,000,000, which covers every whole rate, and rates with two decimals up to 400 Hz |
/// | `f64` | `p × q` ≤ 10¹², or it is the `as_secs_f64` of a `Duration` that stands for it |
/// | `Duration` | `q` ≤ 1,000, or it is a step at a whole rate up to 10,000 Hz, or at a rate with two decimals up to 400 Hz. Whole microseconds are always literal. |
/// | All three | It is a step at 1000/1001 of 24, 30, 48, 60, 72, 90, 96, 120, 144, 240 or 360 Hz. This is tried first. |
///
/// Pass a value in the type that it was rounded to: `0.1_f32 as f64` and `Duration::from_secs_f32(0.1)` are not a tenth. For a rate beyond
/// the table, such as 74.973 Hz, an `f32` step is taken literally and a long timer can be a tick off, so tick with `Seconds::ratio(p, q)`.
/// For `acron_fixed_loop`'s `Rate`, that is `Seconds::ratio(rate.denominator(), rate.numerator())`.
///
/// For a wait of `n` steps, write `n as f32 * dt`. The product is rounded, so as it runs out it is compared with the tick's `dt`, and counts as
/// exactly `n` ticks. That holds for waits of up to 20 minutes; past 4,096 steps, a product that is whole milliseconds is taken literally.
/// `Seconds::ratio(n * rate.denominator(), rate.numerator())` is exact at any length, and `rate.time_of(n)` is rounded up.
///
/// The count is a 128-bit integer, in units of about 10⁻²⁷ s. Ordinary steps are whole numbers of units. Otherwise a tick rounds up and a
/// wait rounds down, so rounding never makes a timer late, and brings it forward by less than a unit for each tick and each period.
///
/// | Time | As a wait | As a tick |
/// |---|---|---|
/// | NaN or negative | `SettingError` | No time |
/// | Infinite, or above `Timer::MAX_WAIT` (136 years) | `SettingError` | `MAX_WAIT` |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a length of time",
    note = "pass seconds as a float, such as `2.0`, or a `Duration`"
)]
pub trait TimeSpan: Copy + Sealed {}

pub trait Sealed: Copy {
    fn raw(self) -> RawTime;

    /// [`as_tick`](Self::as_tick), where that takes no search for a fraction.
    fn shortcut(self) -> Option<Units>;

    /// The time that a tick of this length adds.
    #[inline]
    fn as_tick(self) -> Units {
        self.shortcut().unwrap_or_else(|| self.raw().tick())
    }
}

/// A time as the caller wrote it. Floats are kept as bits, to be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RawTime {
    F32(u32),
    F64(u64),
    Duration(Duration),
    Exact(Seconds),
}

macro_rules! time_span {
    ($type:ty, $variant:ident, $convert:expr, $shortcut:expr) => {
        impl TimeSpan for $type {}

        impl Sealed for $type {
            #[inline]
            fn raw(self) -> RawTime {
                RawTime::$variant($convert(self))
            }

            #[inline]
            fn shortcut(self) -> Option<Units> {
                $shortcut(self)
            }
        }
    };
}

time_span!(f32, F32, f32::to_bits, shortcuts::of_f32);
time_span!(f64, F64, f64::to_bits, shortcuts::of_f64);
time_span!(Duration, Duration, identity, shortcuts::of_duration);
time_span!(Seconds, Exact, identity, |it| Some(Seconds::as_tick(it)));

impl Seconds {
    /// Converts `time` by the rule on [`TimeSpan`].
    ///
    /// # Errors
    /// If `time` is NaN, negative or above [`Timer::MAX_WAIT`](crate::Timer::MAX_WAIT).
    pub fn new(time: impl TimeSpan) -> Result<Self, SettingError> {
        time.raw().seconds()
    }
}

impl RawTime {
    #[inline]
    pub(crate) fn seconds(self) -> Result<Seconds, SettingError> {
        match self {
            Self::F32(bits) => of_float(f32::from_bits(bits).into(), Precision::F32),
            Self::F64(bits) => of_float(f64::from_bits(bits), Precision::F64),
            Self::Duration(duration) => of_duration(duration),
            Self::Exact(seconds) => Ok(seconds),
        }
    }

    /// The time that a tick of this length adds.
    pub(crate) fn tick(self) -> Units {
        match self.seconds() {
            Ok(seconds) => seconds.as_tick(),
            Err(SettingError::TooLong(_)) => MAX_UNITS,
            Err(_) => 0,
        }
    }

    /// Whether this is `duration`, or what its `as_secs_f32` or `as_secs_f64` gives.
    pub(crate) fn spells(self, duration: Duration) -> bool {
        [
            duration.raw(),
            duration.as_secs_f32().raw(),
            duration.as_secs_f64().raw(),
        ]
        .contains(&self)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Precision {
    F32,
    F64,
}

fn of_float(value: f64, precision: Precision) -> Result<Seconds, SettingError> {
    // The significant bits, and the limit on `p * q` for a simple fraction.
    let (digits, bound) = match precision {
        Precision::F32 => (f32::MANTISSA_DIGITS, 4_000_000),
        Precision::F64 => (f64::MANTISSA_DIGITS, 1_000_000_000_000),
    };
    if value.is_nan() {
        return Err(SettingError::NotANumber);
    } else if value < 0.0 {
        return Err(SettingError::Negative(value));
    } else if value > f64::from(MAX_SECONDS) {
        return Err(SettingError::TooLong(value));
    } else if value == 0.0 {
        return Ok(Seconds::default());
    }

    // value = mantissa / 2^shift. A subnormal comes out wrong, but far below one unit either way.
    let bits = value.to_bits();
    let mantissa = (bits % (1 << 52) + (1 << 52)) >> (f64::MANTISSA_DIGITS - digits);
    let shift = 1022 + digits as i32 - (bits >> 52) as i32;

    // Outside this range the value is a whole number, or smaller than any simple fraction.
    let fraction = (1..=100).contains(&shift).then(|| {
        let rounded = Rounded {
            count: mantissa.into(),
            scale: 1 << shift,
        };
        let simplest = || rounded.simplest(|p, q| p.saturating_mul(q) <= bound);
        rounded.ntsc_step().or_else(simplest)
    });
    // `as_secs_f64` keeps a duration's rounding, and a sum or two after it adds far less than 1 ps.
    let from_duration = || {
        let duration = (precision == Precision::F64).then(|| Duration::from_secs_f64(value))?;
        fraction_of(duration).filter(|_| (duration.as_secs_f64() - value).abs() < 1e-12)
    };
    let fraction = fraction.flatten().or_else(from_duration);
    Ok(fraction.unwrap_or_else(|| Seconds::of_binary(mantissa, shift)))
}

fn of_duration(duration: Duration) -> Result<Seconds, SettingError> {
    if duration > MAX_DURATION {
        return Err(SettingError::TooLong(duration.as_secs_f64()));
    }
    let literal = Seconds::of_units(duration.as_nanos() as Units * NANOSECOND);
    Ok(fraction_of(duration).unwrap_or(literal))
}

/// The simple fraction that `duration` was rounded from, if any.
fn fraction_of(duration: Duration) -> Option<Seconds> {
    if duration.subsec_nanos() % 1000 == 0 {
        return None;
    }
    // Measured times are exact as they stand, so far fewer fractions are simple than for a float.
    let rounded = Rounded {
        count: duration.as_nanos(),
        scale: 1_000_000_000,
    };
    (rounded.ntsc_step())
        .or_else(|| rounded.over(1, |rate| rate <= 10_000))
        .or_else(|| rounded.over(100, |hundredths| hundredths <= 40_000))
        .or_else(|| rounded.simplest(|_, q| q <= 1000))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::SECOND;

    /// From outside, only its speed shows whether the short cut was taken.
    #[test]
    fn ordinary_rates_take_the_short_cut() {
        for rate in [24_u8, 30, 50, 60, 64, 120, 144, 165, 240] {
            let (single, double) = (1.0 / f32::from(rate), 1.0 / f64::from(rate));
            let duration = Duration::from_secs_f64(double);
            assert_eq!(
                [single.shortcut(), double.shortcut(), duration.shortcut()],
                [Some(SECOND / Units::from(rate)); 3]
            );
        }
    }

    #[test]
    fn most_measured_frames_take_the_short_cut_and_get_the_same_answer() {
        let frames = (15_000_001..18_000_000).step_by(997);
        let frames = frames.map(Duration::from_nanos);
        let quick = (frames.clone()).filter(|dt| dt.shortcut() == Some(dt.raw().tick()));
        assert!(100 * quick.count() > 97 * frames.count());
    }

    #[test]
    fn the_short_cut_hides_no_fraction() {
        let simple = (1..=45).flat_map(|p| (20 * p..=1000).map(move |q| (p, q)));
        let two_decimals = (2000..=40_000).map(|q| (100, q));
        let ntsc = (24..=360).map(|rate| (1001, rate * 1000));
        for (p, q) in simple.chain(two_decimals).chain(ntsc) {
            let below = 1_000_000_000 * p / q;
            for dt in [below, below + 1].map(Duration::from_nanos) {
                assert_eq!(dt.as_tick(), dt.raw().tick(), "{p}/{q}");
            }
        }
    }
}
