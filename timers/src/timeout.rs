//! Delivery to a receiver.

use crate::{TimeSpan, TimerGroup};

/// What a timer in a group delivers to a receiver `R`: a signal, an event, or a type of your own.
///
/// Delivery has two halves, because the group may be part of the receiver.
///
/// ```
/// use acron_timers::{Timeout, Timer, TimerGroup};
///
/// struct Heal(u32);
///
/// impl Timeout<u32> for Heal {
///     type Pending = u32;
///
///     fn prepare(&mut self) -> u32 {
///         self.0
///     }
///
///     fn deliver(amount: u32, health: &mut u32) {
///         *health += amount;
///     }
/// }
///
/// let (mut timers, mut health) = (TimerGroup::new(), 50);
/// timers.insert(Timer::repeating(1.0)?.with_autostart(true), Heal(5));
/// timers.tick_to(&mut health, 3.0);
/// assert_eq!(health, 65);
/// # Ok::<(), acron_timers::SettingError>(())
/// ```
pub trait Timeout<R: ?Sized> {
    /// What one timeout takes out of the group.
    type Pending;

    /// Called as the timer fires, while the group is borrowed.
    fn prepare(&mut self) -> Self::Pending;

    /// Called straight after, when it no longer is.
    fn deliver(pending: Self::Pending, receiver: &mut R);
}

impl<T> TimerGroup<T> {
    /// Lets `dt` pass, and delivers the timeouts that are due to `receiver`.
    #[inline]
    pub fn tick_to<R: ?Sized>(&mut self, receiver: &mut R, dt: impl TimeSpan)
    where
        T: Timeout<R>,
    {
        self.0.advance(dt);
        while let Some(pending) = self.0.fire_next(T::prepare) {
            T::deliver(pending, receiver);
        }
    }

    /// [`tick_to`](Self::tick_to) for a group that is part of the receiver, where `group` finds it.
    ///
    /// The group is borrowed anew for each timeout, so any callback may start, stop, add or remove
    /// any timer. [`SignalTimers`](crate::SignalTimers) has an example.
    #[inline]
    pub fn tick_in<R: ?Sized>(
        owner: &mut R,
        mut group: impl FnMut(&mut R) -> &mut Self,
        dt: impl TimeSpan,
    ) where
        T: Timeout<R>,
    {
        Self::try_tick_in(owner, |owner| Some(group(owner)), dt);
    }

    /// [`tick_in`](Self::tick_in) for a group that a callback may remove, along with its entity.
    ///
    /// The tick ends when `group` finds nothing. Returns whether the group was there to the end.
    ///
    /// ```
    /// use acron_timers::SignalTimers;
    ///
    /// struct World {
    ///     ghost: Option<SignalTimers<World>>,
    /// }
    ///
    /// let mut timers = SignalTimers::new();
    /// timers.after(1.0, |world: &mut World| world.ghost = None)?;
    /// let mut world = World { ghost: Some(timers) };
    ///
    /// assert!(SignalTimers::try_tick_in(&mut world, |world| world.ghost.as_mut(), 0.5));
    /// assert!(!SignalTimers::try_tick_in(&mut world, |world| world.ghost.as_mut(), 0.5));
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    #[inline]
    pub fn try_tick_in<R: ?Sized>(
        owner: &mut R,
        mut group: impl FnMut(&mut R) -> Option<&mut Self>,
        dt: impl TimeSpan,
    ) -> bool
    where
        T: Timeout<R>,
    {
        if let Some(group) = group(owner) {
            group.0.advance(dt);
        }
        while let Some(group) = group(owner) {
            let Some(pending) = group.0.fire_next(T::prepare) else {
                return true;
            };
            T::deliver(pending, owner);
        }
        false
    }
}
