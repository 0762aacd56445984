//! One client's snapshots on a server, by step.

use alloc::collections::VecDeque;
use core::{array, fmt, ops::Range};

use super::carry::Carry;
use crate::actions::buttons::ButtonSet;
use crate::{Action, InputMap, Snapshot};

/// The most steps that a hold waits for a press that may be in a missing snapshot.
const MAX_PRESS_WAIT: u64 = 30;

/// More snapshots than this wait only after the server has stalled.
const MAX_LEAD: usize = 128;

/// A client whose newest snapshots lie far before those that wait, in so many steps, has gone back.
const GONE_BACK_AFTER: u8 = 8;

/// For how many seconds a client's newest snapshot stands in for those that do not come.
const MAX_SILENCE: f64 = 0.75;

/// One client's snapshots on a server: they go in as they arrive, and come out one for each step.
///
/// Each press and each distance of a snapshot that it accepts is seen exactly once: in its own
/// step, or in the next ones if it came late. It is plain data, and allocates only when more
/// snapshots wait in it than ever before.
///
/// ```
/// use acron_input_map::{Arrival, InputMap, SnapshotBuffer};
///
/// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
/// input.tap("jump");
/// let (mut buffer, mut player) = (SnapshotBuffer::new(100), input.new_state());
///
/// player.advance(buffer.pop(&input)); // Step 100 runs on a guess.
/// assert_eq!(buffer.insert(100, input.snapshot()), Ok(Arrival::Late(1)));
/// assert_eq!(buffer.insert(100, input.snapshot()), Ok(Arrival::Duplicate));
/// player.advance(buffer.pop(&input));
/// assert_eq!(player.presses("jump"), 1);
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
//
//              received               early
//         |<-- max_late -->|<----- max_early ----->|
// steps   . . x x . x x x . N . x x . x . . . . . .     N is next_step; x has arrived
//                         ^ newest
#[derive(Clone, Debug, PartialEq)]
pub struct SnapshotBuffer {
    next_step: u64,
    max_early: u16,
    /// The snapshots for `next_step` and later, by rising step.
    early: VecDeque<(u64, Snapshot)>,
    /// The highest step that has come since the last pop, and for how many pops such steps were far behind.
    highest_new: Option<u64>,
    pops_behind: u8,
    /// Whether each past step's snapshot has come, from the latest back. Its length is the limit on lateness.
    received: VecDeque<bool>,
    /// The newest snapshot of a past step, which says what is held, and the step after it.
    newest: Snapshot,
    after_newest: u64,
    carry: Carry,
    /// What the latest step saw held.
    held: ButtonSet,
    /// The steps since the newest snapshot came, or had its turn.
    silent_steps: u32,
    first_step: u64,
    /// The buttons that went down somewhere in their hold's `gap`, with no press seen yet. A step
    /// that saw such a hold would take its press, when that comes, for a release and a new press.
    awaiting_press: ButtonSet,
    holds: [Hold; Snapshot::MAX_BUTTONS],
}

/// What is known of a button's latest hold.
#[derive(Clone, Debug, Default, PartialEq)]
struct Hold {
    /// The steps whose snapshots may have its press.
    gap: Range<u64>,
    /// `after_newest` when a step first saw it. An older snapshot's cancel is for another hold.
    since: u64,
}

/// When a snapshot reached a [`SnapshotBuffer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arrival {
    /// In time, with this many steps to run before its own: 0 if it is for the next one.
    Early(u16),
    /// This many steps too late, from 1. Its presses and motion go into the next step.
    Late(u16),
    /// Its step has had a snapshot already, so this one was dropped.
    Duplicate,
}

/// A [`SnapshotBuffer`] refused a step that is too far from its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StepRangeError {
    /// The step that was refused.
    pub step: u64,
    /// The lowest step that the buffer would have taken.
    pub earliest: u64,
    /// The highest step that the buffer would have taken.
    pub latest: u64,
}

impl fmt::Display for StepRangeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            step,
            earliest,
            latest,
        } = self;
        write!(f, "step {step} is not from {earliest} to {latest}")
    }
}

impl core::error::Error for StepRangeError {}

impl SnapshotBuffer {
    /// An empty buffer whose first [`pop`](Self::pop) is for `next_step`. It takes snapshots that
    /// are up to 1,024 steps early or late, which covers a client that ran on through a server's stall.
    pub fn new(next_step: u64) -> Self {
        Self::with_limits(next_step, 1024, 1024)
    }

    /// [`new`](Self::new) with other limits, in steps. Each step of `max_late` takes a byte, and
    /// each snapshot that waits 104.
    pub fn with_limits(next_step: u64, max_early: u16, max_late: u16) -> Self {
        Self {
            next_step,
            max_early,
            early: VecDeque::new(),
            highest_new: None,
            pops_behind: 0,
            received: alloc::vec![false; max_late.into()].into(),
            newest: Snapshot::default(),
            after_newest: 0,
            carry: Carry::default(),
            held: ButtonSet::EMPTY,
            awaiting_press: ButtonSet::EMPTY,
            silent_steps: 0,
            first_step: next_step,
            holds: array::from_fn(|_| Hold::default()),
        }
    }

    /// The step that the next [`pop`](Self::pop) is for.
    pub fn next_step(&self) -> u64 {
        self.next_step
    }

