//! The list of callbacks, which a signal shares with its undelivered emissions.
//!
//! A signal copies a shared list before it changes it, so an emission keeps the list it started with.

use alloc::boxed::Box;
use alloc::sync::Weak;
use alloc::vec::Vec;
use core::cell::Cell;
use core::sync::atomic::AtomicBool;

use crate::callback::{Callback, identity};
use crate::connection::Connection;
use crate::entry::{Delivery, Entry, entry};
use crate::link::{Link, Term};

pub(crate) struct List<A, R: ?Sized> {
    entries: Vec<Box<dyn Entry<A, R>>>,
    /// An emission met a connection that has ended. It cannot prune, so it tells the signal here.
    pub untidy: AtomicBool,
}

impl<A, R: ?Sized> List<A, R> {
    pub fn live_entries(&self) -> impl Iterator<Item = &(dyn Entry<A, R> + 'static)> {
        self.entries
            .iter()
            .map(Box::as_ref)
            .filter(|entry| entry.is_live())
    }

    /// Appends `callback`, unless the same listener has it on the list already.
    pub fn connect<F: Callback<A, R, Shape>, Shape: 'static>(
        &mut self,
        callback: F,
        term: Term,
        guard: Option<Weak<()>>,
    ) -> Connection {
        let connection = Connection::unique();
        let link = Link { connection, guard };
        let twin = identity::<F>().and_then(|identity| {
            self.live_entries()
                .find(|old| old.identity() == Some(identity) && old.link().has_listener_of(&link))
        });
        if let Some(twin) = twin {
            twin.state().prolong(term);
            return twin.link().connection;
        }

        // Without this, dead listeners would pile up on a signal that never emits.
        if self.entries.len() == self.entries.capacity() {
            self.prune();
            self.entries.reserve(self.entries.len());
        }
        self.entries.push(entry(link, term, callback));
        connection
    }

    /// Runs the callbacks, and tells whether any of their connections has ended.
    #[inline]
    pub fn deliver(&self, receiver: &mut R, args: A) -> bool {
        let delivery = Delivery {
            args,
            untidy: Cell::new(false),
        };
        // Taking two at a time is measurably quicker when the callbacks are short.
        let mut entries = &self.entries[..];
        while let [first, second, rest @ ..] = entries {
            first.run(receiver, &delivery);
            second.run(receiver, &delivery);
            entries = rest;
        }
        if let [last] = entries {
            last.run(receiver, &delivery);
        }
        delivery.untidy.get()
    }

    /// Drops the callbacks whose connections have ended.
    pub fn prune(&mut self) {
        self.entries.retain(|entry| entry.is_live());
        *self.untidy.get_mut() = false;
    }

    /// The same callbacks, with connections that end independently of these.
    pub fn fork(&self) -> Self {
        Self::of(self.live_entries().map(Entry::fork).collect())
    }

    fn of(entries: Vec<Box<dyn Entry<A, R>>>) -> Self {
        Self {
            entries,
            untidy: AtomicBool::new(false),
        }
    }
}

impl<A, R: ?Sized> Default for List<A, R> {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl<A, R: ?Sized> Clone for List<A, R> {
    fn clone(&self) -> Self {
        Self::of(self.live_entries().map(Entry::share).collect())
    }
}
