//! The objects in registration order, and the way from a handle to one.
//!
//! The loop owns the slots. The `Registry` holds all that may change while an object runs.
//!
//! ```text
//!             the loop's slots                      pending
//!           +-----+-----+-----+-----+-----+       +-----+-----+
//!           |  A  | gap |  B  |  C  |  D  |       |  E  |  F  |
//!           +-----+-----+-----+-----+-----+       +-----+-----+
//! index        0     1     2     3     4             5     6
//! keys         a   stale   b     c     d             e     f      indices[keys[i]] == i
//!
//! As C runs: [----- before -----] C  [after]
//! ```
//!
//! A new object waits in `pending`, because the slots are borrowed while an object runs. A removed one
//! leaves a gap, so that removal takes constant time and keeps the order. Indices change only in
//! `compact`, between rounds of calls.

use alloc::{boxed::Box, vec::Vec};

use slotmap::{DefaultKey, SlotMap};

use super::handle::Handle;

pub(super) struct Registry<O: ?Sized> {
    indices: SlotMap<DefaultKey, usize>,
    /// The key for each index, gaps included.
    keys: Vec<DefaultKey>,
    /// Registered, and waiting for the next step or frame to join the slots.
    pub pending: Vec<Option<Box<O>>>,
    /// The index of the running object, if it has unregistered itself.
    pub leaving: Option<usize>,
}

impl<O: ?Sized> Registry<O> {
    pub(super) fn new() -> Self {
        Self {
            indices: SlotMap::new(),
            keys: Vec::new(),
            pending: Vec::new(),
            leaving: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.indices.len()
    }

    pub(super) fn insert<T>(&mut self, object: Box<O>) -> Handle<T> {
        let key = self.indices.insert(self.keys.len());
        self.keys.push(key);
        self.pending.push(Some(object));
        Handle::new(key)
    }

    pub(super) fn index<T>(&self, handle: Handle<T>) -> Option<usize> {
        self.indices.get(handle.key).copied()
    }

    pub(super) fn handle<T>(&self, index: usize) -> Handle<T> {
        Handle::new(self.keys[index])
    }

    /// Makes the handle to `index` stale. The caller empties the slot.
    pub(super) fn forget(&mut self, index: usize) {
        self.indices.remove(self.keys[index]);
    }

    /// Forgets and drops the object in `slot`. Out of line, to keep the loop over objects tight.
    #[cold]
    pub(super) fn remove(&mut self, index: usize, slot: &mut Option<Box<O>>) {
        self.leaving = None;
        self.forget(index);
        drop(slot.take());
    }

    /// Moves the pending objects into the slots, and closes the gaps once they are over a quarter of those.
    pub(super) fn compact(&mut self, slots: &mut Vec<Option<Box<O>>>) {
        slots.append(&mut self.pending);
        if (slots.len() - self.len()) * 4 > slots.len() {
            let mut filled = slots.iter().map(Option::is_some);
            self.keys.retain(|_| filled.next() == Some(true));
            slots.retain(Option::is_some);
            for (index, &key) in self.keys.iter().enumerate() {
                self.indices[key] = index;
            }
        }
    }

    /// The objects that `downcast` accepts, among `slots`, which start at index 0, and the pending ones.
    pub(super) fn of_type<'a, T: 'static>(
        &'a self,
        slots: impl Iterator<Item = Option<&'a O>>,
        downcast: impl Fn(&'a O) -> Option<&'a T>,
    ) -> impl Iterator<Item = (Handle<T>, &'a T)> {
        let all = slots.chain(self.pending.iter().map(Option::as_deref));
        all.zip(&self.keys)
            .filter_map(move |(object, &key)| Some((Handle::new(key), downcast(object?)?)))
    }

    /// As `of_type`, for changing them.
    pub(super) fn of_type_mut<'a, T: 'static>(
        &'a mut self,
        slots: impl Iterator<Item = Option<&'a mut O>>,
        downcast: impl Fn(&'a mut O) -> Option<&'a mut T>,
    ) -> impl Iterator<Item = (Handle<T>, &'a mut T)> {
        let all = slots.chain(self.pending.iter_mut().map(Option::as_deref_mut));
        all.zip(&self.keys)
            .filter_map(move |(object, &key)| Some((Handle::new(key), downcast(object?)?)))
    }
}
