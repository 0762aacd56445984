//! The results of a run, as JSON and as a few lines to read.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::session::Session;

#[derive(Debug, Serialize)]
pub struct Report {
    steps: u64,
    frames: u64,
    wall_s: f64,
    game_s: f64,
    skipped_s: f64,
    scale: f32,
    player: [f32; 3],
    health: u8,
    wave: u32,
    score: u32,
    kills: u32,
    turret_kills: u32,
    presses: BTreeMap<String, u64>,
    held: Vec<String>,
    /// In hexadecimal, since many JSON readers round a 64-bit number.
    checksum: String,
}

impl Report {
    pub fn of(session: &Session) -> Self {
        let Session { game, run } = session;
        let round = &game.state().round;
        Self {
            steps: game.step_count(),
            frames: run.frames,
            wall_s: run.wall_time.as_secs_f64(),
            game_s: game.elapsed().as_secs_f64(),
            skipped_s: game.ledger().skipped().as_secs_f64(),
            scale: run.resolution.governor.scale(),
            player: round.player_position().to_array(),
            health: round.player.health,
            wave: round.waves.number,
            score: round.score.points,
            kills: round.score.kills,
            turret_kills: round.score.turret_kills,
            presses: game[run.monitor].presses.clone(),
            held: game[run.monitor]
                .seen
                .held_names()
                .map(str::to_owned)
                .collect(),
            checksum: format!("{:016x}", round.checksum()),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        std::fs::write(path, self.to_json())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            steps,
            frames,
            wall_s,
            game_s,
            skipped_s,
            health,
            wave,
            score,
            kills,
            turret_kills,
            checksum,
            ..
        } = self;
        writeln!(
            f,
            "Played {game_s:.2} s in {wall_s:.2} s: {steps} steps, {frames} frames, {skipped_s:.2} s skipped."
        )?;
        writeln!(
            f,
            "Wave {wave}, score {score}, health {health}. Enemies destroyed: {kills}, by turrets: {turret_kills}."
        )?;
        writeln!(f, "Checksum {checksum}")
    }
}
