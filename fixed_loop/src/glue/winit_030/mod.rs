//! Runs a [`GameLoop`] in a winit 0.30 window, on the desktop or in a browser, with any renderer.
//!
//! ```no_run
//! use acron_fixed_loop::GameLoop;
//! use acron_fixed_loop::winit_030::{App, Frame, Host, Runner};
//! # use winit_030 as winit;
//!
//! type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
//! struct Title;
//!
//! impl App for Title {
//!     type State = f32;
//!     type Error = Box<dyn std::error::Error>;
//!
//!     fn draw(&mut self, game: &mut GameLoop<f32>, host: &mut Host, _: Frame) -> Result<()> {
//!         host.window().set_title(&format!("{:.1} s", game.state()));
//!         Ok(())
//!     }
//! }
//!
//! fn main() -> Result<()> {
//!     let mut game = GameLoop::new(0.0);
//!     game.register_fn(|seconds, _, dt| *seconds += dt);
//!     let attributes = winit::window::Window::default_attributes();
//!     Runner::new(attributes, game).run(async |_window, _game| Ok(Title))
//! }
//! ```

mod app;
mod handler;
mod host;
#[cfg_attr(target_family = "wasm", path = "web.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod platform;
mod rules;
mod running;
#[cfg(target_os = "linux")]
mod x11;

use alloc::sync::Arc;
use core::fmt;

use winit_030::event_loop::EventLoop;
use winit_030::window::{Window, WindowAttributes};

pub use self::app::{App, Frame, Timing};
use self::handler::{Handler, Launch, Slot};
pub use self::host::Host;
use self::running::Running;
use crate::{FrameScheduler, GameLoop};

/// Opens a window and runs a game in it, until the window is closed, the loop is
/// [stopped](GameLoop::stop) or a callback fails.
pub struct Runner<G>(Launch<G>);

impl<G> Runner<G> {
    /// A runner with the default [`FrameScheduler`].
    pub fn new(attributes: WindowAttributes, game: GameLoop<G>) -> Self {
        Self(Launch {
            attributes,
            game,
            scheduler: FrameScheduler::new(),
        })
    }

    /// Takes the cap, vsync and the other choices from `scheduler`. The runner tells it about the
    /// display, the window and pauses.
    #[must_use]
    pub fn with_scheduler(mut self, scheduler: FrameScheduler) -> Self {
        self.0.scheduler = scheduler;
        self
    }

    /// Opens the window, makes the app with `setup`, and runs to the end. The time that `setup`
    /// takes is not caught up. In a browser this returns at once, and a later error goes to the console:
    /// `spawn` hands it over instead.
    ///
    /// # Errors
    /// winit's if there is no display or window, that of `setup`, or what [`App::exit`] returns.
    #[cfg(not(target_family = "wasm"))]
    pub fn run<A: App<State = G>>(
        self,
        setup: impl AsyncFnOnce(Arc<Window>, &mut GameLoop<G>) -> Result<A, A::Error>,
    ) -> Result<(), A::Error> {
        let mut outcome = Ok(());
        let start = |window, game, slot: Slot<A>| {
            slot.set(Some(pollster::block_on(Running::set_up(
                window, game, setup,
            ))));
        };
        let mut handler = Handler::new(self.0, start, |result| outcome = result);
        let ended = EventLoop::new()?.run_app(&mut handler);
        drop(handler);
        outcome.and(ended.map_err(Into::into))
    }
}

#[cfg(target_family = "wasm")]
impl<G: 'static> Runner<G> {
    /// [`spawn`](Self::spawn) with the desktop's signature. It returns at once.
    ///
    /// # Errors
    /// None: an error goes to the browser's console, when it happens.
    pub fn run<A: App<State = G, Error: fmt::Debug> + 'static>(
        self,
        setup: impl AsyncFnOnce(Arc<Window>, &mut GameLoop<G>) -> Result<A, A::Error> + 'static,
    ) -> Result<(), A::Error> {
        use web_sys::js_sys;

        self.spawn(setup, |outcome| {
            // A panic would show no message, and a throw would keep winit from cleaning up.
            if let Err(error) = outcome {
                let error = js_sys::Error::new(&alloc::format!("the game failed: {error:?}"));
                let _unhandled = js_sys::Promise::reject(&error);
            }
        });
        Ok(())
    }

    /// Starts the game in a browser, and returns at once. `on_end` gets what the desktop's `run`
    /// would return. Unless the attributes bring a canvas that is on the page, one is appended.
    pub fn spawn<A: App<State = G> + 'static>(
        mut self,
        setup: impl AsyncFnOnce(Arc<Window>, &mut GameLoop<G>) -> Result<A, A::Error> + 'static,
        on_end: impl FnOnce(Result<(), A::Error>) + 'static,
    ) {
        use winit_030::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};

        self.0.attributes = self.0.attributes.with_append(true);
        self.0.scheduler = self.0.scheduler.with_animation_frames(true);
        let event_loop = match EventLoop::new() {
            Ok(event_loop) => event_loop,
            Err(error) => return on_end(Err(error.into())),
        };
        let proxy = event_loop.create_proxy();
        let start = |window: Arc<Window>, game, slot: Slot<A>| {
            platform::prepare(&window).expect("a window on a page has an ordinary canvas");
            wasm_bindgen_futures::spawn_local(async move {
                slot.set(Some(Running::set_up(window, game, setup).await));
                // Wakes the event loop, unless that has ended. A hidden tab would get no redraw.
                _ = proxy.send_event(());
            });
        };
        event_loop.spawn_app(Handler::new(self.0, start, on_end));
    }
}

impl<G> fmt::Debug for Runner<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("game", &self.0.game)
            .field("scheduler", &self.0.scheduler)
            .finish_non_exhaustive()
    }
}
