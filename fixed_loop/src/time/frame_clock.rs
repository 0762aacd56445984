//! The time since the last frame.

use core::time::Duration;

/// Turns readings of a clock into frame times. The first reading takes no time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FrameClock {
    latest: Option<Duration>,
}

impl FrameClock {
    /// Notes that a frame begins, and gives the time since the one before.
    pub fn read(&mut self, now: Duration) -> Duration {
        now.saturating_sub(self.latest.replace(now).unwrap_or(now))
    }

    /// When the latest frame began, unless the next reading is a first one.
    pub fn latest(self) -> Option<Duration> {
        self.latest
    }

    /// Makes the next reading a first one.
    pub fn restart(&mut self) {
        self.latest = None;
    }
}
