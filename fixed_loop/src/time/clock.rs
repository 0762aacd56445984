//! Where time comes from.

use core::{cell::Cell, time::Duration};

use crate::{TimeSpan, time};

/// A monotonic source of time that can be waited on.
pub trait Clock {
    /// The time since an origin of the clock's choosing.
    fn now(&self) -> Duration;

    /// Blocks until [`now`](Self::now) has reached `deadline`, which may be in the past.
    /// Only [`GameLoop::run`](crate::GameLoop::run) and [`Pacer::wait`](crate::Pacer::wait) call it.
    fn sleep_until(&self, deadline: Duration);
}

/// A clock for tests. It moves when told to, and a sleep takes no real time.
///
/// ```
/// use acron_fixed_loop::{Clock, ManualClock};
/// use core::time::Duration;
///
/// let clock = ManualClock::new();
/// clock.sleep_until(Duration::from_secs(3600));
/// clock.advance(0.5);
/// assert_eq!(clock.now().as_secs_f64(), 3600.5);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ManualClock {
    /// In femtoseconds, so that frames of 1/60 s add up.
    now: Cell<i128>,
}

impl ManualClock {
    /// A clock that reads zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves the clock forwards.
    pub fn advance(&self, time: impl TimeSpan) {
        self.now.set(self.now.get() + time::sample(time));
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Duration {
        time::duration(self.now.get())
    }

    fn sleep_until(&self, deadline: Duration) {
        self.now.set(self.now.get().max(time::exact(deadline)));
    }
}

// On bare wasm `Instant::now` panics, so there the type is absent and the mistake cannot compile.
#[cfg(all(
    feature = "std",
    not(all(target_family = "wasm", any(target_os = "unknown", target_os = "none")))
))]
pub(crate) mod system {
    use std::time::{Duration, Instant};

    use super::Clock;

    /// The operating system's monotonic clock, counted from when this value was made.
    ///
    /// With the `spin_sleep` feature it spins through the last stretch of a sleep, and wakes within
    /// microseconds. It does not exist on `wasm32-unknown-unknown`: there, pass the browser's frame
    /// time to [`GameLoop::frame`](crate::GameLoop::frame).
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct SystemClock {
        origin: Instant,
    }

    impl SystemClock {
        /// A clock that reads zero now.
        pub fn new() -> Self {
            Self {
                origin: Instant::now(),
            }
        }

        /// The `Instant` at which this clock reads `time`, as winit's `WaitUntil` wants it.
        /// A time more than a century on counts as a century.
        pub fn instant_at(&self, time: Duration) -> Instant {
            self.origin + crate::time::duration(crate::time::sample(time))
        }
    }

    impl Default for SystemClock {
        fn default() -> Self {
            Self::new()
        }
    }

    impl Clock for SystemClock {
        fn now(&self) -> Duration {
            self.origin.elapsed()
        }

        fn sleep_until(&self, deadline: Duration) {
            #[cfg(feature = "spin_sleep")]
            spin_sleep::sleep_until(self.instant_at(deadline));
            #[cfg(not(feature = "spin_sleep"))]
            std::thread::sleep(deadline.saturating_sub(self.now()));
        }
    }
}
