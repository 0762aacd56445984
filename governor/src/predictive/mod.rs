//! The predictive controller's settings and public face.
//!
//! `model` is the place to start reading. It joins these ideas, each in a file of its own:
//!
//! - `curve` turns a cost at one scale into the cost at another.
//! - `tracker` follows the load in GPU times, and `gpu_times` tells how far they can be relied on.
//! - `cpu` gives the time that frames take anyway, and `lateness` turns the time lost into misses.
//! - `search` finds the scale from misses alone, or the time that GPU times leave out.
//! - `pace` gives the pixels back when frames are late for a reason that they do not mend.
//!
//! The example `governor_benchmark` scores any change. `docs/figures.md` says what each idea earns.

mod cpu;
mod curve;
mod gpu_times;
mod lateness;
mod model;
mod pace;
mod search;
mod tracker;

use crate::error::{check, check_floor, check_rate, check_scale};
use crate::{FrameTimes, GpuTime, Pacing, ScaleController, SettingError, Status};
use model::Model;

/// Holds a frame rate with the most pixels. This is the controller to use.
///
/// It predicts what the next frame will cost at each scale, and takes the largest that fits. It
/// needs only frame times, and does better with CPU and GPU times: see [`FrameTimes`]. It is plain
/// arithmetic, with no clock and no allocation, so the same times always give the same scales.
///
/// ```
/// use acron_governor::{FrameTimes, GpuTime, PredictiveGovernor, Status};
///
/// let mut governor = PredictiveGovernor::new(60)?;
/// // A scene that takes 22 ms at full size, of which 30% does not depend on the size.
/// let cost = |scale: f32| 0.022 * (0.3 + 0.7 * scale * scale);
/// for _ in 0..300 {
///     let scale = governor.scale();
///     governor.update(FrameTimes::new(cost(scale)).with_gpu(GpuTime::new(cost(scale), scale)));
/// }
/// assert!((0.015..1.0 / 60.0).contains(&cost(governor.scale())));
/// assert_eq!(governor.status(), Status::GpuBound);
/// # Ok::<(), acron_governor::SettingError>(())
/// ```
///
/// # How it decides
///
/// **With GPU times** it follows the load's level and noise. It cuts when the margin is gone, and rises when there is room. One outlier is a
/// hitch, and two that agree are a new load. With no queue each slow frame is late, so the margin grows with the noise. A swap chain absorbs
/// single slow frames, so there only the mean has to fit. A timer that returns the whole frame's time, as some drivers' do, is ignored.
///
/// **Without them** it sums the time that frames lose, and early frames pay that back. It learns how often the compositor misses
/// a refresh by itself, cuts when misses come more often than that, and probes upward, ever less often while probes fail. The same search
/// finds time that a GPU timer does not see, as where CPU and GPU take turns.
///
/// **If frames are late even at the floor**, something else sets their pace, such as a battery saver. That pace becomes the target, and the
/// pixels that fit in it come back.
///
/// **If the scale is restless**, it sits out short bursts and waits to rise, so that it moves visibly about 45 times a minute at most.
///
/// # Limits
///
/// Beside those in the [guide](crate::guide#limits):
///
/// - With no GPU times, a compositor that misses two refreshes in a hundred costs pixels, and so does a slow CPU under a cap.
/// - The dip that finds a cap, or a slow CPU that is not timed, is repeated after 4 s, and then after three times as long each time.
///   With no queue, the end of a cap or of a slow spell may not show, and frames then stay late until the next dip.
/// - It assumes that about 30% of a frame's cost does not go with the pixels. Where that is far off, a jump in load takes several moves to answer.
/// - It makes no room for lone costly frames. With no queue to absorb them, they are late.
/// - A jump in load makes frames late until its first GPU time arrives.
/// - Under a limiter, overruns within its own jitter are not seen.
#[derive(Clone, Debug, PartialEq)]
pub struct PredictiveGovernor {
    settings: Settings,
    scale: f32,
    learned: Model,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Settings {
    target_rate: f64,
    vsync: bool,
    frame_latency: Option<u32>,
    floor: f32,
    adaptive: bool,
}

impl Settings {
    /// The first guess at whether frames queue. Under vsync that is yes even against the hint: a wrong yes
    /// shows at the first slow frame, while a wrong no avoids the frames that would show it.
    fn queues(&self) -> bool {
        self.vsync || self.frame_latency >= Some(2)
    }
}

impl Default for PredictiveGovernor {
    /// A controller for 60 Hz under vsync.
    fn default() -> Self {
        let settings = Settings {
            target_rate: 60.0,
            vsync: true,
            frame_latency: None,
            floor: 0.5,
            adaptive: true,
        };
        Self {
            settings,
            scale: 1.0,
            learned: Model::default().restarted(),
        }
    }
}

impl PredictiveGovernor {
    /// A controller at scale 1 that aims at `hz` frames a second.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to 10,000 Hz.
    pub fn new(hz: impl Into<f64>) -> Result<Self, SettingError> {
        let mut governor = Self::default();
        governor.set_target_rate(hz).map(|()| governor)
    }

    /// Says whether a late frame waits for the next refresh, so that it takes two periods or more.
    /// The default is that it does. A frame limiter that only sleeps is not vsync.
    #[must_use]
    pub fn with_vsync(mut self, vsync: bool) -> Self {
        self.set_vsync(vsync);
        self
    }

