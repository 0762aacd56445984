//! The game in a window: winit's event loop, and what happens when there can be no window.

mod frames;
#[cfg(feature = "gamepad")]
mod gamepad;
mod input;
mod surface;

use acron_input_map::InputMap;
use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::{frames::Play, surface::Screen};
use crate::bindings::SavedBindings;
use crate::flags::Flags;
use crate::session::{Pilot, Session};
use crate::sim::Act;

pub enum Outcome {
    /// The game ran, to a good end or a bad one.
    Played(Box<Session>, Result<()>),
    /// There is no display or no graphics driver. This says which.
    Unavailable(String),
}

pub fn play(flags: &Flags, controls: InputMap<Act>, bindings: SavedBindings) -> Result<Outcome> {
    let unavailable = Outcome::Unavailable("no display was found".to_owned());
    let Ok(event_loop) = EventLoop::new() else {
        return Ok(unavailable);
    };
    let mut app = App {
        flags,
        setup: Some((controls, bindings)),
        play: None,
        failure: None,
        outcome: Ok(unavailable),
    };
    event_loop.run_app(&mut app)?;
    app.outcome
}

struct App<'a> {
    flags: &'a Flags,
    /// Waits here until winit allows a window.
    setup: Option<(InputMap<Act>, SavedBindings)>,
    play: Option<Play>,
    failure: Option<anyhow::Error>,
    outcome: Result<Outcome>,
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((controls, bindings)) = self.setup.take() else {
            return;
        };
        match Screen::open(
            event_loop,
            self.flags.size.unwrap_or(crate::flags::DEFAULT_SIZE),
        ) {
            Ok(screen) => match Session::new(self.flags, controls, Pilot::Human) {
                Ok(session) => self.play = Some(Play::new(self.flags, screen, session, bindings)),
                Err(error) => self.outcome = Err(error),
            },
            Err(cause) => self.outcome = Ok(Outcome::Unavailable(format!("{cause:#}"))),
        }
        if self.play.is_none() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(play) = &mut self.play else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                if let Err(error) = play.redraw() {
                    self.failure = Some(error);
                    event_loop.exit();
                }
            }
            event => play.window_event(&event),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(play) = &mut self.play {
            play.session.game.state_mut().controls.handle(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(play) = &mut self.play else { return };
        let next_frame = play.advance_if_due();
        event_loop.set_control_flow(ControlFlow::WaitUntil(next_frame));
        if play.session.is_over() {
            event_loop.exit();
        }
    }

    /// The window and its surface must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let Some(mut play) = self.play.take() else {
            return;
        };
        let screenshot = self.flags.screenshot.as_deref();
        let ending = match self.failure.take() {
            Some(error) => Err(error),
            None => screenshot.map_or(Ok(()), |path| play.save_screenshot(path)),
        };
        self.outcome = Ok(Outcome::Played(Box::new(play.session), ending));
    }
}
