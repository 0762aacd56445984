//! Start here: this is where the crates meet, for the window and for a headless run alike.
//!
//! The loop steps Rapier and ends the input map's steps. Timers and signals are fields of the game's
//! own objects (see `sim/turret.rs` and `sim/enemy.rs`). The governor picks the render scale.

use std::io::Cursor;
use std::time::Duration;

use acron_fixed_loop::{GameLoop, Handle, Overload, Rate};
use acron_governor::ScaleController;
use acron_input_map::InputMap;
use anyhow::{Context, Result};
use web_time::Instant;

use crate::bot::Bot;
use crate::flags::Flags;
use crate::interrupt;
use crate::monitor::RunMonitor;
use crate::replay::{Playback, Recorder};
use crate::sim::{Act, Game, Rules};

/// Who plays, unless a replay does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pilot {
    Human,
    Bot,
}

pub struct Session {
    pub game: GameLoop<Game>,
    pub governor: Box<dyn ScaleController>,
    pub monitor: Handle<RunMonitor>,
    pub frames: u64,
    /// From the first frame to the end of the latest.
    pub wall_time: Duration,
    started: Option<Instant>,
    time_limit: Option<Duration>,
}

impl Session {
    /// Opens the replay and the recording that the flags name.
    pub fn new(flags: &Flags, controls: InputMap<Act>, pilot: Pilot) -> Result<Self> {
        let open = |path| Playback::open(path, controls.state().names());
        let playback = flags.replay.as_deref().map(open).transpose()?;
        Self::start(flags, controls, pilot, playback)
    }

    /// Plays a replay that is already in memory, as in a browser.
    pub fn with_replay(flags: &Flags, controls: InputMap<Act>, replay: Vec<u8>) -> Result<Self> {
        let playback = Playback::new(Cursor::new(replay), controls.state().names())
            .context("cannot play the replay")?;
        Self::start(flags, controls, Pilot::Human, Some(playback))
    }

    fn start(
        flags: &Flags,
        controls: InputMap<Act>,
        pilot: Pilot,
        playback: Option<Playback>,
    ) -> Result<Self> {
        let recorder = flags
            .record
            .as_deref()
            .map(|path| Recorder::create(path, controls.state().names()))
            .transpose()?;
        let first_rate = playback
            .as_ref()
            .map_or(Some(flags.rate), Playback::next_rate);

        let mut game = GameLoop::new(Game::new(controls))
            .with_rate(first_rate.unwrap_or_default())
            .with_physics(|game| &mut game.round.physics)
            .with_input(|game| &mut game.controls);

        // Objects run in this order: the source of the input, the rules, the monitor.
        let playback = playback.map(|playback| game.register(playback));
        if playback.is_none() {
            if pilot == Pilot::Bot {
                game.register(Bot::default());
            }
            game.register_fn(|game, ctx, _| game.feed(game.controls.snapshot(), ctx.rate()));
        }
        game.register(Rules);
        let monitor = game.register(RunMonitor::new(
            game.state(),
            flags.steps,
            playback,
            recorder,
        ));
        if first_rate.is_none() || flags.steps == Some(0) {
            game.stop();
        }

        let governor = flags
            .governor
            .build(flags.fps.unwrap_or_default().hz(), false);
        Ok(Self {
            game,
            governor,
            monitor,
            frames: 0,
            wall_time: Duration::ZERO,
            started: None,
            time_limit: flags.seconds,
        })
    }

    /// Runs the steps that are due after `frame_time`, and returns their number.
    pub fn frame(&mut self, frame_time: Duration) -> u32 {
        if let Overload::StepCap(_) = self.game.overload() {
            self.game
                .set_overload(step_cap(self.game.rate()))
                .expect("the cap is at least a step");
        }
        let started = *self.started.get_or_insert_with(Instant::now);
        let steps = self.game.frame(frame_time);
        self.frames += 1;
        self.wall_time = started.elapsed();
        steps
    }

    pub fn is_replay(&self) -> bool {
        self.game[self.monitor].playback.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.game.is_stopped()
            || interrupt::is_requested()
            || self.time_limit.is_some_and(|limit| self.wall_time >= limit)
    }

    /// Closes the recording, and fails if it could not be written or the run differs from the replay.
    pub fn finish(mut self) -> Result<()> {
        let monitor = self
            .game
            .unregister(self.monitor)
            .expect("the monitor stays registered");
        let playback = monitor
            .playback
            .and_then(|playback| self.game.unregister(playback));
        monitor
            .finish()
            .and(playback.map_or(Ok(()), Playback::finish))
    }
}

/// A twelfth of a second at any rate, which is the usual five steps at 60 Hz.
pub fn step_cap(rate: Rate) -> Overload {
    Overload::StepCap((rate.hz() / 12.0).ceil() as u32)
}
