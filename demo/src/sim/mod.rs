//! The simulation. It knows no window, no GPU and no wall clock, so the same inputs at the same
//! step rate always give the same run.

mod actions;
pub mod arena;
pub mod character;
mod checksum;
pub mod enemy;
pub mod layer;
pub mod look;
pub mod loose;
pub mod player;
mod round;
pub mod score;
pub mod turret;
pub mod waves;

use acron_fixed_loop::{Context, LoopObject, Rate};
use acron_input_map::{GestureWindows, InputMap, InputState, Snapshot};
use acron_timers::Timer;
use glam::Quat;

pub use actions::{Act, controls};
pub use checksum::hash_bodies;
pub use look::Look;
pub use round::Round;

/// Goes up whenever the same inputs would give another checksum.
pub const RULES_VERSION: u32 = 1;

/// The step rates, in Hz, that the game accepts.
pub const RATES: std::ops::RangeInclusive<f64> = 1.0..=1000.0;

/// The state that the loop hands to its objects.
#[derive(Debug)]
pub struct Game {
    /// The devices. The rules never read these, only `input`.
    pub controls: InputMap<Act>,
    /// What this step sees, whether it came from the devices or from a replay.
    pub input: InputState<Act>,
    pub round: Round,
}

impl Game {
    pub fn new(controls: InputMap<Act>) -> Self {
        Self {
            input: controls.new_state(),
            controls,
            round: Round::default(),
        }
    }

    /// Gives a step its input, with a jump buffer of the same length in seconds at any rate.
    pub fn feed(&mut self, snapshot: Snapshot, rate: Rate) {
        self.input
            .set_windows(GestureWindows::for_rate(rate).expect("a rate is above 0"));
        self.input.advance(snapshot);
    }
}

/// Plays the round by its rules.
#[derive(Debug)]
pub struct Rules;

impl LoopObject<Game> for Rules {
    fn physics_process(&mut self, game: &mut Game, _: &mut Context<Game>, dt: f32) {
        game.round.before_physics(&mut game.input, dt);
    }

    fn after_physics(&mut self, game: &mut Game, _: &mut Context<Game>, _: f32) {
        game.round.after_physics();
    }
}

/// The turn of the `index`th of several things. At about the golden angle, no two line up.
pub fn scattered(index: f32) -> Quat {
    Quat::from_rotation_y(2.4 * index)
}

fn one_shot(seconds: f64) -> Timer {
    Timer::new(seconds).expect("the rules' waits are a few seconds")
}
