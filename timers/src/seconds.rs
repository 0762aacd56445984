//! An exact length of time.

use core::fmt;
use core::time::Duration;

use crate::error::SettingError;
use crate::units::{SECOND, Units, to_duration};

/// An exact time: a ratio of integers, or any other [`TimeSpan`](crate::TimeSpan) converted ahead
/// of its use.
///
/// Use [`ratio`](Self::ratio) for a step that is too unusual to be recognised from a float. Use
/// [`new`](Self::new) to convert an uneven `dt` once before ticking thousands of lone timers with
/// it; a group does that by itself.
///
/// ```
/// use acron_timers::{Seconds, Timer};
///
/// let dt = Seconds::ratio(1000, 59_951)?; // 59.951 Hz
/// let mut timer = Timer::new(1000.0)?.with_autostart(true);
/// assert_eq!((1..).find(|_| timer.tick(dt) > 0), Some(59_951));
/// # Ok::<(), acron_timers::SettingError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seconds {
    pub(crate) floor: Units,
    /// The true value lies between `floor` and the next unit.
    pub(crate) inexact: bool,
}

impl Seconds {
    /// Exactly `numerator / denominator` seconds.
    ///
    /// # Errors
    /// If `denominator` is zero.
    pub fn ratio(numerator: u32, denominator: u32) -> Result<Self, SettingError> {
        match denominator {
            0 => Err(SettingError::ZeroDenominator),
            _ => Ok(Self::of_fraction(numerator.into(), denominator.into())),
        }
    }

    /// The smaller of the two terms must be below 2^37, and the value within the maximum.
    pub(crate) fn of_fraction(numerator: u64, denominator: u64) -> Self {
        let whole = Units::from(numerator / denominator) * SECOND;
        let rest = Units::from(numerator % denominator) * SECOND;
        let part = (rest as u128 / u128::from(denominator)) as Units;
        Self {
            floor: whole + part,
            inexact: part * Units::from(denominator) != rest,
        }
    }

    /// `mantissa / 2^shift` seconds.
    pub(crate) fn of_binary(mantissa: u64, shift: i32) -> Self {
        const TWOS: u32 = SECOND.trailing_zeros();
        let scaled = Units::from(mantissa) * (SECOND >> TWOS);
        match u32::try_from(shift - TWOS as i32) {
            Ok(down) => Self {
                floor: scaled.checked_shr(down).unwrap_or(0),
                inexact: mantissa != 0 && mantissa.trailing_zeros() < down,
            },
            Err(_) => Self::of_units(scaled << (TWOS as i32 - shift)),
        }
    }

    pub(crate) const fn of_units(floor: Units) -> Self {
        Self {
            floor,
            inexact: false,
        }
    }

    /// A wait rounds down and a tick rounds up, so rounding can never make a timer late.
    pub(crate) const fn as_wait(self) -> Units {
        self.floor
    }

    #[inline]
    pub(crate) const fn as_tick(self) -> Units {
        self.floor + self.inexact as Units
    }
}

impl From<Seconds> for Duration {
    /// Rounds to the nearest nanosecond.
    fn from(seconds: Seconds) -> Self {
        to_duration(seconds.floor)
    }
}

impl fmt::Debug for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Duration::from(*self).fmt(f)
    }
}
