//! What an input is told, beyond the end of each step.

use std::panic::{AssertUnwindSafe, catch_unwind};

use acron_fixed_loop::{GameLoop, StepInput, Stepper};

#[derive(Default)]
struct Log(Vec<&'static str>);

impl StepInput for Log {
    fn begin_step(&mut self) {
        self.0.push("begin");
    }

    fn end_step(&mut self) {
        self.0.push("end");
    }

    fn abort_step(&mut self) {
        self.0.push("abort");
    }

    fn pause(&mut self) {
        self.0.push("pause");
    }

    fn resume(&mut self) {
        self.0.push("resume");
    }

    fn sync_pause(&mut self, paused: bool) {
        self.0.push(if paused { "paused" } else { "running" });
    }

    fn new_game(&mut self) {
        self.0.push("new");
    }
}

fn game() -> GameLoop<Vec<Log>> {
    GameLoop::new(vec![Log::default()]).with_input(|players| players)
}

/// What the last player has heard since the previous call, without repeats.
fn heard(game: &mut GameLoop<Vec<Log>>) -> String {
    let mut calls = std::mem::take(&mut game.state_mut().last_mut().unwrap().0);
    calls.dedup();
    calls.join(" ")
}

#[test]
fn a_step_begins_and_then_ends_or_is_aborted_by_a_panic() {
    let mut game = game();
    game.register_fn(|players, ctx, _| {
        players[0].0.push("object");
        assert_eq!(ctx.step_count(), 1, "a bug in the game");
    });
    game.step(1);
    assert_eq!(heard(&mut game), "running begin object end running");
    assert!(catch_unwind(AssertUnwindSafe(|| game.step(1))).is_err());
    assert_eq!(heard(&mut game), "running begin object abort");
}

#[test]
fn an_input_that_joins_learns_of_the_pause_before_anything_else() {
    let mut game = game();
    game.pause();
    assert_eq!(heard(&mut game), "running pause");
    game.state_mut().push(Log::default());
    game.advance(0.1);
    assert_eq!(heard(&mut game), "paused");
    game.resume();
    assert_eq!(heard(&mut game), "paused resume");
}

#[test]
fn a_reset_starts_a_new_game_before_the_input_resumes() {
    let mut game = game();
    game.stop();
    game.reset();
    assert_eq!(heard(&mut game), "running pause new paused resume");
}

#[test]
fn a_loaded_stepper_brings_its_pause_and_a_freeze_is_none() {
    let (mut game, mut paused) = (game(), Stepper::default());
    paused.pause();
    game.set_stepper(paused);
    game.set_stepper(Stepper::default());
    game.freeze(1.0);
    game.frame(0.5);
    assert_eq!(heard(&mut game), "running pause paused resume running");
}
