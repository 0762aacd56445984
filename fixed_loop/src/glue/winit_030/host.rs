//! The window, its scheduler and its clock, as callbacks are lent them.

use alloc::sync::Arc;
use core::time::Duration;

use winit_030::event::WindowEvent;
use winit_030::window::Window;

use super::platform::PlatformClock;
use crate::{Clock, FrameScheduler, Rate};

/// No event tells of a new refresh rate, nor on Wayland of a move, and asking can be slow.
const DISPLAY_CHECK_PERIOD: Duration = Duration::from_secs(1);

/// What the runner lends to each callback of an [`App`](super::App).
#[derive(Debug)]
pub struct Host {
    pub(super) window: Arc<Window>,
    pub(super) scheduler: FrameScheduler,
    pub(super) clock: PlatformClock,
    next_display_check: Duration,
    occluded: bool,
    empty: bool,
}

impl Host {
    pub(super) fn new(window: Arc<Window>, mut scheduler: FrameScheduler) -> Self {
        // A canvas has no size until the page is laid out, which can be after its first redraw.
        let size = window.inner_size();
        let empty = size.width == 0 || size.height == 0;
        scheduler.set_hidden(empty);
        Self {
            window,
            scheduler,
            clock: PlatformClock::default(),
            next_display_check: Duration::ZERO,
            occluded: false,
            empty,
        }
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
        match *event {
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Resized(size) => self.empty = size.width == 0 || size.height == 0,
            _ => {}
        }
        // A redraw may come before the next `check_window`.
        if self.empty {
            self.scheduler.set_hidden(true);
        }
        self.scheduler.invalidate();
    }

    /// Tells the scheduler what no event does.
    pub(super) fn check_window(&mut self) {
        // X11 does not call a minimised window occluded.
        let minimised = !self.window.has_focus() && self.window.is_minimized() == Some(true);
        self.scheduler
            .set_hidden(self.occluded || self.empty || minimised);

        let now = self.clock.now();
        if now >= self.next_display_check {
            self.next_display_check = now + DISPLAY_CHECK_PERIOD;
            let monitor = self.window.current_monitor();
            let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
            // Virtual displays report nonsense.
            let plausible = millihertz.filter(|rate| (1_000..=10_000_000).contains(rate));
            self.scheduler
                .set_refresh_rate(plausible.and_then(|rate| Rate::checked(rate, 1000)));
        }
    }
}
