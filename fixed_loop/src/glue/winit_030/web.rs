//! A page: its canvas, its keys, and its clock.

use alloc::{format, sync::Arc};
use core::{mem::take, time::Duration};

use web_sys::js_sys::{Object, Reflect};
use web_sys::wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{Event, KeyboardEvent, Performance, Window};
use web_time::Instant;
use winit_030::event_loop::ActiveEventLoop;
use winit_030::platform::web::{ActiveEventLoopExtWebSys, WaitUntilStrategy, WindowExtWebSys};

use super::rules::is_shortcut;
use crate::Clock;

/// Makes the canvas behave as a desktop window does.
pub(super) fn prepare(window: &Arc<winit_030::window::Window>) -> Result<(), JsValue> {
    let canvas = window.canvas().ok_or(JsValue::NULL)?;
    // Where no CSS sizes it, a canvas is as large as its pixels, so each resize of the surface would multiply
    // it by the display's scale. This fixes that natural size, and leaves the page's CSS in charge.
    let (style, size) = (canvas.style(), (canvas.width(), canvas.height()));
    let size = format!("{}px {}px", size.0, size.1);
    style.set_property("contain-intrinsic-size", &size)?;
    style.set_property("contain", "size")?;

    // iOS has no pointer lock. winit calls it all the same, and the exception would end the game.
    let document = canvas.owner_document().ok_or(JsValue::NULL)?;
    let methods: [(&Object, _); 2] = [
        (&canvas, "requestPointerLock"),
        (&document, "exitPointerLock"),
    ];
    for (object, name) in methods {
        if !Reflect::get(object, &name.into())?.is_function() {
            let nothing = Closure::<dyn Fn()>::new(|| ()).into_js_value();
            Reflect::set(object, &name.into(), &nothing)?;
        }
    }

    // winit swallows every key. This runs before its listener and again after, and stops that for a shortcut.
    // An input map still keeps the keys that it binds.
    let (window, mut stopped) = (Arc::downgrade(window), false);
    let listener = Closure::<dyn FnMut(_)>::new(move |key: KeyboardEvent| {
        let chord = key.ctrl_key() || key.alt_key() || key.meta_key();
        if let Some(window) = window.upgrade().filter(|_| is_shortcut(&key.key(), chord)) {
            let restore = take(&mut stopped);
            stopped = !restore && window.prevent_default();
            window.set_prevent_default(restore);
        }
    });
    let listener = listener.into_js_value().unchecked_into();
    canvas.add_event_listener_with_callback_and_bool("keydown", &listener, true)?;
    canvas.add_event_listener_with_callback("keydown", &listener)
}

/// A hidden tab's own timers fire once a second, but a worker's keep time.
pub(super) fn before_wait(event_loop: &ActiveEventLoop, hidden: bool) {
    event_loop.set_wait_until_strategy(match hidden {
        true => WaitUntilStrategy::Worker,
        false => WaitUntilStrategy::Scheduler,
    });
}

/// Frames, events and `performance.now()` share its origin.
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
