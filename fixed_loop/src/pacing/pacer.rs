//! Frame limiting against absolute deadlines.

use core::time::Duration;

use crate::time::frame_clock::FrameClock;
use crate::{Clock, Rate};

/// Spaces frames at a rate. Deadlines are absolute, so late wake-ups do not add up; after a stall the
/// schedule starts afresh, so no burst of frames follows.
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
/// Use one clock with a pacer throughout. A loop that may not block, as in a window, takes a
/// [`FrameScheduler`](crate::FrameScheduler).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pacer {
    rate: Rate,
    frame_clock: FrameClock,
    /// The deadline is `frames` periods after `origin`.
    origin: Duration,
    frames: u64,
}

impl Pacer {
    /// A pacer for `rate` frames a second. Its schedule starts with its first wait.
    pub fn new(rate: Rate) -> Self {
        Self {
            rate,
            ..Self::default()
        }
    }

    /// Changes the frame rate. The next frame is due one new period after the latest.
    pub fn set_rate(&mut self, rate: Rate) {
        if rate != self.rate {
            self.rate = rate;
            if let Some(last_frame) = self.frame_clock.latest() {
                self.start_at(last_frame);
            }
        }
    }

    /// When the next frame is due, on the clock: zero before the first.
    pub(crate) fn deadline(&self) -> Duration {
        self.origin.saturating_add(self.rate.time_of(self.frames))
    }

    /// Notes that a frame begins, and gives the time since the one before. A frame more than `slack`
    /// ahead of the deadline leaves that alone.
    pub(crate) fn begin_frame(&mut self, now: Duration, slack: Duration) -> Duration {
        let latest = self.frame_clock.latest();
        // An animation frame's timestamp can lie before a reading already taken.
        let now = now.max(latest.unwrap_or(now));
        if now.saturating_add(slack) >= self.deadline() {
            self.frames += 1;
            if latest.is_none() || now >= self.deadline() {
                self.start_at(now);
            }
        }
        self.frame_clock.read(now)
    }

    /// Sleeps until the deadline and begins a frame, giving the time since the one before. With no
    /// frame before, it sleeps one period.
    pub fn wait(&mut self, clock: &(impl Clock + ?Sized)) -> Duration {
        if self.frame_clock.latest().is_none() {
            self.begin_frame(clock.now(), Duration::ZERO);
        }
        clock.sleep_until(self.deadline());
        self.begin_frame(clock.now(), Duration::ZERO)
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
