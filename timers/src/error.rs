//! Why a wait or a sequence was refused.

use core::fmt;

use crate::units::MAX_SECONDS;

/// A wait or a script that cannot run. The call that returns one has changed nothing.
///
/// ```
/// use acron_timers::Timer;
///
/// let error = Timer::new(-1.5).unwrap_err();
/// assert_eq!(error.to_string(), "a time of -1.5 s is below the minimum of 0 s");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SettingError {
    /// The time is NaN.
    NotANumber,
    /// The time, given here in seconds, is below zero.
    Negative(f64),
    /// The time, given here in seconds, is infinite or above [`Timer::MAX_WAIT`](crate::Timer::MAX_WAIT).
    TooLong(f64),
    /// A repeating timer has a wait of zero, so it would fire without end.
    ZeroPeriod,
    /// A ratio has a denominator of zero.
    ZeroDenominator,
    /// A loop in a [`Sequence`](crate::Sequence) has neither a wait above zero nor a cue.
    ZeroLengthLoop,
    /// A step of a [`Sequence`](crate::Sequence) follows `repeat`, so it would never run.
    StepAfterRepeat,
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber => write!(f, "a time of NaN is not between 0 and {MAX_SECONDS} s"),
            Self::Negative(time) => write!(f, "a time of {time:?} s is below the minimum of 0 s"),
            Self::TooLong(time) => {
                write!(
                    f,
                    "a time of {time:?} s is above the maximum of {MAX_SECONDS} s"
                )
            }
            Self::ZeroPeriod => f.write_str("a repeating timer has a wait of 0 s, and needs more"),
            Self::ZeroDenominator => {
                f.write_str("a ratio has a denominator of 0, and needs 1 or more")
            }
            Self::ZeroLengthLoop => {
                f.write_str("a sequence's loop takes 0 s, and needs a longer wait or a cue")
            }
            Self::StepAfterRepeat => {
                f.write_str("a sequence has a step after `repeat`, which never ends")
            }
        }
    }
}

impl core::error::Error for SettingError {}
