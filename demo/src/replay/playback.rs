//! Playing a replay: the controls play its tape, and the loop follows its rates and stops at its end.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use acron_fixed_loop::{Context, GameLoop, LoopObject, Rate};
use acron_input_map::{InputMap, Tape, TapeError};
use anyhow::{Context as _, Error, Result, bail, ensure};

use super::format_1::{self, number};
use super::{FORMAT_VERSION, MAGIC};
use crate::shell::console;
use crate::sim::{Act, Game, RULES_VERSION};

#[derive(Debug)]
pub struct Playback {
    /// By their first steps.
    rates: BTreeMap<u64, Rate>,
    steps: u64,
    played: u64,
    /// Whether a step that differs is a fault, rather than the effect of other rules.
    same_rules: bool,
    is_cut_off: bool,
    /// What is wrong after the last step that can be played.
    damage: Option<Error>,
}

impl Playback {
    pub fn open(path: &Path, game: &mut GameLoop<Game>) -> Result<Self> {
        let mut open = || Self::start(BufReader::new(File::open(path)?), game);
        open().with_context(|| format!("cannot play {}", path.display()))
    }

    /// Gives the replay to the controls, and warns if it was made under other rules.
    pub fn start(mut source: impl Read, game: &mut GameLoop<Game>) -> Result<Self> {
        let mut magic = Vec::new();
        source
            .by_ref()
            .take(MAGIC.len() as u64)
            .read_to_end(&mut magic)?;
        ensure!(magic == MAGIC, "it is not a replay");
        let (format, rules) = (number(&mut source)?, number(&mut source)?);

        let controls = &mut game.state_mut().controls;
        let mut differences = Vec::from_iter(
            (rules != RULES_VERSION)
                .then(|| format!("has rules version {rules} and this game {RULES_VERSION}")),
        );
        let (tape, damage) = match format {
            1 => {
                differences.extend(format_1::read_actions(&mut source, controls)?);
                format_1::read_steps(source, controls)
            }
            FORMAT_VERSION => read_tape(source)?,
            _ => {
                bail!("its format version is {format}, and this build reads up to {FORMAT_VERSION}")
            }
        };
        let rates = tape
            .rates()
            .map(|(step, rate)| Ok((step, format_1::playable(rate)?)));
        let playback = Self {
            rates: rates.collect::<Result<_>>()?,
            steps: tape.steps(),
            played: 0,
            same_rules: differences.is_empty(),
            is_cut_off: tape.is_cut_off(),
            damage,
        };
        controls.play(tape)?;
        for difference in differences {
            console::warn(format_args!(
                "the replay {difference}, so it may play differently"
            ));
        }
        game.set_rate(playback.rates.get(&1).copied().unwrap_or_default());
        if playback.steps == 0 {
            game.stop();
        }
        Ok(playback)
    }

    /// Fails if the run differed from the replay, or reached damage in it.
    pub fn finish(self, controls: &InputMap<Act>) -> Result<()> {
        if let Some(step) = controls.first_desync() {
            let message = format!("the run first differs from the replay at step {step}");
            if self.same_rules {
                bail!(message);
            }
            console::warn(message);
        }
        let steps = self.steps;
        match self.damage {
            _ if self.played < steps => {}
            Some(damage) => {
                return Err(damage.context(format!("the replay is damaged after step {steps}")));
            }
            None if self.is_cut_off => {
                console::warn(format_args!("the replay is cut off after step {steps}"))
            }
            None => {}
        }
        Ok(())
    }
}

/// As much of the tape as can be played, and the damage that follows it.
fn read_tape(mut source: impl Read) -> Result<(Tape, Option<Error>)> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    match Tape::from_bytes(&bytes) {
        Err(TapeError::Damaged { offset, cause, .. }) if offset > 0 => {
            Ok((Tape::from_bytes(&bytes[..offset])?, Some(Error::msg(cause))))
        }
        tape => Ok((tape?, None)),
    }
}

impl LoopObject<Game> for Playback {
    fn physics_process(&mut self, _: &mut Game, ctx: &mut Context<Game>, _: f32) {
        self.played += 1;
        if let Some(&rate) = self.rates.get(&(self.played + 1)) {
            ctx.set_rate(rate);
        }
        if self.played == self.steps {
            ctx.stop();
        }
    }
}
