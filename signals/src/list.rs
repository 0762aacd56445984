//! The list of callbacks, which a signal shares with its undelivered emissions.
//!
//! A signal copies a shared list before it changes it, so an emission keeps the list it started with.

use alloc::boxed::Box;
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
    pub fn live_links(&self) -> impl Iterator<Item = &Link> {
        self.live_entries().map(Entry::link)
    }

    /// Appends `callback`, unless the same listener has it on the list already.
    pub fn connect<F: Callback<A, R, Shape>, Shape: 'static>(
        &mut self,
        callback: F,
        term: Term,
    ) -> Connection {
        let link = Link::new(term, identity::<F>());
        let twin = link
            .identity
            .and_then(|_| self.live_links().find(|old| old.is_twin_of(&link)));
        if let Some(twin) = twin {
            twin.absorb(link);
            return twin.connection;
        }

        // Without this, dead listeners would pile up on a signal that never emits.
        if self.entries.len() == self.entries.capacity() {
            self.prune();
            self.entries.reserve(self.entries.len());
        }
        let connection = link.connection;
        self.entries.push(entry(link, callback));
        connection
    }

    /// Runs the callbacks, and tells whether any of their connections has ended.
    #[inline]
    pub fn deliver(&self, receiver: &mut R, args: A) -> bool {
        let delivery = Delivery {
            args,
            untidy: Cell::new(false),
        };
        for entry in &self.entries {
            entry.run(receiver, &delivery);
        }
        delivery.untidy.get()
    }

    /// Drops the callbacks whose connections have ended.
    pub fn prune(&mut self) {
        self.entries.retain(|entry| entry.link().is_live());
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

    fn live_entries(&self) -> impl Iterator<Item = &(dyn Entry<A, R> + 'static)> {
        self.entries
            .iter()
            .map(Box::as_ref)
            .filter(|entry| entry.link().is_live())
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
