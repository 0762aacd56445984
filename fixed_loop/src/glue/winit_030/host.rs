//! The window, its scheduler and its clock, as callbacks are lent them.

use alloc::sync::Arc;
use core::time::Duration;

use winit_030::event::WindowEvent;
use winit_030::event_loop::ActiveEventLoop;
use winit_030::window::Window;

use super::platform::PlatformClock;
use super::rules::{MonitorPoll, Visibility};
use crate::{Clock, FrameScheduler, Rate};

/// What the runner lends to each callback of an [`App`](super::App).
#[derive(Debug)]
pub struct Host {
    pub(super) window: Arc<Window>,
    pub(super) scheduler: FrameScheduler,
    pub(super) clock: PlatformClock,
    monitor: MonitorPoll,
    pub(super) visibility: Visibility,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::Server>,
}

impl Host {
    pub(super) fn new(
        _event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        scheduler: FrameScheduler,
    ) -> Self {
        // A canvas has no size until the page is laid out, which can be after its first redraw.
        let size = window.inner_size();
        let mut host = Self {
            window,
            scheduler,
            clock: PlatformClock::default(),
            monitor: MonitorPoll::default(),
            visibility: Visibility::default(),
            #[cfg(target_os = "linux")]
            x11: super::x11::Server::connect(_event_loop),
        };
        host.observe(&WindowEvent::Resized(size));
        host
    }

    /// The window.
    pub fn window(&self) -> &Arc<Window> {
        &self.window
    }

    /// The scheduler, to change a setting or to [`invalidate`](FrameScheduler::invalidate) an idle
    /// game's picture. Each window event invalidates it already.
    pub fn scheduler_mut(&mut self) -> &mut FrameScheduler {
        &mut self.scheduler
    }

    /// The present time on the clock that the loop reads. A device's event of a known age happened at
    /// `now() - age`.
    pub fn now(&self) -> Duration {
        self.clock.now()
    }

    /// When the event at hand really happened, on that same clock, for an input map's `handle_at`.
    /// Only a browser tells.
    pub fn event_time(&self) -> Option<Duration> {
        self.clock.event_time()
    }

    pub(super) fn observe(&mut self, event: &WindowEvent) {
        self.visibility.observe(event, &mut self.scheduler);
    }

    /// Tells the scheduler what no event does.
    pub(super) fn check_window(&mut self) {
        let (window, now) = (&self.window, self.clock.now());
        // X11 does not call a minimised window occluded.
        self.visibility.minimised = !window.has_focus() && window.is_minimized() == Some(true);
        self.scheduler.set_hidden(self.visibility.is_hidden());

        if let Some(monitor) = self.monitor.poll(now, || window.current_monitor()) {
            let millihertz = monitor.refresh_rate_millihertz();
            #[cfg(target_os = "linux")]
            let millihertz = (self.x11.as_ref()).map_or(millihertz, |x11| x11.millihertz(&monitor));
            let rate = millihertz.and_then(|rate| Rate::checked(rate, 1000));
            self.scheduler.set_refresh_rate(rate);
        }
    }
}
