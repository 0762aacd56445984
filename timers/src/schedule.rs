//! A group's slots and clock, and what a tick does to them.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::hash::{Hash, Hasher};
use core::hint::black_box;

use crate::deadlines::{CLOCK_LIMIT, Deadlines};
use crate::due::{Due, DueQueue};
use crate::id::TimerId;
use crate::products::MAX_ERROR;
use crate::time_span::{RawTime, TimeSpan};
use crate::timer::{State, Timer};
use crate::units::{MAX_UNITS, Units};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Slot<T> {
    /// While it runs, its `left` is its deadline on the clock.
    pub timer: Timer,
    pub serial: u64,
    /// The latest tick found it run out, and its timeout has not been delivered.
    pub due: bool,
    pub remove_on_stop: bool,
    pub timeout: T,
}

impl<T> Slot<T> {
    fn due_at(&self, index: u32) -> Due {
        let serial = self.serial;
        Due::new(self.timer.left, TimerId { serial, index })
    }
}

/// A running timer is either in `deadlines` or, if it is `due`, in `queue`:
///
/// ```text
///               start                 advance, once its deadline <= now
///   stopped  ---------->  deadlines  ----------------------------------->  queue
///      ^                      ^                                              |
///      |                      +------ repeating, with the next deadline -----+ fire_next
///      +----------------------------- one-shot ------------------------------+
/// ```
///
/// A stopped or paused timer is in neither. `queue` may still name it, and `fire_next` skips that.
#[derive(Clone)]
pub(crate) struct Schedule<T> {
    /// The group's clock, which each tick leaves below [`CLOCK_LIMIT`].
    pub now: Units,
    pub next_serial: u64,
    pub skipped: u64,
    pub slots: Vec<Option<Slot<T>>>,

    // The rest follows from the fields above, so it is not compared, hashed or saved.
    /// The lowest is reused first, so that a loaded group hands out the same ids as the original.
    vacant: BinaryHeap<Reverse<u32>>,
    deadlines: Deadlines,
    queue: DueQueue,
    /// The slots that `deadlines` reports in a tick. It is kept so that a tick allocates nothing.
    found: Vec<u32>,
    /// The latest `dt` and its value, as finding a fraction takes longer than a tick.
    last_dt: (RawTime, Units),
}

