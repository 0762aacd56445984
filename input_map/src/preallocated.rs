//! A `Vec` that has room for `N` from the start, and so has its clone: no event allocates.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

#[derive(Debug)]
pub(crate) struct Preallocated<T, const N: usize>(Vec<T>);

impl<T, const N: usize> Default for Preallocated<T, N> {
    fn default() -> Self {
        Self(Vec::with_capacity(N))
    }
}

impl<T: Clone, const N: usize> Clone for Preallocated<T, N> {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.extend_from_slice(self);
        clone
    }
}

impl<T, const N: usize> Deref for Preallocated<T, N> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for Preallocated<T, N> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}
