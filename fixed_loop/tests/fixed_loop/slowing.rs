//! Slow motion, and other changes of speed that a step makes.

use std::time::Duration;

use acron_fixed_loop::{GameLoop, Rate, Smoothing, Stepper};
use proptest::prelude::*;

use crate::{assert_balanced, assert_near, cases, hz, ms, uncapped};

/// The steps of a game that is played for `seconds`, whose step 10 calls `at_step_10`.
fn steps_in(seconds: u32, fps: u32, at_step_10: fn(&mut acron_fixed_loop::Context<()>)) -> u64 {
    let mut game = GameLoop::new(());
    game.register_fn(move |_, ctx, _| {
        if ctx.step_count() == 10 {
            at_step_10(ctx);
        }
    });
    for _ in 0..seconds * fps {
        game.frame(1.0 / f64::from(fps));
    }
    assert_balanced(game.ledger());
    assert_eq!(game.ledger().skipped(), Duration::ZERO);
    game.step_count()
}

#[test]
fn slow_motion_ends_by_itself_and_costs_the_same_steps_at_any_frame_rate() {
    for fps in [13, 20, 60, 144, 1000] {
        assert_eq!(steps_in(2, fps, |ctx| ctx.slow(0.25, 1.0)), 75, "{fps} fps");
        assert_eq!(steps_in(2, fps, |ctx| ctx.slow(0.0, 1.0)), 60);
        assert_eq!(steps_in(2, fps, |ctx| ctx.slow(3.0, 1.0)), 240);
    }
}

#[test]
fn slow_motion_outlasts_a_hit_stop_and_is_replaced_by_a_later_one() {
    let steps = steps_in(2, 20, |ctx| {
        ctx.slow(0.1, 5.0);
        ctx.slow(0.25, 1.0);
        ctx.freeze(0.2);
    });
    assert_eq!(steps, 60 + 12);
}

#[test]
fn slow_motion_multiplies_the_time_scale_and_a_pause_holds_it() {
    let mut stepper = uncapped(hz(60)).with_time_scale(2.0).unwrap();
    stepper.slow(0.25, 1.0);
    assert_eq!(stepper.time_to_next_step(), Some(hz(30).time_of(1)));
    assert_eq!(stepper.advance(0.5).count(), 15);
    stepper.pause();
    stepper.feed(9.0);
    stepper.resume();
    assert_eq!((stepper.slow_left(), stepper.time_scale()), (ms(500), 2.0));
    assert_eq!(stepper.advance(1.0).count(), 15 + 60);
}

#[test]
fn a_time_scale_of_0_holds_slow_motion_and_a_freeze_as_a_pause_does() {
    let mut stepper = Stepper::default();
    stepper.slow(0.25, 1.0);
    stepper.freeze(0.25);
    stepper.set_time_scale(0.0).unwrap();
    stepper.feed(2.0);
    assert_eq!(
        (stepper.slow_left(), stepper.freeze_left()),
        (ms(1000), ms(250))
    );
    assert_balanced(stepper.ledger());
}

#[test]
fn a_step_reads_the_same_time_left_at_any_frame_rate() {
    for fps in [15, 20, 50, 60, 144] {
        let mut game = GameLoop::new(Vec::new()).with_rate(hz(50));
        game.register_fn(|left, ctx, _| match ctx.step_count() {
            1 => ctx.slow(0.5, 0.13),
            _ => left.push(ctx.stepper().slow_left()),
        });
        (0..fps).for_each(|_| _ = game.frame(1.0 / f64::from(fps)));
        assert_eq!(game.state()[..5], [90, 50, 10, 0, 0].map(ms), "{fps} fps");
    }
}

#[test]
fn a_pause_in_a_step_costs_slow_motion_and_a_freeze_nothing_at_any_frame_rate() {
    for fps in [13, 15, 20, 30, 60, 144] {
        let mut game = GameLoop::new(0);
        game.register_fn(|last_slow, ctx, _| {
            match ctx.step_count() {
                10 => ctx.slow(0.5, 1.01),
                50 => ctx.freeze(0.03),
                _ if !ctx.stepper().slow_left().is_zero() => *last_slow = ctx.step_count(),
                _ => {}
            }
            if ctx.step_count() % 4 == 2 {
                ctx.pause();
            }
        });
        while game.step_count() < 50 {
            game.resume();
            game.frame(1.0 / f64::from(fps));
            assert_balanced(game.ledger());
        }
        let found = (*game.state(), game.stepper().freeze_left());
        assert_eq!(found, (40, ms(30)), "{fps} fps");
    }
}

