//! The list of callbacks, which a signal shares with its undelivered emissions.
//!
//! An emission must keep the list that it started with, so a shared list is never changed. Copying
//! it for each change would take quadratic memory. Instead, a new segment is put after it:
//!
//! ```text
//!   [a b c d] <- earlier - [e f] <- earlier - [g]
//!       ^                    ^                 ^
//!   emission 1           emission 2          signal
//! ```
//!
//! A segment is merged with the one before it once that is no longer shared, or is less than twice
//! as long. So `n` callbacks make at most `log2(n) + 1` segments, and usually one.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cell::Cell;
use core::iter::successors;
use core::sync::atomic::AtomicBool;

use crate::connection::Connection;
use crate::entry::{Delivery, DynEntry, Entry, Tombstone};

pub(crate) struct List<A, R: ?Sized> {
    earlier: Option<Arc<Self>>,
    /// In connection order, which is also the order of their `Connection`s.
    slots: Vec<Slot<A, R>>,
    /// Set by an emission that finds a connection that has ended. The next `prepare` then prunes.
    pub needs_prune: AtomicBool,
}

struct Slot<A, R: ?Sized> {
    connection: Connection,
    /// A [`Tombstone`] from a disconnection until the next prune, so that no other slot has to move.
    entry: Box<DynEntry<A, R>>,
}

impl<A, R: ?Sized> Slot<A, R> {
    fn new(entry: Box<DynEntry<A, R>>) -> Self {
        Self {
            connection: entry.link().connection,
            entry,
        }
    }

    fn live_entry(&self) -> Option<&DynEntry<A, R>> {
        Some(&*self.entry).filter(|entry| entry.is_live())
    }
}

impl<A, R: ?Sized> List<A, R> {
    /// Counts the slots, live or not.
    pub fn slot_count(&self) -> usize {
        self.segments().map(|segment| segment.slots.len()).sum()
    }

    /// The callbacks that are connected, newest first.
    pub fn live_entries(&self) -> impl Iterator<Item = &DynEntry<A, R>> {
        self.segments()
            .flat_map(|segment| segment.slots.iter().rev())
            .filter_map(Slot::live_entry)
    }

    pub fn live_entry(&self, connection: Connection) -> Option<&DynEntry<A, R>> {
        self.segments()
            .find_map(|segment| segment.slots[segment.position(connection)?].live_entry())
    }

    /// Runs the callbacks, and tells whether any of their connections has ended.
    #[inline]
    pub fn deliver(&self, receiver: &mut R, args: A) -> bool {
        let delivery = Delivery {
            args,
            needs_prune: Cell::new(false),
        };
        match self.earlier {
            None => self.run_segment(receiver, &delivery),
            Some(_) => self.run_all_segments(receiver, &delivery),
        }
        delivery.needs_prune.get()
    }

    pub fn push(self: &mut Arc<Self>, entry: Box<DynEntry<A, R>>) {
        if Arc::strong_count(self) > 1 {
            *self = Arc::new(Self::new(Some(Arc::clone(self)), Vec::new()));
        }
        let list = Arc::make_mut(self);
        list.slots.push(Slot::new(entry));
        list.merge();
    }

    /// Drops the callback of a connection that has ended, unless an emission shares it.
    pub fn release(self: &mut Arc<Self>, connection: Connection) {
        let Some(list) = Arc::get_mut(self) else {
            return;
        };
        if let Some(index) = list.position(connection) {
            list.slots[index].entry = Box::new(Tombstone);
        } else if let Some(earlier) = &mut list.earlier {
            earlier.release(connection);
        }
    }

    /// Drops the slots whose connections have ended. Where emissions share them that takes a copy,
    /// so it waits until they are half of the list.
    pub fn prune(self: &mut Arc<Self>) {
        if let Some(list) = Arc::get_mut(self) {
            list.merge();
            list.slots.retain(|slot| slot.live_entry().is_some());
            if list.earlier.is_none() {
                return;
            }
        }
        if 2 * self.live_entries().count() <= self.slot_count() {
            *self = Arc::new(self.copy(Entry::share));
        }
    }

    /// The connected callbacks, each copied by `copy`, as one segment.
    pub fn copy(&self, copy: impl Fn(&DynEntry<A, R>) -> Box<DynEntry<A, R>>) -> Self {
        let mut slots: Vec<_> = self.live_entries().map(copy).map(Slot::new).collect();
        slots.reverse();
        Self::new(None, slots)
    }

    fn new(earlier: Option<Arc<Self>>, slots: Vec<Slot<A, R>>) -> Self {
        Self {
            earlier,
            slots,
            needs_prune: AtomicBool::new(false),
        }
    }

    /// Newest first.
    fn segments(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |segment| segment.earlier.as_deref())
    }

    fn position(&self, connection: Connection) -> Option<usize> {
        let number = |slot: &Slot<A, R>| slot.connection.number();
        (self
            .slots
            .binary_search_by_key(&connection.number(), number))
        .ok()
    }

    #[inline]
    fn run_segment(&self, receiver: &mut R, delivery: &Delivery<A>) {
        for slot in &self.slots {
            slot.entry.run(receiver, delivery);
        }
    }

    /// Apart from the usual case of one segment, which the recursion would keep from being inlined.
    #[cold]
    fn run_all_segments(&self, receiver: &mut R, delivery: &Delivery<A>) {
        if let Some(earlier) = &self.earlier {
            earlier.run_all_segments(receiver, delivery);
        }
        self.run_segment(receiver, delivery);
    }

    fn merge(&mut self) {
        while let Some(earlier) = self.earlier.take_if(|earlier| {
            Arc::strong_count(earlier) == 1 || earlier.slots.len() < 2 * self.slots.len()
        }) {
            let mut merged = Arc::unwrap_or_clone(earlier);
            merged.slots.append(&mut self.slots);
            *self = merged;
        }
    }
}

impl<A, R: ?Sized> Default for List<A, R> {
    fn default() -> Self {
        Self::new(None, Vec::new())
    }
}

/// Copies the last segment, and shares the earlier ones.
impl<A, R: ?Sized> Clone for List<A, R> {
    fn clone(&self) -> Self {
        let entries = self.slots.iter().filter_map(Slot::live_entry);
        let slots = entries.map(Entry::share).map(Slot::new).collect();
        Self::new(self.earlier.clone(), slots)
    }
}
