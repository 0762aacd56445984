//! Streaming the controls' tape to a file.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use acron_fixed_loop::{Context, LoopObject};
use acron_input_map::InputMap;
use anyhow::{Context as _, Result};

use super::{FORMAT_VERSION, MAGIC};
use crate::sim::{Act, Game, RULES_VERSION};

/// Writes each step as it begins, unbuffered, so that a killed process loses none.
#[derive(Debug)]
pub struct Recorder {
    /// A recording that failed keeps its error for the end, and the game goes on.
    file: io::Result<File>,
    path: PathBuf,
}

impl Recorder {
    pub fn create(path: &Path, controls: &mut InputMap<Act>) -> Result<Self> {
        let (file, path) = (File::create(path), path.to_owned());
        let mut recorder = Self { file, path };
        let versions = [FORMAT_VERSION, RULES_VERSION].map(u32::to_le_bytes);
        controls.record();
        recorder.write(&[MAGIC, versions.as_flattened(), controls.flush_tape()].concat());
        recorder.checked()
    }

    pub fn finish(mut self, controls: &mut InputMap<Act>) -> Result<()> {
        controls.stop_recording();
        self.write(controls.flush_tape());
        self.checked().map(drop)
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(bytes)
        {
            self.file = Err(error);
        }
    }

    fn checked(self) -> Result<Self> {
        let Self { file, path } = self;
        let file = Ok(file.with_context(|| format!("cannot record to {}", path.display()))?);
        Ok(Self { file, path })
    }
}

impl LoopObject<Game> for Recorder {
    fn physics_process(&mut self, game: &mut Game, _: &mut Context<Game>, _: f32) {
        self.write(game.controls.flush_tape());
    }
}
