//! Playing a replay through the loop, and checking each step against it.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use acron_fixed_loop::{Context, LoopObject, Rate};
use anyhow::{Context as _, Result, bail};

use super::format::RecordedStep;
use super::reader::{Next, Reader};
use crate::shell::console;
use crate::sim::{Game, RULES_VERSION};

#[derive(Debug)]
pub struct Playback {
    reader: Reader,
    /// Read one step ahead, since its rate must be set before it begins.
    upcoming: Result<Next>,
    played: u64,
    /// Whether a step that differs is a fault, rather than the effect of other rules.
    same_rules: bool,
    first_difference: Option<u64>,
}

impl Playback {
    pub fn open<'a>(path: &Path, actions: impl Iterator<Item = &'a str>) -> Result<Self> {
        let open = || Self::new(BufReader::new(File::open(path)?), actions);
        open().with_context(|| format!("cannot play {}", path.display()))
    }

    /// Reads the header, and warns if the replay was made under other rules or with other actions.
    pub fn new<'a>(
        source: impl Read + 'static,
        actions: impl Iterator<Item = &'a str>,
    ) -> Result<Self> {
        let (mut reader, header) = Reader::open(source)?;
        let recorded = header.rules_version;
        let other_rules = (recorded != RULES_VERSION)
            .then(|| format!("has rules version {recorded} and this game {RULES_VERSION}"));
        let differences = [other_rules, first_other_action(&header.actions, actions)];
        for difference in differences.iter().flatten() {
            console::warn(format_args!(
                "the replay {difference}, so it may play differently"
            ));
        }
        let same_rules = differences.iter().all(Option::is_none);
        Ok(Self {
            upcoming: reader.next(),
            reader,
            played: 0,
            same_rules,
            first_difference: None,
        })
    }

    fn upcoming(&self) -> Option<RecordedStep> {
        match self.upcoming {
            Ok(Next::Step(step)) => Some(step),
            _ => None,
        }
    }

    /// The rate of the next step, or `None` if the replay is over.
    pub fn next_rate(&self) -> Option<Rate> {
        self.upcoming().map(|step| step.rate)
    }

    /// Compares the step that just ran with the recording, and moves on.
    pub fn check(&mut self, checksum: u64) {
        self.played += 1;
        if self
            .upcoming()
            .is_some_and(|step| step.checksum != checksum)
        {
            self.first_difference.get_or_insert(self.played);
        }
        self.upcoming = self.reader.next();
    }

    /// Fails if the run differed from the replay, or the file is damaged.
    pub fn finish(self) -> Result<()> {
        if let Some(step) = self.first_difference {
            let message = format!("the run first differs from the replay at step {step}");
            if self.same_rules {
                bail!(message);
            }
            console::warn(message);
        }
        let played = self.played;
        let ending = self
            .upcoming
            .with_context(|| format!("the replay is damaged after step {played}"))?;
        if matches!(ending, Next::CutOff) {
            console::warn(format_args!("the replay is cut off after step {played}"));
        }
        Ok(())
    }
}

/// Describes the first place at which the replay's list of actions differs from the game's.
fn first_other_action<'a>(
    recorded: &[String],
    mut ours: impl Iterator<Item = &'a str>,
) -> Option<String> {
    for theirs in recorded {
        match ours.next() {
            Some(ours) if ours == theirs => {}
            Some(ours) => {
                return Some(format!(
                    "has the action {theirs:?} where this game has {ours:?}"
                ));
            }
            None => return Some(format!("has the action {theirs:?}, which this game lacks")),
        }
    }
    ours.next()
        .map(|ours| format!("lacks this game's action {ours:?}"))
}

impl LoopObject<Game> for Playback {
    fn physics_process(&mut self, game: &mut Game, _: &mut Context<Game>, _: f32) {
        if let Some(step) = self.upcoming() {
            game.feed(step.snapshot);
        }
    }
}
