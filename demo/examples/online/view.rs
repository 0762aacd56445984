//! Everyone else, drawn a little in the past so that there are states to draw between.

use std::collections::BTreeMap;
use std::time::Duration;

use acron_fixed_loop::{Follower, History, Stepper};
use anyhow::Result;

use crate::game::{Pose, RATE};
use crate::protocol::{Other, STEPS_PER_STATE, State};

/// In steps: the wait for the next state, that for one more if it is lost, and part of a third.
const MARGIN: f64 = 2.6 * STEPS_PER_STATE as f64;

pub struct View {
    /// It runs no game. Its step count and alpha say which moment to draw.
    clock: Stepper,
    follower: Follower,
    histories: BTreeMap<Other, History<Pose>>,
}

impl View {
    pub fn new() -> Result<Self> {
        Ok(Self {
            clock: Stepper::new(RATE),
            follower: Follower::behind(MARGIN)?,
            histories: BTreeMap::new(),
        })
    }

    /// Takes states in any order.
    pub fn insert(&mut self, now: Duration, state: &State) {
        self.follower.observe(now, state.step as f64);
        for &(other, pose) in &state.others {
            let history = self.histories.entry(other).or_default();
            history.insert(state.step, pose);
        }
        // Whoever is missing from a state that is newer than their own last one has left.
        self.histories.retain(|_, history| {
            let newest = history.iter().next_back();
            newest.is_some_and(|(step, _)| step >= state.step)
        });
    }

    /// Where to draw each of the others in this frame. The usual frame lasts `frame_steps` steps.
    pub fn frame(
        &mut self,
        now: Duration,
        frame_time: Duration,
        frame_steps: f64,
    ) -> Result<Vec<(Other, Pose)>> {
        // A state is seen only when a frame begins, and the follower takes that wait for delay.
        self.follower
            .set_margin((MARGIN - 0.8 * frame_steps).max(0.0))?;
        self.clock.feed(frame_time);
        self.follower.steer(&mut self.clock, now);
        while self.clock.next_step().is_some() {}

        let (step, alpha) = (self.clock.step_count(), self.clock.alpha());
        let histories = self.histories.iter();
        Ok(histories
            .filter_map(|(&other, history)| Some((other, history.at(step, alpha)?)))
            .collect())
    }
}
