//! The typed name of a registered object.

use core::hash::{Hash, Hasher};
use core::{cmp::Ordering, fmt, marker::PhantomData};

use slotmap::{DefaultKey, Key};

pub(super) const NOT_FOUND: &str =
    "the handle's object was unregistered, or is the one that is running";

/// Names a registered object of type `T`, in the loop that issued it.
///
/// Once the object has gone the handle finds nothing, even after its slot is reused.
pub struct Handle<T> {
    pub(super) key: DefaultKey,
    object: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    pub(super) fn new(key: DefaultKey) -> Self {
        Self {
            key,
            object: PhantomData,
        }
    }
}

// Written out because the derives would ask the same of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({:?})", self.key.data())
    }
}
