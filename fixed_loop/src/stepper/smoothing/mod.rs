//! Removes timer jitter from frame times, within a bound on the drift from the clock.
//!
//! It works in three layers. `Refresh` estimates when frames really reach the display. The `Smoother`
//! advances by that estimate, but `Cadence` keeps it from crossing a step boundary that it may have to
//! cross back. The stepper then enforces the drift bound, whatever these advise.

pub(crate) mod cadence;
pub(crate) mod refresh;

use cadence::{Cadence, Frame};
use refresh::Refresh;

use crate::error::{SettingError, within};

pub(crate) const MAX_DRIFT_LIMIT: f32 = 100.0;

/// The setting for smoothing, which is off unless asked for.
///
/// It fits a grid of refreshes to the frame times, and advances by that instead. Without vsync it follows the
/// clock closely. Where the display and the step rate are in a whole ratio, alpha waits at a step boundary until
/// crossing it is certain. On any input, the game (steps and alpha) stays within
/// [`max_drift`](Self::max_drift) steps of the time that was neither skipped nor paused.
///
/// It sees only frame times. So it can take a timestamp that is most of a refresh late for a missed refresh, and
/// it needs six frames to notice a new refresh rate. It does not suit variable refresh.
///
/// ```
/// use acron_fixed_loop::{Smoothing, Stepper};
///
/// let mut stepper = Stepper::default();
/// stepper.feed(0.5 / 60.0);
/// stepper.set_smoothing(Some(Smoothing::default()));
/// let steps = [16.667, 31.464, 2.482, 15.312].map(|ms| stepper.advance(ms / 1000.0).count());
/// assert_eq!(steps, [1, 1, 1, 1]); // 1, 2, 0, 1 without it
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoothing {
    pub(crate) max_drift: f32,
}

impl Default for Smoothing {
    fn default() -> Self {
        Self::new()
    }
}

impl Smoothing {
    /// Smoothing with a drift bound of 1.5 steps.
    pub const fn new() -> Self {
        Self { max_drift: 1.5 }
    }

    /// Sets how many steps the game may be ahead of the clock or behind it.
    ///
    /// # Errors
    /// If `steps` is not from 0 to 100.
    pub fn with_max_drift(mut self, steps: f32) -> Result<Self, SettingError> {
        let range = 0.0..=MAX_DRIFT_LIMIT;
        within("max_drift", steps, range, "from 0 to 100 steps")?;
        self.max_drift = steps;
        Ok(self)
    }

    /// The bound on the drift, in steps.
    pub const fn max_drift(self) -> f32 {
        self.max_drift
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    /// The stored layout, which never changes.
    #[derive(Serialize, Deserialize)]
    struct Smoothing {
        max_drift: f32,
    }

    impl Serialize for super::Smoothing {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            let max_drift = self.max_drift;
            Smoothing { max_drift }.serialize(to)
        }
    }

    impl<'de> Deserialize<'de> for super::Smoothing {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let Smoothing { max_drift } = Smoothing::deserialize(from)?;
            Self::new()
                .with_max_drift(max_drift)
                .map_err(D::Error::custom)
        }
    }
}

/// What has been learnt about the display.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Smoother {
    pub refresh: Refresh,
    pub cadence: Cadence,
}

impl Smoother {
    /// The steps to advance by.
    pub(crate) fn advise(&mut self, frame: Frame) -> f32 {
        let display = self.refresh.observe(frame.seconds);
        let even = display.seconds * frame.steps_per_second;
        // The advance that would put the game exactly on the display's clock.
        let target = frame.owed - display.lateness * frame.steps_per_second;
        let advance = even + (target - even) * display.correction_gain;
        self.cadence.keep(advance, target, &display, &frame)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn is_valid(&self) -> bool {
        self.refresh.is_valid() && self.cadence.is_valid()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_timestamp_is_not_a_debt_to_repay() {
        let mut smoother = Smoother::default();
        let frame = Frame {
            seconds: 0.01,
            steps_per_second: 70.0,
            alpha: 0.5,
            owed: 0.7,
            max_drift: 1.5,
        };
        for _ in 0..50 {
            smoother.advise(frame);
        }
        let advance = smoother.advise(Frame {
            seconds: 0.014,
            owed: 0.98,
            ..frame
        });
        assert!((advance - 0.7).abs() < 0.001, "{advance}");
    }
}
