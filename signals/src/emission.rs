//! An emit that does not borrow its signal.

use alloc::sync::Arc;
use core::fmt;
use core::sync::atomic::Ordering::Relaxed;

use crate::list::List;

/// An emit that no longer borrows its signal, from [`Signal::prepare`](crate::Signal::prepare).
///
/// It goes to the callbacks that were connected when it was prepared, less any that have been
/// disconnected by the time their turn comes. It gets there even if the signal has since been
/// moved or dropped, so an enemy's `died` outlives the enemy.
///
/// ```
/// use acron_signals::Signal;
///
/// let (mut died, mut score) = (Signal::<u32, u32>::new(), 0);
/// died.connect(|score: &mut u32, points| *score += points);
///
/// let emission = died.prepare(10);
/// drop(died);
/// emission.deliver(&mut score);
/// assert_eq!(score, 10);
/// ```
#[must_use = "no callback runs until this is delivered, or queued and flushed"]
pub struct Emission<A = (), R: ?Sized = ()> {
    pub(crate) list: Option<Arc<List<A, R>>>,
    pub(crate) args: A,
}

impl<A, R: ?Sized> Emission<A, R> {
    /// Runs the callbacks in connection order, and lends each `receiver`.
    ///
    /// If one panics, the panic propagates and the rest miss this emit.
    #[inline]
    pub fn deliver(self, receiver: &mut R) {
        let Some(list) = self.list else { return };
        if list.deliver(receiver, self.args) {
            list.needs_prune.store(true, Relaxed);
        }
    }
}

impl<A: fmt::Debug, R: ?Sized> fmt::Debug for Emission<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Emission")
            .field("args", &self.args)
            .finish_non_exhaustive()
    }
}
