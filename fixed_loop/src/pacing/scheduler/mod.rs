//! When a window's frames run, and which of them are drawn.

mod beat;
mod limits;

use core::{mem::take, time::Duration};

use self::{beat::Beat, limits::Limits};
use crate::{Pacer, Rate};

/// Deadlines follow the display's beat by at most a period over this: enough for 30 to divide 59.94.
const BEAT_PULL: u32 = 500;
/// The longest that a sleep keeps events waiting.
const MAX_SLEEP: Duration = Duration::from_millis(20);
/// How long a game that runs on waits for a redraw. The default step cap then loses no time.
const MAX_FRAME_GAP: Duration = Duration::from_millis(50);
/// But the redraw always gets this long: a little over a refresh at 60 Hz.
const MIN_REDRAW_WAIT: Duration = Duration::from_millis(20);
/// A redraw that is later than this was held back by the system, not by a slow frame.
const SLOWEST_FRAME: Duration = Duration::from_millis(500);

/// What a game does while its window cannot be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WhenHidden {
    /// Frames go on undrawn, no faster than the cap or the display.
    Run,
    /// No frame runs, and the time is not caught up.
    Pause,
}

/// What a paused game does when it has nothing new to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum WhilePaused {
    #[default]
    Draw,
    /// Undrawn frames run at this rate, if any.
    Idle(Option<Rate>),
}

/// What to do in a redraw: the answer of [`FrameScheduler::on_redraw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Redraw {
    /// Run a frame and draw it.
    Frame {
        /// The time to pass to [`GameLoop::frame`](crate::GameLoop::frame).
        time: Duration,
        /// The time since the previous drawn frame, for a governor. `None` after a break in drawing.
        interval: Option<Duration>,
    },
    /// Acquire the surface's texture, and keep it for the next `Frame`. Only with low latency.
    Acquire,
    /// Block until this time, at most 20 ms away. The wait is inside the redraw because nothing else
    /// arrives while a window is dragged on Windows.
    SleepUntil(Duration),
    /// Do nothing.
    Skip,
}

/// Decides whether a frame runs now, whether it is drawn, and until when to wait. It is plain data
/// and knows no window, so it serves any event loop. Times are readings of one clock.
///
/// ```
/// use acron_fixed_loop::{Clock, FrameScheduler, GameLoop, ManualClock, Rate, Redraw};
///
/// let (mut game, clock) = (GameLoop::new(()), ManualClock::new()); // or SystemClock
/// let mut scheduler = FrameScheduler::new().with_cap(Rate::from_hz(30)?);
/// while game.step_count() < 60 {
///     // Handle events here, and pass on what they change.
///     scheduler.set_paused(game.is_paused());
///     if scheduler.wants_redraw() {
///         match scheduler.on_redraw(clock.now()) {
///             Redraw::Frame { time, .. } => _ = game.frame(time), // and draw
///             Redraw::SleepUntil(time) => clock.sleep_until(time),
///             Redraw::Acquire | Redraw::Skip => {}
///         }
///     } else if let Some(time) = scheduler.on_idle(clock.now()) {
///         game.frame(time);
///     } else {
///         let _timeout = scheduler.wait_until(clock.now()); // for your wait for events
///     }
/// }
/// assert_eq!(clock.now().as_secs_f64(), 1.0);
/// # Ok::<(), acron_fixed_loop::SettingError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FrameScheduler {
    limits: Limits,
    beat: Beat,
    when_hidden: Option<WhenHidden>,
    while_paused: WhilePaused,
    low_latency: bool,
    hidden: bool,
    suspended: bool,
    /// Paused, by a game that chose to idle then.
    idle: bool,
    /// The latest drawn frame still shows all there is.
    up_to_date: bool,
    acquired: bool,
    /// A trial of the beat kept the latest animation frame from being drawn, and its steps have not run.
    left_undrawn: bool,
    /// Since when a wanted redraw has not come.
    waiting_since: Option<Duration>,
    pacer: Pacer,
    /// The time until the next frame must not count.
    time_stopped: bool,
    last_drawn: Option<Duration>,
}

impl FrameScheduler {
    /// A scheduler with vsync and no cap.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most frames a second. A cap that divides the refresh rate gives even frames, and any other is met on average.
    #[must_use]
    pub fn with_cap(mut self, cap: impl Into<Option<Rate>>) -> Self {
        self.set_cap(cap);
        self
    }

    /// [`with_cap`](Self::with_cap) while running.
    pub fn set_cap(&mut self, cap: impl Into<Option<Rate>>) {
        self.limits.cap = cap.into();
    }

