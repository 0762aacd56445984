//! The order of calls, and pausing, stopping and changing the rate from inside and outside.

use std::panic::{AssertUnwindSafe, catch_unwind};

use acron_fixed_loop::{
    Context, GameLoop, LoopObject, ManualClock, Overload, Physics, Smoothing, StepInput, Stepper,
};

use crate::{assert_balanced, hz, ms};

/// The game's state, its physics and its input at once.
#[derive(Default)]
struct Log(Vec<String>, bool);

impl Physics for Log {
    fn do_physics(&mut self, dt: f32) {
        self.0.push(format!("physics {dt}"));
    }
}

impl StepInput for Log {
    fn end_step(&mut self) {
        self.0.push("end".into());
    }

    /// Logs the changes of the level.
    fn set_paused(&mut self, paused: bool) {
        if std::mem::replace(&mut self.1, paused) != paused {
            self.0.push(if paused { "pause" } else { "resume" }.into());
        }
    }
}

struct Talker(char);

impl LoopObject<Log> for Talker {
    fn physics_process(&mut self, log: &mut Log, _: &mut Context<Log>, dt: f32) {
        log.0.push(format!("{} step {dt}", self.0));
    }

    fn after_physics(&mut self, log: &mut Log, _: &mut Context<Log>, dt: f32) {
        log.0.push(format!("{} after {dt}", self.0));
    }

    fn update_visuals(&mut self, log: &mut Log, ctx: &mut Context<Log>, alpha: f32) {
        assert_eq!(alpha, ctx.alpha());
        log.0.push(format!("{} draw {alpha}", self.0));
    }

    fn process(&mut self, log: &mut Log, _: &mut Context<Log>, dt: f32) {
        log.0.push(format!("{} frame {dt}", self.0));
    }
}

fn game() -> GameLoop<Log> {
    GameLoop::<Log>::default()
        .with_rate(hz(10))
        .with_input(|log| log)
}

fn said(game: &mut GameLoop<Log>) -> String {
    std::mem::take(&mut game.state_mut().0).join(", ")
}

#[test]
fn a_step_calls_objects_physics_objects_visuals_then_input() {
    let mut game = game().with_physics(|log| log);
    game.register(Talker('a'));
    game.register(Talker('b'));
    assert_eq!(game.advance(ms(150)), 1);
    assert_eq!(
        said(&mut game),
        "a step 0.1, b step 0.1, physics 0.1, a after 0.1, b after 0.1, a draw 0.5, b draw 0.5, end"
    );
}

#[test]
fn a_frame_calls_process_and_visuals_with_no_step_and_while_paused() {
    let mut game = game().with_time_scale(0.5).unwrap();
    game.register(Talker('a'));
    assert_eq!(game.frame(ms(50)), 0);
    game.pause();
    assert_eq!((game.frame(2.0), game.frame_time()), (0, ms(2000)));
    assert_eq!(
        said(&mut game),
        "a frame 0.05, a draw 0.25, pause, a frame 0.25, a draw 0.25"
    );
}

#[test]
fn step_runs_while_paused_and_leaves_the_pending_time_alone() {
    let mut game = game();
    game.advance(ms(40));
    game.pause();
    assert_eq!(game.step(2), 2);
    assert_eq!(
        (
            game.alpha(),
            game.step_count(),
            game.elapsed(),
            game.is_paused()
        ),
        (0.4, 2, ms(200), true)
    );
    assert_eq!(said(&mut game), "pause, end, end");
}

#[test]
fn the_input_hears_each_pause_and_resume_once() {
    let mut game = game();
    game.resume();
    game.pause();
    game.pause();
    game.resume();
    game.resume();
    assert_eq!(said(&mut game), "pause, resume");
}

#[test]
fn the_input_hears_of_a_pause_from_before_it_was_named() {
    let mut game = GameLoop::new(Log::default());
    game.pause();
    let mut game = game.with_input(|log| log);
    game.advance(0.1);
    assert_eq!(game.into_state().0, ["pause"]);
}

#[test]
fn every_player_s_input_is_told() {
    let mut game =
        GameLoop::new(vec![[Log::default(), Log::default()]]).with_input(|players| players);
    game.step(1);
    game.pause();
    game.resume();
    assert_eq!(
        game.state()[0].each_ref().map(|log| log.0.join(" ")),
        ["end pause resume"; 2]
    );
}

#[test]
fn a_pause_in_the_first_of_three_due_steps_calls_off_the_others() {
    let mut game = game();
    game.register_fn(|_, ctx, _| {
        if ctx.step_count() == 1 {
            ctx.pause();
            assert!(!ctx.is_paused());
        }
    });
    game.register_fn(|log, _, _| log.0.push("later object".into()));
    assert_eq!(game.advance(ms(350)), 1);
    game.resume();
    assert_eq!(
        (game.advance(0.0), game.alpha(), game.ledger().paused()),
        (0, 0.5, ms(200))
    );
    assert_eq!(said(&mut game), "later object, end, pause, resume");
}

#[test]
fn a_pause_taken_back_in_the_same_step_never_happens() {
    let mut game = game();
    game.register_fn(|_, ctx, _| ctx.pause());
    game.register_fn(|_, ctx, _| ctx.resume());
    assert_eq!(
        (game.advance(ms(200)), said(&mut game).as_str()),
        (2, "end, end")
    );
}

