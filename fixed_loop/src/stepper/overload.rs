//! What to do when more steps are due than should run.

use core::time::Duration;

use crate::time::{self, FEMTOS_PER_NANO};
use crate::{Rate, SettingError, TimeSpan};

/// What to do when a frame pays for more steps than should run. The default is `StepCap(5)`.
///
/// Limits are in game time, after the time scale. What is dropped shows in `last_skip` and the ledger.
///
/// ```
/// use acron_fixed_loop::{Overload, Stepper};
/// use core::time::Duration;
///
/// let cap = Overload::DebtCap(Duration::from_millis(250));
/// let mut server = Stepper::default().with_overload(cap)?;
/// assert_eq!(server.advance(1.0).count(), 15);
/// assert_eq!(server.last_skip(), Duration::from_millis(750));
/// # Ok::<(), acron_fixed_loop::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Overload {
    /// `max_steps`, for games: at most this many steps a frame. Only whole steps are dropped, so
    /// alpha does not jump.
    StepCap(u32),
    /// `max_debt`, for servers: backlog beyond this is dropped, then every due step runs. The part of a
    /// step that was paid for is dropped with it, so alpha jumps.
    DebtCap(Duration),
    /// `max_frame_time`, for games that should slow down instead: a backlog beyond this becomes
    /// exactly one step. The backlog is the frame's time plus up to a step left over from earlier frames.
    Reset(Duration),
}

impl Default for Overload {
    fn default() -> Self {
        Self::StepCap(5)
    }
}

impl Overload {
    pub(crate) fn check(self, rate: Rate) -> Result<Self, SettingError> {
        let (setting, value) = match self {
            Self::StepCap(0) => return Err(SettingError::ZeroMaxSteps),
            Self::StepCap(_) => return Ok(self),
            Self::DebtCap(value) => ("max_debt", value),
            Self::Reset(value) => ("max_frame_time", value),
        };
        // Rounded down, so that any nanosecond spelling of one step is accepted.
        let step = Duration::from_nanos((rate.femtos(1, 0) / FEMTOS_PER_NANO) as u64);
        if value < step {
            return Err(SettingError::BelowOneStep {
                setting,
                value,
                step,
            });
        }
        Ok(self)
    }

    /// The part of `backlog` to keep, both in the rate's units.
    pub(crate) fn keep(self, backlog: i128, rate: Rate) -> i128 {
        let step = rate.step_units();
        // Never under one exact step, whatever rounding or a later change of rate did.
        let in_force = |limit| (time::sample(limit) * i128::from(rate.numerator())).max(step);
        let (backlog, max_steps) = match self {
            Self::StepCap(max_steps) => (backlog, max_steps),
            Self::DebtCap(limit) => (backlog.min(in_force(limit)), u32::MAX),
            Self::Reset(limit) if backlog > in_force(limit) => (step, 1),
            Self::Reset(_) => (backlog, u32::MAX),
        };
        backlog.min(i128::from(max_steps) * step + backlog % step)
    }
}

/// Reads the time given for `max_debt` or `max_frame_time`.
pub(crate) fn limit(
    setting: &'static str,
    time: impl TimeSpan,
    rate: Rate,
) -> Result<Duration, SettingError> {
    let allowed = "a time of one step or more";
    let femtos = rate.read(time).map_err(|value| SettingError::OutOfRange {
        setting,
        value,
        allowed,
    })?;
    Ok(time::duration(femtos))
}
