//! The steps' side of a map: it gathers changes, and shows them to one step as a snapshot.
//!
//! Between steps, the state shows what the coming step would see, and each change revises it. Once
//! a step has begun, its state is fixed, and changes gather for the next. While a tape plays, the
//! state shows that instead, and what gathers meanwhile is dropped when it ends.

use alloc::boxed::Box;
use core::mem::take;
use core::time::Duration;

use crate::actions::buttons::ButtonSet;
use crate::actions::layout::Kind;
use crate::resolve::analog::{Analogs, Levels};
use crate::step::pause::Pause;
use crate::step::snapshot::round_to_units;
use crate::step::timed::{Queue, Update};
use crate::step::unseen::Unseen;
use crate::tape::deck::Deck;
use crate::tape::player::Player;
use crate::{Action, GestureWindows, InputState, LiveState, Snapshot, TapeWriter};

#[derive(Clone, Debug)]
pub(crate) struct StepReader<A> {
    /// Empty during a pause, whose rules go by when an event arrives.
    queue: Queue,
    unseen: Unseen,
    /// What is really held, also during a pause.
    held: ButtonSet,
    holds_without_press: ButtonSet,
    levels: Levels,
    pause: Pause,
    /// Whether a step has begun and not ended.
    is_running: bool,
    /// Whether the press buffers are to be emptied once the running step has ended.
    must_forget_presses: bool,
    /// Steps in so many seconds, once it is known.
    rate: Option<(u32, u32)>,
    windows: GestureWindows,
    /// Whether the game gave `windows` in steps. Otherwise they follow `rate`.
    windows_are_given: bool,
    pub(crate) state: LiveState<A>,
    pub(crate) tapes: Deck,
}

impl<A: Action> StepReader<A> {
    pub(crate) fn new(state: InputState<A>, holds_without_press: ButtonSet) -> Self {
        Self {
            queue: Queue::default(),
            unseen: Unseen::default(),
            held: ButtonSet::EMPTY,
            holds_without_press,
            levels: Levels::default(),
            pause: Pause::default(),
            is_running: false,
            must_forget_presses: false,
            rate: None,
            windows: state.gesture_windows(),
            windows_are_given: false,
            state: LiveState(state),
            tapes: Deck::default(),
        }
    }

    /// Takes a change. It goes through the queue if it has a stamp, or others are ahead of it.
    pub(crate) fn submit(&mut self, update: Update, stamp: Option<Duration>) {
        if (stamp.is_none() && self.queue.is_empty()) || self.is_paused() {
            return self.apply(update, !self.is_paused());
        }
        let stamp = stamp.unwrap_or_default();
        self.queue.push(stamp, update, self.held, &self.levels);
        self.apply_queued(Queue::pop_excess);
    }

    /// Applies the updates that `pop` gives, and tells whether there were any.
    fn apply_queued(&mut self, pop: impl Fn(&mut Queue) -> Option<Update>) -> bool {
        let mut any = false;
        while let Some(update) = pop(&mut self.queue) {
            self.apply(update, true);
            any = true;
        }
        any
    }

    /// Follows a change. Its presses and motion reach a step only if it `counts`.
    fn apply(&mut self, update: Update, counts: bool) {
        match update {
            Update::Buttons(changes) => {
                if counts {
                    self.end_past_pause();
                    self.unseen.record(&changes);
                }
                self.held = changes.held;
            }
            Update::Motion { channel, by } if counts => self.unseen.add_motion(channel, by),
            Update::Motion { .. } => {}
            Update::Levels(levels) => self.levels = levels,
        }
    }

