//! The last object in each step. It notes what the step saw and led to, and stops the loop at `--steps`.

use std::collections::BTreeMap;

use acron_fixed_loop::{Context, LoopObject};
use acron_input_map::InputState;

use crate::sim::{Act, Game};

#[derive(Debug)]
pub struct RunMonitor {
    /// The presses that steps saw, by action.
    pub presses: BTreeMap<String, u64>,
    /// What the latest step saw. Between steps, the controls show the coming one.
    pub seen: InputState<Act>,
    last_step: Option<u64>,
    /// Whether a replay is recorded or played, which takes a checksum of each step.
    has_tape: bool,
}

impl RunMonitor {
    pub fn new(game: &Game, last_step: Option<u64>, has_tape: bool) -> Self {
        let seen = game.controls.new_state();
        let presses = seen.press_counts().map(|(name, _)| (name.to_owned(), 0));
        Self {
            presses: presses.collect(),
            seen,
            last_step,
            has_tape,
        }
    }
}

impl LoopObject<Game> for RunMonitor {
    fn physics_process(&mut self, game: &mut Game, _: &mut Context<Game>, _: f32) {
        self.seen.advance(game.controls.snapshot());
        for (name, count) in self.seen.press_counts().filter(|(_, count)| *count > 0) {
            *self.presses.entry(name.to_owned()).or_default() += u64::from(count);
        }
    }

    fn after_physics(&mut self, game: &mut Game, ctx: &mut Context<Game>, _: f32) {
        if self.has_tape {
            game.controls.check(game.round.checksum());
        }
        if Some(ctx.step_count()) == self.last_step {
            ctx.stop();
        }
    }
}
