//! Time in a browser, where frames, events and `performance.now()` share one origin.

use core::time::Duration;

use web_sys::js_sys::Reflect;
use web_sys::wasm_bindgen::JsCast;
use web_sys::{Event, Performance, Window};
use web_time::Instant;

use crate::Clock;

#[derive(Debug)]
pub(super) struct PlatformClock {
    window: Window,
    performance: Performance,
}

impl Default for PlatformClock {
    fn default() -> Self {
        let window = web_sys::window().expect("winit runs only in a page");
        let performance = window.performance().expect("every page has a clock");
        Self {
            window,
            performance,
        }
    }
}

impl PlatformClock {
    /// The animation frame's own timestamp. `now` is that plus a delay that varies.
    pub fn redraw_time(&self) -> Duration {
        // web-sys counts `document.timeline` as unstable.
        let stamp = self.window.document().and_then(|document| {
            let timeline = Reflect::get(&document, &"timeline".into()).ok()?;
            Reflect::get(&timeline, &"currentTime".into())
                .ok()?
                .as_f64()
        });
        stamp.map_or_else(|| self.now(), from_millis)
    }

    /// The timestamp of the DOM event that winit is passing on, if there is one.
    pub fn event_time(&self) -> Option<Duration> {
        let event: Event = self.window.event().dyn_into().ok()?;
        Some(from_millis(event.time_stamp()))
    }

    pub fn instant_at(&self, time: Duration) -> Instant {
        Instant::now() + time.saturating_sub(self.now())
    }
}

impl Clock for PlatformClock {
    fn now(&self) -> Duration {
        from_millis(self.performance.now())
    }

    /// A page cannot block, and between animation frames the scheduler never asks it to.
    fn sleep_until(&self, _: Duration) {}
}

fn from_millis(millis: f64) -> Duration {
    Duration::try_from_secs_f64(millis / 1000.0).unwrap_or_default()
}
