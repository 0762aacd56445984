//! acron's rule: fixed steps, on a smoothed frame time.

use crate::error::{check, check_floor, check_rate, check_scale};
use crate::{FrameTimes, ScaleController, SettingError, Status, TimeSpan};
use core::time::Duration;

/// Each frame's weight in the smoothed frame time.
const SMOOTHING: f64 = 0.1;
/// No frame counts for more than this, so that an absurd one leaves the average within seconds.
pub(crate) const MAX_FRAME: Duration = Duration::from_secs(60);
/// The default thresholds, which suit 60 Hz.
const SLOW: Duration = Duration::from_millis(23);
const FAST: Duration = Duration::from_micros(13_500);

/// acron's governor: once a period, the scale steps down if frames are slow, or up if they are fast.
///
/// Prefer [`PredictiveGovernor`](crate::PredictiveGovernor). This rule is simple, and has
/// [real limits](crate::guide#acrons-rule).
///
/// ```
/// let mut governor = acron_governor::Governor::new();
/// let moves = (0..44).filter(|_| governor.update(0.025)).count(); // 1.1 s of slow frames
/// assert_eq!((moves, governor.scale()), (1, 0.92));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Governor {
    period: Duration,
    slow: Duration,
    fast: Duration,
    step_down: f32,
    step_up: f32,
    floor: f32,
    adaptive: bool,
    scale: f32,
    pub(crate) smoothed: Option<Duration>,
    pub(crate) since_decision: Duration,
}

impl Default for Governor {
    fn default() -> Self {
        Self::new()
    }
}

impl Governor {
    /// A governor at scale 1, with acron's defaults.
    pub const fn new() -> Self {
        Self {
            period: Duration::from_millis(1100),
            slow: SLOW,
            fast: FAST,
            step_down: 0.08,
            step_up: 0.06,
            floor: 0.62,
            adaptive: true,
            scale: 1.0,
            smoothed: None,
            since_decision: Duration::ZERO,
        }
    }

    /// Sets the time between decisions. The default is 1.1 s.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 ms to an hour.
    pub fn with_period(mut self, period: impl TimeSpan) -> Result<Self, SettingError> {
        check("period", period.seconds(), 0.001..=3600.0, " s")?;
        self.period = period.duration();
        Ok(self)
    }

    /// Sets the frame time under which the scale rises, and the one over which it falls.
    /// The defaults are 13.5 ms and 23 ms. Plain numbers are seconds, as everywhere. A target rate replaces
    /// them, so with these call [`update`](Self::update) and not [`follow`](ScaleController::follow).
    ///
    /// # Errors
    ///
    /// Unless `0 <= fast <= slow <= 10 s`.
    pub fn with_thresholds(
        mut self,
        fast: impl TimeSpan,
        slow: impl TimeSpan,
    ) -> Result<Self, SettingError> {
        let limit = check("slow threshold", slow.seconds(), 0.0..=10.0, " s")?;
        check("fast threshold", fast.seconds(), 0.0..=limit, " s")?;
        (self.fast, self.slow) = (fast.duration(), slow.duration());
        Ok(self)
    }

    /// Sets how far the scale falls at a time. The default is 0.08.
    ///
    /// # Errors
    ///
    /// Unless it is from 0 to 1.
    pub fn with_step_down(mut self, step: f32) -> Result<Self, SettingError> {
        self.step_down = check("step down", step, 0.0..=1.0, "")?;
        Ok(self)
    }

    /// Sets how far the scale rises at a time. The default is 0.06.
    ///
    /// # Errors
    ///
    /// Unless it is from 0 to 1.
    pub fn with_step_up(mut self, step: f32) -> Result<Self, SettingError> {
        self.step_up = check("step up", step, 0.0..=1.0, "")?;
        Ok(self)
    }

    /// Sets the lowest scale. The default is 0.62.
    ///
    /// # Errors
    ///
    /// Unless it is from 0.01 to 1.
    pub fn with_floor(mut self, floor: f32) -> Result<Self, SettingError> {
        self.set_floor(floor).map(|()| self)
    }

    /// Sets whether the scale moves at all. The default is that it does.
    #[must_use]
    pub fn with_adaptive(mut self, adaptive: bool) -> Self {
        self.set_adaptive(adaptive);
        self
    }

