//! Counts that have one right answer.

use std::cell::Cell;
use std::time::Duration;

use acron_fixed_loop::{Rate, Stepper};
use acron_timers::Timer;
use bevy_time::{Fixed, Time, TimerMode};
use game_loop::{GameLoop, TimeTrait};

pub struct Count {
    pub what: &'static str,
    pub right: u64,
    pub ours: u64,
    pub bevy: u64,
    /// game-loop has no timers.
    pub game_loop: Option<u64>,
}

pub fn counts() -> [Count; 4] {
    let whole_milliseconds = |millis| Duration::from_millis(millis);
    let seconds = |millis| millis as f32 / 1000.0;
    [
        steps("Steps in 1 s of 10 ms frames at 60 Hz", 1, 10),
        steps("Steps in 24 h of 15 ms frames at 60 Hz", 86_400, 15),
        late_one_shots(
            "One-shots late, of 24, set in `f32` seconds",
            |millis| Timer::new(seconds(millis)),
            |millis| bevy_time::Timer::from_seconds(seconds(millis), TimerMode::Once),
        ),
        late_one_shots(
            "One-shots late, of 24, set in whole milliseconds",
            |millis| Timer::new(whole_milliseconds(millis)),
            |millis| bevy_time::Timer::new(whole_milliseconds(millis), TimerMode::Once),
        ),
    ]
}

fn steps(what: &'static str, seconds: u64, frame_millis: u64) -> Count {
    let (frame, frames) = (
        Duration::from_millis(frame_millis),
        seconds * 1000 / frame_millis,
    );
    let mut stepper = Stepper::default();
    Count {
        what,
        right: seconds * 60,
        ours: (0..frames)
            .map(|_| stepper.advance(frame).count() as u64)
            .sum(),
        bevy: bevy_steps(frame, frames),
        game_loop: Some(game_loop_steps(frame, frames)),
    }
}

/// What Bevy's fixed schedule does with its clock, less the `World` that it runs systems on.
fn bevy_steps(frame: Duration, frames: u64) -> u64 {
    let (mut time, mut steps) = (Time::<Fixed>::from_hz(60.0), 0);
    for _ in 0..frames {
        time.accumulate_overstep(frame);
        while time.overstep() >= time.timestep() {
            time.discard_overstep(time.timestep());
            steps += 1;
        }
    }
    steps
}

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// A clock for game-loop that moves when told to, and subtracts as its own clock does.
#[derive(Clone, Copy)]
struct ScriptedTime(Duration);

impl TimeTrait for ScriptedTime {
    fn now() -> Self {
        Self(NOW.get())
    }

    fn sub(&self, earlier: &Self) -> f64 {
        (self.0 - earlier.0).as_secs_f64()
    }

    fn supports_sleep() -> bool {
        false
    }

    fn sleep(_: f64) {}
}

fn game_loop_steps(frame: Duration, frames: u64) -> u64 {
    let mut game = GameLoop::<(), ScriptedTime, ()>::new((), 60, 1.0, ());
    for _ in 0..frames {
        NOW.set(NOW.get() + frame);
        game.next_frame(|_| {}, |_| {});
    }
    game.number_of_updates()
}

/// Each side ticks its timer with the step that its own loop hands out.
fn late_one_shots(
    what: &'static str,
    ours: impl Fn(u64) -> Result<Timer, acron_timers::SettingError>,
    bevy: impl Fn(u64) -> bevy_time::Timer,
) -> Count {
    let mut count = Count {
        what,
        right: 0,
        ours: 0,
        bevy: 0,
        game_loop: None,
    };
    for rate in [30, 50, 60, 64, 120, 144] {
        let our_dt = Stepper::new(Rate::from_hz(rate).expect("an ordinary rate")).dt();
        let bevy_dt = Time::<Fixed>::from_hz(rate.into()).timestep();
        for millis in [100, 500, 800, 1000] {
            let mut ticks = 0..(millis * u64::from(rate)).div_ceil(1000);
            let mut ours = ours(millis).expect("an ordinary wait").with_autostart(true);
            let mut bevy = bevy(millis);
            count.ours += u64::from(!ticks.clone().any(|_| ours.tick(our_dt) > 0));
            count.bevy += u64::from(!ticks.any(|_| bevy.tick(bevy_dt).is_finished()));
        }
    }
    count
}
