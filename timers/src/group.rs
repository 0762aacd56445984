//! What every group can do, whatever its timeouts deliver.

use core::fmt;
use core::time::Duration;

use crate::error::SettingError;
use crate::id::TimerId;
use crate::schedule::Schedule;
use crate::time_span::TimeSpan;
use crate::timer::Timer;

/// Any number of timers behind one tick. Each has a `T`, which is what its timeout delivers.
///
/// Name it as [`EventTimers`](crate::EventTimers) or [`SignalTimers`](crate::SignalTimers).
///
/// # Within a tick
///
/// - Timeouts come in deadline order, and ties in creation order. Deadlines less than a femtosecond apart may count as a tie.
/// - A one-shot has stopped by the time its timeout is delivered.
/// - The clock moves by the whole of `dt` first. A timer started in a timeout counts from the end of the tick, and fires in a later one.
///   At 60 Hz, a 0.19 s timer that restarts itself takes 12 ticks each time; left to repeat, it averages 11.4.
/// - A timer that is stopped, restarted, given a time left or removed before its turn does not fire. One that is paused fires in the first tick after it resumes.
/// - Timeouts that were not polled, or that a panic cut off, come in the next tick.
/// - A repeating timer fires once for each period that passed, up to [`Timer::MAX_TIMEOUTS_PER_TICK`].
///
/// # Stale ids
///
/// No method panics on the id of a removed timer. Commands do nothing and return `false`, and
/// questions are answered as for a stopped timer.
///
/// ```
/// use acron_timers::{EventTimers, Timer};
/// use std::time::Duration;
///
/// let mut timers = EventTimers::new();
/// let fuse = timers.add(Timer::new(3.0)?, "bang");
/// timers.start(fuse);
/// timers.tick(1.0);
/// assert_eq!(timers.time_left(fuse), Duration::from_secs(2));
///
/// timers.remove(fuse);
/// assert!(!timers.start(fuse));
/// # Ok::<(), acron_timers::SettingError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TimerGroup<T>(pub(crate) Schedule<T>);

