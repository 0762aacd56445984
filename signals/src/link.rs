//! The state of one connection.

use alloc::sync::Weak;
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use crate::connection::Connection;

/// Whether a connection is live, and what will end it.
#[derive(Clone, Copy)]
pub(crate) enum Status {
    Connected,
    Once,
    Guarded,
    Ended,
}

/// A [`Status`] that a signal shares with its undelivered emissions, which is how each learns that
/// the other has ended the connection. It publishes no other data, so relaxed ordering is enough.
pub(crate) struct State(AtomicU8);

impl State {
    pub const fn new(status: Status) -> Self {
        Self(AtomicU8::new(status as u8))
    }

    /// The same status, to change independently of this one.
    pub fn fork(&self) -> Self {
        Self(AtomicU8::new(self.0.load(Relaxed)))
    }

    #[inline]
    pub fn is(&self, status: Status) -> bool {
        self.0.load(Relaxed) == status as u8
    }

    /// Ends the connection, and tells whether it had not ended already.
    #[inline]
    pub fn end(&self) -> bool {
        self.0.swap(Status::Ended as u8, Relaxed) != Status::Ended as u8
    }

    /// Changes a once-only connection to `status`, for a callback that is connected a second time.
    pub fn upgrade_once(&self, status: Status) {
        _ = self
            .0
            .compare_exchange(Status::Once as u8, status as u8, Relaxed, Relaxed);
    }
}

/// The parts of a connection that never change.
#[derive(Clone)]
pub(crate) struct Link {
    pub connection: Connection,
    pub guard: Option<Weak<()>>,
}

impl Link {
    #[inline]
    pub fn is_guard_dropped(&self) -> bool {
        self.guard
            .as_ref()
            .is_some_and(|guard| guard.strong_count() == 0)
    }

    /// Tells guards apart. The address cannot be reused while this link exists.
    pub fn guard_address(&self) -> Option<usize> {
        self.guard.as_ref().map(|guard| guard.as_ptr().addr())
    }
}
