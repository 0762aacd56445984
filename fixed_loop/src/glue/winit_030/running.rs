//! Does what the scheduler says, to a game and its app.

use alloc::sync::Arc;
use core::time::Duration;

use winit_030::event::Event;
use winit_030::window::Window;

use super::app::{App, Frame, Timing};
use super::{host::Host, rules::may_be_last};
use crate::{Clock, GameLoop, Redraw};

pub(super) struct Running<A: App> {
    pub app: A,
    pub game: GameLoop<A::State>,
    /// What an early `acquire` answered, until its frame comes.
    acquired: Option<bool>,
    /// The CPU time of the latest frame that was to be drawn, if it was.
    cpu: Option<Duration>,
    /// When the first redraw began.
    first_redraw: Option<Duration>,
}

impl<A: App> Running<A> {
    pub async fn set_up(
        window: Arc<Window>,
        mut game: GameLoop<A::State>,
        setup: impl AsyncFnOnce(Arc<Window>, &mut GameLoop<A::State>) -> Result<A, A::Error>,
    ) -> Result<Self, A::Error> {
        Ok(Self {
            app: setup(window, &mut game).await?,
            game,
            acquired: None,
            cpu: None,
            first_redraw: None,
        })
    }

    pub fn event(&mut self, host: &mut Host, event: &Event<()>) -> Result<(), A::Error> {
        if matches!(event, Event::Suspended) {
            self.acquired = None;
        }
        self.app.event(&mut self.game, host, event)?;
        if may_be_last(event) {
            self.app.save(&mut self.game)?;
        }
        Ok(())
    }

    pub fn idle(&mut self, host: &mut Host) -> Result<(), A::Error> {
        self.run_undrawn(host, host.clock.now())
    }

    fn run_undrawn(&mut self, host: &mut Host, now: Duration) -> Result<(), A::Error> {
        if let Some(time) = host.scheduler.on_idle(now) {
            self.step(host, now, time)?;
        }
        Ok(())
    }

    pub fn redraw(&mut self, host: &mut Host) -> Result<(), A::Error> {
        // A page may have stamped its first frames while the setup ran, and that time must not count.
        let earliest = *self.first_redraw.get_or_insert_with(|| host.clock.now());
        let now = host.clock.redraw_time().max(earliest);
        match host.scheduler.on_redraw(now) {
            Redraw::Frame { time, interval } => {
                let began = host.clock.now();
                let steps = self.step(host, now, time)?;
                let stepping = host.clock.now() - began;
                let previous = interval.zip(self.cpu.take());
                let frame = Frame {
                    steps,
                    previous: previous.map(|(interval, cpu)| Timing { interval, cpu }),
                    target_rate: host.scheduler.target_rate(),
                    vsync_paced: host.scheduler.is_vsync_paced(),
                };
                self.cpu = self.draw(host, frame)?.map(|drawing| stepping + drawing);
            }
            Redraw::Acquire => self.acquired = Some(self.app.acquire()?),
            Redraw::SleepUntil(time) => host.clock.sleep_until(time),
            // Game time keeps to the animation frames' stamps, drawn or not.
            Redraw::Skip => self.run_undrawn(host, now)?,
        }
        Ok(())
    }

    fn step(&mut self, host: &mut Host, now: Duration, time: Duration) -> Result<u32, A::Error> {
        // The loop keeps the time. The scheduler's is less only after a break that must not count.
        let dt = self.game.begin_frame(now, time);
        self.app.update(&mut self.game, host, dt)?;
        Ok(self.game.finish_frame(&host.clock))
    }

    /// Tells the CPU time of the drawing, if the surface allowed any.
    fn draw(&mut self, host: &mut Host, frame: Frame) -> Result<Option<Duration>, A::Error> {
        if !self
            .acquired
            .take()
            .map_or_else(|| self.app.acquire(), Ok)?
        {
            return Ok(None);
        }
        let began = host.clock.now();
        self.app.draw(&mut self.game, host, frame)?;
        let drawing = host.clock.now() - began;
        self.app.present()?;
        Ok(Some(drawing))
    }
}
