//! A `Vec` whose clone has the same capacity, so that a cloned map's events allocate nothing either.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

#[derive(Debug)]
pub(crate) struct Preallocated<T>(Vec<T>);

impl<T> Preallocated<T> {
    pub(crate) fn new(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }
}

impl<T: Clone> Clone for Preallocated<T> {
    fn clone(&self) -> Self {
        let mut clone = Self::new(self.capacity());
        clone.extend_from_slice(self);
        clone
    }
}

impl<T> Deref for Preallocated<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Preallocated<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
