//! The last object in each step. It counts presses, records or checks the replay, and stops the loop.

use std::collections::BTreeMap;

use acron_fixed_loop::{Context, Handle, LoopObject};
use anyhow::Result;

use crate::replay::{Playback, RecordedStep, Recorder};
use crate::sim::Game;

#[derive(Debug)]
pub struct RunMonitor {
    /// The presses that steps saw, by action.
    pub presses: BTreeMap<String, u64>,
    pub playback: Option<Handle<Playback>>,
    /// A recording that failed keeps its error for the end, and the game goes on.
    recorder: Result<Option<Recorder>>,
    last_step: Option<u64>,
}

impl RunMonitor {
    pub fn new(
        game: &Game,
        last_step: Option<u64>,
        playback: Option<Handle<Playback>>,
        recorder: Option<Recorder>,
    ) -> Self {
        let presses = game
            .input
            .press_counts()
            .map(|(name, _)| (name.to_owned(), 0))
            .collect();
        Self {
            presses,
            playback,
            recorder: Ok(recorder),
            last_step,
        }
    }

    pub fn finish(self) -> Result<()> {
        self.recorder?.map_or(Ok(()), Recorder::finish)
    }
}

impl LoopObject<Game> for RunMonitor {
    fn physics_process(&mut self, game: &mut Game, _: &mut Context<Game>, _: f32) {
        for (name, count) in game.input.press_counts().filter(|(_, count)| *count > 0) {
            *self.presses.entry(name.to_owned()).or_default() += u64::from(count);
        }
    }

    fn after_physics(&mut self, game: &mut Game, ctx: &mut Context<Game>, _: f32) {
        if let Ok(Some(recorder)) = &mut self.recorder {
            let step = RecordedStep {
                rate: ctx.rate(),
                snapshot: game.input.snapshot(),
                checksum: game.round.checksum(),
            };
            if let Err(error) = recorder.record(step) {
                self.recorder = Err(error);
            }
        }
        if let Some(playback) = self.playback.and_then(|playback| ctx.get_mut(playback)) {
            playback.check(game.round.checksum());
            match playback.next_rate() {
                Some(rate) => ctx.set_rate(rate),
                None => ctx.stop(),
            }
        }
        if Some(ctx.step_count()) == self.last_step {
            ctx.stop();
        }
    }
}
