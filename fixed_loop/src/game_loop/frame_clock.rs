//! Turns readings of a clock into frame times.

use core::mem::{replace, take};
use core::time::Duration;

/// A longer gap between two frames, below 15 fps, means that frames had stopped.
const MAX_FRAME_GAP: Duration = Duration::from_millis(70);

#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub now: Duration,
    pub frame_time: Duration,
    /// Whether `frame_time` was a pause with no frames, which has since ended.
    pub was_pause: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FrameClock {
    last_reading: Option<Duration>,
    paused_at_last_reading: bool,
    resumed_between_frames: bool,
}

impl FrameClock {
    pub(super) fn read(&mut self, now: Duration, paused: bool) -> Reading {
        let frame_time = now.saturating_sub(self.last_reading.replace(now).unwrap_or(now));
        // No clock is read at a resume. If frames went on through the pause, this one counts in full,
        // which makes up for the frame in which the pause began.
        let frames_went_on =
            replace(&mut self.paused_at_last_reading, paused) && frame_time <= MAX_FRAME_GAP;
        Reading {
            now,
            frame_time,
            was_pause: take(&mut self.resumed_between_frames) && !frames_went_on,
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
