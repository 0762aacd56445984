//! What the user writes, and what its draw callback is told.

use core::time::Duration;

use winit_030::error::EventLoopError;
use winit_030::event::Event;

use super::host::Host;
use crate::{GameLoop, Rate};

/// The part of a game that has the window: its renderer, and its handling of events.
///
/// A drawn frame is [`update`](Self::update), the loop's [`frame`](GameLoop::frame),
/// [`acquire`](Self::acquire), [`draw`](Self::draw), [`present`](Self::present). With low latency,
/// `acquire` comes first, and then the events that arrived meanwhile. An undrawn frame has only the
/// first two. An error from any callback ends the run, and goes to [`exit`](Self::exit).
#[allow(unused_variables)]
pub trait App: Sized {
    /// The state that the [`GameLoop`] owns.
    type State;
    /// Your error type, such as `Box<dyn Error>` or anyhow's.
    type Error: From<EventLoopError>;

    /// Gets each window event but redraws, each device event, and `Suspended`, `Resumed` and
    /// `MemoryWarning`. An input map takes it as it is: `input.handle(event)`. Of the events that come while
    /// a page awaits `setup`, it gets the latest size, scale, focus and the like, but no keys or clicks.
    fn event(
        &mut self,
        game: &mut GameLoop<Self::State>,
        host: &mut Host,
        event: &Event<()>,
    ) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Runs before the steps of each frame, drawn or not, and also in a pause. Poll gamepads and sockets here.
    /// `dt` is the frame's real time, and 0.25 s at most; [`GameLoop::frame_time`] has the whole.
    fn update(
        &mut self,
        game: &mut GameLoop<Self::State>,
        host: &mut Host,
        dt: Duration,
    ) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Gets the surface's next texture and keeps it for `draw`, or gives `false` to leave the frame
    /// undrawn. It may block, and does not count as CPU time.
    fn acquire(&mut self) -> Result<bool, Self::Error> {
        Ok(true)
    }

    /// Draws the game at its [`alpha`](GameLoop::alpha). It is not called while the window has no size.
    fn draw(
        &mut self,
        game: &mut GameLoop<Self::State>,
        host: &mut Host,
        frame: Frame,
    ) -> Result<(), Self::Error>;

    /// Submits and presents, unless `draw` has. It may block, and does not count as CPU time.
    /// Wherever you present, call the window's `pre_present_notify` first, for Wayland's sake.
    fn present(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Save the player's progress here. It is called when the window loses the focus, is covered or is
    /// suspended, since the system may then end the program with no more warning, and before an
    /// [`exit`](Self::exit) with no error.
    fn save(&mut self, game: &mut GameLoop<Self::State>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Called once when the run ends, while the window still exists. Report here: after Cmd+Q on macOS,
    /// `run` never returns. Otherwise it returns what this does, or winit's error if the display failed.
    /// It is not called when Windows shuts down, or when a browser or a phone discards a game that is out of sight.
    fn exit(
        self,
        game: GameLoop<Self::State>,
        outcome: Result<(), Self::Error>,
    ) -> Result<(), Self::Error> {
        outcome
    }
}

/// The frame that is being drawn, and all that a resolution governor needs but the GPU's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub(super) steps: u32,
    pub(super) previous: Option<Timing>,
    pub(super) target_rate: Rate,
    pub(super) vsync_paced: bool,
}

impl Frame {
    /// How many steps this frame ran.
    pub fn steps(self) -> u32 {
        self.steps
    }

    /// How long the previous drawn frame took. `None` after a break in drawing.
    pub fn previous(self) -> Option<Timing> {
        self.previous
    }

    /// See [`FrameScheduler::target_rate`](crate::FrameScheduler::target_rate).
    pub fn target_rate(self) -> Rate {
        self.target_rate
    }

    /// See [`FrameScheduler::is_vsync_paced`](crate::FrameScheduler::is_vsync_paced).
    pub fn is_vsync_paced(self) -> bool {
        self.vsync_paced
    }

    /// The above as plain values, for a resolution governor's `follow`: the target in Hz, whether vsync
    /// paces it, and the previous frame's interval and CPU time, which are zero after a break in drawing.
    pub fn pacing(self) -> (f64, bool, Duration, Duration) {
        let times = self
            .previous
            .map(|previous| (previous.interval, previous.cpu));
        let (interval, cpu) = times.unwrap_or_default();
        (self.target_rate.hz(), self.vsync_paced, interval, cpu)
    }
}

/// How long a drawn frame took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timing {
    pub(super) interval: Duration,
    pub(super) cpu: Duration,
}

impl Timing {
    /// From its start to the start of the next drawn frame.
    pub fn interval(self) -> Duration {
        self.interval
    }

    /// The time in its [`update`](App::update), its steps and its [`draw`](App::draw).
    pub fn cpu(self) -> Duration {
        self.cpu
    }
}