    /// Takes one frame, and tells whether the scale moved. Only the frame time is used.
    pub fn update(&mut self, times: impl Into<FrameTimes>) -> bool {
        let frame = times.into().frame();
        if frame.is_zero() {
            return false;
        }
        let sample = frame.min(MAX_FRAME);
        let smoothed = blend(self.smoothed.unwrap_or(sample), sample);
        self.smoothed = Some(smoothed);
        self.since_decision = self.since_decision.saturating_add(frame);
        if self.since_decision < self.period {
            return false;
        }
        self.since_decision = Duration::ZERO;

        let step = match self.adaptive {
            true if smoothed > self.slow => -self.step_down,
            true if smoothed < self.fast => self.step_up,
            _ => return false,
        };
        // Whole millionths, so that steps down and up meet at exactly 1 again.
        let next = (libm::roundf((self.scale + step) * 1e6) / 1e6).clamp(self.floor, 1.0);
        core::mem::replace(&mut self.scale, next) != next
    }

    /// The scale of each axis for the next frame, from the floor to 1.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Where the scale stands. This rule never finds out that the CPU is the cause, and never probes.
    pub fn status(&self) -> Status {
        if self.adaptive {
            Status::of_scale(self.scale, self.floor)
        } else {
            Status::Steady
        }
    }

    /// The exponential average of the frame times, with weight 0.1 a frame. The first frame starts it.
    pub fn smoothed_frame_time(&self) -> Option<Duration> {
        self.smoothed
    }

    /// The time between decisions.
    pub fn period(&self) -> Duration {
        self.period
    }

    /// The frame time over which the scale falls.
    #[doc(alias = "slow_ms")]
    pub fn slow(&self) -> Duration {
        self.slow
    }

    /// The frame time under which the scale rises.
    #[doc(alias = "fast_ms")]
    pub fn fast(&self) -> Duration {
        self.fast
    }

    /// How far the scale falls at a time.
    pub fn step_down(&self) -> f32 {
        self.step_down
    }

    /// How far the scale rises at a time.
    pub fn step_up(&self) -> f32 {
        self.step_up
    }

    /// The lowest scale.
    pub fn floor(&self) -> f32 {
        self.floor
    }

    /// Whether the scale moves at all.
    pub fn is_adaptive(&self) -> bool {
        self.adaptive
    }

    /// Lets the scale move, or holds it where it is.
    pub fn set_adaptive(&mut self, adaptive: bool) {
        self.adaptive = adaptive;
    }

    /// Moves the scale by hand.
    ///
    /// # Errors
    ///
    /// Unless it is from the floor to 1.
    pub fn set_scale(&mut self, scale: f32) -> Result<(), SettingError> {
        self.scale = check_scale(scale, self.floor)?;
        Ok(())
    }

    /// Changes the lowest scale, and lifts the scale to it if need be.
    ///
    /// # Errors
    ///
    /// Unless it is from 0.01 to 1.
    pub fn set_floor(&mut self, floor: f32) -> Result<(), SettingError> {
        self.floor = check_floor(floor)?;
        self.scale = self.scale.max(floor);
        Ok(())
    }

    /// Replaces both thresholds with those that are to `hz` what the defaults are to 60 Hz.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to 10,000 Hz.
    pub fn set_target_rate(&mut self, hz: impl Into<f64>) -> Result<(), SettingError> {
        let stretch = 60.0 / check_rate(hz.into())?;
        (self.fast, self.slow) = (FAST.mul_f64(stretch), SLOW.mul_f64(stretch));
        Ok(())
    }
}

/// Moves `average` towards `sample`. A steady frame time stays itself to the nanosecond.
fn blend(average: Duration, sample: Duration) -> Duration {
    average - average.mul_f64(SMOOTHING) + sample.mul_f64(SMOOTHING)
}

impl ScaleController for Governor {
    fn update(&mut self, times: FrameTimes) -> bool {
        self.update(times)
    }

    fn scale(&self) -> f32 {
        self.scale()
    }

    fn status(&self) -> Status {
        self.status()
    }

    fn set_target_rate(&mut self, hz: f64) -> Result<(), SettingError> {
        self.set_target_rate(hz)
    }
}