impl<T> TimerGroup<T> {
    /// An empty group, which has allocated nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self(Schedule::new())
    }

    /// Takes in a timer as it is, running or not, with a ready-made `T`.
    ///
    /// This is for a [`Timeout`](crate::Timeout) of your own, or a signal that you made. With an
    /// event or a callback, `add` is shorter.
    pub fn insert(&mut self, timer: Timer, timeout: T) -> TimerId {
        self.0.insert(timer, timeout, false)
    }

    /// Takes a timer out without firing it, and returns it as it stands.
    pub fn remove(&mut self, id: TimerId) -> Option<Timer> {
        let timer = self.0.timer(id)?;
        self.0.vacate(id.index);
        Some(timer)
    }

    /// Removes every timer. Their ids stay stale.
    pub fn clear(&mut self) {
        for index in 0..self.0.slots.len() {
            if self.0.slots[index].is_some() {
                self.0.vacate(index as u32);
            }
        }
    }

    /// Sets a timer running from its full wait. Returns whether the timer exists.
    pub fn start(&mut self, id: TimerId) -> bool {
        self.change(id, Timer::start)
    }

    /// [`start`](Self::start) with another wait, which the timer keeps.
    ///
    /// # Errors
    /// As [`Timer::with_wait_time`]. The timer is then as it was.
    pub fn start_with(
        &mut self,
        id: TimerId,
        wait_time: impl TimeSpan,
    ) -> Result<bool, SettingError> {
        let mut timer = self.timer_or_stopped(id);
        timer.start_with(wait_time)?;
        self.0.replace(id, &timer);
        Ok(self.contains(id))
    }

    /// See [`Timer::set_time_left`]. Returns whether the timer exists.
    ///
    /// # Errors
    /// As [`Timer::set_time_left`]. The timer is then as it was.
    pub fn set_time_left(
        &mut self,
        id: TimerId,
        time_left: impl TimeSpan,
    ) -> Result<bool, SettingError> {
        let mut timer = self.timer_or_stopped(id);
        timer.set_time_left(time_left)?;
        // Replacing a timer with itself would put off a timeout that is due.
        if timer != self.timer_or_stopped(id) {
            self.0.replace(id, &timer);
        }
        Ok(self.contains(id))
    }

    /// Stops a timer without firing it; one from `after` is removed. Returns whether it existed.
    pub fn stop(&mut self, id: TimerId) -> bool {
        self.change(id, Timer::stop)
    }

    /// Holds a running timer where it is. Returns whether the timer exists.
    ///
    /// To pause the whole group, do not tick it.
    pub fn pause(&mut self, id: TimerId) -> bool {
        self.change(id, Timer::pause)
    }

    /// Lets a paused timer go on. Returns whether the timer exists.
    pub fn resume(&mut self, id: TimerId) -> bool {
        // Replacing a timer that is already running would put off a timeout that is due.
        if self.is_paused(id) {
            self.change(id, Timer::resume);
        }
        self.contains(id)
    }

    /// What a timer's timeout delivers. In [`SignalTimers`](crate::SignalTimers), this is its signal.
    ///
    /// ```
    /// use acron_timers::SignalTimers;
    ///
    /// let mut timers = SignalTimers::<u32>::new();
    /// let bell = timers.every(1.0, |rings: &mut u32| *rings += 1)?;
    /// if let Some(timeout) = timers.timeout(bell) {
    ///     timeout.connect_once(|rings: &mut u32| *rings += 100);
    /// }
    ///
    /// let mut rings = 0;
    /// timers.tick_to(&mut rings, 2.0);
    /// assert_eq!(rings, 102);
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    pub fn timeout(&mut self, id: TimerId) -> Option<&mut T> {
        Some(&mut self.0.slot_mut(id)?.timeout)
    }

    /// A copy of a timer as it stands. Changing the copy does not change the group.
    #[must_use]
    pub fn snapshot(&self, id: TimerId) -> Option<Timer> {
        self.0.timer(id)
    }

    /// See [`Timer::time_left`].
    #[must_use]
    pub fn time_left(&self, id: TimerId) -> Duration {
        self.timer_or_stopped(id).time_left()
    }

    /// See [`Timer::fraction_elapsed`].
    #[must_use]
    pub fn fraction_elapsed(&self, id: TimerId) -> f32 {
        self.timer_or_stopped(id).fraction_elapsed()
    }

    /// See [`Timer::is_stopped`].
    #[must_use]
    pub fn is_stopped(&self, id: TimerId) -> bool {
        self.timer_or_stopped(id).is_stopped()
    }

    /// See [`Timer::is_paused`].
    #[must_use]
    pub fn is_paused(&self, id: TimerId) -> bool {
        self.timer_or_stopped(id).is_paused()
    }

    /// Whether the timer is still in the group.
    #[must_use]
    pub fn contains(&self, id: TimerId) -> bool {
        self.0.slot(id).is_some()
    }

    /// The ids of all the timers, in an order that is the same on every run.
    pub fn ids(&self) -> impl Iterator<Item = TimerId> {
        self.0.ids()
    }

    /// How many timers there are, running or not.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no timers.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many timeouts [`Timer::MAX_TIMEOUTS_PER_TICK`] has ever cost this group.
    #[must_use]
    pub fn skipped_timeouts(&self) -> u64 {
        self.0.skipped
    }

    pub(crate) fn insert_after(
        &mut self,
        wait: impl TimeSpan,
        timeout: T,
    ) -> Result<TimerId, SettingError> {
        Ok(self
            .0
            .insert(Timer::new(wait)?.with_autostart(true), timeout, true))
    }

    pub(crate) fn insert_every(
        &mut self,
        period: impl TimeSpan,
        timeout: T,
    ) -> Result<TimerId, SettingError> {
        Ok(self.insert(Timer::repeating(period)?.with_autostart(true), timeout))
    }

    fn timer_or_stopped(&self, id: TimerId) -> Timer {
        self.0.timer(id).unwrap_or_default()
    }

    fn change(&mut self, id: TimerId, change: fn(&mut Timer)) -> bool {
        let Some(mut timer) = self.0.timer(id) else {
            return false;
        };
        change(&mut timer);
        self.0.replace(id, &timer);
        true
    }
}

impl<T> Default for TimerGroup<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for TimerGroup<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |id| Some((id, (self.0.timer(id)?, &self.0.slot(id)?.timeout)));
        f.debug_map().entries(self.ids().filter_map(entry)).finish()
    }
}