#[test]
fn slow_motion_between_a_frames_time_and_its_steps_takes_no_step_back() {
    let mut stepper = Stepper::new(hz(50));
    assert_eq!(stepper.feed(ms(25)), 1);
    stepper.slow(0.25, 1.0);
    assert_eq!((stepper.due_steps(), stepper.alpha()), (1, 0.25));
}

#[test]
fn smoothing_gains_and_loses_no_time_when_steps_change_the_speed() {
    let play = |smoothing: Option<Smoothing>, fps: u32, jitter: f64| {
        let mut game = GameLoop::new(Vec::new()).with_smoothing(smoothing);
        game.register_fn(|slow_steps, ctx, _| {
            match ctx.step_count() % 60 {
                4 => ctx.slow(0.1, 1.0),
                5 => ctx.end_slow(),
                10 => ctx.freeze(0.08),
                15 => ctx.set_time_scale(3.0).unwrap(),
                30 => ctx.set_time_scale(1.0).unwrap(),
                40 => ctx.slow(0.25, 0.34),
                _ => {}
            }
            if !ctx.stepper().slow_left().is_zero() {
                slow_steps.push(ctx.step_count());
            }
        });
        let lateness = |frame: u32| jitter * f64::from(frame * frame % 7) / 6.0;
        for frame in 0..40 * fps {
            game.frame(1.0 / f64::from(fps) + lateness(frame + 1) - lateness(frame));
            assert_balanced(game.ledger());
        }
        (game.step_count(), game.state()[..150].to_vec())
    };
    for (fps, jitter) in [(30, 0.002), (60, 0.0), (60, 0.003), (144, 0.001)] {
        let [plain, smooth] = [None, Some(Smoothing::new())].map(|it| play(it, fps, jitter));
        assert!(
            plain.0.abs_diff(smooth.0) <= 2,
            "{fps}: {plain:?} {smooth:?}"
        );
        assert_eq!(plain.1, smooth.1, "{fps} fps");
    }
}

#[test]
fn drift_from_before_a_steep_drop_in_speed_holds_up_no_later_frame() {
    for jitter in [-0.002, 0.002] {
        let mut stepper = Stepper::default().with_smoothing(Smoothing::new());
        (0..30).for_each(|_| _ = stepper.advance(1.0 / 60.0).count());
        assert_eq!(stepper.feed(1.0 / 60.0 + jitter), 1);
        stepper.set_time_scale(1e-6).unwrap();
        while stepper.next_step().is_some() {
            stepper.slow(0.5, 0.1);
        }
        stepper.set_time_scale(1.0).unwrap();
        let steps: usize = (0..60).map(|_| stepper.advance(1.0 / 60.0).count()).sum();
        assert!((53..=60).contains(&steps), "{jitter}: {steps}");
    }
}

#[test]
fn ending_no_slow_motion_leaves_smoothing_alone() {
    let mut game = GameLoop::new(()).with_smoothing(Smoothing::new());
    game.register_fn(|_, ctx, _| ctx.end_slow());
    for jitter in [0.0, -0.001, 0.001].repeat(100) {
        assert_eq!(game.frame(1.0 / 60.0 + jitter), 1);
    }
}

#[test]
fn slow_motion_that_makes_no_sense_does_nothing() {
    let mut stepper = Stepper::default();
    for (speed, time) in [
        (f64::NAN, 1.0),
        (-1.0, 1.0),
        (1001.0, 1.0),
        (0.5, f64::NAN),
        (0.5, -1.0),
    ] {
        stepper.slow(speed, time);
    }
    assert_eq!(stepper, Stepper::default());
}

#[test]
fn a_rate_or_scale_that_a_step_sets_counts_from_that_step() {
    for fps in [13, 25, 144, 1000] {
        assert_eq!(
            steps_in(1, fps, |ctx| ctx.set_rate(hz(120))),
            110,
            "{fps} fps"
        );
        assert_eq!(steps_in(1, fps, |ctx| ctx.set_rate(hz(6))), 15);
        assert_eq!(steps_in(1, fps, |ctx| ctx.set_time_scale(0.1).unwrap()), 15);
    }
}

