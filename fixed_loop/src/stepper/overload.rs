//! What to do when more steps are due than should run.

use core::time::Duration;

use crate::time::{self, FEMTOS_PER_NANO, FEMTOS_PER_SECOND, scale::TimeScale};
use crate::{Rate, SettingError, TimeSpan};

/// What to do when a frame pays for more steps than should run.
///
/// A limit that you give is in game time, after the time scale. What is dropped shows in `last_skip` and the ledger.
/// A limit below one step is refused, so set the rate first. If the rate falls later, the limit in force is one step.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Overload {
    /// `max_steps`: at most this many steps a frame. Only whole steps are dropped, so
    /// alpha does not jump.
    StepCap(u32),
    /// `max_debt`, for servers: backlog beyond this is dropped, then every due step runs. The part of a
    /// step that was paid for is dropped with it, so alpha jumps.
    DebtCap(Duration),
    /// `max_frame_time`, for games that should slow down instead: a backlog beyond this becomes
    /// exactly one step. The backlog is the frame's time plus up to a step left over from earlier frames,
    /// so leave a step to spare: at 20 Hz and 15 fps, a limit of 0.1 s drops a quarter of the steps.
    Reset(Duration),
    /// The default, for games: a step cap that follows the rate and the time scale. It is the steps
    /// of a twelfth of a real second, and at least 5, so no step is lost above 12 frames a second.
    #[default]
    Auto,
}

impl Overload {
    pub(crate) fn check(self, rate: Rate) -> Result<Self, SettingError> {
        let (setting, value) = match self {
            Self::StepCap(0) => return Err(SettingError::ZeroMaxSteps),
            Self::StepCap(_) | Self::Auto => return Ok(self),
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

    /// The part of `backlog` to keep, both in the rate's units, in a frame that has `taken` steps already.
    pub(crate) fn keep(self, backlog: i128, rate: Rate, scale: TimeScale, taken: u32) -> i128 {
        let step = rate.step_units();
        // Never under one exact step, whatever rounding or a later change of rate did.
        let in_force = |limit| (time::sample(limit) * i128::from(rate.numerator())).max(step);
        let (backlog, max_steps) = match self {
            Self::Auto if backlog < 6 * step => return backlog,
            Self::Auto => {
                let second = scale.game_time(FEMTOS_PER_SECOND) * i128::from(rate.numerator());
                (
                    backlog,
                    ((second + 12 * step - 1) / (12 * step)).max(5) as u32,
                )
            }
            Self::StepCap(max_steps) => (backlog, max_steps.saturating_sub(taken)),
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
