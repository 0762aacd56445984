//! Frame limiting against absolute deadlines.

use core::time::Duration;

use crate::{Clock, Rate};

/// Spaces frames at a rate. Deadlines are absolute, so late wake-ups do not add up; after a stall the
/// schedule starts afresh, so no burst of frames follows.
///
/// A loop that may block calls [`wait`](Self::wait):
///
/// ```
/// use acron_fixed_loop::{Clock, ManualClock, Pacer, Rate, Stepper};
///
/// let clock = ManualClock::new(); // or SystemClock
/// let (mut pacer, mut stepper) = (Pacer::new(Rate::from_hz(144)?), Stepper::default());
/// for _frame in 0..144 {
///     for _step in stepper.advance(pacer.wait(&clock)) {}
/// }
/// assert_eq!((clock.now().as_secs_f64(), stepper.step_count()), (1.0, 60));
/// # Ok::<(), acron_fixed_loop::SettingError>(())
/// ```
///
/// A loop that may not block calls [`begin_frame`](Self::begin_frame) when the pacer
/// [`is_due`](Self::is_due), and otherwise waits for the [`deadline`](Self::deadline). Use one clock
/// with a pacer throughout. For a window, take a [`FrameScheduler`](crate::FrameScheduler): a pacer
/// that is asked only at each refresh gives uneven frames.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pacer {
    rate: Rate,
    /// When the latest frame began.
    last_frame: Option<Duration>,
    /// The deadline is `frames` periods after `origin`.
    origin: Duration,
    frames: u64,
}

impl Pacer {
    /// A pacer for `rate` frames a second. Its schedule starts with its first frame or wait.
    pub fn new(rate: Rate) -> Self {
        Self {
            rate,
            ..Self::default()
        }
    }

    /// The frame rate.
    pub fn rate(&self) -> Rate {
        self.rate
    }

    /// Changes the frame rate. The next frame is due one new period after the latest.
    pub fn set_rate(&mut self, rate: Rate) {
        if rate != self.rate {
            self.rate = rate;
            if let Some(last_frame) = self.last_frame {
                self.start_at(last_frame);
            }
        }
    }

    /// When the next frame is due, on the clock: zero before the first. `SystemClock::instant_at`
    /// turns it into an `Instant`.
    pub fn deadline(&self) -> Duration {
        self.origin.saturating_add(self.rate.time_of(self.frames))
    }

    /// Whether the deadline has come.
    pub fn is_due(&self, clock: &(impl Clock + ?Sized)) -> bool {
        clock.now() >= self.deadline()
    }

    /// Notes that a frame begins, and gives the time since the one before: zero for the first.
    /// A frame ahead of the deadline, such as a redraw that the system forced, leaves it alone.
    pub fn begin_frame(&mut self, clock: &(impl Clock + ?Sized)) -> Duration {
        self.begin_frame_at(clock.now(), Duration::ZERO)
    }

    /// As `begin_frame`, but a frame up to `slack` ahead of the deadline counts as due.
    pub(crate) fn begin_frame_at(&mut self, now: Duration, slack: Duration) -> Duration {
        let last_frame = self.last_frame.replace(now);
        if now.saturating_add(slack) >= self.deadline() {
            self.frames += 1;
            if last_frame.is_none() || now >= self.deadline() {
                self.start_at(now);
            }
        }
        now.saturating_sub(last_frame.unwrap_or(now))
    }

    /// Sleeps until the deadline and begins a frame, giving the time since the one before. With no
    /// frame before, it sleeps one period.
    pub fn wait(&mut self, clock: &(impl Clock + ?Sized)) -> Duration {
        if self.last_frame.is_none() {
            self.begin_frame(clock);
        }
        clock.sleep_until(self.deadline());
        self.begin_frame(clock)
    }

    /// Moves the deadline, and all that follow, towards `time` by at most `limit`.
    pub(crate) fn shift_towards(&mut self, time: Duration, limit: Duration) {
        let deadline = self.deadline();
        self.origin = time.clamp(
            deadline.saturating_sub(limit),
            deadline.saturating_add(limit),
        );
        self.frames = 0;
    }

    fn start_at(&mut self, time: Duration) {
        (self.origin, self.frames) = (time, 1);
    }
}