#[test]
fn a_step_cap_holds_through_a_change_of_rate() {
    let mut game = GameLoop::new(()).with_max_steps(5).unwrap();
    game.register_fn(|_, ctx, _| ctx.set_rate(hz(600)));
    assert_eq!(
        (game.frame(0.05), game.last_skip()),
        (5, hz(600).time_of(16))
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_stepper_saved_in_slow_motion_goes_on() {
    let mut stepper = Stepper::new(hz(10)).with_time_scale(2.0).unwrap();
    stepper.feed(ms(175));
    assert!(stepper.next_step().is_some());
    stepper.set_rate(hz(20));
    stepper.slow(0.25, 1.0);
    stepper.freeze(0.2);
    let bytes = include_bytes!("../fixtures/stepper_2.bincode");
    let mut loaded: Stepper =
        serde_json::from_str(include_str!("../fixtures/stepper_2.json")).unwrap();
    assert_eq!(loaded, stepper);
    assert_eq!(bincode::deserialize::<Stepper>(bytes).unwrap(), stepper);
    assert_eq!(bincode::serialize(&stepper).unwrap(), bytes);
    let steps: usize = (0..40).map(|_| loaded.advance(ms(25)).count()).sum();
    assert_eq!(steps, 8 + 5);

    for (pointer, damage) in [
        ("/v2/slow/1/0", i64::MAX),
        ("/v2/unspent/0", 1),
        ("/v2/run_on", -1),
        ("/v2/opening/1", 2_000_000_000),
    ] {
        let mut saved = serde_json::to_value(&stepper).unwrap();
        *saved.pointer_mut(pointer).unwrap() = damage.into();
        assert!(
            serde_json::from_value::<Stepper>(saved).is_err(),
            "{pointer}"
        );
    }
}

#[derive(Clone, Copy, Debug)]
enum Change {
    None,
    Rate(Rate),
    Scale(f64),
    Slow(f64, Duration),
    EndSlow,
}

fn any_change() -> impl Strategy<Value = Change> {
    let speed = prop_oneof![
        Just(0.0),
        (1..300).prop_map(|percent| f64::from(percent) / 100.0)
    ];
    prop_oneof![
        6 => Just(Change::None),
        1 => (10..250_u32).prop_map(|rate| Change::Rate(hz(rate))),
        1 => (20..300).prop_map(|percent| Change::Scale(f64::from(percent) / 100.0)),
        3 => (speed, 1..200_u64).prop_map(|(speed, time)| Change::Slow(speed, ms(time))),
        1 => Just(Change::EndSlow),
    ]
}

/// When each step ends, if each makes its pair of changes.
fn step_ends(changes: &[[Change; 2]], frames: &[u64]) -> Vec<f64> {
    let (mut stepper, mut now, mut ends) = (uncapped(hz(60)), Duration::ZERO, Vec::new());
    for &frame in frames.iter().cycle() {
        now += ms(frame);
        stepper.feed(ms(frame));
        while stepper.next_step().is_some() {
            let Some(pair) = changes.get(ends.len()) else {
                return ends;
            };
            ends.push(stepper.step_end(now).as_secs_f64());
            for change in pair {
                match *change {
                    Change::None => {}
                    Change::Rate(rate) => stepper.set_rate(rate),
                    Change::Scale(scale) => stepper.set_time_scale(scale).unwrap(),
                    Change::Slow(speed, time) => stepper.slow(speed, time),
                    Change::EndSlow => stepper.end_slow(),
                }
                assert_balanced(stepper.ledger());
            }
        }
    }
    ends
}

proptest! {
    #![proptest_config(cases(200))]

    /// So an event with a timestamp reaches the same step.
    #[test]
    fn each_step_ends_at_the_same_time_however_the_frames_fall(
        changes in prop::collection::vec([any_change(), any_change()], 1..30),
        frames in prop::collection::vec(1..400_u64, 1..8),
    ) {
        for (end, expected) in step_ends(&changes, &frames).into_iter().zip(step_ends(&changes, &[1])) {
            assert_near(end, expected, 2e-9);
        }
    }
}
