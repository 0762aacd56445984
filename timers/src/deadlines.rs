//! Finds the timers that are due without looking at the rest.
//!
//! This is a tree of minimums over the slots. Unlike a heap, it moves nothing when a timer fires or
//! restarts. Unlike a wheel, it has no granularity to suit to the tick, and is tiny for a small group.
//!
//! The invariant: **no key is later than any key below it**. With blocks of 4 in place of 32:
//!
//! ```text
//!   earliest                       3
//!   level 1      [ 3               8               -  - ]
//!                  |               |
//!   level 0      [ 9  3  -  5 ]  [ -  12  -  20 ]          one key for each slot; - is NEVER
//! ```
//!
//! A key above level 0 may be too early, as the 8 is here, after its slot was unset. That costs one
//! needless visit, which corrects it. A tick visits only the blocks whose key is not after the clock.

use alloc::vec;
use alloc::vec::Vec;

use crate::units::Units;

/// Measured as the quickest: the compiler vectorises a narrower block less well.
const WIDTH: usize = 32;

/// A deadline rounded down to about 0.3 ms, never negative. It only narrows the search: the group
/// checks the exact deadline.
type Key = i32;
const KEY_SHIFT: u32 = 78;
const NEVER: Key = Key::MAX;

/// About four days. Keys reach twice as far, so the group keeps its clock below this, and sets
/// every deadline anew when it wraps the clock.
pub(crate) const CLOCK_LIMIT: Units = 1 << (KEY_SHIFT + 30);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([Key; WIDTH]);

const EMPTY: Block = Block([NEVER; WIDTH]);

#[inline]
fn key(time: Units) -> Key {
    ((time >> KEY_SHIFT) as i64).clamp(0, NEVER.into()) as Key
}

#[derive(Clone)]
pub(crate) struct Deadlines {
    /// The last level is a single block.
    levels: Vec<Vec<Block>>,
    earliest: Key,
}

impl Deadlines {
    pub const fn new() -> Self {
        Self {
            levels: Vec::new(),
            earliest: NEVER,
        }
    }

    /// Makes room for `slots` slots.
    pub fn grow(&mut self, slots: usize) {
        let mut keys = slots;
        for level in 0.. {
            if level == self.levels.len() {
                let mut top = EMPTY;
                top.0[0] = self.earliest;
                self.levels.push(vec![top]);
            }
            keys = keys.div_ceil(WIDTH);
            self.levels[level].resize(keys, EMPTY);
            if keys == 1 {
                return;
            }
        }
    }

    #[inline]
    pub fn set(&mut self, slot: usize, deadline: Units) {
        let (key, mut at) = (key(deadline), slot);
        self.levels[0][at / WIDTH].0[at % WIDTH] = key;
        for level in &mut self.levels[1..] {
            at /= WIDTH;
            let bound = &mut level[at / WIDTH].0[at % WIDTH];
            if *bound <= key {
                return;
            }
            *bound = key;
        }
        self.earliest = key.min(self.earliest);
    }

    /// The levels above keep their bounds, which are still valid. The next sweep tightens them.
    pub fn unset(&mut self, slot: usize) {
        self.levels[0][slot / WIDTH].0[slot % WIDTH] = NEVER;
    }

    /// Whether a slot may be due at `now`, or that is past [`CLOCK_LIMIT`].
    #[inline]
    pub fn needs_visit(&self, now: Units) -> bool {
        (now >> KEY_SHIFT) as i64 >= self.earliest.min(key(CLOCK_LIMIT)).into()
    }

    /// Unsets and reports each slot that is due at `now`, and any that are within a key of it.
    pub fn take_due(&mut self, now: Units, mut found: impl FnMut(usize)) {
        self.earliest = sweep(&mut self.levels, 0, key(now), &mut found);
    }
}

/// Takes what is due under one block of the last of `levels`, and returns that block's new minimum.
fn sweep(levels: &mut [Vec<Block>], block: usize, now: Key, found: &mut impl FnMut(usize)) -> Key {
    let Some((level, below)) = levels.split_last_mut() else {
        return NEVER;
    };
    let keys = &mut level[block].0;
    // Both come from one pass with no branch, which the compiler turns into vector instructions.
    let (mut due, mut earliest) = (0_u32, NEVER);
    for (lane, &key) in keys.iter().enumerate() {
        let hit = -Key::from(key <= now); // All ones, or zero.
        due |= hit as u32 & (1 << lane);
        earliest = earliest.min(key | (hit & NEVER));
    }
    while due != 0 {
        let lane = due.trailing_zeros() as usize % WIDTH;
        due &= due - 1;
        let child = block * WIDTH + lane;
        keys[lane] = if below.is_empty() {
            found(child);
            NEVER
        } else {
            sweep(below, child, now, found)
        };
        earliest = earliest.min(keys[lane]);
    }
    earliest
}
