//! Time that adds to the GPU's, though its timer does not see it.
//!
//! Where CPU and GPU take turns, or presenting is slow, frames are late although the GPU time fits.

use super::goal::Goal;

/// Frames to wait after a miss, by when its own GPU time has surely arrived.
const WINDOW: u32 = 7;
/// A finding counts once a second one comes within this many frames. One alone is a hitch.
const CONFIRM_WITHIN: u32 = 40;
/// The share that fades in a second. While frames are on time, nothing else shows whether it is gone.
const FADE: f64 = 0.01;
/// If the known times make up less of a frame than this, something else was the matter: an untimed
/// CPU, or a limiter that woke late.
const BUSY_SHARE: f64 = 0.6;
/// A missed refresh hides the overrun. If the CPU is known to be in time, it is taken to be this little.
const VSYNC_OVERRUN: f64 = 1.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Overhead {
    time: f64,
    /// The CPU's level when `time` was found.
    cpu: f64,
    /// The miss that is being looked into, and the longest GPU time since the frame before it.
    miss: Option<f64>,
    longest_gpu: f64,
    /// Frames since that miss.
    frames: u32,
    unconfirmed: f64,
}

impl Overhead {
    /// The overhead now. If the CPU's work has shrunk, so has this, of which it may be a part.
    pub fn time(&self, cpu: f64) -> f64 {
        (self.time - (self.cpu - cpu).max(0.0)).max(0.0)
    }

    /// Takes a frame: its time if it missed, the GPU time that arrived, and the CPU's level or 0.
    pub fn step(&mut self, miss: Option<f64>, gpu: Option<f64>, cpu: f64, goal: Goal) {
        self.time *= 1.0 - FADE * goal.budget;
        self.frames = self.frames.saturating_add(1);
        let Some(frame) = self.miss else {
            self.longest_gpu = gpu.unwrap_or(self.longest_gpu);
            if let Some(frame) = miss {
                if self.frames > CONFIRM_WITHIN {
                    self.unconfirmed = 0.0;
                }
                (self.miss, self.frames) = (Some(frame), 0);
            }
            return;
        };
        self.longest_gpu = self.longest_gpu.max(gpu.unwrap_or(0.0));
        if self.frames < WINDOW {
            return;
        }

        self.miss = None;
        let frame = if goal.vsync && cpu > 0.0 {
            goal.budget * VSYNC_OVERRUN
        } else {
            frame
        };
        let plausible = self.longest_gpu + cpu > BUSY_SHARE * frame;
        let explained = goal.vsync && self.longest_gpu > goal.budget;
        let unseen = if plausible && !explained {
            (frame - self.longest_gpu).clamp(0.0, goal.budget)
        } else {
            0.0
        };
        let confirmed = unseen.min(core::mem::replace(&mut self.unconfirmed, unseen));
        if confirmed > self.time(cpu) {
            (self.time, self.cpu) = (confirmed, cpu);
        }
    }

    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        let times = [
            self.time,
            self.cpu,
            self.miss.unwrap_or(0.0),
            self.longest_gpu,
            self.unconfirmed,
        ];
        super::goal::within(times, super::law::LONGEST)
    }
}
