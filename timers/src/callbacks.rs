//! Groups that call back.

use acron_signals::{Callback, Emission, Signal};

use crate::{SettingError, TimeSpan, Timeout, Timer, TimerGroup, TimerId};

/// A group whose timeouts are signals. Their callbacks are lent an `R`, which may be the group's owner.
///
/// The [guide](crate::guide#callbacks) says which tick to call.
///
/// It is `Clone + Send + Sync`. Callbacks cannot be compared or saved; for that, use
/// [`EventTimers`](crate::EventTimers). [`TimerGroup`] has the other methods.
///
/// ```
/// use acron_timers::SignalTimers;
///
/// #[derive(Default)]
/// struct Bomb {
///     timers: SignalTimers<Bomb>,
///     exploded: bool,
/// }
///
/// impl Bomb {
///     fn explode(&mut self) {
///         self.exploded = true;
///     }
///
///     fn physics_process(&mut self, dt: f32) {
///         SignalTimers::tick_in(self, |bomb| &mut bomb.timers, dt);
///     }
/// }
///
/// let mut bomb = Bomb::default();
/// bomb.timers.after(0.5, Bomb::explode)?;
/// bomb.physics_process(0.5);
/// assert!(bomb.exploded);
/// # Ok::<(), acron_timers::SettingError>(())
/// ```
pub type SignalTimers<R = ()> = TimerGroup<Signal<(), R>>;

impl<R: ?Sized> Timeout<R> for Signal<(), R> {
    type Pending = Emission<(), R>;

    fn prepare(&mut self) -> Self::Pending {
        Signal::prepare(self, ())
    }

    fn deliver(emission: Self::Pending, receiver: &mut R) {
        emission.deliver(receiver);
    }
}

impl<R: ?Sized> SignalTimers<R> {
    /// Takes in a timer as it is, running or not, and connects `callback` to its
    /// [`timeout`](TimerGroup::timeout). It stays until it is removed.
    pub fn add<Shape: 'static>(
        &mut self,
        timer: Timer,
        callback: impl Callback<(), R, Shape>,
    ) -> TimerId {
        self.insert(timer, signal_to(callback))
    }

    /// Calls `callback` once, after `wait`. The timer is removed when it fires or is stopped.
    ///
    /// # Errors
    /// As [`Timer::new`].
    pub fn after<Shape: 'static>(
        &mut self,
        wait: impl TimeSpan,
        callback: impl Callback<(), R, Shape>,
    ) -> Result<TimerId, SettingError> {
        self.insert_after(wait, signal_to(callback))
    }

    /// Calls `callback` at the end of every `period` from now on.
    ///
    /// # Errors
    /// As [`Timer::repeating`].
    pub fn every<Shape: 'static>(
        &mut self,
        period: impl TimeSpan,
        callback: impl Callback<(), R, Shape>,
    ) -> Result<TimerId, SettingError> {
        self.insert_every(period, signal_to(callback))
    }

    /// Lets `dt` pass, and runs the callbacks that are due: [`tick_to`](TimerGroup::tick_to) with
    /// no receiver.
    pub fn tick(&mut self, dt: impl TimeSpan)
    where
        (): NoReceiver<R>,
    {
        self.tick_to(().lend(), dt);
    }
}

/// Holds only where `R` is `()`. A `tick` in an `impl` for `()` alone would be "not found" on any
/// other receiver, with no word of the call to use. `R` is a parameter so that it is still inferred.
#[diagnostic::on_unimplemented(
    message = "these timers' callbacks need a `&mut {R}`, and `tick` has none to lend them",
    label = "needs a receiver",
    note = "if the timers are a field of `{R}`, use `SignalTimers::tick_in(self, |it| &mut it.timers, dt)`",
    note = "otherwise, use `timers.tick_to(&mut receiver, dt)`"
)]
pub trait NoReceiver<R: ?Sized> {
    fn lend(&mut self) -> &mut R;
}

impl NoReceiver<()> for () {
    #[inline]
    fn lend(&mut self) -> &mut () {
        self
    }
}

fn signal_to<R: ?Sized, Shape: 'static>(callback: impl Callback<(), R, Shape>) -> Signal<(), R> {
    let mut signal = Signal::new().with_name("timeout");
    signal.connect(callback);
    signal
}
