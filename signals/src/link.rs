//! The state of one connection.

use alloc::sync::Weak;
use core::any::TypeId;
use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use crate::connection::Connection;

// The states of a link. They publish no other data, so relaxed ordering is enough.
const LASTING: u8 = 0;
const ONCE: u8 = 1;
const GUARDED: u8 = 2;
const ENDED: u8 = 3;

/// How long a new connection lasts.
pub(crate) enum Term {
    Lasting,
    Once,
    While(Weak<()>),
}

/// A signal and its undelivered emissions share this, which is how each learns that the other
/// has ended the connection.
pub(crate) struct Link {
    state: AtomicU8,
    guard: Option<Weak<()>>,
    pub connection: Connection,
    pub identity: Option<TypeId>,
}

impl Link {
    pub fn new(term: Term, identity: Option<TypeId>) -> Self {
        let (state, guard) = match term {
            Term::Lasting => (LASTING, None),
            Term::Once => (ONCE, None),
            Term::While(guard) => (GUARDED, Some(guard)),
        };
        Self {
            state: AtomicU8::new(state),
            guard,
            connection: Connection::unique(),
            identity,
        }
    }

    /// A link in the same state, which ends independently of this one.
    pub fn fork(&self) -> Self {
        Self {
            state: AtomicU8::new(self.state.load(Relaxed)),
            guard: self.guard.clone(),
            ..*self
        }
    }

    /// Whether the callback may run, with nothing more to check.
    #[inline]
    pub fn is_lasting(&self) -> bool {
        self.state.load(Relaxed) == LASTING
    }

    #[inline]
    pub fn is_live(&self) -> bool {
        self.state.load(Relaxed) != ENDED
            && self.guard.as_ref().is_none_or(|it| it.strong_count() > 0)
    }

    /// Whether the callback may run now. A once-only one says yes to a single caller.
    #[inline]
    pub fn claim(&self) -> bool {
        match self.state.load(Relaxed) {
            ONCE => self.state.swap(ENDED, Relaxed) != ENDED,
            _ => self.is_live(),
        }
    }

    #[inline]
    pub fn end(&self) {
        self.state.store(ENDED, Relaxed);
    }

    /// Whether both are for the same callback and the same listener.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        let listener = |link: &Self| link.guard.as_ref().map(Weak::as_ptr);
        self.identity == other.identity && listener(self) == listener(other)
    }

    /// Takes on a twin's term, if that is the longer.
    pub fn absorb(&self, twin: Self) {
        _ = self
            .state
            .compare_exchange(ONCE, twin.state.into_inner(), Relaxed, Relaxed);
    }
}
