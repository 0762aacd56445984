//! The error for a bad setting.

use alloc::string::String;
use core::ops::RangeInclusive;
use core::{fmt, time::Duration};

/// A setting was refused, and the old one stays in force.
///
/// ```
/// use acron_fixed_loop::Stepper;
///
/// let error = Stepper::default().with_max_debt(0.01).unwrap_err();
/// assert_eq!(error.to_string(), "max_debt of 10ms is below one step (16.666666ms)");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SettingError {
    /// The rate is not from 0.001 to 1,000,000 Hz.
    #[non_exhaustive]
    Rate {
        /// The steps asked for.
        numerator: u32,
        /// The seconds that they were to take.
        denominator: u32,
    },
    /// The text does not spell a rate.
    #[non_exhaustive]
    RateText {
        /// The text.
        text: String,
    },
    /// A step cap of zero would freeze the loop.
    ZeroMaxSteps,
    /// A cap on the backlog is shorter than a step, which could then never be paid for.
    #[non_exhaustive]
    BelowOneStep {
        /// The setting's name.
        setting: &'static str,
        /// The time asked for.
        value: Duration,
        /// The shortest time allowed.
        step: Duration,
    },
    /// A number is NaN or outside its range.
    #[non_exhaustive]
    OutOfRange {
        /// The setting's name.
        setting: &'static str,
        /// The number asked for.
        value: f64,
        /// What is allowed, in words.
        allowed: &'static str,
    },
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rate {
                numerator,
                denominator,
            } => {
                write!(f, "rate of {numerator}")?;
                if *denominator != 1 {
                    write!(f, "/{denominator}")?;
                }
                f.write_str(" Hz is not from 0.001 to 1000000 Hz")
            }
            Self::RateText { text } => write!(
                f,
                "{text:?} is not a rate from 0.001 to 1000000 Hz such as 60, 59.94 or 60000/1001 \
                 (at most 9 digits in each number)"
            ),
            Self::ZeroMaxSteps => f.write_str("max_steps of 0 is below 1"),
            Self::BelowOneStep {
                setting,
                value,
                step,
            } => {
                write!(f, "{setting} of {value:?} is below one step ({step:?})")
            }
            Self::OutOfRange {
                setting,
                value,
                allowed,
            } => {
                write!(f, "{setting} of {value} is not {allowed}")
            }
        }
    }
}

impl core::error::Error for SettingError {}

/// `value`, if it is in `range`. `allowed` is that range in words, for the error.
pub(crate) fn within<T: Copy + PartialOrd + Into<f64>>(
    setting: &'static str,
    value: T,
    range: RangeInclusive<T>,
    allowed: &'static str,
) -> Result<T, SettingError> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(SettingError::OutOfRange {
        setting,
        value: value.into(),
        allowed,
    })
}
