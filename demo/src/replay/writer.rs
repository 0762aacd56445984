//! Writing a replay.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use acron_fixed_loop::Rate;
use anyhow::{Context, Result};

use super::format::{END_TAG, FORMAT_VERSION, MAGIC, RATE_TAG, RecordedStep, STEP_TAG};
use crate::sim::RULES_VERSION;

/// Writes each step as it happens, unbuffered, so that a killed process loses none.
#[derive(Debug)]
pub struct Recorder {
    file: File,
    path: PathBuf,
    rate: Option<Rate>,
}

impl Recorder {
    pub fn create<'a>(path: &Path, actions: impl Iterator<Item = &'a str>) -> Result<Self> {
        let actions: Vec<_> = actions.collect();
        let mut header = MAGIC.to_vec();
        for number in [FORMAT_VERSION, RULES_VERSION, u32::try_from(actions.len())?] {
            header.extend(number.to_le_bytes());
        }
        for name in actions {
            header.push(u8::try_from(name.len())?);
            header.extend(name.bytes());
        }
        let file =
            File::create(path).with_context(|| format!("cannot record to {}", path.display()))?;
        let mut recorder = Self {
            file,
            path: path.to_owned(),
            rate: None,
        };
        recorder.write(&header)?;
        Ok(recorder)
    }

    pub fn record(&mut self, step: RecordedStep) -> Result<()> {
        let mut bytes = Vec::new();
        if self.rate.replace(step.rate) != Some(step.rate) {
            bytes.push(RATE_TAG);
            bytes.extend(step.rate.numerator().to_le_bytes());
            bytes.extend(step.rate.denominator().to_le_bytes());
        }
        bytes.push(STEP_TAG);
        bytes.extend(step.snapshot.to_bytes());
        bytes.extend(step.checksum.to_le_bytes());
        self.write(&bytes)
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(&[END_TAG])
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file
            .write_all(bytes)
            .with_context(|| format!("cannot record to {}", self.path.display()))
    }
}
