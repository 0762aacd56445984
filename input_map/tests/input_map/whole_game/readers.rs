//! The model of what the next frame and the next step are owed.

use std::collections::BTreeMap;

use super::controls::{Kind, Name, kind, names};
use super::holds::Actions;

/// The most presses of one action that a step shows. The rest wait.
const PRESSES_PER_STEP: u32 = 7;

/// What a reader has yet to see of one action.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Owed {
    pub presses: u32,
    pub held: bool,
    /// Whether a release was not the player's doing.
    pub cancelled: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Reader {
    actions: BTreeMap<Name, Owed>,
    pub motion: f32,
    /// The actions that a key has pushed, even if it is up again.
    pub tapped: Actions,
}

impl Reader {
    pub fn owed(&self, action: Name) -> Owed {
        self.actions.get(action).copied().unwrap_or_default()
    }

    /// Only the player presses. Any other change holds without a press, or cancels.
    fn set_held(&mut self, action: Name, held: bool, by_player: bool) {
        let owed = self.actions.entry(action).or_default();
        if owed.held != held {
            owed.held = held;
            owed.presses += u32::from(held && by_player);
            owed.cancelled |= !held && !by_player;
        }
    }

    /// Gives what the reader sees, which has up to `limit` presses of each action, and spends it.
    fn read(&mut self, limit: u32) -> Self {
        let mut seen = self.clone();
        for (owed, seen) in self.actions.values_mut().zip(seen.actions.values_mut()) {
            seen.presses = owed.presses.min(limit);
            owed.presses -= seen.presses;
            // With presses left over, the reader sees whole taps.
            seen.held &= owed.presses == 0;
            seen.cancelled &= owed.presses == 0;
            owed.cancelled &= owed.presses > 0;
        }
        self.motion = 0.0;
        self.tapped.retain(|action| {
            self.actions
                .get(action)
                .is_some_and(|owed| owed.presses > 0)
        });
        seen
    }
}

#[derive(Clone, Debug, Default)]
pub struct Readers {
    frame: Reader,
    step: Reader,
    /// What the last step saw held.
    pub stepped: Actions,
    /// Held since before a clear or a reset, so that the release is cancelled.
    carried_over: Actions,
    pub paused: bool,
    /// Whether a loop has spoken to this map, or to this copy of it.
    pub is_in_loop: bool,
}

impl Readers {
    pub fn set_held(&mut self, held: &Actions, by_player: bool) {
        for action in names() {
            let is_held = held.contains(action);
            if is_held != self.frame.owed(action).held {
                let by_player = !self.carried_over.remove(action) && by_player;
                self.frame.set_held(action, is_held, by_player);
                // A hold without a press is left to `read_step`.
                if !self.paused && (by_player || !is_held) {
                    self.step.set_held(action, is_held, by_player);
                }
            }
        }
    }

    pub fn carry_over(&mut self) {
        self.carried_over = names().filter(|&a| self.frame.owed(a).held).collect();
    }

    pub fn add_taps(&mut self, actions: Actions) {
        self.frame.tapped.extend(&actions);
        if !self.paused {
            self.step.tapped.extend(actions);
        }
    }

    pub fn add_motion(&mut self, x: f32) {
        self.frame.motion += x;
        if !self.paused {
            self.step.motion += x;
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        let paused = paused && self.is_in_loop;
        if !paused {
            self.cancel_what_is_up();
        }
        self.paused = paused;
    }

    /// What was released during a pause gets one cancelled release.
    fn cancel_what_is_up(&mut self) {
        for action in names().filter(|&action| !self.frame.owed(action).held) {
            self.step.set_held(action, false, false);
        }
    }

    pub fn leave_loop(&mut self) {
        self.is_in_loop = false;
        self.set_paused(false);
    }

    /// A map that was put into a paused loop cannot tell what came before the pause.
    pub fn hear_from_loop(&mut self, paused: bool) {
        if !std::mem::replace(&mut self.is_in_loop, true) && paused {
            self.drop_unseen();
        }
        self.set_paused(paused);
    }

    /// No step gets the presses and motion so far. What the last step held stays held.
    pub fn drop_unseen(&mut self) {
        self.step = Reader::default();
        for &action in &self.stepped {
            self.step.set_held(action, true, false);
        }
        self.cancel_what_is_up();
    }

    /// Whether a later step has presses of `action` to see.
    fn is_behind(&self, action: Name) -> bool {
        self.step.owed(action).presses > 0
    }

    pub fn owes_steps_nothing(&self) -> bool {
        let has_edges = |a| self.is_behind(a) || self.step.owed(a).held != self.stepped.contains(a);
        self.step.motion == 0.0 && self.step.tapped.is_empty() && !names().any(has_edges)
    }

    pub fn read_frame(&mut self) -> Reader {
        self.frame.read(u32::MAX)
    }

    pub fn read_step(&mut self) -> Reader {
        self.cancel_what_is_up();
        // A `held` action starts without a press, once no release of it is owed.
        for action in names().filter(|&action| kind(action) == Kind::Held) {
            let may_owe_a_release = self.stepped.contains(action) || self.is_behind(action);
            if self.frame.owed(action).held && !may_owe_a_release {
                self.step.set_held(action, true, false);
            }
        }
        let seen = self.step.read(PRESSES_PER_STEP);
        self.stepped = names().filter(|&action| seen.owed(action).held).collect();
        seen
    }
}
