//! An event loop and a swap chain on simulated time, for the scheduler's tests.

use std::time::Duration;

use acron_fixed_loop::{FrameScheduler, GameLoop, Rate, Redraw};

use crate::ms;

/// From the acquire to the present.
const CPU_TIME: Duration = Duration::from_millis(2);
/// From the present until the picture can be shown.
const GPU_TIME: Duration = Duration::from_millis(6);

/// A swap chain that shows each frame in turn, at a refresh.
pub struct Fifo {
    pub refresh: Rate,
    pub images: usize,
}

pub struct DrawnFrame {
    /// When events were last read before its steps.
    pub input_read: Duration,
    pub shown: Duration,
}

pub struct SimulatedWindow {
    pub scheduler: FrameScheduler,
    pub game: GameLoop<()>,
    pub now: Duration,
    /// `None` where a present never blocks, and shows at once.
    pub fifo: Option<Fifo>,
    /// Off for a hidden window on Wayland.
    pub gets_redraws: bool,
    /// Off for a window that is dragged on Windows.
    pub gets_idle_calls: bool,
    pub drawn: Vec<DrawnFrame>,
    counts: Counts,
}

/// What happened in one [`SimulatedWindow::run`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub steps: u32,
    pub drawn: u32,
    pub undrawn: u32,
    /// Turns of the event loop.
    pub turns: u32,
}

impl SimulatedWindow {
    pub fn new(scheduler: FrameScheduler) -> Self {
        Self {
            scheduler,
            game: GameLoop::new(()),
            now: ms(1000),
            fifo: None,
            gets_redraws: true,
            gets_idle_calls: true,
            drawn: Vec::new(),
            counts: Counts::default(),
        }
    }

    /// Moves the window to a display with vsync, whose rate the system tells.
    pub fn on_display(mut self, refresh: Rate) -> Self {
        self.fifo = Some(Fifo { refresh, images: 3 });
        self.scheduler.set_refresh_rate(refresh);
        self
    }

    pub fn run(&mut self, seconds: u64) -> Counts {
        let end = self.now + Duration::from_secs(seconds);
        while self.now < end {
            self.turn(end);
            assert!(self.counts.turns < 100_000, "it spins");
        }
        std::mem::take(&mut self.counts)
    }

    fn turn(&mut self, end: Duration) {
        self.counts.turns += 1;
        self.scheduler.set_paused(self.game.is_paused());
        if self.has_redraw() {
            self.redraw();
        }
        if !self.gets_idle_calls {
            return;
        }
        if let Some(time) = self.scheduler.on_idle(self.now) {
            self.counts.steps += self.game.frame(time);
            self.counts.undrawn += 1;
        }
        let wake = self.scheduler.wait_until(self.now);
        if !self.has_redraw() {
            self.now = wake.unwrap_or(end).min(end).max(self.now);
        }
    }

    fn has_redraw(&self) -> bool {
        self.gets_redraws && self.scheduler.wants_redraw()
    }

    fn redraw(&mut self) {
        match self.scheduler.on_redraw(self.now) {
            Redraw::Frame { time, .. } => {
                let input_read = self.now;
                self.counts.steps += self.game.frame(time);
                self.counts.drawn += 1;
                self.acquire();
                self.now += CPU_TIME;
                let shown = self.time_shown();
                self.drawn.push(DrawnFrame { input_read, shown });
            }
            Redraw::Acquire => self.acquire(),
            Redraw::SleepUntil(time) => self.now = time,
            Redraw::Skip => {}
        }
    }

    /// Blocks until an image is free, which it is once the frame after its own is on the screen.
    fn acquire(&mut self) {
        let fifo = self.fifo.as_ref();
        if let Some(next) = fifo.and_then(|fifo| self.drawn.iter().nth_back(fifo.images - 2)) {
            self.now = self.now.max(next.shown);
        }
    }

    fn time_shown(&self) -> Duration {
        let ready = self.now + GPU_TIME;
        let Some(Fifo { refresh, .. }) = self.fifo else {
            return ready;
        };
        let after = self
            .drawn
            .last()
            .map_or(ready, |last| last.shown.max(ready));
        // The microsecond is for a refresh's time having been rounded.
        refresh.time_of(refresh.steps_in(after + Duration::from_micros(1)) + 1)
    }
}
