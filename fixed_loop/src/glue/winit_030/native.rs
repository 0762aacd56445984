//! Time on the desktop, where winit stamps nothing.

use core::time::Duration;

use crate::Clock;
pub(super) use crate::SystemClock as PlatformClock;

impl PlatformClock {
    pub(super) fn redraw_time(&self) -> Duration {
        self.now()
    }

    pub(super) fn event_time(&self) -> Option<Duration> {
        None
    }
}
