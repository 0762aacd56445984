//! What an input is told, beyond the end of each step.

use std::panic::{AssertUnwindSafe, catch_unwind};

use acron_fixed_loop::{GameLoop, LoopEvent, ManualClock, StepInput, StepStart, Stepper};

use crate::{hz, ms};

#[derive(Default)]
struct Log(Vec<String>, Vec<StepStart>);

impl StepInput for Log {
    fn begin_step(&mut self, start: StepStart) {
        self.0.push("begin".into());
        self.1.push(start);
    }

    fn end_step(&mut self) {
        self.0.push("end".into());
    }

    fn set_paused(&mut self, paused: bool) {
        self.0
            .push(if paused { "paused" } else { "running" }.into());
    }

    fn notify(&mut self, event: LoopEvent) {
        self.0.push(format!("{event:?}"));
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
fn a_step_begins_and_ends_also_if_it_panics() {
    let mut game = game();
    game.register_fn(|players, ctx, _| {
        players[0].0.push("object".into());
        assert_eq!(ctx.step_count(), 1, "a bug in the game");
    });
    game.step(1);
    assert_eq!(heard(&mut game), "running begin object end running");
    assert!(catch_unwind(AssertUnwindSafe(|| game.step(1))).is_err());
    assert_eq!(heard(&mut game), "running begin object end");
}

#[test]
fn a_step_brings_its_rate_and_the_times_if_a_clock_was_read() {
    let (mut game, clock) = (game().with_rate(hz(50)), ManualClock::new());
    game.run_frame(&clock);
    clock.advance(ms(25));
    game.run_frame(&clock);
    game.set_rate(hz(10));
    game.step(1);
    let starts = game.state()[0].1.iter().map(|it| (it.rate(), it.times()));
    assert!(starts.eq([(hz(50), Some((ms(20), ms(25)))), (hz(10), None)]));
}

#[test]
fn an_input_that_joins_learns_of_the_pause_before_anything_else() {
    let mut game = game();
    game.pause();
    assert_eq!(heard(&mut game), "running paused");
    game.state_mut().push(Log::default());
    game.advance(0.1);
    assert_eq!(heard(&mut game), "paused Frame");
    game.state_mut().push(Log::default());
    game.resume();
    assert_eq!(heard(&mut game), "paused running");
}

#[test]
fn a_reset_starts_a_new_game_before_the_input_resumes() {
    let mut game = game();
    game.stop();
    game.reset();
    assert_eq!(heard(&mut game), "running paused NewGame paused running");
}

#[test]
fn a_load_is_told_and_a_freeze_is_no_pause() {
    let mut game = game();
    game.set_stepper(Stepper::default());
    game.freeze(1.0);
    game.frame(0.5);
    assert_eq!(heard(&mut game), "running Loaded running Frame running");
}

#[test]
fn a_time_scale_of_zero_is_a_pause_also_when_a_step_sets_it() {
    let mut game = game();
    game.register_fn(|_, ctx, _| ctx.set_time_scale(0.0).unwrap());
    game.step(1);
    assert_eq!(heard(&mut game), "running begin end running paused");
    game.set_time_scale(0.5).unwrap();
    assert_eq!(heard(&mut game), "paused running");
}