    /// Takes the client's snapshot for `step`, in any order and any number of times.
    ///
    /// The first for a step counts. But while over 128 wait, one that differs shows that the client has
    /// gone back after a stall. It replaces those from its step on, whose presses go into the next step.
    /// The same goes for those that wait far ahead of a client that has begun to count afresh.
    ///
    /// # Errors
    /// If `step` is earlier or later than the limits allow. Nothing changes then.
    pub fn insert(&mut self, step: u64, snapshot: Snapshot) -> Result<Arrival, StepRangeError> {
        let earliest = self.next_step.saturating_sub(self.received.len() as u64);
        let latest = self.next_step.saturating_add(self.max_early.into());
        if !(earliest..=latest).contains(&step) {
            return Err(StepRangeError {
                step,
                earliest,
                latest,
            });
        }
        let distance = step.abs_diff(self.next_step) as u16;
        if step >= self.next_step {
            let place = self.early.partition_point(|&(early, _)| early < step);
            if let Some(&(_, old)) = self.early.get(place).filter(|old| old.0 == step) {
                if old == snapshot || self.early.len() <= MAX_LEAD {
                    return Ok(Arrival::Duplicate);
                }
                self.overtake(step);
            }
            self.highest_new = self.highest_new.max(Some(step));
            self.early.insert(place, (step, snapshot));
            return Ok(Arrival::Early(distance));
        }
        if core::mem::replace(&mut self.received[usize::from(distance) - 1], true) {
            return Ok(Arrival::Duplicate);
        }
        // A release that a step has seen already cannot be cancelled, and the next one must not be.
        let held = (self.held & snapshot.cancelled).iter();
        let held_then: ButtonSet = held.filter(|&b| self.holds[b].since <= step).collect();
        let cancelled = snapshot.cancelled & (held_then | snapshot.pressed());
        self.absorb(
            step,
            Snapshot {
                cancelled,
                ..snapshot
            },
        );
        Ok(Arrival::Late(distance))
    }

    /// Gives what the next step sees, and moves on to the one after. Call it once in each step.
    ///
    /// That is the step's own snapshot, or else what `map` [predicts](InputMap::predict) from the
    /// newest, with any late presses and motion added. One map serves all clients.
    ///
    /// A hold whose press may be in a missing snapshot waits for that, for up to 30 steps. When
    /// nothing has come for 0.75 s, holds are cancelled and axes centred, while values stay. That is at
    /// the map's [rate](InputMap::set_step_rate), or else at 60 Hz.
    pub fn pop<A: Action>(&mut self, map: &InputMap<A>) -> Snapshot {
        self.notice_new_count();
        let step = self.next_step;
        let own = self.early.front().filter(|(due, _)| *due == step).copied();
        let mut seen = match own {
            Some((_, snapshot)) => {
                self.early.pop_front();
                self.absorb(step, snapshot);
                snapshot.predicted()
            }
            None if f64::from(self.silent_steps) < MAX_SILENCE * map.steps_a_second() => {
                map.predict(self.newest)
            }
            None => {
                self.carry.cancel(self.held);
                self.newest.at_rest(map.state().layout())
            }
        };
        self.silent_steps = self.silent_steps.saturating_add(1);
        self.next_step = step.saturating_add(1);
        if self.received.pop_back().is_some() {
            self.received.push_front(own.is_some());
        }

        self.carry.pay_into(&mut seen);
        self.awaiting_press &= seen.held - seen.pressed();
        let awaiting = self.awaiting_press.iter();
        self.awaiting_press = awaiting
            .filter(|&b| self.may_fill(&self.holds[b].gap))
            .collect();
        seen.held -= self.awaiting_press;
        for button in ((seen.held - self.held) | seen.pressed()).iter() {
            self.holds[button].since = self.after_newest;
        }
        self.held = seen.held;
        seen.origin = map.snapshot().origin;
        seen
    }

    /// Owes the next step what the snapshots from `step` on hold, since the client will send others.
    fn overtake(&mut self, step: u64) {
        let place = self.early.partition_point(|&(early, _)| early < step);
        let overtaken = self.early.drain(place..);
        overtaken.for_each(|(_, old)| self.carry.add(&old));
    }

    /// One step far behind may only have been sent again, so it takes several to tell.
    fn notice_new_count(&mut self) {
        let Some(newest) = self.highest_new.take() else {
            return;
        };
        let far = newest.saturating_add(MAX_LEAD as u64);
        let is_behind = self.early.back().is_some_and(|&(last, _)| last > far);
        self.pops_behind = if is_behind { self.pops_behind + 1 } else { 0 };
        if self.pops_behind == GONE_BACK_AFTER {
            self.overtake(newest + 1);
            self.pops_behind = 0;
        }
    }

    /// Takes in the snapshot of a step that is past, or is being popped.
    fn absorb(&mut self, step: u64, snapshot: Snapshot) {
        self.carry.add(&snapshot);
        if step < self.after_newest {
            return;
        }
        let unexplained = snapshot.held - self.newest.held - snapshot.pressed();
        for button in unexplained.iter() {
            self.holds[button].gap = self.after_newest.max(self.first_step)..step;
        }
        self.awaiting_press |= unexplained;
        self.silent_steps = 0;
        (self.newest, self.after_newest) = (snapshot, step.saturating_add(1));
    }

    /// Whether a snapshot in the gap is still missing, and worth the wait.
    fn may_fill(&self, gap: &Range<u64>) -> bool {
        let age = |step: u64| self.next_step - step;
        let (youngest, oldest) = (age(gap.end), age(gap.start));
        let mut gap = self.received.iter().zip(0..oldest).skip(youngest as usize);
        youngest <= MAX_PRESS_WAIT && gap.any(|(received, _)| !received)
    }
}
