//! What a game measures and tells a controller.

use crate::TimeSpan;
use core::time::Duration;

/// What `acron_fixed_loop`'s runner knows about a frame, as plain values, since neither crate needs the other.
///
/// They are the target rate in Hz, whether vsync sets that rate, and the previous frame's whole time and CPU time.
pub type Pacing = (f64, bool, Duration, Duration);

/// What was measured about one frame. Only the frame time is needed; each of the others helps.
///
/// A time of zero, below zero or NaN means that it is unknown.
///
/// ```
/// use acron_governor::{FrameTimes, GpuTime};
/// use std::time::Duration;
///
/// let times = FrameTimes::new(0.0167).with_cpu(0.006).with_gpu(GpuTime::new(0.014, 0.8));
/// assert_eq!(times.cpu(), Some(Duration::from_millis(6)));
/// assert_eq!(times.with_gpu(None).gpu(), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct FrameTimes {
    frame: Duration,
    cpu: Duration,
    gpu: Option<GpuTime>,
}

impl FrameTimes {
    /// A frame that took `frame` from its start to the start of the next, waiting included.
    pub fn new(frame: impl TimeSpan) -> Self {
        let (frame, cpu, gpu) = (frame.duration(), Duration::ZERO, None);
        Self { frame, cpu, gpu }
    }

    /// Adds the time that the CPU worked on this frame.
    ///
    /// Leave out all waiting: for the surface, for the GPU, for vsync and in a frame limiter.
    pub fn with_cpu(mut self, cpu: impl TimeSpan) -> Self {
        self.cpu = cpu.duration();
        self
    }

    /// Adds the GPU time that arrived during this frame, if one did. It may be of an earlier frame.
    pub fn with_gpu(mut self, gpu: impl Into<Option<GpuTime>>) -> Self {
        self.gpu = gpu.into();
        self
    }

    /// The whole frame's time, or zero if it is unknown.
    pub fn frame(&self) -> Duration {
        self.frame
    }

    /// The CPU time, if it is known.
    pub fn cpu(&self) -> Option<Duration> {
        (!self.cpu.is_zero()).then_some(self.cpu)
    }

    /// The GPU time, if there is one and both its time and its scale are usable.
    pub fn gpu(&self) -> Option<GpuTime> {
        self.gpu
            .filter(|gpu| !gpu.time.is_zero() && gpu.scale > 0.0 && gpu.scale.is_finite())
    }
}

impl<T: TimeSpan> From<T> for FrameTimes {
    fn from(frame: T) -> Self {
        Self::new(frame)
    }
}

/// How long the GPU worked on one frame, and the scale at which that frame was drawn.
///
/// GPU times arrive some frames late, when the scale may have moved on. So the two travel together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GpuTime {
    time: Duration,
    scale: f32,
}

impl GpuTime {
    /// A frame that cost the GPU `time`, and was drawn when the controller's scale was `scale`.
    pub fn new(time: impl TimeSpan, scale: f32) -> Self {
        let time = time.duration();
        Self { time, scale }
    }

    /// How long the GPU worked.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The controller's scale when the frame was drawn.
    pub fn scale(&self) -> f32 {
        self.scale
    }
}
