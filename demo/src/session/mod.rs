//! Start here: this is where the crates meet, for the window and for a headless run alike.
//!
//! The loop steps Rapier and ends the input map's steps. Timers and signals are fields of the game's
//! own objects (see `sim/turret.rs` and `sim/enemy.rs`). The governor picks the render scale.

mod bot;
mod monitor;
pub mod report;
pub mod resolution;

use std::time::Duration;

use acron_fixed_loop::{GameLoop, Handle};
use acron_input_map::InputMap;
use anyhow::{Context, Result};
use web_time::Instant;

use self::bot::Bot;
use self::monitor::RunMonitor;
use self::resolution::Resolution;
use crate::replay::{Playback, Recorder};
use crate::shell::flags::Flags;
use crate::shell::interrupt;
use crate::sim::{Act, Game, Rules};

/// Who plays, unless a replay does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pilot {
    Human,
    Bot,
}

/// A loop with the game's physics and input, and no objects until [`Run::start`].
pub fn game_loop(controls: InputMap<Act>) -> GameLoop<Game> {
    GameLoop::new(Game::new(controls))
        .with_physics(|game| &mut game.round.physics)
        .with_input(|game| &mut game.controls)
}

/// What a run keeps beside its loop. The two are apart because in a window the runner owns the loop.
pub struct Run {
    pub resolution: Resolution,
    pub monitor: Handle<RunMonitor>,
    pub frames: u64,
    /// From the first frame to the latest [`read_clock`](Self::read_clock).
    pub wall_time: Duration,
    playback: Option<Handle<Playback>>,
    recorder: Option<Handle<Recorder>>,
    started: Option<Instant>,
    time_limit: Option<Duration>,
}

impl Run {
    /// Opens the replay or the recording, and registers the loop's objects. `replay` is a replay's
    /// bytes, in place of the file that the flags name.
    pub fn start(
        game: &mut GameLoop<Game>,
        flags: &Flags,
        pilot: Pilot,
        replay: Option<Vec<u8>>,
    ) -> Result<Self> {
        game.set_rate(flags.rate);
        let playback = match (replay, &flags.replay) {
            (Some(bytes), _) => {
                Some(Playback::start(&bytes[..], game).context("cannot play the replay")?)
            }
            (None, Some(path)) => Some(Playback::open(path, game)?),
            (None, None) => None,
        };
        let record = |path| Recorder::create(path, &mut game.state_mut().controls);
        let recorder = flags.record.as_deref().map(record).transpose()?;

        // Objects run in this order: the replays, the rules, the bot, the monitor.
        let playback = playback.map(|playback| game.register(playback));
        let recorder = recorder.map(|recorder| game.register(recorder));
        game.register(Rules);
        if playback.is_none() && pilot == Pilot::Bot {
            let (mut bot, dt) = (Bot::default(), game.dt());
            bot.drive(game.state_mut(), dt);
            game.register(bot);
        }
        let has_tape = playback.is_some() || recorder.is_some();
        let monitor = game.register(RunMonitor::new(game.state(), flags.steps, has_tape));
        if flags.steps == Some(0) {
            game.stop();
        }

        Ok(Self {
            resolution: Resolution::new(flags.governor, flags.fps.unwrap_or_default().hz()),
            monitor,
            frames: 0,
            wall_time: Duration::ZERO,
            playback,
            recorder,
            started: None,
            time_limit: flags.seconds,
        })
    }

    pub fn begin_frame(&mut self) {
        self.started.get_or_insert_with(Instant::now);
        self.frames += 1;
    }

    pub fn read_clock(&mut self) {
        self.wall_time = self
            .started
            .map_or(Duration::ZERO, |started| started.elapsed());
    }

    pub fn is_replay(&self) -> bool {
        self.playback.is_some()
    }

    /// Whether `--seconds` have passed, or a signal has asked for the end.
    pub fn must_stop(&self) -> bool {
        interrupt::is_requested() || self.time_limit.is_some_and(|limit| self.wall_time >= limit)
    }
}

/// A loop and its run.
pub struct Session {
    pub game: GameLoop<Game>,
    pub run: Run,
}

impl Session {
    /// Opens the replay or the recording that the flags name.
    pub fn new(flags: &Flags, controls: InputMap<Act>, pilot: Pilot) -> Result<Self> {
        let mut game = game_loop(controls);
        let run = Run::start(&mut game, flags, pilot, None)?;
        Ok(Self { game, run })
    }

    /// Plays a replay that is already in memory, as in a browser.
    pub fn with_replay(flags: &Flags, controls: InputMap<Act>, replay: Vec<u8>) -> Result<Self> {
        let mut game = game_loop(controls);
        let run = Run::start(&mut game, flags, Pilot::Human, Some(replay))?;
        Ok(Self { game, run })
    }

    /// Runs the steps that are due after `frame_time`, and returns their number.
    pub fn frame(&mut self, frame_time: Duration) -> u32 {
        self.run.begin_frame();
        let steps = self.game.frame(frame_time);
        self.run.read_clock();
        steps
    }

    pub fn is_over(&self) -> bool {
        self.game.is_stopped() || self.run.must_stop()
    }

    /// Closes the recording, and fails if it could not be written or the run differs from the replay.
    pub fn finish(mut self) -> Result<()> {
        let recorder = self.run.recorder.and_then(|it| self.game.unregister(it));
        let playback = self.run.playback.and_then(|it| self.game.unregister(it));
        let controls = &mut self.game.state_mut().controls;
        let recorded = recorder.map_or(Ok(()), |recorder| recorder.finish(controls));
        recorded.and(playback.map_or(Ok(()), |playback| playback.finish(controls)))
    }
}

pub fn toggle_pause(game: &mut GameLoop<Game>) {
    if game.is_paused() {
        game.resume()
    } else {
        game.pause()
    }
}