#[test]
fn a_stop_ends_the_game_in_the_middle_of_a_frame() {
    let mut game = game();
    game.register_fn(|_, ctx, _| {
        if ctx.step_count() == 2 {
            ctx.stop();
        }
    });
    assert!(!game.is_stopped());
    assert_eq!(
        [game.frame(ms(400)), game.frame(ms(400)), game.step(3)],
        [2, 0, 0]
    );
    assert_eq!(
        (game.is_stopped(), game.step_count(), game.ledger().paused()),
        (true, 2, ms(600))
    );
    assert_balanced(game.ledger());
    game.start();
    assert_eq!(game.frame(ms(100)), 1);
}

#[test]
fn a_rate_change_by_step_number_gives_one_simulation_at_any_frame_rate() {
    let run = |fps: f64| {
        let mut game = GameLoop::new(Vec::new()).with_max_steps(100).unwrap();
        game.register_fn(|_, ctx, _| match ctx.step_count() {
            7 => ctx.set_rate(hz(240)),
            31 => ctx.set_rate(hz(10)),
            40 => ctx.stop(),
            _ => {}
        });
        game.register_fn(|seen, ctx, dt| seen.push((dt, ctx.rate().dt(), ctx.elapsed())));
        for _ in 0..(fps * 3.0) as u32 {
            game.frame(1.0 / fps);
        }
        assert_balanced(game.ledger());
        game.into_state()
    };
    let expected = run(60.0);
    assert_eq!(expected.len(), 40);
    assert_eq!(expected[6], (1.0 / 60.0, 1.0 / 60.0, hz(60).time_of(7)));
    assert_eq!((expected[7].0, expected[7].1), (1.0 / 240.0, 1.0 / 240.0));
    for fps in [3.0, 24.0, 144.0, 1000.0] {
        assert_eq!(run(fps), expected, "{fps} fps");
    }
}

#[test]
fn an_object_can_start_slow_motion() {
    let mut game = game();
    game.register_fn(|_, ctx, _| {
        ctx.set_time_scale(0.25).unwrap();
        assert!(ctx.set_time_scale(-1.0).is_err());
    });
    assert_eq!([200, 299, 1].map(|time| game.advance(ms(time))), [1, 0, 1]);
    assert_eq!(game.stepper().time_scale(), 0.25);
}

#[test]
fn settings_change_from_outside_while_running() {
    let mut game = game();
    game.advance(1.0);
    assert_eq!(game.last_skip(), ms(500));
    game.set_rate(hz(20));
    game.set_overload(Overload::Reset(ms(80))).unwrap();
    game.set_smoothing(Some(Smoothing::new()));
    assert_eq!((game.rate(), game.dt()), (hz(20), 0.05));
    assert_eq!(
        (game.stepper().overload(), game.stepper().smoothing()),
        (Overload::Reset(ms(80)), Some(Smoothing::new()))
    );
}

#[test]
fn a_reset_starts_a_new_game_with_the_same_settings() {
    let (mut game, clock) = (game(), ManualClock::new());
    let old = game.register(Talker('a'));
    game.run_frame(&clock);
    game.step(3);
    game.stop();
    clock.advance(9.0);
    game.reset();
    game.register(Talker('b'));
    assert_eq!((game.run_frame(&clock), game.is_stopped()), (0, false));
    assert_eq!(game.stepper(), &Stepper::new(hz(10)));
    assert_eq!((game.contains(old), game.object_count()), (false, 1));
}

#[test]
fn a_panic_in_an_object_propagates_and_leaves_the_loop_usable() {
    let mut game = game();
    let culprit = game.register_fn(|log, ctx, _| {
        if ctx.step_count() == 1 {
            ctx.register_fn(|log, _, _| log.0.push("child".into()));
            ctx.unregister_self();
            panic!("a bug in the game");
        }
        log.0.push("parent".into());
    });
    assert!(catch_unwind(AssertUnwindSafe(|| game.advance(ms(200)))).is_err());
    assert_eq!((game.contains(culprit), game.object_count()), (false, 1));
    assert_eq!(
        (game.advance(0.0), said(&mut game).as_str()),
        (1, "end, child, end")
    );
    assert_balanced(game.ledger());
}

#[test]
fn the_state_may_borrow() {
    struct Counter;
    impl LoopObject<&mut u32> for Counter {
        fn physics_process(&mut self, count: &mut &mut u32, _: &mut Context<&mut u32>, _: f32) {
            **count += 1;
        }
    }
    let mut count = 0;
    let mut game = GameLoop::new(&mut count);
    game.register(Counter);
    game.step(4);
    drop(game);
    assert_eq!(count, 4);
}

#[test]
fn a_stop_pauses_the_input_until_the_loop_is_both_started_and_resumed() {
    let mut game = GameLoop::new(Log::default()).with_input(|log| log);
    game.stop();
    assert_eq!(game.state().0, ["pause"]);
    game.reset();
    assert_eq!(game.state().0, ["pause", "resume"]);

    game.pause();
    game.stop();
    game.resume();
    assert_eq!(game.state().0, ["pause", "resume", "pause"]);
    game.start();
    assert_eq!(game.state().0, ["pause", "resume", "pause", "resume"]);
}

#[test]
fn every_physics_and_input_that_was_named_takes_part() {
    let mut game = GameLoop::new([Log::default(), Log::default()])
        .with_rate(hz(2))
        .with_physics(|logs| &mut logs[0])
        .with_physics(|logs| &mut logs[1])
        .with_input(|logs| &mut logs[0])
        .with_input(|logs| &mut logs[1]);
    game.step(1);
    game.pause();
    for log in game.state() {
        assert_eq!(log.0, ["physics 0.5", "end", "pause"]);
    }
}
