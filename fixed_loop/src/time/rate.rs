//! An exact rate in Hz.

use core::{fmt, str::FromStr, time::Duration};

use crate::time::{self, FEMTOS_PER_SECOND};
use crate::{SettingError, TimeSpan};

/// Steps or frames a second, as an exact fraction from 0.001 to 1,000,000 Hz. The default is 60 Hz.
///
/// A `Duration` cannot hold 1/60 s, so a loop that keeps its step as one drifts. This does not.
///
/// ```
/// use acron_fixed_loop::Rate;
///
/// let ntsc = Rate::new(60_000, 1001)?;
/// assert_eq!(ntsc.steps_in(1001.0), 60_000);
/// assert_eq!("60000/1001".parse(), Ok(ntsc));
/// assert_eq!("62.5".parse(), Rate::new(125, 2));
/// # Ok::<(), acron_fixed_loop::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "(u32, u32)", into = "(u32, u32)")
)]
pub struct Rate {
    numerator: u32,
    denominator: u32,
}

impl Rate {
    /// `numerator` steps in `denominator` seconds.
    ///
    /// # Errors
    /// If that is not from 0.001 to 1,000,000 Hz.
    pub fn new(numerator: u32, denominator: u32) -> Result<Self, SettingError> {
        Self::checked(numerator, denominator).ok_or(SettingError::Rate {
            numerator,
            denominator,
        })
    }

    /// [`new`](Self::new) for constants.
    ///
    /// ```
    /// use acron_fixed_loop::Rate;
    ///
    /// const SERVER_RATE: Rate = Rate::checked(128, 1).unwrap();
    /// assert_eq!(f64::from(SERVER_RATE), 128.0);
    /// ```
    pub const fn checked(numerator: u32, denominator: u32) -> Option<Self> {
        let (steps, seconds) = (numerator as u64, denominator as u64);
        if steps == 0 || steps * 1000 < seconds || steps > seconds * 1_000_000 {
            return None;
        }
        let (mut divisor, mut rest) = (numerator, denominator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Some(Self {
            numerator: numerator / divisor,
            denominator: denominator / divisor,
        })
    }

    /// A whole number of steps a second.
    ///
    /// # Errors
    /// If `hz` is 0 or above 1,000,000.
    pub fn from_hz(hz: u32) -> Result<Self, SettingError> {
        Self::new(hz, 1)
    }

    /// The top of the fraction, in lowest terms.
    pub const fn numerator(self) -> u32 {
        self.numerator
    }

    /// The bottom of the fraction, in lowest terms.
    pub const fn denominator(self) -> u32 {
        self.denominator
    }

    /// The rate as the nearest float.
    pub fn hz(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }

    /// One step in seconds: the `f32` nearest to 1 / rate.
    pub fn dt(self) -> f32 {
        // A division in f64 would round twice. The low bit records a remainder, which breaks a false tie.
        let (top, bottom) = (
            u128::from(self.denominator) << 64,
            u128::from(self.numerator),
        );
        ((top / bottom) | u128::from(top % bottom != 0)) as f32 / (1_u128 << 64) as f32
    }

    /// The time that `steps` steps take, rounded up to a nanosecond so that
    /// [`steps_in`](Self::steps_in) gives the same number back. As a timer's wait, that
    /// rounding can cost a tick at a fractional rate: use the exact fraction there.
    ///
    /// ```
    /// let rate = acron_fixed_loop::Rate::default();
    /// assert_eq!(rate.time_of(120).as_secs_f64(), 2.0);
    /// assert_eq!(rate.steps_in(rate.time_of(31)), 31);
    /// ```
    pub fn time_of(self, steps: u64) -> Duration {
        time::duration(self.femtos_up(steps))
    }

    /// The whole steps that fit in `time`.
    pub fn steps_in(self, time: impl TimeSpan) -> u64 {
        let (femtos, numerator) = (self.read(time).unwrap_or(0), i128::from(self.numerator));
        let step = self.step_units();
        let steps = femtos / step * numerator + femtos % step * numerator / step;
        u64::try_from(steps).unwrap_or(u64::MAX)
    }

    /// `time` in femtoseconds. A multiple of `dt` is that many steps, though no `f32` holds it exactly.
    pub(crate) fn read(self, time: impl TimeSpan) -> Result<i128, f64> {
        /// Far beyond this, an `f32` is too coarse to tell a multiple from a time that was meant as it stands.
        const MAX_MULTIPLE: f32 = 1000.0;

        if let Some(seconds) = time.exact_f32() {
            let steps = libm::roundf(seconds * self.hz() as f32);
            if (1.0..=MAX_MULTIPLE).contains(&steps) && steps * self.dt() == seconds {
                return Ok(self.femtos_up(steps as u64));
            }
        }
        time.femtos()
    }

    /// As `read`, for a measured time, which cannot be refused.
    pub(crate) fn sample(self, time: impl TimeSpan) -> i128 {
        self.read(time).unwrap_or(0).min(time::MAX_SAMPLE)
    }

    /// The length of `steps` steps, rounded up.
    fn femtos_up(self, steps: u64) -> i128 {
        self.femtos(steps, i128::from(self.numerator) - 1)
    }

    /// A step in units: femtoseconds times the numerator, in which both a step and a frame are whole.
    pub(crate) fn step_units(self) -> i128 {
        i128::from(self.denominator) * FEMTOS_PER_SECOND
    }

    /// The length of `steps` steps and `units` more, rounded down.
    pub(crate) fn femtos(self, steps: u64, units: i128) -> i128 {
        // Whole femtoseconds and further units, since units alone could overflow.
        let (numerator, step) = (u64::from(self.numerator), self.step_units());
        let rest = i128::from(steps % numerator) * step + units;
        i128::from(steps / numerator) * step + rest / i128::from(numerator)
    }
}

/// In Hz, so that a rate goes wherever the other crates take one.
impl From<Rate> for f64 {
    fn from(rate: Rate) -> Self {
        rate.hz()
    }
}

impl Default for Rate {
    fn default() -> Self {
        Self {
            numerator: 60,
            denominator: 1,
        }
    }
}

/// `60` or `60000/1001`, which [`FromStr`] reads back.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => write!(f, "{}", self.numerator),
            denominator => write!(f, "{}/{denominator}", self.numerator),
        }
    }
}

/// Reads `60`, `59.94` or `60000/1001`, exactly.
impl FromStr for Rate {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        parse_fraction(text.trim())
            .ok_or_else(|| SettingError::RateText { text: text.into() })?
            .try_into()
    }
}

fn parse_fraction(text: &str) -> Option<(u32, u32)> {
    if let Some((top, bottom)) = text.split_once('/') {
        return Some((top.trim().parse().ok()?, bottom.trim().parse().ok()?));
    }
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let decimals = decimals.trim_end_matches('0');
    let mut digits = whole.chars().chain(decimals.chars()).peekable();
    digits.peek()?;
    let numerator = digits.try_fold(0_u32, |sum, c| {
        sum.checked_mul(10)?.checked_add(c.to_digit(10)?)
    })?;
    Some((
        numerator,
        10_u32.checked_pow(decimals.len().try_into().ok()?)?,
    ))
}

/// From a numerator and a denominator, as [`Rate::new`].
impl TryFrom<(u32, u32)> for Rate {
    type Error = SettingError;

    fn try_from((numerator, denominator): (u32, u32)) -> Result<Self, SettingError> {
        Self::new(numerator, denominator)
    }
}

impl From<Rate> for (u32, u32) {
    fn from(rate: Rate) -> Self {
        (rate.numerator, rate.denominator)
    }
}
