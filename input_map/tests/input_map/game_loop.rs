//! `GameLoop` ends the steps and passes on the pause, with no code from the user.

use std::mem::take;
use std::time::Duration;

use acron_fixed_loop::GameLoop;
use proptest::prelude::*;

use crate::guarantee::{Driver, check, input, moves};
use crate::support::*;

struct Game {
    input: Map,
    steps: Vec<State>,
}

fn game_loop() -> GameLoop<Game> {
    let game = Game {
        input: input(),
        steps: Vec::new(),
    };
    let mut game = GameLoop::new(game).with_input(|game| &mut game.input);
    game.register_fn(|game, _, _| game.steps.push(game.input.state().clone()));
    game
}

impl Driver for GameLoop<Game> {
    fn input(&mut self) -> &mut Map {
        &mut self.state_mut().input
    }

    fn set_paused(&mut self, paused: bool) {
        if paused { self.pause() } else { self.resume() }
    }

    fn frame(&mut self, microseconds: u32) -> Vec<State> {
        self.advance(Duration::from_micros(microseconds.into()));
        take(&mut self.state_mut().steps)
    }

    fn single_step(&mut self) -> Vec<State> {
        self.step(1);
        take(&mut self.state_mut().steps)
    }
}

#[test]
fn steps_see_all_of_2000_five_millisecond_taps_at_any_frame_rate() {
    for fps in [5, 20, 60, 240] {
        let mut game = game_loop();
        let (mut frames, mut presses) = (0, 0);
        for millisecond in 0..2020 * 30 {
            if millisecond < 2000 * 30 && millisecond % 5 == 0 {
                game.input()
                    .set_down(acron_input_map::Code::Space, millisecond % 30 == 0);
            }
            if millisecond * fps / 1000 > frames {
                frames += 1;
                let steps = Driver::frame(&mut game, 1_000_000 / fps);
                presses += steps.iter().map(|state| state.presses("jump")).sum::<u32>();
            }
        }
        assert_eq!(presses, 2000, "at {fps} fps");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn nothing_is_lost_doubled_or_late_under_game_loop(moves in moves()) {
        check(game_loop(), moves);
    }
}
