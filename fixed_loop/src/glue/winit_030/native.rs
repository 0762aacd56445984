//! The desktop, where winit stamps nothing.

use core::time::Duration;

use winit_030::event_loop::ActiveEventLoop;

use crate::Clock;
pub(super) use crate::SystemClock as PlatformClock;

pub(super) fn before_wait(_: &ActiveEventLoop, _hidden: bool) {}

impl PlatformClock {
    pub(super) fn redraw_time(&self) -> Duration {
        self.now()
    }

    pub(super) fn event_time(&self) -> Option<Duration> {
        None
    }
}
