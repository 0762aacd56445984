//! The order of the timeouts within one tick.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::id::TimerId;
use crate::units::Units;

/// Deadlines are compared in steps of 2^40 units, which is about a femtosecond.
const TIE_BITS: u32 = 40;
/// Keeps the edges of those steps away from round times.
const TIE_OFFSET: Units = (1 << TIE_BITS) / 3;

/// A timeout that awaits delivery. These sort by deadline, then by creation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Due {
    deadline: Units,
    pub id: TimerId,
}

impl Due {
    /// At a rate such as 61 Hz, each tick is rounded. Dropping the low bits keeps equal deadlines equal.
    #[inline]
    pub fn new(deadline: Units, id: TimerId) -> Self {
        Self {
            deadline: (deadline + TIE_OFFSET) >> TIE_BITS,
            id,
        }
    }
}

/// A priority queue for one large batch, and a few items that are pushed later.
#[derive(Clone)]
pub(crate) struct DueQueue {
    /// Sorted, with the earliest last. With a heap alone, a busy tick takes twice as long.
    batch: Vec<Due>,
    /// The further periods of timers that fire more than once in the tick.
    repeats: BinaryHeap<Reverse<Due>>,
}

impl DueQueue {
    pub const fn new() -> Self {
        Self {
            batch: Vec::new(),
            repeats: BinaryHeap::new(),
        }
    }

    /// Makes room for a batch of `timers`, so that a tick need not.
    pub fn reserve(&mut self, timers: usize) {
        self.batch.reserve(timers.saturating_sub(self.batch.len()));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.repeats.is_empty()
    }

    /// Adds to the batch, which needs a [`sort`](Self::sort) before the next `pop`.
    #[inline]
    pub fn push_unsorted(&mut self, due: Due) {
        self.batch.push(due);
    }

    pub fn sort(&mut self) {
        self.batch.sort_unstable_by(|a, b| b.cmp(a));
    }

    pub fn push(&mut self, due: Due) {
        self.repeats.push(Reverse(due));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Due> {
        match self.repeats.peek() {
            Some(Reverse(repeat)) if self.batch.last().is_none_or(|next| repeat < next) => {
                self.repeats.pop().map(|Reverse(due)| due)
            }
            _ => self.batch.pop(),
        }
    }
}
