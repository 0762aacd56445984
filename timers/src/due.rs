//! The order of the timeouts within one tick.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::TimerId;
use crate::seconds::Units;

/// Deadlines are compared in steps of 2^40 units, which is about a femtosecond.
const GRAIN_BITS: u32 = 40;
/// Keeps the edges of those steps away from round times.
const GRAIN_OFFSET: Units = (1 << GRAIN_BITS) / 3;

/// A timeout that awaits delivery. These sort by deadline, then by creation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Due {
    deadline: Units,
    pub id: TimerId,
}

impl Due {
    /// At a rate such as 61 Hz, each tick is rounded. The grain hides that, so a tie stays a tie.
    #[inline]
    pub fn new(deadline: Units, id: TimerId) -> Self {
        Self {
            deadline: (deadline + GRAIN_OFFSET) >> GRAIN_BITS,
            id,
        }
    }
}

/// A priority queue for a batch that arrives at once, and a few latecomers.
#[derive(Clone)]
pub(crate) struct DueQueue {
    /// Sorted, with the earliest last. That is several times quicker than a heap.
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

    pub fn extend(&mut self, batch: impl Iterator<Item = Due>) {
        self.batch.extend(batch);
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