impl<T> Schedule<T> {
    pub const fn new() -> Self {
        Self {
            now: 0,
            next_serial: 0,
            skipped: 0,
            slots: Vec::new(),
            vacant: BinaryHeap::new(),
            deadlines: Deadlines::new(),
            queue: DueQueue::new(),
            found: Vec::new(),
            last_dt: (RawTime::F32(0), 0),
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = TimerId> {
        (0..).zip(&self.slots).filter_map(|(index, slot)| {
            let serial = slot.as_ref()?.serial;
            Some(TimerId { serial, index })
        })
    }

    pub fn slot(&self, id: TimerId) -> Option<&Slot<T>> {
        let slot = self.slots.get(id.index as usize)?.as_ref();
        slot.filter(|slot| slot.serial == id.serial)
    }

    #[inline]
    pub fn slot_mut(&mut self, id: TimerId) -> Option<&mut Slot<T>> {
        let slot = self.slots.get_mut(id.index as usize)?.as_mut();
        slot.filter(|slot| slot.serial == id.serial)
    }

    /// The timer as it would be on its own.
    pub fn timer(&self, id: TimerId) -> Option<Timer> {
        Some(self.slot(id)?.timer.shifted(-self.now))
    }

    pub fn insert(&mut self, timer: Timer, timeout: T, remove_on_stop: bool) -> TimerId {
        let Reverse(index) = self.vacant.pop().unwrap_or_else(|| Reverse(self.grow()));
        let serial = self.next_serial;
        self.next_serial += 1;
        let slot = Slot {
            timer,
            serial,
            due: false,
            remove_on_stop,
            timeout,
        };
        self.place(index, slot);
        TimerId { serial, index }
    }

    /// Adds an empty slot, and sizes everything that a tick fills to match.
    pub fn grow(&mut self) -> u32 {
        let index = u32::try_from(self.slots.len()).expect("a group holds at most 2^32 timers");
        self.slots.push(None);
        let slots = self.slots.len();
        self.deadlines.grow(slots);
        self.queue.reserve(slots);
        self.found.reserve(slots);
        self.vacant.reserve(slots - self.vacant.len());
        index
    }

    /// Fills an empty slot. The timer comes as it would be on its own.
    pub fn place(&mut self, index: u32, mut slot: Slot<T>) {
        slot.timer = slot.timer.shifted(self.now);
        if slot.due {
            self.queue.push(slot.due_at(index));
        } else if slot.timer.state == State::Running {
            self.deadlines.set(index as usize, slot.timer.left);
        }
        self.slots[index as usize] = Some(slot);
    }

    pub fn vacate(&mut self, index: u32) {
        self.deadlines.unset(index as usize);
        self.vacant.push(Reverse(index));
        // Last, as dropping a timeout runs the user's code.
        self.slots[index as usize] = None;
    }

    /// Replaces a timer with one as it would be on its own. A timeout that was due is withdrawn.
    pub fn replace(&mut self, id: TimerId, timer: &Timer) {
        let timer = timer.shifted(self.now);
        let Some(slot) = self.slot_mut(id) else {
            return;
        };
        let (state, deadline) = (timer.state, timer.left);
        (slot.timer, slot.due) = (timer, false);
        match state {
            State::Running => self.deadlines.set(id.index as usize, deadline),
            State::Stopped if slot.remove_on_stop => self.vacate(id.index),
            State::Stopped | State::Paused => self.deadlines.unset(id.index as usize),
        }
    }

    /// Moves the clock, and queues the timers that have run out.
    #[inline]
    pub fn advance(&mut self, dt: impl TimeSpan) {
        if dt.raw() != self.last_dt.0 {
            self.last_dt = (dt.raw(), dt.as_tick());
        }
        self.now += self.last_dt.1;
        if !self.queue.is_empty() || self.deadlines.needs_visit(self.now + MAX_ERROR) {
            self.queue_due_timers();
        }
    }

    /// Moves an earlier tick's undelivered timeouts back to `deadlines`, to be sorted with this tick's.
    #[cold]
    fn unqueue_undelivered(&mut self) {
        while let Some(Due { id, .. }) = self.queue.pop() {
            if let Some(timer) = self.timer(id) {
                self.replace(id, &timer);
            }
        }
    }

    /// Brings the clock below its limit, and moves every deadline by the same amount.
    #[cold]
    fn wrap_clock(&mut self) {
        let now = self.now;
        self.now %= CLOCK_LIMIT;
        for index in 0..self.slots.len() {
            if let Some(mut slot) = self.slots[index].take() {
                slot.timer = slot.timer.shifted(-now);
                self.place(index as u32, slot);
            }
        }
    }

    #[inline(never)] // Most ticks find nothing due, and need none of its stack frame.
    fn queue_due_timers(&mut self) {
        if !self.queue.is_empty() {
            self.unqueue_undelivered();
        }
        if self.now >= CLOCK_LIMIT {
            self.wrap_clock();
        }
        self.deadlines
            .take_due(self.now + MAX_ERROR, |index| self.found.push(index as u32));

        // Prefetches the slots: in a large group each is a cache miss, and in a loop this short the
        // misses overlap. Without it, a busy tick takes nearly twice as long.
        let slots = self
            .found
            .iter()
            .filter_map(|&index| self.slots[index as usize].as_ref());
        black_box(slots.fold(0, |sum, slot| sum ^ slot.timer.wait as u64 ^ slot.serial));

        for index in self.found.drain(..) {
            let Some(slot) = &mut self.slots[index as usize] else {
                continue;
            };
            slot.timer.correct_rounding(self.now, self.last_dt.0);
            if slot.timer.left > self.now {
                self.deadlines.set(index as usize, slot.timer.left);
                continue;
            }
            let skipped = limit_backlog(&mut slot.timer, self.now);
            self.skipped = self.skipped.saturating_add(skipped);
            slot.due = true;
            self.queue.push_unsorted(slot.due_at(index));
        }
        self.queue.sort();
    }

    /// Fires the next timer that is due: stops it or starts its next period, then calls `take`.
    #[inline]
    pub fn fire_next<P>(&mut self, take: impl FnOnce(&mut T) -> P) -> Option<P> {
        // Most ticks end here, without a call.
        if self.queue.is_empty() {
            return None;
        }
        self.fire_queued(take)
    }

    #[inline(never)]
    fn fire_queued<P>(&mut self, take: impl FnOnce(&mut T) -> P) -> Option<P> {
        // A callback may have stopped, restarted or removed a timer since it was queued.
        let (id, slot) = loop {
            let id = self.queue.pop()?.id;
            match self.slots.get_mut(id.index as usize) {
                Some(Some(slot)) if slot.due && slot.serial == id.serial => break (id, slot),
                _ => {}
            }
        };
        let index = id.index as usize;
        if slot.remove_on_stop {
            self.vacant.push(Reverse(id.index));
            return Some(take(&mut self.slots[index].take()?.timeout));
        }
        if slot.timer.one_shot {
            slot.timer.stop();
            slot.due = false;
        } else {
            slot.timer.add_periods(1);
            slot.due = slot.timer.left <= self.now;
            if slot.due {
                self.queue.push(Due::new(slot.timer.left, id));
            } else {
                self.deadlines.set(index, slot.timer.left);
            }
        }
        Some(take(&mut slot.timeout))
    }

    fn state(&self) -> (Units, u64, u64, &[Option<Slot<T>>]) {
        (self.now, self.next_serial, self.skipped, &self.slots)
    }
}

/// Skips the periods beyond [`Timer::MAX_TIMEOUTS_PER_TICK`], and counts them.
#[inline]
pub(crate) fn limit_backlog(timer: &mut Timer, now: Units) -> u64 {
    const LIMIT: Units = Timer::MAX_TIMEOUTS_PER_TICK as Units;
    // A timeout that is never polled must not fall behind until the arithmetic overflows.
    timer.left = timer.left.max(now - MAX_UNITS);
    let overdue = now - timer.left;
    if timer.one_shot || overdue / LIMIT < timer.wait {
        return 0;
    }
    let excess = overdue / timer.wait + 1 - LIMIT;
    timer.add_periods(excess);
    u64::try_from(excess).unwrap_or(u64::MAX)
}

impl<T: PartialEq> PartialEq for Schedule<T> {
    fn eq(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl<T: Eq> Eq for Schedule<T> {}

impl<T: Hash> Hash for Schedule<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state().hash(hasher);
    }
}
