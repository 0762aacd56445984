//! Turns readings of a clock into frame times.

use core::{mem::take, time::Duration};

#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub now: Duration,
    pub frame_time: Duration,
    /// Whether a pause ended during `frame_time`. No clock was read at that moment, so all of the
    /// time may have been paused.
    pub after_resume: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FrameClock {
    last_reading: Option<Duration>,
    resumed_between_frames: bool,
}

impl FrameClock {
    pub(super) fn read(&mut self, now: Duration) -> Reading {
        let last = self.last_reading.replace(now).unwrap_or(now);
        Reading {
            now,
            frame_time: now.saturating_sub(last),
            after_resume: take(&mut self.resumed_between_frames),
        }
    }

    pub(super) fn note_resume(&mut self) {
        self.resumed_between_frames = true;
    }

    /// A resume inside a frame came at that frame's reading, so all the time after it counts.
    pub(super) fn end_frame(&mut self) {
        self.resumed_between_frames = false;
    }

    /// Makes the next reading a first one, which takes no time.
    pub(super) fn restart(&mut self) {
        *self = Self::default();
    }
}