    /// Hints at how many frames the swap chain lets the CPU run ahead: wgpu's
    /// `desired_maximum_frame_latency`, which is one less than the number of images. From 2 up, frames
    /// are first taken to queue, as they always are under vsync. GPU times correct a wrong guess.
    ///
    /// # Errors
    ///
    /// If it is over 16.
    #[doc(alias = "queue_depth")]
    pub fn with_frame_latency(mut self, frames: u32) -> Result<Self, SettingError> {
        self.set_frame_latency(frames).map(|()| self)
    }

    /// Sets the lowest scale. The default is 0.5, which is a quarter of the pixels.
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

    /// Takes one frame, and tells whether the scale moved.
    ///
    /// Give it a [`FrameTimes`], or only the frame time. Skip the call while nothing is drawn.
    pub fn update(&mut self, times: impl Into<FrameTimes>) -> bool {
        if !self.settings.adaptive {
            return false;
        }
        let next = self
            .learned
            .update(times.into(), self.scale, &self.settings);
        core::mem::replace(&mut self.scale, next) != next
    }

    /// Takes a frame of `acron_fixed_loop`'s runner, and tells whether the scale moved.
    ///
    /// It is [`update`](Self::update), after setting the target rate and vsync to the runner's.
    ///
    /// ```
    /// # use acron_governor::PredictiveGovernor;
    /// # use std::time::Duration;
    /// let mut governor = PredictiveGovernor::default();
    /// // Under the runner, this is `frame.pacing()`.
    /// let pacing = (144.0, true, Duration::from_micros(6944), Duration::from_millis(2));
    /// governor.follow(pacing, None);
    /// assert_eq!(governor.target_rate(), 144.0);
    /// ```
    pub fn follow(&mut self, pacing: Pacing, gpu: Option<GpuTime>) -> bool {
        ScaleController::follow(self, pacing, gpu)
    }

    /// The scale of each axis for the next frame, from the floor to 1.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// What the controller is doing, as of the latest frame.
    pub fn status(&self) -> Status {
        if self.settings.adaptive {
            self.learned.status(self.scale, self.settings.floor)
        } else {
            Status::Steady
        }
    }

    /// The frame rate that it aims at, in Hz.
    pub fn target_rate(&self) -> f64 {
        self.settings.target_rate
    }

    /// Whether a late frame waits for the next refresh.
    pub fn vsync(&self) -> bool {
        self.settings.vsync
    }

    /// The hint at the swap chain's frame latency, if one was given.
    pub fn frame_latency(&self) -> Option<u32> {
        self.settings.frame_latency
    }

    /// The lowest scale.
    pub fn floor(&self) -> f32 {
        self.settings.floor
    }

    /// Whether the scale moves at all.
    pub fn is_adaptive(&self) -> bool {
        self.settings.adaptive
    }

    /// Aims at another frame rate from now on.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to 10,000 Hz.
    pub fn set_target_rate(&mut self, hz: impl Into<f64>) -> Result<(), SettingError> {
        let hz = check_rate(hz.into())?;
        // A rate that is measured wavers, and that must not keep the controller starting afresh.
        let old = core::mem::replace(&mut self.settings.target_rate, hz);
        if (hz / old - 1.0).abs() > pace::TOLERANCE {
            self.learned = self.learned.restarted();
        }
        Ok(())
    }

    /// Says that vsync was turned on or off.
    pub fn set_vsync(&mut self, vsync: bool) {
        change(&mut self.settings.vsync, vsync, &mut self.learned);
    }

    /// Changes the hint at the swap chain's frame latency.
    ///
    /// # Errors
    ///
    /// If it is over 16.
    pub fn set_frame_latency(&mut self, frames: u32) -> Result<(), SettingError> {
        let frames = check("frame latency", frames, 0..=16, " frames")?;
        change(
            &mut self.settings.frame_latency,
            Some(frames),
            &mut self.learned,
        );
        Ok(())
    }

    /// Changes the lowest scale, and lifts the scale to it if need be.
    ///
    /// # Errors
    ///
    /// Unless it is from 0.01 to 1.
    pub fn set_floor(&mut self, floor: f32) -> Result<(), SettingError> {
        change(
            &mut self.settings.floor,
            check_floor(floor)?,
            &mut self.learned,
        );
        self.scale = self.scale.max(floor);
        Ok(())
    }

    /// Lets the scale move, or holds it where it is.
    pub fn set_adaptive(&mut self, adaptive: bool) {
        change(&mut self.settings.adaptive, adaptive, &mut self.learned);
    }

    /// Moves the scale by hand, such as to where it stood when the game last ran.
    ///
    /// # Errors
    ///
    /// Unless it is from the floor to 1.
    pub fn set_scale(&mut self, scale: f32) -> Result<(), SettingError> {
        let scale = check_scale(scale, self.settings.floor)?;
        change(&mut self.scale, scale, &mut self.learned);
        Ok(())
    }
}

/// Sets a setting. A game may do so every frame, so only a new value disturbs what was learned.
fn change<T: Copy + PartialEq>(setting: &mut T, value: T, learned: &mut Model) {
    if core::mem::replace(setting, value) != value {
        *learned = learned.restarted();
    }
}

impl ScaleController for PredictiveGovernor {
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

    fn set_vsync(&mut self, vsync: bool) {
        self.set_vsync(vsync);
    }
}
