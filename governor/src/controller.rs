//! The seam between a game and whatever chooses its scale.

use crate::{FrameTimes, GpuTime, Pacing, SettingError};
use core::fmt;

/// Chooses a render scale from frame times.
///
/// Both of this crate's controllers have the required methods of their own too. The trait is for
/// switching between them at run time, or for putting your own in their place.
///
/// ```
/// use acron_governor::{FrameTimes, Governor, PredictiveGovernor, ScaleController};
///
/// let controllers: [Box<dyn ScaleController>; 2] =
///     [Box::new(Governor::new()), Box::new(PredictiveGovernor::default())];
/// for mut controller in controllers {
///     controller.set_target_rate(30.0)?;
///     while controller.scale() == 1.0 {
///         controller.update(FrameTimes::new(0.1));
///     }
///     assert!(controller.scale() < 1.0);
/// }
/// # Ok::<(), acron_governor::SettingError>(())
/// ```
pub trait ScaleController {
    /// Takes one frame, and tells whether the scale moved.
    fn update(&mut self, times: FrameTimes) -> bool;

    /// The scale of each axis for the next frame: above 0, and at most 1.
    fn scale(&self) -> f32;

    /// What the controller is doing.
    fn status(&self) -> Status;

    /// Aims at another frame rate from now on.
    ///
    /// # Errors
    ///
    /// If the controller cannot aim at `hz`. This crate's controllers take 1 to 10,000 Hz.
    fn set_target_rate(&mut self, hz: f64) -> Result<(), SettingError>;

    /// Says whether a late frame waits for the next refresh. By default this does nothing.
    fn set_vsync(&mut self, _vsync: bool) {}

    /// Takes a frame of `acron_fixed_loop`'s runner, and tells whether the scale moved.
    ///
    /// It sets the target rate and vsync, and then updates. A rate that the controller refuses leaves the old one.
    fn follow(&mut self, (hz, vsync, frame, cpu): Pacing, gpu: Option<GpuTime>) -> bool {
        let _ = self.set_target_rate(hz);
        self.set_vsync(vsync);
        self.update(FrameTimes::new(frame).with_cpu(cpu).with_gpu(gpu))
    }
}

/// What a controller is doing, so that a game can show it or lower other settings too.
///
/// ```
/// assert_eq!(acron_governor::Status::CpuBound.to_string(), "CPU-bound");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Status {
    /// There is nothing to do: the scale is 1, or it is held.
    #[default]
    Steady,
    /// The GPU is the limit, and the scale is lowered to suit it.
    GpuBound,
    /// Frames are late for a reason that fewer pixels would not mend. With no GPU times, that includes
    /// a GPU that is too slow even at the floor.
    CpuBound,
    /// A scale is on trial, to find out what frame times alone do not tell.
    Probing,
    /// The scale can go no lower, or the GPU missed the target rate even there and now fills a slower
    /// one. Any more time has to come from other settings.
    AtFloor,
}

impl Status {
    /// The status of a controller that knows no more than where its scale stands.
    pub(crate) fn of_scale(scale: f32, floor: f32) -> Self {
        if scale >= 1.0 {
            Self::Steady
        } else if scale <= floor {
            Self::AtFloor
        } else {
            Self::GpuBound
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Steady => "steady",
            Self::GpuBound => "GPU-bound",
            Self::CpuBound => "CPU-bound",
            Self::Probing => "probing",
            Self::AtFloor => "at the floor",
        })
    }
}
