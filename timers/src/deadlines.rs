//! Finds the timers that are due without looking at the rest.
//!
//! This is a tree of minimums over the slots. Unlike a heap, it moves nothing when a timer fires or
//! restarts. Unlike a wheel, it has no granularity to suit to the tick, and is tiny for a small group.

use alloc::vec;
use alloc::vec::Vec;

use crate::seconds::Units;

const WIDTH: usize = 16;

/// A deadline rounded down to about 18 ns, which is quicker to compare and half the size.
type Key = i64;
const NEVER: Key = Key::MAX;

type Block = [Key; WIDTH];

#[inline]
fn key(time: Units) -> Key {
    (time >> 64) as Key
}

#[derive(Clone)]
pub(crate) struct Deadlines {
    /// The first level has a key for each slot. Each further level has a key for each block of the
    /// one before, and no later than any in that block. The last level is a single block.
    levels: Vec<Vec<Block>>,
    /// No later than any key.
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
                let mut top = [NEVER; WIDTH];
                top[0] = self.earliest;
                self.levels.push(vec![top]);
            }
            keys = keys.div_ceil(WIDTH);
            self.levels[level].resize(keys, [NEVER; WIDTH]);
            if keys == 1 {
                return;
            }
        }
    }

    #[inline]
    pub fn set(&mut self, slot: usize, deadline: Units) {
        let (key, mut at) = (key(deadline), slot);
        self.levels[0].as_flattened_mut()[at] = key;
        for level in &mut self.levels[1..] {
            at /= WIDTH;
            let bound = &mut level.as_flattened_mut()[at];
            *bound = key.min(*bound);
        }
        self.earliest = key.min(self.earliest);
    }

    /// The levels above keep their bounds, which are still valid. The next sweep tightens them.
    pub fn unset(&mut self, slot: usize) {
        self.levels[0].as_flattened_mut()[slot] = NEVER;
    }

    #[inline]
    pub fn may_be_due(&self, now: Units) -> bool {
        self.earliest <= key(now)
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
    let keys = &mut level[block];
    // A mask costs one unpredictable branch for each hit, instead of one for each key.
    let mut due = keys
        .iter()
        .rfold(0_u32, |mask, &key| mask * 2 + u32::from(key <= now));
    while due != 0 {
        let lane = due.trailing_zeros() as usize;
        due &= due - 1;
        let child = block * WIDTH + lane;
        keys[lane] = if below.is_empty() {
            found(child);
            NEVER
        } else {
            sweep(below, child, now, found)
        };
    }
    keys.iter().copied().fold(NEVER, Key::min)
}
