//! Groups that hand back plain events.

use core::iter::FusedIterator;

use crate::{SettingError, TimeSpan, Timeout, Timer, TimerGroup, TimerId};

/// A group whose timeouts are events of your own type, which you poll.
///
/// It is `Clone`, `Eq`, `Hash`, `Send`, `Sync` and (with the `serde` feature) serialisable whenever
/// `E` is. A copy made in any of those ways, at any moment, fires on the same ticks as the original
/// and hands out the same ids. [`TimerGroup`] has the other methods.
///
/// ```
/// use acron_timers::EventTimers;
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Event {
///     Wave,
///     Expire { shot: u32 },
/// }
///
/// let mut timers = EventTimers::new();
/// timers.every(10.0, Event::Wave)?;
/// timers.after(2.5, Event::Expire { shot: 7 })?;
///
/// let mut rollback = timers.clone();
/// assert!(timers.tick(10.0).eq([Event::Expire { shot: 7 }, Event::Wave]));
/// assert_eq!(rollback.tick(10.0).count(), 2);
/// assert_eq!(rollback, timers);
/// # Ok::<(), acron_timers::SettingError>(())
/// ```
pub type EventTimers<E> = TimerGroup<Polled<E>>;

/// The event that a timer in [`EventTimers`] delivers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Polled<E>(pub E);

/// With [`TimerGroup::tick_to`], events go into a `Vec` or any other collection.
impl<E: Clone, R: Extend<E>> Timeout<R> for Polled<E> {
    type Pending = E;

    fn prepare(&mut self) -> E {
        self.0.clone()
    }

    fn deliver(event: E, receiver: &mut R) {
        receiver.extend([event]);
    }
}

impl<E> EventTimers<E> {
    /// Takes in a timer as it is, running or not. It stays until it is removed.
    pub fn add(&mut self, timer: Timer, event: E) -> TimerId {
        self.insert(timer, Polled(event))
    }

    /// Delivers `event` once, after `wait`. The timer is removed when it fires or is stopped.
    ///
    /// # Errors
    /// As [`Timer::new`].
    pub fn after(&mut self, wait: impl TimeSpan, event: E) -> Result<TimerId, SettingError> {
        self.insert_after(wait, Polled(event))
    }

    /// Delivers `event` at the end of every `period` from now on.
    ///
    /// # Errors
    /// As [`Timer::repeating`].
    pub fn every(&mut self, period: impl TimeSpan, event: E) -> Result<TimerId, SettingError> {
        self.insert_every(period, Polled(event))
    }

    /// The event that a timer delivers.
    #[must_use]
    pub fn event(&self, id: TimerId) -> Option<&E> {
        Some(&self.0.slot(id)?.timeout.0)
    }
}

impl<E: Clone> EventTimers<E> {
    /// Lets `dt` pass, and returns the events that are due.
    ///
    /// Events that you do not take from the iterator are kept. So where handling an event needs the
    /// group, or the struct that holds it, ignore the iterator and [`poll`](Self::poll).
    #[inline]
    pub fn tick(&mut self, dt: impl TimeSpan) -> Timeouts<'_, E> {
        self.0.advance(dt);
        Timeouts(self)
    }

    /// The next event that is due, if any. Between polls, you may change any timer.
    ///
    /// ```
    /// use acron_timers::EventTimers;
    ///
    /// let mut timers = EventTimers::new();
    /// timers.after(1.0, "defused")?;
    /// let bomb = timers.after(1.5, "bang")?;
    ///
    /// timers.tick(2.0);
    /// while let Some(event) = timers.poll() {
    ///     assert_eq!(event, "defused");
    ///     timers.stop(bomb);
    /// }
    /// assert!(timers.is_empty());
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    #[inline]
    pub fn poll(&mut self) -> Option<E> {
        self.0.fire_next(|Polled(event)| event.clone())
    }
}

/// The events that are due, from [`EventTimers::tick`](type.EventTimers.html#method.tick).
#[derive(Debug)]
pub struct Timeouts<'a, E>(&'a mut EventTimers<E>);

impl<E: Clone> Iterator for Timeouts<'_, E> {
    type Item = E;

    #[inline]
    fn next(&mut self) -> Option<E> {
        self.0.poll()
    }
}

impl<E: Clone> FusedIterator for Timeouts<'_, E> {}
