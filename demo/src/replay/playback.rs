//! Playing a replay through the loop, and checking each step against it.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use acron_fixed_loop::{Context, LoopObject, Rate};
use anyhow::{Context as _, Result, bail};

use super::format::RecordedStep;
use super::reader::{Next, Reader};
use crate::sim::{Game, RULES_VERSION};

#[derive(Debug)]
pub struct Playback {
    reader: Reader<BufReader<File>>,
    /// Read one step ahead, since its rate must be set before it begins.
    upcoming: Result<Next>,
    played: u64,
    /// Whether a step that differs is a fault, rather than the effect of other rules.
    same_rules: bool,
    first_difference: Option<u64>,
}

impl Playback {
    pub fn open<'a>(path: &Path, actions: impl Iterator<Item = &'a str>) -> Result<Self> {
        let open = || Reader::open(BufReader::new(File::open(path)?));
        let (mut reader, header) =
            open().with_context(|| format!("cannot play {}", path.display()))?;

        let recorded = header.rules_version;
        if recorded != RULES_VERSION {
            eprintln!(
                "warning: the replay has rules version {recorded} and this game {RULES_VERSION}, so it may play differently"
            );
        }
        let renamed = header
            .actions
            .iter()
            .zip(actions)
            .find(|(theirs, ours)| theirs != ours);
        if let Some((theirs, ours)) = renamed {
            eprintln!(
                "warning: the replay has the action {theirs:?} where this game has {ours:?}, so it may play differently"
            );
        }
        let same_rules = recorded == RULES_VERSION && renamed.is_none();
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
            eprintln!("warning: {message}");
        }
        let played = self.played;
        let ending = self
            .upcoming
            .with_context(|| format!("the replay is damaged after step {played}"))?;
        if matches!(ending, Next::CutOff) {
            eprintln!("warning: the replay is cut off after step {played}");
        }
        Ok(())
    }
}

impl LoopObject<Game> for Playback {
    fn physics_process(&mut self, game: &mut Game, ctx: &mut Context<Game>, _: f32) {
        if let Some(step) = self.upcoming() {
            game.feed(step.snapshot, ctx.rate());
        }
    }
}
