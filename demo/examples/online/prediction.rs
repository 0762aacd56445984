//! The client's own player, which moves at once and is put right by the server's states.

use std::collections::VecDeque;

use acron_fixed_loop::Interpolated;
use acron_input_map::{InputState, Snapshot};

use crate::game::{Act, Played, Player, Pose};

pub struct Prediction {
    /// The input as it stood after the step of the newest state.
    confirmed_input: InputState<Act>,
    /// The snapshots of the steps since.
    unconfirmed: VecDeque<(u64, Snapshot)>,
    input: InputState<Act>,
    player: Player,
    pose: Interpolated<Pose>,
}

impl Prediction {
    pub fn new(input: InputState<Act>) -> Self {
        Self {
            confirmed_input: input.clone(),
            unconfirmed: VecDeque::new(),
            input,
            player: Player::default(),
            pose: Interpolated::default(),
        }
    }

    pub fn step(&mut self, step: u64, snapshot: Snapshot) -> Played {
        self.unconfirmed.push_back((step, snapshot));
        self.input.advance(snapshot);
        self.player.step(&self.input);
        self.pose.push(self.player.pose());
        Played {
            step,
            snapshot,
            player: self.player,
        }
    }

    /// Starts again from the server's `player` after `step`, and replays the steps since.
    pub fn reconcile(&mut self, step: u64, player: Player) {
        let confirmed = self.unconfirmed.partition_point(|(own, _)| *own <= step);
        for (_, snapshot) in self.unconfirmed.drain(..confirmed) {
            self.confirmed_input.advance(snapshot);
        }
        (self.input, self.player) = (self.confirmed_input.clone(), player);
        self.pose.teleport(player.pose());
        for (step, snapshot) in std::mem::take(&mut self.unconfirmed) {
            self.step(step, snapshot);
        }
    }

    pub fn pose(&self, alpha: f32) -> Pose {
        self.pose.at(alpha)
    }
}
