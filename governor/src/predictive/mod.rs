//! The predictive controller's settings and public face.
//!
//! `model` is the place to start reading. It joins these ideas, each in a file of its own:
//!
//! - `curve` turns a cost at one scale into the cost at another.
//! - `tracker` follows a load that can be measured, and `timer_check` tells whether GPU times do measure it.
//! - `cpu` gives the time that frames take anyway, and `lateness` turns the time lost into misses.
//! - `search` finds the scale from misses alone, or the `overhead` that GPU times leave out.
//! - `queue` tells whether slow frames are absorbed, which sets the tracker's margin.
//! - `pace` gives the pixels back when frames are late for a reason that they do not mend.
//! - `fields` lists what was learned, for saving.
//!
//! Each constant is marked. A *derived* one follows from the reason that stands with it. A *fitted*
//! one was chosen by its scores in the example `governor_benchmark`.

mod cpu;
mod curve;
pub(crate) mod fields;
mod lateness;
mod model;
mod overhead;
mod pace;
mod queue;
mod search;
mod target;
mod timer_check;
mod tracker;

use crate::error::{check, check_floor, check_rate, check_scale};
use crate::{FrameTimes, ScaleController, SettingError, Status};
use model::Model;
use target::Target;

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
#[derive(Clone, Debug, PartialEq)]
pub struct PredictiveGovernor {
    target_rate: f64,
    vsync: bool,
    frame_latency: Option<u32>,
    floor: f32,
    adaptive: bool,
    scale: f32,
    pub(crate) learned: Model,
}

impl Default for PredictiveGovernor {
    /// A controller for 60 Hz without vsync.
    fn default() -> Self {
        Self {
            target_rate: 60.0,
            vsync: false,
            frame_latency: None,
            floor: 0.5,
            adaptive: true,
            scale: 1.0,
            learned: Model::default(),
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
    /// The default is that it does not. A frame limiter that only sleeps is not vsync.
    #[must_use]
    pub fn with_vsync(mut self, vsync: bool) -> Self {
        self.set_vsync(vsync);
        self
    }

    /// Hints at how many frames the swap chain lets the CPU run ahead: wgpu's
    /// `desired_maximum_frame_latency`, which is one less than the number of images. From 2 up, frames
    /// queue. It is only a first guess, since drivers do not always honour it.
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
        if !self.adaptive {
            return false;
        }
        let next = self.learned.update(times.into(), self.target());
        core::mem::replace(&mut self.scale, next) != next
    }

    /// The scale of each axis for the next frame, from the floor to 1.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// What the controller is doing, as of the latest frame.
    pub fn status(&self) -> Status {
        if self.adaptive {
            self.learned.status(self.target())
        } else {
            Status::Steady
        }
    }

    /// The frame rate that it aims at, in Hz.
    pub fn target_rate(&self) -> f64 {
        self.target_rate
    }

    /// Whether a late frame waits for the next refresh.
    pub fn vsync(&self) -> bool {
        self.vsync
    }

    /// The hint at the swap chain's frame latency, if one was given.
    pub fn frame_latency(&self) -> Option<u32> {
        self.frame_latency
    }

    /// The lowest scale.
    pub fn floor(&self) -> f32 {
        self.floor
    }

    /// Whether the scale moves at all.
    pub fn is_adaptive(&self) -> bool {
        self.adaptive
    }

    /// Aims at another frame rate from now on.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to 10,000 Hz.
    pub fn set_target_rate(&mut self, hz: impl Into<f64>) -> Result<(), SettingError> {
        let hz = check_rate(hz.into())?;
        change(&mut self.target_rate, hz, &mut self.learned);
        Ok(())
    }

    /// Says that vsync was turned on or off.
    pub fn set_vsync(&mut self, vsync: bool) {
        change(&mut self.vsync, vsync, &mut self.learned);
    }

    /// Changes the hint at the swap chain's frame latency.
    ///
    /// # Errors
    ///
    /// If it is over 16.
    pub fn set_frame_latency(&mut self, frames: u32) -> Result<(), SettingError> {
        let frames = check("frame latency", frames, 0..=16, " frames")?;
        change(&mut self.frame_latency, Some(frames), &mut self.learned);
        Ok(())
    }

    /// Changes the lowest scale, and lifts the scale to it if need be.
    ///
    /// # Errors
    ///
    /// Unless it is from 0.01 to 1.
    pub fn set_floor(&mut self, floor: f32) -> Result<(), SettingError> {
        change(&mut self.floor, check_floor(floor)?, &mut self.learned);
        self.scale = self.scale.max(floor);
        Ok(())
    }

    /// Lets the scale move, or holds it where it is.
    pub fn set_adaptive(&mut self, adaptive: bool) {
        change(&mut self.adaptive, adaptive, &mut self.learned);
    }

    /// Moves the scale by hand, such as to where it stood when the game last ran.
    ///
    /// # Errors
    ///
    /// Unless it is from the floor to 1.
    pub fn set_scale(&mut self, scale: f32) -> Result<(), SettingError> {
        let scale = check_scale(scale, self.floor)?;
        change(&mut self.scale, scale, &mut self.learned);
        Ok(())
    }

    fn target(&self) -> Target {
        Target {
            budget: self.target_rate.recip(),
            vsync: self.vsync,
            frame_latency: self.frame_latency,
            floor: self.floor.into(),
            scale: self.scale.into(),
        }
    }
}

/// Sets a setting. A game may do so every frame, so only a new value disturbs what was learned.
fn change<T: Copy + PartialEq>(setting: &mut T, value: T, learned: &mut Model) {
    if core::mem::replace(setting, value) != value {
        learned.restart();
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
}
