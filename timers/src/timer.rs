//! One timer, on its own.

use core::fmt;
use core::num::NonZeroU32;
use core::time::Duration;

use crate::error::SettingError;
use crate::products::{MAX_ERROR, may_be_rounding, nearest_products};
use crate::seconds::Seconds;
use crate::time_span::{RawTime, TimeSpan};
use crate::units::{
    MAX_DURATION, MICROSECOND, MILLISECOND, NANOSECOND, SECOND, Units, to_duration,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum State {
    Stopped,
    Running,
    Paused,
}

/// A countdown that you tick and poll, or hand to a [`TimerGroup`](crate::TimerGroup).
///
/// By default it has a wait of one second, fires once, and is stopped. It is 40 bytes of plain
/// data. It is not `Copy`, so that ticking a copy by mistake does not compile.
///
/// ```
/// use acron_timers::Timer;
///
/// let mut spawn = Timer::repeating(0.125)?.with_autostart(true);
/// let spawned: u32 = (0..600).map(|_| spawn.tick(1.0 / 60.0)).sum();
/// assert_eq!(spawned, 80);
/// # Ok::<(), acron_timers::SettingError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(Rust, packed(8))] // An `i128` would otherwise pad it to 48.
pub struct Timer {
    pub(crate) wait: Units,
    /// Zero when stopped, and negative when timeouts are owed. While the timer runs in a group,
    /// this is measured from the zero of the group's clock, which makes it a deadline.
    pub(crate) left: Units,
    /// Roughly the time that `set_time_left` gave this period, if it did. It serves only to tell
    /// how many ticks that time was meant to be.
    pub(crate) override_micros: Option<NonZeroU32>,
    /// How far `left` may be off, if `set_time_left` was given a computed time in this period.
    pub(crate) slack_nanos: u16,
    pub(crate) state: State,
    pub(crate) one_shot: bool,
}

impl Timer {
    /// The longest wait, and the most time that one tick adds: about 136 years.
    pub const MAX_WAIT: Duration = MAX_DURATION;

    /// The most timeouts that one timer gives in one tick.
    ///
    /// If more periods than this have passed, the oldest are skipped and the timer keeps its phase.
    /// So a tiny period with a huge `dt` cannot hang the caller. A group counts what it skips, in
    /// [`skipped_timeouts`](crate::TimerGroup::skipped_timeouts).
    pub const MAX_TIMEOUTS_PER_TICK: u32 = 65_536;

    /// A stopped one-shot timer. With a wait of zero, it fires on the first tick after its start.
    ///
    /// # Errors
    /// If `wait_time` is NaN, negative or above [`MAX_WAIT`](Self::MAX_WAIT).
    pub fn new(wait_time: impl TimeSpan) -> Result<Self, SettingError> {
        Self::default().with_wait_time(wait_time)
    }

    /// A stopped repeating timer.
    ///
    /// # Errors
    /// If `wait_time` is zero, NaN, negative or above [`MAX_WAIT`](Self::MAX_WAIT).
    pub fn repeating(wait_time: impl TimeSpan) -> Result<Self, SettingError> {
        Self::new(wait_time)?.with_one_shot(false)
    }

    /// Sets the wait. A timer that was started goes back to the whole of it.
    ///
    /// # Errors
    /// If `wait_time` is NaN, negative, above [`MAX_WAIT`](Self::MAX_WAIT), or zero for a
    /// repeating timer.
    pub fn with_wait_time(mut self, wait_time: impl TimeSpan) -> Result<Self, SettingError> {
        self.wait = Seconds::new(wait_time)?.as_wait();
        if !self.is_stopped() {
            self.set_left(self.wait);
        }
        self.checked()
    }

    /// Sets whether the timer stops when it fires, or goes on into its next period.
    ///
    /// # Errors
    /// If it is to repeat with a wait of zero.
    pub fn with_one_shot(self, one_shot: bool) -> Result<Self, SettingError> {
        Self { one_shot, ..self }.checked()
    }

    /// Sets whether the timer is running from the outset, with no call to [`start`](Self::start).
    #[must_use]
    pub fn with_autostart(mut self, autostart: bool) -> Self {
        if autostart {
            self.start();
        } else {
            self.stop();
        }
        self
    }

    /// Sets the timer running from its full wait, whether it was stopped, running or paused.
    pub fn start(&mut self) {
        self.set_left(self.wait);
        self.state = State::Running;
    }

    /// [`start`](Self::start) with another wait, which the timer keeps.
    ///
    /// # Errors
    /// As [`with_wait_time`](Self::with_wait_time). The timer is then as it was.
    pub fn start_with(&mut self, wait_time: impl TimeSpan) -> Result<(), SettingError> {
        *self = self.clone().with_wait_time(wait_time)?.with_autostart(true);
        Ok(())
    }

    /// Changes the time until the next timeout, for a cooldown refund or a haste bonus.
    ///
    /// It may be longer than the wait, which later periods keep. With zero, the timer fires on the
    /// next tick. A paused timer stays paused, and a stopped one is left as it is.
    ///
    /// It may be worked out from [`time_left`](Self::time_left). Putting that back changes nothing, and
    /// rounding costs no tick: a period that is over but for the rounding error ends there. That error is
    /// taken to be up to 4 ns for each call, plus 0.4 millionths of the time in `f32`, and at most 65 µs
    /// in all. Whole milliseconds and [`Seconds`] have none.
    ///
    /// ```
    /// use acron_timers::Timer;
    ///
    /// let mut attack = Timer::repeating(4.0)?.with_autostart(true);
    /// attack.tick(2.0 / 60.0);
    /// attack.set_time_left((attack.time_left().as_secs_f32() - 0.5).max(0.0))?;
    /// let mut ticks = || (1..).find(|_| attack.tick(1.0 / 60.0) > 0);
    /// assert_eq!([ticks(), ticks()], [Some(208), Some(240)]);
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If `time_left` is NaN, negative or above [`MAX_WAIT`](Self::MAX_WAIT).
    pub fn set_time_left(&mut self, time_left: impl TimeSpan) -> Result<(), SettingError> {
        let (given, left) = (time_left.raw(), Seconds::new(time_left)?.as_wait());
        if !self.is_stopped() && !given.spells(self.time_left()) {
            let micros = u32::try_from(left / MICROSECOND).unwrap_or(u32::MAX);
            self.slack_nanos = self.slack_of(given, left);
            self.left = left;
            self.override_micros = NonZeroU32::new(micros.max(1));
        }
        Ok(())
    }

    /// Stops the timer without firing it.
    pub fn stop(&mut self) {
        self.set_left(0);
        self.state = State::Stopped;
    }

    /// Holds a running timer where it is, until [`resume`](Self::resume).
    ///
    /// ```
    /// use acron_timers::Timer;
    ///
    /// let mut timer = Timer::new(2.0)?.with_autostart(true);
    /// timer.tick(0.5);
    /// timer.pause();
    /// timer.tick(60.0);
    /// assert_eq!(timer.fraction_elapsed(), 0.25);
    /// timer.resume();
    /// assert_eq!(timer.tick(1.5), 1);
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    pub fn pause(&mut self) {
        if self.state == State::Running {
            self.state = State::Paused;
        }
    }

    /// Lets a paused timer go on.
    pub fn resume(&mut self) {
        if self.state == State::Paused {
            self.state = State::Running;
        }
    }

    /// Lets `dt` pass, and returns how many times the timer ran out. A cooldown can ignore that, and
    /// ask [`is_stopped`](Self::is_stopped).
    ///
    /// A one-shot runs out once and stops. A repeating timer counts each period that passed, up to
    /// [`MAX_TIMEOUTS_PER_TICK`](Self::MAX_TIMEOUTS_PER_TICK), and carries the overshoot into the next.
    #[inline]
    pub fn tick(&mut self, dt: impl TimeSpan) -> u32 {
        // This comes first so that, in a loop over timers, the compiler does it once.
        let step = dt.shortcut();
        if self.state != State::Running {
            return 0;
        }
        self.left -= step.unwrap_or_else(|| dt.raw().tick());
        if self.left > MAX_ERROR {
            0
        } else {
            self.run_out(dt.raw())
        }
    }

    /// The length of a full wait, to the nearest nanosecond.
    #[must_use]
    pub fn wait_time(&self) -> Duration {
        to_duration(self.wait)
    }

    /// The time until the next timeout, to the nearest nanosecond. It is zero when stopped.
    #[must_use]
    pub fn time_left(&self) -> Duration {
        to_duration(self.left)
    }

    /// How much of the wait has passed, from 0 to 1. It is 1 when stopped, as no time is left.
    #[must_use]
    pub fn fraction_elapsed(&self) -> f32 {
        if self.left <= 0 {
            return 1.0;
        }
        if self.left >= self.wait {
            return 0.0;
        }
        ((self.wait - self.left) as f64 / self.wait as f64) as f32
    }

    /// Whether the timer stops when it fires.
    #[must_use]
    pub const fn is_one_shot(&self) -> bool {
        self.one_shot
    }

    /// Whether the timer is neither running nor paused.
    #[must_use]
    pub const fn is_stopped(&self) -> bool {
        matches!(self.state, State::Stopped)
    }

    /// Whether the timer is held by [`pause`](Self::pause).
    #[must_use]
    pub const fn is_paused(&self) -> bool {
        matches!(self.state, State::Paused)
    }

    pub(crate) fn checked(self) -> Result<Self, SettingError> {
        if self.wait == 0 && !self.one_shot {
            return Err(SettingError::ZeroPeriod);
        }
        Ok(self)
    }

    /// The same timer, counting from `time` earlier if it is running.
    pub(crate) fn shifted(&self, time: Units) -> Self {
        let mut timer = self.clone();
        if timer.state == State::Running {
            timer.left += time;
        }
        timer
    }

    /// How far a new time left may be off, supposing that it was computed from the present one.
    fn slack_of(&self, given: RawTime, left: Units) -> u16 {
        let single = 3 * (left.max(self.left) >> 23);
        let arithmetic = match given {
            RawTime::Exact(_) => return 0,
            _ if left % MILLISECOND == 0 => return 0,
            RawTime::F32(_) => single,
            // As `Duration::mul_f32` gives it.
            RawTime::Duration(time)
                if Duration::from_secs_f32(time.as_secs_f64() as f32) == time =>
            {
                single
            }
            RawTime::F64(_) | RawTime::Duration(_) => 0,
        };
        // The wait may be a rounded `n * dt`, which the new time no longer shows.
        let is_product = self.override_micros.is_none() && self.wait % MICROSECOND != 0;
        let product = if is_product { self.wait >> 22 } else { 0 };
        // `time_left` is up to half a nanosecond off, and may have been multiplied.
        let reading = if self.left % NANOSECOND == 0 { 1 } else { 4 };
        let nanos = (arithmetic + product) / NANOSECOND + reading;
        u16::try_from(nanos + Units::from(self.slack_nanos)).unwrap_or(u16::MAX)
    }

    /// Takes out the error of a computed time, in a timer that has run out at `now` or nearly so.
    #[inline]
    pub(crate) fn correct_rounding(&mut self, now: Units, dt: RawTime) {
        let error = self.left - now;
        // Most timeouts need no look: they are on the tick, or plainly between two.
        let is_between_ticks = -(self.wait >> 1) < error && error < -MAX_ERROR;
        if self.slack_nanos > 0 {
            self.use_slack(now);
        } else if error == 0 || is_between_ticks {
            return;
        }
        self.correct_product(now, dt);
    }

    /// If the period that ends about `now` was written as `n * dt`, ends it exactly then.
    #[cold]
    fn correct_product(&mut self, now: Units, dt: RawTime) {
        let (mut error, half) = (self.left - now, self.wait / 2);
        let mut period =
            (self.override_micros).map_or(self.wait, |it| Units::from(it.get()) * MICROSECOND);
        if error < -half && !self.one_shot {
            // Earlier timeouts are still owed, so that period is a later one.
            (error, period) = ((error + half).rem_euclid(self.wait) - half, self.wait);
        }
        if may_be_rounding(error, period)
            && nearest_products(period, dt).any(|product| product.rounded - product.exact == error)
        {
            self.left -= error;
        }
    }

    #[cold]
    fn use_slack(&mut self, now: Units) {
        let slack = Units::from(self.slack_nanos) * NANOSECOND;
        if self.left - now < slack {
            // Between two ticks the error stays unknown. Erring early keeps later periods from being late.
            let on_the_tick = now - self.left < slack;
            self.left = if on_the_tick { now } else { self.left - slack };
            self.slack_nanos = 0;
        }
    }

    /// Moves a repeating timer on by whole periods.
    #[inline]
    pub(crate) fn add_periods(&mut self, periods: Units) {
        self.set_left(self.left + periods * self.wait);
    }

    /// Sets the time left in a new period, which `set_time_left` has not touched.
    #[inline]
    fn set_left(&mut self, left: Units) {
        self.left = left;
        (self.override_micros, self.slack_nanos) = (None, 0);
    }

    /// Counts the timeouts of a timer that has run out, or nearly so.
    #[cold]
    fn run_out(&mut self, dt: RawTime) -> u32 {
        self.correct_rounding(0, dt);
        if self.left > 0 {
            return 0;
        } else if self.one_shot {
            self.stop();
            return 1;
        }
        let periods = -self.left / self.wait + 1;
        self.add_periods(periods);
        periods.min(Self::MAX_TIMEOUTS_PER_TICK.into()) as u32
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self {
            wait: SECOND,
            left: 0,
            override_micros: None,
            slack_nanos: 0,
            state: State::Stopped,
            one_shot: true,
        }
    }
}

impl fmt::Debug for Timer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timer")
            .field("wait_time", &self.wait_time())
            .field("time_left", &self.time_left())
            .field("state", &self.state)
            .field("one_shot", &self.one_shot)
            .finish()
    }
}
