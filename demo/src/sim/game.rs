//! The loop's state, and the loop object that runs the rules on it.

use acron_fixed_loop::{Context, LoopObject};
use acron_input_map::{InputMap, InputState, Snapshot};

use super::actions::Act;
use super::round::Round;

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

    /// Gives a step its input.
    pub fn feed(&mut self, snapshot: Snapshot) {
        let windows = self.controls.gesture_windows();
        self.input.set_gesture_windows(windows);
        self.input.advance(snapshot);
    }
}

/// Runs the round's rules before and after each physics step.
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
