//! A `Vec` whose clone has as much spare room, so that a cloned map's events allocate nothing either.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

#[derive(Debug)]
pub(super) struct Roomy<T>(Vec<T>);

impl<T> Roomy<T> {
    pub(super) fn new(room: usize) -> Self {
        Self(Vec::with_capacity(room))
    }
}

impl<T: Clone> Clone for Roomy<T> {
    fn clone(&self) -> Self {
        let mut clone = Self::new(self.capacity());
        clone.extend_from_slice(self);
        clone
    }
}

impl<T> Deref for Roomy<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Roomy<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
