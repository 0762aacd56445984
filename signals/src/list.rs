//! The list of callbacks, which a signal shares with its undelivered emissions.
//!
//! A signal copies a shared list before it changes it, so an emission keeps the list it started
//! with. The copies share each [`Link`], which is how an emission learns of a disconnection.

use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::any::TypeId;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU8};

use crate::callback::{Callback, Reply, identity};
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

/// The state of one connection.
pub(crate) struct Link {
    state: AtomicU8,
    guard: Option<Weak<()>>,
    pub connection: Connection,
    pub identity: Option<TypeId>,
}

impl Link {
    pub fn is_live(&self) -> bool {
        self.state.load(Relaxed) != ENDED
            && self.guard.as_ref().is_none_or(|it| it.strong_count() > 0)
    }

    pub fn end(&self) {
        self.state.store(ENDED, Relaxed);
    }

    /// Whether the callback may run now. A once-only one says yes to a single caller.
    fn claim(&self) -> bool {
        let once = self.state.compare_exchange(ONCE, ENDED, Relaxed, Relaxed);
        once.is_ok() || self.is_live()
    }

    fn guard_address(&self) -> Option<*const ()> {
        self.guard.as_ref().map(Weak::as_ptr)
    }
}

type ErasedCallback<A, R> = dyn Fn(&mut R, &A) -> Reply + Send + Sync;

struct Entry<A, R: ?Sized> {
    callback: Arc<ErasedCallback<A, R>>,
    link: Arc<Link>,
}

pub(crate) struct List<A, R: ?Sized> {
    entries: Vec<Entry<A, R>>,
    /// A delivery met a connection that has ended, so pruning would find something.
    untidy: AtomicBool,
}

impl<A, R: ?Sized> List<A, R> {
    pub fn live_links(&self) -> impl Iterator<Item = &Link> {
        let links = self.entries.iter().map(|entry| &*entry.link);
        links.filter(|link| link.is_live())
    }

    /// Appends `callback`, unless the same listener has it on the list already.
    pub fn connect<F: Callback<A, R, Shape>, Shape: 'static>(
        &mut self,
        callback: F,
        term: Term,
    ) -> Connection
    where
        A: 'static,
        R: 'static,
    {
        let (state, guard) = match term {
            Term::Lasting => (LASTING, None),
            Term::Once => (ONCE, None),
            Term::While(guard) => (GUARDED, Some(guard)),
        };
        let link = Link {
            state: AtomicU8::new(state),
            guard,
            connection: Connection::unique(),
            identity: identity::<F>(),
        };
        if let Some(twin) = self.twin_of(&link) {
            // The longer of the two requests holds.
            _ = twin.state.compare_exchange(ONCE, state, Relaxed, Relaxed);
            return twin.connection;
        }

        // Without this, dead listeners would pile up on a signal that never emits.
        if self.entries.len() == self.entries.capacity() {
            self.prune();
            self.entries.reserve(self.entries.len());
        }
        let connection = link.connection;
        self.entries.push(Entry {
            callback: Arc::new(move |receiver, args| callback.call(receiver, args)),
            link: Arc::new(link),
        });
        connection
    }

    fn twin_of(&self, new: &Link) -> Option<&Link> {
        new.identity?;
        self.live_links()
            .find(|old| old.identity == new.identity && old.guard_address() == new.guard_address())
    }

    #[inline]
    pub fn deliver(&self, receiver: &mut R, args: &A) {
        for Entry { callback, link } in &self.entries {
            let runs = link.state.load(Relaxed) == LASTING || self.admit(link);
            if runs && callback(receiver, args) == Reply::Disconnect {
                link.end();
                self.untidy.store(true, Relaxed);
            }
        }
    }

    #[cold]
    fn admit(&self, link: &Link) -> bool {
        let runs = link.claim();
        if !link.is_live() {
            self.untidy.store(true, Relaxed);
        }
        runs
    }

    pub fn is_untidy(&self) -> bool {
        self.untidy.load(Relaxed)
    }

    /// Drops the callbacks whose connections have ended.
    pub fn prune(&mut self) {
        self.entries.retain(|entry| entry.link.is_live());
        *self.untidy.get_mut() = false;
    }

    /// The same callbacks, with connections that end independently of these.
    pub fn fork(&self) -> Self {
        let mut fork = self.clone();
        for Entry { link, .. } in &mut fork.entries {
            *link = Arc::new(Link {
                state: AtomicU8::new(link.state.load(Relaxed)),
                guard: link.guard.clone(),
                ..**link
            });
        }
        fork
    }
}

impl<A, R: ?Sized> Default for List<A, R> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            untidy: AtomicBool::new(false),
        }
    }
}

impl<A, R: ?Sized> Clone for List<A, R> {
    fn clone(&self) -> Self {
        let live = self.entries.iter().filter(|entry| entry.link.is_live());
        let entries = live.map(|entry| Entry {
            callback: Arc::clone(&entry.callback),
            link: Arc::clone(&entry.link),
        });
        Self {
            entries: entries.collect(),
            untidy: AtomicBool::new(false),
        }
    }
}
