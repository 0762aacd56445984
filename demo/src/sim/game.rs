//! The loop's state, and the loop object that runs the rules on it.

use acron_fixed_loop::{Context, LoopObject};
use acron_input_map::InputMap;

use super::actions::Act;
use super::round::Round;

/// The state that the loop hands to its objects.
#[derive(Debug)]
pub struct Game {
    /// What steps see, whether it comes from the devices or from a replay.
    pub controls: InputMap<Act>,
    pub round: Round,
}

impl Game {
    pub fn new(controls: InputMap<Act>) -> Self {
        Self {
            controls,
            round: Round::default(),
        }
    }
}

/// Runs the round's rules before and after each physics step.
#[derive(Debug)]
pub struct Rules;

impl LoopObject<Game> for Rules {
    fn physics_process(&mut self, game: &mut Game, _: &mut Context<Game>, dt: f32) {
        game.round.before_physics(game.controls.state_mut(), dt);
    }

    fn after_physics(&mut self, game: &mut Game, _: &mut Context<Game>, _: f32) {
        game.round.after_physics();
    }
}
