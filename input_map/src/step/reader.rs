//! The steps' side of a map: it gathers changes, and shows them to one step as a snapshot.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::time::Duration;

use crate::actions::buttons::ButtonSet;
use crate::actions::layout::Kind;
use crate::resolve::analog::{Analogs, Levels};
use crate::step::pause::Pause;
use crate::step::snapshot::round_to_units;
use crate::step::timed::{Queue, Update};
use crate::step::unseen::Unseen;
use crate::{Action, GestureWindows, InputState, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// No step is known to be running. Changes go to the coming one.
    Between,
    /// A step is running. Changes go to it until it has read its input.
    Open,
    /// The running step has read its input, and a change came after that. Its snapshot is final,
    /// and changes go to the next step.
    Closed,
}

/// Whether the step has read its input. It is atomic because reading takes `&self`, and a map is `Sync`.
#[derive(Debug, Default)]
struct ReadFlag(AtomicBool);

impl Clone for ReadFlag {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

/// What steps are owed if the loop's pause turns out to have been over since it last spoke, as for a
/// paused map that is put into a running loop.
#[derive(Debug, Default)]
struct IfRunning(Option<Unseen>);

impl Clone for IfRunning {
    /// The pause was real for all that came before the copy was made.
    fn clone(&self) -> Self {
        Self(None)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct StepReader<A> {
    /// Empty during a pause, whose rules go by when an event arrives.
    queue: Queue,
    unseen: Unseen,
    if_running: IfRunning,
    /// What is really held, also during a pause.
    held: ButtonSet,
    holds_without_press: ButtonSet,
    levels: Levels,
    pause: Pause,
    phase: Phase,
    was_read: ReadFlag,
    /// Whether the press buffers are to be emptied once the closed step has ended.
    must_forget_presses: bool,
    /// What the step sees. `state` has it too, but the user may replace that.
    snapshot: Snapshot,
    state: InputState<A>,
}

impl<A: Action> StepReader<A> {
    pub(crate) fn new(state: InputState<A>, holds_without_press: ButtonSet) -> Self {
        Self {
            queue: Queue::default(),
            unseen: Unseen::default(),
            if_running: IfRunning::default(),
            held: ButtonSet::EMPTY,
            holds_without_press,
            levels: Levels::default(),
            pause: Pause::default(),
            phase: Phase::Between,
            was_read: ReadFlag::default(),
            must_forget_presses: false,
            snapshot: Snapshot::default(),
            state,
        }
    }

    pub(crate) fn state(&self) -> &InputState<A> {
        self.was_read.0.store(true, Relaxed);
        &self.state
    }

    pub(crate) fn state_mut(&mut self) -> &mut InputState<A> {
        self.was_read.0.store(true, Relaxed);
        &mut self.state
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.was_read.0.store(true, Relaxed);
        self.snapshot
    }

    /// Tells whether a change comes too late for the running step. Every change asks first.
    fn close_if_read(&mut self) -> bool {
        if self.phase == Phase::Open && self.was_read.0.load(Relaxed) {
            self.remove_seen();
            self.phase = Phase::Closed;
        }
        self.phase == Phase::Closed
    }

    fn remove_seen(&mut self) {
        self.unseen.remove(&self.snapshot, self.held);
        self.if_running.0 = None;
    }

    /// Where presses and motion are to be recorded, if anywhere.
    fn recorder(&mut self) -> Option<&mut Unseen> {
        self.close_if_read();
        if !self.pause.is_paused() {
            return Some(&mut self.unseen);
        }
        self.pause.is_by_loop_alone().then(|| {
            self.if_running.0.get_or_insert_with(|| {
                let mut resumed = self.unseen.clone();
                resumed.cancel_all_but(self.held);
                resumed
            })
        })
    }

    /// Sets the time of the changes that follow.
    pub(crate) fn set_stamp(&mut self, stamp: Option<Duration>) {
        self.queue.stamp = stamp;
    }

    /// Takes a change, at once or through the queue.
    pub(crate) fn submit(&mut self, update: Update) {
        if !self.queue.is_in_use() || self.is_paused() {
            return self.apply(update);
        }
        let is_new = self.queue.push(update, self.held, &self.levels);
        // What a step feeds or drives before it reads must reach it, and order must be kept.
        let is_for_this_step = !self.close_if_read() && self.phase == Phase::Open;
        if is_new && is_for_this_step && self.queue.stamp.is_none() {
            self.apply_queued(Queue::pop);
        }
        self.apply_queued(Queue::pop_excess);
    }

    /// Applies the updates that `pop` gives, and tells whether there were any.
    fn apply_queued(&mut self, pop: impl Fn(&mut Queue) -> Option<Update>) -> bool {
        let mut any = false;
        while let Some(update) = pop(&mut self.queue) {
            self.apply(update);
            any = true;
        }
        any
    }

    fn apply(&mut self, update: Update) {
        match update {
            Update::Buttons(changes) => {
                if let Some(unseen) = self.recorder() {
                    unseen.record(&changes);
                }
                self.held = changes.held;
            }
            Update::Motion { channel, by } => {
                if let Some(unseen) = self.recorder() {
                    unseen.add_motion(channel, by);
                }
            }
            Update::Levels(levels) => self.levels = levels,
        }
    }

    /// Shows the step what has been recorded, unless it has read its input already.
    pub(crate) fn publish(&mut self, analogs: &Analogs) {
        if !self.close_if_read() {
            self.snapshot = self.compose(analogs);
            self.state.revise(self.snapshot);
        }
    }

    fn compose(&self, analogs: &Analogs) -> Snapshot {
        let mut snapshot = self.unseen.snapshot(self.held, self.holds_without_press);
        for (index, analog) in analogs.actions.iter().enumerate() {
            if let Some(first) = analog.channel.filter(|_| analog.kind != Kind::Motion) {
                let level = analogs.read(index, &self.levels, self.unseen.key_pressed);
                let width = analog.kind.width();
                snapshot.levels[first..][..width]
                    .copy_from_slice(&level.map(round_to_units)[..width]);
            }
        }
        snapshot
    }

    pub(crate) fn begin_step(&mut self, analogs: &Analogs) {
        self.begin_step_at(Duration::MAX, Duration::MAX, analogs);
    }

    pub(crate) fn begin_step_at(&mut self, end: Duration, now: Duration, analogs: &Analogs) {
        // In a loop of the user's own, only this tells that the step before never ended.
        self.abort_step(analogs);
        self.phase = Phase::Open;
        self.was_read = ReadFlag::default();
        if self.apply_queued(|queue| queue.pop_due(end, now)) {
            self.publish(analogs);
        }
    }

    /// Follows a step that panicked. Unless it had read its presses, the next step gets them.
    pub(crate) fn abort_step(&mut self, analogs: &Analogs) {
        if self.close_if_read() {
            self.end_step(analogs);
        }
        self.phase = Phase::Between;
    }

    pub(crate) fn end_step(&mut self, analogs: &Analogs) {
        if self.phase != Phase::Closed {
            self.remove_seen();
        }
        if self.phase == Phase::Between {
            // Nothing begins this map's steps, so no later one would be told a time either.
            self.apply_queued(Queue::pop);
        }
        self.phase = Phase::Between;
        self.snapshot = self.compose(analogs);
        self.state.advance(self.snapshot);
        if core::mem::take(&mut self.must_forget_presses) {
            self.state.forget_presses();
        }
    }

    /// Drops the presses and motion that no step has seen, and empties the press buffers.
    pub(crate) fn forget_presses(&mut self) {
        self.apply_queued(Queue::pop);
        // The user may have put in a saved state, whose holds this reader never saw.
        let held_in_state = if self.close_if_read() {
            self.must_forget_presses = true;
            self.state.snapshot().held
        } else {
            self.state.forget_presses();
            self.state.held_before()
        };
        self.unseen.discard(self.held, held_in_state);
        self.if_running.0 = None;
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.pause.is_paused()
    }

    pub(crate) fn change_pause(&mut self, change: impl FnOnce(&mut Pause), analogs: &Analogs) {
        self.close_if_read();
        self.if_running.0 = None;
        let mut pause = self.pause;
        change(&mut pause);
        if pause.is_paused() && self.apply_queued(Queue::pop) {
            self.publish(analogs);
        }
        self.pause = pause;
        if !self.is_paused() {
            self.unseen.cancel_all_but(self.held);
        }
    }

    /// Takes the loop's word on whether it is paused. If that is news, the map came into the loop
    /// after the pause began or ended, and what arrived since then is put right.
    #[cfg(feature = "fixed_loop")]
    pub(crate) fn confirm_loop_pause(&mut self, paused: bool) {
        let (was_paused, if_running) = (self.is_paused(), self.if_running.0.take());
        self.pause.set_by_loop(paused);
        if was_paused != self.is_paused() {
            self.apply_queued(Queue::pop);
            self.close_if_read();
            match if_running {
                _ if paused => self.unseen.discard(self.held, ButtonSet::EMPTY),
                Some(unseen) => self.unseen = unseen,
                None => self.unseen.cancel_all_but(self.held),
            }
        }
    }

    pub(crate) fn windows(&self) -> GestureWindows {
        self.state.next_windows()
    }

    pub(crate) fn set_windows(&mut self, windows: GestureWindows) {
        if self.close_if_read() {
            self.state.set_windows(windows);
        } else {
            self.state.set_windows_now(windows);
        }
    }
}
