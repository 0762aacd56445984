//! Hit-stop.

use std::time::Duration;

use acron_fixed_loop::{GameLoop, Interpolated, ManualClock, Stepper};
use proptest::prelude::*;

use crate::ledger::any_actions;
use crate::rates::any_rate;
use crate::{assert_balanced, cases, hz, ms, uncapped};

/// The highest alpha.
const LATEST: f32 = 1.0 - f32::EPSILON / 2.0;

/// At 10 Hz, in the first of three due steps, with alpha at 0.5.
fn in_a_step() -> Stepper {
    let mut stepper = Stepper::new(hz(10));
    assert!(stepper.advance(ms(350)).next().is_some());
    stepper
}

#[test]
fn the_game_ends_up_exactly_that_far_behind_at_any_frame_rate() {
    for fps in [15, 20, 30, 60, 144, 1000] {
        let mut game = GameLoop::new(());
        game.register_fn(|_, ctx, _| {
            if ctx.step_count() % 25 == 10 {
                ctx.freeze(0.1);
                ctx.freeze(0.05);
            }
        });
        for _ in 0..2 * fps {
            game.frame(1.0 / f64::from(fps));
        }
        assert_eq!(
            (game.step_count(), game.stepper().time_scale()),
            (96, 1.0),
            "{fps} fps"
        );
        assert!(game.alpha() < 1e-6);
        assert_eq!(
            (game.ledger().paused(), game.ledger().skipped()),
            (ms(400), ms(0))
        );
        assert_balanced(game.ledger());
    }
}

#[test]
fn frames_go_on_and_alpha_runs_on_to_the_latest_step() {
    let mut game = GameLoop::new(()).with_rate(hz(10));
    game.frame(ms(150));
    game.freeze(0.1);
    assert_eq!(
        (game.frame(ms(60)), game.alpha(), game.frame_time()),
        (0, LATEST, ms(60))
    );
    assert_eq!(
        (game.stepper().freeze_left(), game.is_paused()),
        (ms(40), false)
    );
    assert_eq!((game.frame(ms(89)), game.frame(ms(1))), (0, 1));
}

#[test]
fn steps_that_were_due_count_towards_the_freeze() {
    let mut stepper = in_a_step();
    stepper.freeze(0.5);
    stepper.freeze(0.5);
    assert_eq!(stepper.time_to_next_step(), Some(ms(350)));
    assert_eq!(stepper.next_step(), None);
    assert_eq!((stepper.freeze_left(), stepper.alpha()), (ms(250), LATEST));
    assert_eq!(stepper.time_to_next_step(), Some(ms(350)));

    let mut stepper = in_a_step();
    stepper.freeze(0.07);
    assert_eq!((stepper.advance(0.0).count(), stepper.alpha()), (1, 0.8));
}

#[test]
fn due_steps_count_at_the_rate_and_scale_that_paid_for_them() {
    let changes: [fn(&mut Stepper); 2] = [
        |stepper| stepper.set_rate(hz(100)),
        |stepper| stepper.set_time_scale(4.0).unwrap(),
    ];
    for change in changes {
        let mut stepper = in_a_step();
        stepper.freeze(0.5);
        change(&mut stepper);
        assert_eq!(stepper.freeze_left(), ms(250));
    }
    let mut stepper = in_a_step();
    stepper.set_time_scale(0.0).unwrap();
    stepper.freeze(0.5);
    assert_eq!(stepper.next_step(), None);
}

#[test]
fn a_pause_in_the_step_that_freezes_holds_the_whole_freeze() {
    let mut stepper = in_a_step();
    stepper.freeze(0.5);
    stepper.pause();
    assert_eq!(stepper.freeze_left(), ms(500));
}

#[test]
fn a_pause_holds_a_freeze_and_a_reset_ends_it() {
    let mut stepper = Stepper::default();
    for no_time in [f64::NAN, -1.0, 0.0] {
        stepper.freeze(no_time);
    }
    assert_eq!(stepper, Stepper::default());
    stepper.freeze(ms(100));
    stepper.pause();
    stepper.feed(5.0);
    stepper.resume();
    assert_eq!(
        (stepper.step().number(), stepper.freeze_left()),
        (1, ms(100))
    );
    stepper.reset();
    assert_eq!(stepper, Stepper::default());
}

#[test]
fn a_server_sleeps_through_a_freeze() {
    let (mut server, clock) = (GameLoop::new(()), ManualClock::new());
    server.register_fn(|_, ctx, _| match ctx.step_count() {
        30 => ctx.freeze(0.25),
        60 => ctx.stop(),
        _ => {}
    });
    server.run(&clock);
    assert_eq!(acron_fixed_loop::Clock::now(&clock), ms(1250));
}

