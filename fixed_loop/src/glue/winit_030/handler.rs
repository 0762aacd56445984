//! winit's callbacks, from before there is a window until the exit.

use alloc::{rc::Rc, sync::Arc, vec::Vec};
use core::{cell::Cell, mem::take};

use winit_030::application::ApplicationHandler;
use winit_030::error::EventLoopError;
use winit_030::event::{DeviceEvent, DeviceId, Event, WindowEvent};
use winit_030::event_loop::{ActiveEventLoop, ControlFlow};
use winit_030::window::{Window, WindowAttributes, WindowId};

use super::{app::App, host::Host, platform, rules, running::Running};
use crate::{Clock, FrameScheduler, GameLoop};

/// Where the setup's result is put: at once on the desktop, and later in a browser.
pub(super) type Slot<A> = Rc<Cell<Option<Result<Running<A>, <A as App>::Error>>>>;

pub(super) struct Launch<G> {
    pub attributes: WindowAttributes,
    pub game: GameLoop<G>,
    pub scheduler: FrameScheduler,
}

pub(super) struct Handler<A: App, S, E> {
    /// Until winit allows a window.
    launch: Option<(Launch<A::State>, S)>,
    loaded: Slot<A>,
    /// For the app, once it is loaded.
    early_events: Vec<WindowEvent>,
    running: Option<Running<A>>,
    host: Option<Host>,
    error: Option<A::Error>,
    on_end: Option<E>,
}

impl<A: App, S, E> Handler<A, S, E> {
    pub fn new(launch: Launch<A::State>, start_setup: S, on_end: E) -> Self {
        Self {
            launch: Some((launch, start_setup)),
            loaded: Slot::default(),
            early_events: Vec::new(),
            running: None,
            host: None,
            error: None,
            on_end: Some(on_end),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: A::Error) {
        self.error = Some(error);
        event_loop.exit();
    }

    fn finish_loading(&mut self, event_loop: &ActiveEventLoop) {
        match self.loaded.take() {
            Some(Ok(running)) => {
                self.running = Some(running);
                for event in take(&mut self.early_events) {
                    self.send_window_event(event_loop, event);
                }
            }
            Some(Err(error)) => self.fail(event_loop, error),
            None => {}
        }
    }

    /// Makes a call that reaches the app, if that is running, and acts on what it changed.
    fn call(
        &mut self,
        event_loop: &ActiveEventLoop,
        call: impl FnOnce(&mut Running<A>, &mut Host) -> Result<(), A::Error>,
    ) {
        self.finish_loading(event_loop);
        let (Some(running), Some(host), false) =
            (&mut self.running, &mut self.host, event_loop.exiting())
        else {
            return;
        };
        let result = call(running, host);
        host.scheduler.set_paused(running.game.is_paused());
        if running.game.is_stopped() {
            event_loop.exit();
        } else if host.scheduler.wants_redraw() {
            host.window.request_redraw();
        }
        if let Err(error) = result {
            self.fail(event_loop, error);
        }
    }

    fn send(&mut self, event_loop: &ActiveEventLoop, event: &Event<()>) {
        self.call(event_loop, |running, host| running.event(host, event));
    }

    fn send_window_event(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) {
        self.finish_loading(event_loop);
        let Some(host) = &mut self.host else { return };
        host.observe(&event);
        if self.running.is_none() {
            return rules::keep_for_later(&mut self.early_events, event);
        }
        let window_id = host.window.id();
        self.send(event_loop, &Event::WindowEvent { window_id, event });
    }

    fn set_suspended(&mut self, event_loop: &ActiveEventLoop, event: &Event<()>) {
        if let Some(host) = &mut self.host {
            host.scheduler
                .set_suspended(matches!(event, Event::Suspended));
        }
        self.send(event_loop, event);
    }
}

impl<A, S, E> ApplicationHandler for Handler<A, S, E>
where
    A: App,
    S: FnOnce(Arc<Window>, GameLoop<A::State>, Slot<A>),
    E: FnOnce(Result<(), A::Error>),
{
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((launch, start_setup)) = self.launch.take() else {
            self.set_suspended(event_loop, &Event::Resumed);
            // A page from the browser's cache is shown before it resumes, and winit drops that event.
            if (self.host.as_ref()).is_some_and(|host| host.visibility.occluded) {
                self.send_window_event(event_loop, WindowEvent::Occluded(false));
            }
            return;
        };
        match event_loop.create_window(launch.attributes) {
            Ok(window) => {
                let window = Arc::new(window);
                self.host = Some(Host::new(event_loop, window.clone(), launch.scheduler));
                start_setup(window, launch.game, self.loaded.clone());
                self.finish_loading(event_loop);
            }
            Err(error) => self.fail(event_loop, EventLoopError::Os(error).into()),
        }
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.set_suspended(event_loop, &Event::Suspended);
    }

    fn memory_warning(&mut self, event_loop: &ActiveEventLoop) {
        self.send(event_loop, &Event::MemoryWarning);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::RedrawRequested {
            return self.call(event_loop, Running::redraw);
        }
        let closing = event == WindowEvent::CloseRequested;
        self.send_window_event(event_loop, event);
        if closing {
            event_loop.exit();
        }
    }

    fn device_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        device_id: DeviceId,
        event: DeviceEvent,
    ) {
        self.send(event_loop, &Event::DeviceEvent { device_id, event });
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.call(event_loop, |running, host| {
            host.check_window();
            running.idle(host)
        });
        if let (Some(_), Some(host)) = (&self.running, &mut self.host) {
            platform::before_wait(event_loop, host.visibility.is_hidden());
            let wake = host.scheduler.wait_until(host.clock.now());
            let flow = wake.map(|time| ControlFlow::WaitUntil(host.clock.instant_at(time)));
            event_loop.set_control_flow(flow.unwrap_or(ControlFlow::Wait));
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.finish_loading(event_loop);
        let mut outcome = self.error.take().map_or(Ok(()), Err);
        if let Some(mut running) = self.running.take() {
            outcome = outcome.and_then(|()| running.app.save(&mut running.game));
            outcome = running.app.exit(running.game, outcome);
        }
        // The window must go while the display is still connected.
        self.host = None;
        if let Some(on_end) = self.on_end.take() {
            on_end(outcome);
        }
    }
}
