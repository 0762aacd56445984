//! The error for a bad setting, and the limits that both controllers share.

use core::fmt;
use core::ops::RangeInclusive;

/// A setting was outside its limits. Whatever it was given to is unchanged.
///
/// ```
/// let error = acron_governor::PredictiveGovernor::new(0).unwrap_err();
/// assert_eq!(error.to_string(), "the target rate must be from 1 to 10000 Hz, not 0");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SettingError {
    /// A number is NaN or outside its range.
    #[non_exhaustive]
    OutOfRange {
        /// The setting's name.
        setting: &'static str,
        /// The number asked for.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
        /// What follows the limits in the message, such as `" Hz"`.
        unit: &'static str,
    },
}

impl SettingError {
    /// The error for a [`ScaleController`](crate::ScaleController) of your own to return.
    ///
    /// ```
    /// let error = acron_governor::SettingError::out_of_range("target rate", 500.0, 30.0..=240.0);
    /// assert_eq!(error.to_string(), "the target rate must be from 30 to 240, not 500");
    /// ```
    pub fn out_of_range(setting: &'static str, value: f64, allowed: RangeInclusive<f64>) -> Self {
        let (min, max) = allowed.into_inner();
        Self::OutOfRange {
            setting,
            value,
            min,
            max,
            unit: "",
        }
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::OutOfRange {
            setting,
            value,
            min,
            max,
            unit,
        } = *self;
        let [value, min, max] = [value, min, max].map(Shortest);
        write!(f, "the {setting} must be from {min} to {max}{unit}, ")?;
        write!(f, "not {value}")
    }
}

impl core::error::Error for SettingError {}

/// Prints a number that began as an `f32` as the user wrote it: 0.1, not 0.10000000149.
struct Shortest(f64);

impl fmt::Display for Shortest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let narrow = self.0 as f32;
        if f64::from(narrow) == self.0 {
            narrow.fmt(f)
        } else {
            self.0.fmt(f)
        }
    }
}

/// Passes `value` through if it is within `limits`. NaN never is.
pub(crate) fn check<T: Copy + PartialOrd + Into<f64>>(
    setting: &'static str,
    value: T,
    limits: RangeInclusive<T>,
    unit: &'static str,
) -> Result<T, SettingError> {
    if limits.contains(&value) {
        return Ok(value);
    }
    let (min, max) = limits.into_inner();
    Err(SettingError::OutOfRange {
        setting,
        unit,
        value: value.into(),
        min: min.into(),
        max: max.into(),
    })
}

pub(crate) fn check_rate(hz: f64) -> Result<f64, SettingError> {
    check("target rate", hz, 1.0..=10_000.0, " Hz")
}

pub(crate) fn check_floor(floor: f32) -> Result<f32, SettingError> {
    check("floor", floor, 0.01..=1.0, "")
}

pub(crate) fn check_scale(scale: f32, floor: f32) -> Result<f32, SettingError> {
    check("scale", scale, floor..=1.0, "")
}