    /// Whether the renderer was asked to wait for vsync. Since a present may return at once all
    /// the same, frames then stay within 2 Hz above the refresh rate. Where that is unknown they
    /// keep to the cap, or else to 60 Hz. With neither vsync nor a cap, nothing limits them.
    #[must_use]
    pub fn with_vsync(mut self, vsync: bool) -> Self {
        self.set_vsync(vsync);
        self
    }

    /// [`with_vsync`](Self::with_vsync) while running.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.limits.vsync = vsync;
    }

    /// The refresh rate of the display that the window is on, if it is known. Under 10 Hz or over 10,000 it
    /// counts as unknown: Windows says 1 Hz for "the default", and virtual displays say anything.
    pub fn set_refresh_rate(&mut self, rate: impl Into<Option<Rate>>) {
        let is_real = |rate: &Rate| (10.0..=10_000.0).contains(&rate.hz());
        self.limits.refresh_rate = rate.into().filter(is_real);
    }

    /// Whether redraws are a browser's animation frames: each comes at a refresh, none may
    /// block, and hiding is always reported. Low latency has no effect then.
    ///
    /// The refresh rate is measured from half a second of steady frames. Before a slower one is believed,
    /// three frames run undrawn, to tell a slow display from a slow game.
    #[must_use]
    pub fn with_animation_frames(mut self, on: bool) -> Self {
        self.limits.animation_frames = on;
        self
    }

    /// What the game does while the window is hidden, or gets no redraws. By default it runs, but with
    /// animation frames it pauses, as players expect of a hidden tab.
    #[must_use]
    pub fn with_when_hidden(mut self, choice: WhenHidden) -> Self {
        self.set_when_hidden(choice);
        self
    }

    /// [`with_when_hidden`](Self::with_when_hidden) while running.
    pub fn set_when_hidden(&mut self, choice: WhenHidden) {
        self.when_hidden = Some(choice);
    }

    /// Saves power in a pause. By default frames go on then, so that a menu moves and a gamepad is read.
    /// With this, a paused game is drawn only after [`invalidate`](Self::invalidate) or in a redraw that
    /// the system sent. Between those it runs undrawn frames at `rate`, or with `None` sleeps until an event comes.
    #[must_use]
    pub fn with_idle_rate(mut self, rate: impl Into<Option<Rate>>) -> Self {
        self.while_paused = WhilePaused::Idle(rate.into());
        self
    }

    /// Puts [`Redraw::Acquire`] before each drawn frame, so that the frame sees the events that
    /// came while the swap chain blocked. Off by default, since the steps then overlap less with the GPU's
    /// work. On GL it gains nothing, since there the present blocks instead.
    #[must_use]
    pub fn with_low_latency(mut self, on: bool) -> Self {
        self.set_low_latency(on);
        self
    }

    /// [`with_low_latency`](Self::with_low_latency) while running.
    pub fn set_low_latency(&mut self, on: bool) {
        self.low_latency = on;
    }

    /// The frame rate to aim a governor at: the cap or the refresh rate, whichever limits, or else 60 Hz.
    pub fn target_rate(&self) -> Rate {
        self.limits.target()
    }

    /// Whether the display sets that rate, so that a late frame waits for the next refresh.
    pub fn is_vsync_paced(&self) -> bool {
        self.limits.is_vsync_paced()
    }

    /// Says whether the window is minimised, covered or empty.
    pub fn set_hidden(&mut self, hidden: bool) {
        self.hidden = hidden;
        if hidden {
            self.interrupt(self.when_hidden() == WhenHidden::Pause);
        }
    }

    /// Says whether the system has suspended the program. No frame runs then, nothing is caught up
    /// afterwards, and an acquired texture counts as dropped.
    pub fn set_suspended(&mut self, suspended: bool) {
        self.suspended = suspended;
        if suspended {
            self.acquired = false;
            self.interrupt(true);
        }
    }

    /// Says whether the game is paused, which matters only [`with_idle_rate`](Self::with_idle_rate).
    /// The first frame after idling takes no time.
    pub fn set_paused(&mut self, paused: bool) {
        let idle = paused && self.while_paused != WhilePaused::Draw;
        if idle != self.idle {
            self.idle = idle;
            self.invalidate();
            self.time_stopped |= !idle;
        }
    }

    /// Says that a game that idles has something new to show.
    pub fn invalidate(&mut self) {
        self.up_to_date = false;
    }

    /// Whether to request a redraw. Ask at the end of each redraw, and before each wait for events.
    pub fn wants_redraw(&self) -> bool {
        !(self.hidden || self.suspended || (self.idle && self.up_to_date))
    }

    /// Call this in each redraw. In a browser, `now` is the animation frame's timestamp.
    pub fn on_redraw(&mut self, now: Duration) -> Redraw {
        self.waiting_since = None;
        self.invalidate();
        if !self.wants_redraw() {
            return Redraw::Skip;
        }
        let (limit, on_beat) = (self.limits.drawn(), self.limits.animation_frames);
        if on_beat {
            self.beat.observe(now, &mut self.limits);
            if self.beat.is_on_trial() {
                (self.last_drawn, self.left_undrawn) = (None, true);
                return Redraw::Skip;
            }
        }
        let period = limit.map_or(Duration::ZERO, |rate| rate.time_of(1));
        let slack = self.limits.slack(period);
        let deadline = limit.map_or(now, |rate| self.deadline_at(rate));
        if now.saturating_add(slack) < deadline {
            if on_beat {
                return Redraw::Skip;
            }
            return Redraw::SleepUntil(deadline.min(now.saturating_add(MAX_SLEEP)));
        }
        if self.low_latency && !on_beat && !self.acquired {
            self.acquired = true;
            return Redraw::Acquire;
        }
        if on_beat && now.abs_diff(deadline) <= slack {
            self.pacer.shift_towards(now, period / BEAT_PULL);
        }
        (self.acquired, self.up_to_date) = (false, true);
        let last_drawn = self.last_drawn.replace(now);
        Redraw::Frame {
            time: self.begin_frame(now, slack),
            interval: last_drawn.map(|last| now.saturating_sub(last)),
        }
    }

    /// Call this when the events at hand are handled. If a frame must run undrawn, it gives its time.
    #[must_use]
    pub fn on_idle(&mut self, now: Duration) -> Option<Duration> {
        let rate = match take(&mut self.left_undrawn) {
            true => self.limits.undrawn(),
            false => self.undrawn_rate(now)?,
        };
        if now.saturating_sub(self.waiting_since.unwrap_or(now)) >= SLOWEST_FRAME {
            self.last_drawn = None;
        }
        (now >= self.deadline_at(rate)).then(|| self.begin_frame(now, Duration::ZERO))
    }

    /// Call this last before waiting for events. It tells when to wake without one: `None` for never.
    #[must_use]
    pub fn wait_until(&mut self, now: Duration) -> Option<Duration> {
        if self.wants_redraw() {
            self.waiting_since.get_or_insert(now);
        } else {
            (self.waiting_since, self.last_drawn) = (None, None);
        }
        if let Some(rate) = self.undrawn_rate(now) {
            return Some(self.deadline_at(rate));
        }
        if self.awaits_redraw(now) {
            return self.redraw_deadline();
        }
        (self.time_stopped, self.last_drawn) = (true, None);
        None
    }

    /// The rate of the frames that run outside redraws, if any do.
    fn undrawn_rate(&self, now: Duration) -> Option<Rate> {
        let unseen = self.hidden || self.wants_redraw();
        if self.suspended
            || self.awaits_redraw(now)
            || (unseen && self.when_hidden() == WhenHidden::Pause)
        {
            None
        } else if let (true, WhilePaused::Idle(rate)) = (self.idle, self.while_paused) {
            rate
        } else {
            Some(self.limits.undrawn())
        }
    }

    fn when_hidden(&self) -> WhenHidden {
        match self.when_hidden {
            Some(choice) => choice,
            None if self.limits.animation_frames => WhenHidden::Pause,
            None => WhenHidden::Run,
        }
    }

    fn awaits_redraw(&self, now: Duration) -> bool {
        self.wants_redraw() && self.redraw_deadline().is_none_or(|limit| now < limit)
    }

    /// When a window that gets no redraw counts as hidden. Wayland gives no other sign.
    fn redraw_deadline(&self) -> Option<Duration> {
        let since = self
            .waiting_since
            .filter(|_| !self.limits.animation_frames)?;
        Some(match self.when_hidden() {
            WhenHidden::Run => {
                let latest = self
                    .last_drawn
                    .unwrap_or_default()
                    .saturating_add(MAX_FRAME_GAP);
                latest.max(since.saturating_add(MIN_REDRAW_WAIT))
            }
            WhenHidden::Pause => since.saturating_add(SLOWEST_FRAME),
        })
    }

    /// When the next frame is due, with frames at `rate` from the latest on.
    fn deadline_at(&mut self, rate: Rate) -> Duration {
        self.pacer.set_rate(rate);
        self.pacer.deadline()
    }

    fn begin_frame(&mut self, now: Duration, slack: Duration) -> Duration {
        let time = self.pacer.begin_frame(now, slack);
        if take(&mut self.time_stopped) {
            Duration::ZERO
        } else {
            time
        }
    }

    /// Notes a break in drawing, during which the game's time may stand still too.
    fn interrupt(&mut self, stops_time: bool) {
        self.invalidate();
        (self.waiting_since, self.last_drawn, self.beat) = (None, None, Beat::default());
        self.time_stopped |= stops_time;
    }
}