    /// Shows the coming step what has been recorded. A running step sees no change.
    pub(crate) fn publish(&mut self, analogs: &Analogs) {
        if !self.is_running && self.tapes.player.is_none() {
            self.state.0.revise(self.compose(analogs));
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

    pub(crate) fn begin_step(&mut self, end: Duration, now: Duration, analogs: &Analogs) {
        // In a loop of the user's own, only this tells that the step before has panicked.
        if self.is_running {
            self.end_step(analogs);
        }
        if self.apply_queued(|queue| queue.pop_due(end, now)) {
            self.publish(analogs);
        }
        self.fix_step();
    }

    /// Makes what the state shows final.
    fn fix_step(&mut self) {
        self.is_running = true;
        if self.tapes.player.is_none() {
            self.unseen.remove(&self.state.snapshot(), self.held);
        }
        self.tapes.begin_step(&self.state, self.rate);
    }

    pub(crate) fn end_step(&mut self, analogs: &Analogs) {
        if !self.is_running {
            self.fix_step();
            // Nothing begins this map's steps, so no later one would be told a time either.
            self.apply_queued(Queue::pop);
        }
        self.is_running = false;
        self.tapes.end_step();
        self.state.0.advance(Snapshot::default());
        if take(&mut self.must_forget_presses) {
            self.state.0.forget_presses();
        }
        self.show_coming_step(analogs);
    }

    fn show_coming_step(&mut self, analogs: &Analogs) {
        let player = self.tapes.player.as_mut();
        if player.is_some_and(|player| !player.show_next(&mut self.state.0)) {
            self.hand_over_to_devices();
        }
        self.publish(analogs);
    }

    pub(crate) fn record(&mut self) {
        let mut writer = TapeWriter::new(&self.state);
        if self.is_running {
            writer.lead_in(&self.state);
        }
        self.tapes.writer = Some(Box::new(writer));
        self.tapes.early_checks.clear();
    }

    pub(crate) fn play(&mut self, mut player: Player, analogs: &Analogs) {
        if self.is_running {
            player.show_lead_in(&mut self.state.0);
        }
        (self.tapes.player, self.tapes.first_desync) = (Some(Box::new(player)), None);
        if !self.is_running {
            self.show_coming_step(analogs);
        }
    }

    pub(crate) fn stop_playing(&mut self, analogs: &Analogs) {
        if self.tapes.player.is_some() {
            self.apply_queued(Queue::pop);
            self.hand_over_to_devices();
            self.publish(analogs);
        }
    }

    fn hand_over_to_devices(&mut self) {
        self.tapes.player = None;
        self.unseen = Unseen::cancelling(match self.is_running {
            true => self.state.snapshot().held,
            false => self.state.held_before(),
        });
        self.empty_buffers();
        self.set_windows(self.windows);
    }

    pub(crate) fn check(&mut self, hash: u64) {
        self.tapes.check(hash, self.is_running);
    }

    /// Drops the presses and motion that no step has seen, and empties the press buffers.
    pub(crate) fn forget_presses(&mut self) {
        self.apply_queued(Queue::pop);
        self.unseen.discard(self.held);
        self.empty_buffers();
    }

    fn empty_buffers(&mut self) {
        match self.is_running {
            _ if self.tapes.player.is_some() => {}
            true => self.must_forget_presses = true,
            false => self.state.0.forget_presses(),
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.pause.is_paused()
    }

    pub(crate) fn pause_by_hand(&mut self, paused: bool, analogs: &Analogs) {
        self.end_past_pause();
        self.pause.set_by_hand(paused);
        self.empty_queue_if_paused(analogs);
    }

    #[cfg(feature = "fixed_loop")]
    pub(crate) fn pause_by_loop(&mut self, paused: bool, analogs: &Analogs) {
        self.end_past_pause();
        let is_first_word = self.pause.set_by_loop(paused).is_none();
        self.empty_queue_if_paused(analogs);
        if is_first_word && paused {
            // The map came into the loop during the pause, and so did all that it was fed.
            self.unseen.discard(self.held);
            self.publish(analogs);
        }
    }

    /// If a pause is over, makes final the cancelled releases of what was let go during it.
    fn end_past_pause(&mut self) {
        if !self.is_paused() {
            self.unseen.cancel_all_but(self.held);
        }
    }

    fn empty_queue_if_paused(&mut self, analogs: &Analogs) {
        if self.is_paused() && self.apply_queued(Queue::pop) {
            self.publish(analogs);
        }
    }

    pub(crate) fn rate(&self) -> Option<(u32, u32)> {
        self.rate
    }

    pub(crate) fn windows(&self) -> GestureWindows {
        self.windows
    }

    pub(crate) fn give_windows(&mut self, windows: GestureWindows) {
        self.windows_are_given = true;
        self.set_windows(windows);
    }

    pub(crate) fn set_rate(&mut self, rate @ (steps, seconds): (u32, u32)) {
        if self.rate != Some(rate) && steps > 0 && seconds > 0 {
            self.rate = Some(rate);
            if !self.windows_are_given {
                self.set_windows(GestureWindows::at(f64::from(steps) / f64::from(seconds)));
            }
        }
    }

    fn set_windows(&mut self, windows: GestureWindows) {
        self.windows = windows;
        match self.is_running {
            _ if self.tapes.player.is_some() => {}
            true => self.state.0.set_gesture_windows(windows),
            false => self.state.0.set_windows_now(windows),
        }
    }
}
