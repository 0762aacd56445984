//! The state of one connection.

use alloc::sync::Weak;
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use crate::connection::Connection;

/// How long a connection lasts.
#[derive(Clone, Copy)]
pub(crate) enum Term {
    Lasting,
    Once,
    Guarded,
    Ended,
}

/// A [`Term`] that a signal shares with its undelivered emissions, which is how each learns that
/// the other has ended the connection. It publishes no other data, so relaxed ordering is enough.
pub(crate) struct State(AtomicU8);

impl State {
    pub fn new(term: Term) -> Self {
        Self(AtomicU8::new(term as u8))
    }

    /// The same term, to change independently of this one.
    pub fn fork(&self) -> Self {
        Self(AtomicU8::new(self.0.load(Relaxed)))
    }

    #[inline]
    pub fn is(&self, term: Term) -> bool {
        self.0.load(Relaxed) == term as u8
    }

    /// Ends the connection, and tells whether it had not ended already.
    #[inline]
    pub fn end(&self) -> bool {
        self.0.swap(Term::Ended as u8, Relaxed) != Term::Ended as u8
    }

    /// Gives a once-only connection the term of a second request for it.
    pub fn prolong(&self, term: Term) {
        _ = self
            .0
            .compare_exchange(Term::Once as u8, term as u8, Relaxed, Relaxed);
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
    pub fn is_orphaned(&self) -> bool {
        self.guard
            .as_ref()
            .is_some_and(|guard| guard.strong_count() == 0)
    }

    /// Tells guards apart. The address cannot be reused while this link exists.
    pub fn guard_address(&self) -> Option<usize> {
        self.guard.as_ref().map(|guard| guard.as_ptr().addr())
    }
}