#[cfg(feature = "serde")]
#[test]
fn a_frozen_stepper_saves_and_goes_on() {
    const JSON: &str = include_str!("../fixtures/stepper_1_frozen.json");
    let mut stepper: Stepper = serde_json::from_str(JSON).unwrap();
    let bytes = include_bytes!("../fixtures/stepper_1_frozen.bincode");
    assert_eq!(bincode::deserialize::<Stepper>(bytes).unwrap(), stepper);
    assert_eq!(stepper.overload(), acron_fixed_loop::Overload::StepCap(5));

    for damage in [[-1, 0], [i64::MAX, 0]] {
        let mut saved: serde_json::Value = serde_json::from_str(JSON).unwrap();
        saved["v1_frozen"]["freeze_left"] = damage.into();
        let error = serde_json::from_value::<Stepper>(saved).unwrap_err();
        assert!(error.to_string().contains("the freeze is out of range"));
    }
    assert_eq!([349, 1].map(|time| stepper.feed(ms(time))), [0, 1]);
    assert_eq!(stepper.ledger().paused(), ms(500));
}

/// What is drawn in each frame of a second, of a fist that moves by 1 in a step and hits in step 11.
fn pictures(fps: u32, hit: fn(&mut acron_fixed_loop::Context<Interpolated<f32>>)) -> Vec<f32> {
    let mut game = GameLoop::new(Interpolated::new(0.0));
    game.register_fn(move |x, ctx, _| {
        x.push(x.current() + 1.0);
        if ctx.step_count() == 11 {
            hit(ctx);
        }
    });
    let frame = |_| {
        game.frame(1.0 / f64::from(fps));
        game.state().at(game.alpha())
    };
    (0..fps).map(frame).collect()
}

#[test]
fn the_picture_runs_on_to_the_hit_and_stands_there() {
    for fps in [20, 30, 60, 144, 1000] {
        for (frame, x) in (1..).zip(pictures(fps, |ctx| ctx.freeze(0.25))) {
            let unfrozen = (f64::from(frame) * 60.0 / f64::from(fps) - 1.0).max(0.0);
            crate::assert_near(x, unfrozen.min(11.0).max(unfrozen - 15.0), 1e-4);
        }
        assert!(pictures(fps, |ctx| ctx.freeze(0.25)).is_sorted());
        assert!(pictures(fps, |ctx| ctx.freeze(0.004)).is_sorted());
    }
}

#[test]
fn the_picture_after_a_stop_or_a_standstill_is_the_last_step_s() {
    for fps in [20, 144] {
        let stopped = pictures(fps, |ctx| ctx.stop());
        let standing = pictures(fps, |ctx| ctx.set_time_scale(0.0).unwrap());
        assert_eq!([stopped.last(), standing.last()], [Some(&11.0); 2]);
    }
}

#[test]
fn an_endless_freeze_can_be_ended() {
    let mut game = GameLoop::new(());
    game.freeze(f32::INFINITY);
    let steps = [1000.0, f32::INFINITY, 1.0].map(|time| game.frame(time));
    assert_eq!(steps, [0; 3]);
    game.end_slow();
    assert_eq!(game.frame(0.05), 3);

    game.freeze(f32::INFINITY);
    game.register_fn(|_, ctx, _| {
        ctx.freeze(1.0);
        ctx.end_slow();
    });
    game.step(1);
    assert_eq!(game.frame(0.05), 3);
}

proptest! {
    #![proptest_config(cases(200))]

    /// The model is a stepper that is fed the total, less the freeze, at once.
    #[test]
    fn the_steps_depend_only_on_the_total_time(
        rate in any_rate(),
        percent in 1..300_u32,
        freeze in 0..300_000_000_u64,
        frames in prop::collection::vec(0..80_000_000_u64, 1..40),
    ) {
        let mut stepper = uncapped(rate).with_time_scale(f64::from(percent) / 100.0).unwrap();
        let (mut model, mut total) = (stepper.clone(), Duration::ZERO);
        let freeze = Duration::from_nanos(freeze);
        let first_step_at = stepper.time_to_next_step().unwrap();
        for frame in frames.into_iter().map(Duration::from_nanos) {
            total += frame;
            stepper.feed(frame);
            while let Some(step) = stepper.next_step() {
                if step.number() == 1 {
                    stepper.freeze(freeze);
                }
            }
            assert_balanced(stepper.ledger());
        }
        let unfrozen = total.saturating_sub(freeze).max(first_step_at.min(total));
        prop_assert_eq!(stepper.step_count(), model.advance(unfrozen).count() as u64);
    }

    #[test]
    fn the_ledger_balances_through_freezes_and_jumps(actions in any_actions(), freeze in 1..200_u64, jump in 0..200_u64) {
        let mut stepper = Stepper::default();
        for (index, action) in actions.iter().enumerate() {
            action.apply(&mut stepper);
            match index % 7 {
                2 | 3 => stepper.freeze(ms(freeze)),
                0 | 4 => stepper.slow(jump as f64 / 100.0, ms(freeze)),
                5 => stepper.jump_to(jump).unwrap(),
                _ => {}
            }
            assert_balanced(stepper.ledger());
            #[cfg(feature = "serde")]
            prop_assert_eq!(&bincode::deserialize::<Stepper>(&bincode::serialize(&stepper).unwrap()).unwrap(), &stepper);
        }
    }
}
