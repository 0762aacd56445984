//! Following another machine's step count.

use std::time::Duration;

use acron_fixed_loop::{
    Correction, Follower, GameLoop, ManualClock, Rate, SettingError, Smoothing, Stepper,
};
use proptest::prelude::*;

use crate::{assert_balanced, assert_near, cases, hz, position, uncapped};

fn at_step(step: u64) -> Stepper {
    let mut stepper = Stepper::default();
    stepper.jump_to(step).unwrap();
    stepper
}

/// What `follower` does to a stepper that is `error` steps ahead of a count that it has followed for 5 s.
fn correction(mut follower: Follower, error: f64) -> Correction {
    follower.observe(1.0, 700.0 - error);
    follower.steer(&mut at_step(1000), 6.0).unwrap()
}

fn level() -> Follower {
    Follower::ahead(0.0).unwrap()
}

#[test]
fn it_slews_when_near_slows_when_far_ahead_and_jumps_when_further_off() {
    use Correction::{Jump, Restart, Slew};
    let errors = [
        -6.25, -6.0, -0.46875, 0.0, 0.46875, 6.0, 6.25, 240.0, 240.75,
    ];
    let scales = [1.05, 1.03125, 1.0, 0.96875, 0.95, 0.5, 0.5].map(Slew);
    let expected = [&[Jump(1006)][..], &scales, &[Restart(759)]].concat();
    assert_eq!(errors.map(|error| correction(level(), error))[..], expected);
    let view = [60.0, 61.0].map(|error| correction(Follower::behind(0.0).unwrap(), error));
    assert_eq!(view, [Slew(0.5), Restart(939)]);
}

#[test]
fn a_loop_that_ran_while_it_connected_is_in_time_at_once() {
    for wait in [1, 3, 5] {
        let mut game = GameLoop::new(());
        game.follow(Follower::ahead(3.0).unwrap());
        (0..20 * wait).for_each(|_| _ = game.frame(0.05));
        game.observe(f64::from(wait), 0.0);
        game.frame(0.05);
        assert_eq!(game.correction(), Some(Correction::Restart(6)), "{wait} s");
    }
}

#[test]
fn a_new_game_waits_for_the_servers_new_count() {
    let mut game = GameLoop::new(());
    game.follow(Follower::ahead(3.0).unwrap());
    game.observe(0.0, 9000.0);
    game.frame(0.05);
    game.restart();
    game.frame(0.05);
    assert!(game.step_count() <= 3 && game.correction().is_none());
}

#[test]
fn far_off_is_a_tenth_of_a_second_and_at_least_two_steps() {
    for (rate, far_off) in [(hz(240), 24_u32), (hz(10), 2)] {
        let corrections = [0.0, 0.75].map(|more| {
            let mut follower = level();
            follower.observe(0.0, f64::from(far_off) + more);
            follower.steer(&mut Stepper::new(rate), 0.0).unwrap()
        });
        let jump = Correction::Jump(u64::from(far_off) + 1);
        assert_eq!(corrections, [Correction::Slew(1.05), jump]);
    }
}

#[test]
fn a_bad_setting_names_its_value_and_its_limit() {
    let message = |result: Result<Follower, SettingError>| result.unwrap_err().to_string();
    assert_eq!(
        message(Follower::ahead(-1.0)),
        "margin of -1 is not from 0 to 1000000 steps"
    );
    let mut follower = Follower::behind(2.5).unwrap();
    assert!(follower.set_margin(1e6 + 1.0).is_err());
    assert_eq!(follower, Follower::behind(2.5).unwrap());
}

/// The error of a stepper at step 1000, once the remote has been seen this far ahead of that.
fn error_after(mut follower: Follower, offsets: impl IntoIterator<Item = i32>) -> f64 {
    for (second, offset) in (0..).zip(offsets) {
        follower.observe(f64::from(second), f64::from(1000 + second * 60 + offset));
    }
    follower.steps_ahead(&at_step(1000), 0.0).unwrap()
}

#[test]
fn the_margin_counts_from_the_worst_of_the_last_40_without_the_worst_four() {
    let (ahead, behind) = (
        Follower::ahead(2.0).unwrap(),
        Follower::behind(2.0).unwrap(),
    );
    let shuffled = || [500; 9].into_iter().chain((0..40).map(|i| i * 7 % 40));
    assert_eq!(error_after(ahead.clone(), shuffled()), -37.0);
    assert_eq!(error_after(behind.clone(), shuffled()), -2.0);
    assert_eq!(error_after(ahead.clone(), 0..9), -6.0);
    assert_eq!(error_after(behind, 0..10), -2.0);
    assert_eq!(error_after(ahead, (0..200).rev()), -37.0);
}

#[test]
fn packets_that_piled_up_count_as_the_newest_alone() {
    let mut follower = Follower::behind(0.0).unwrap();
    // Each has a reading of the clock of its own.
    for (micros, stamp) in [(0, 82.0), (0, 85.0), (5, 100.0), (10, 91.0), (15, 88.0)] {
        follower.observe(Duration::from_micros(5_000_000 + micros), stamp);
    }
    assert_eq!(follower.steps_ahead(&at_step(100), 5.0_f32), Some(0.0));
}

#[test]
fn with_nothing_to_go_by_or_while_paused_it_leaves_the_stepper_alone() {
    let (mut follower, mut stepper) = (level(), at_step(7).with_time_scale(2.0).unwrap());
    for step in [f64::NAN, -1.0, f64::INFINITY, 2_f64.powi(48) + 1.0] {
        follower.observe(1.0, step);
    }
    follower.observe(f64::NAN, 500.0);
    follower.observe(-1.0, 500.0);
    assert_eq!(follower.steer(&mut stepper, 1.0), None);
    follower.observe(1.0, 2_f64.powi(48));
    assert_eq!(follower.steer(&mut stepper, f64::NAN), None);
    stepper.pause();
    assert_eq!(follower.steer(&mut stepper, 1.0), None);
    assert_eq!((stepper.step_count(), stepper.time_scale()), (7, 2.0));
    stepper.resume();
    assert_eq!(
        follower.steer(&mut stepper, f64::INFINITY),
        Some(Correction::Jump(1 << 48))
    );
    assert_eq!((stepper.step_count(), stepper.time_scale()), (1 << 48, 1.0));
}

#[test]
fn behind_a_new_server_it_aims_no_lower_than_step_0() {
    let mut follower = Follower::behind(500.0).unwrap();
    follower.observe(0.0, 3.0);
    assert_eq!(follower.steps_ahead(&at_step(0), 0.0), Some(0.0));
}

#[test]
fn after_a_stall_it_jumps_and_leaves_the_newest_step_to_run() {
    let (mut follower, mut stepper) = (level(), at_step(100));
    follower.observe(0.0, 100.0);
    assert_eq!(stepper.feed(0.3125), 5);
    assert_eq!(follower.steps_ahead(&stepper, 0.3125), Some(-13.0));
    assert_eq!(
        follower.steer(&mut stepper, 0.3125),
        Some(Correction::Jump(118))
    );
    assert_eq!(stepper.next_step().map(|step| step.number()), Some(118));
    assert_eq!((position(&stepper), stepper.next_step()), (118.75, None));
    assert_balanced(stepper.ledger());
}

#[test]
fn a_jump_back_to_step_0_leaves_no_step_to_run() {
    let (mut follower, mut stepper) = (Follower::behind(9.0).unwrap(), at_step(500));
    follower.observe(0.05, 3.0);
    assert_eq!(stepper.feed(0.05), 3);
    assert_eq!(
        follower.steer(&mut stepper, 0.05),
        Some(Correction::Restart(0))
    );
    assert_eq!((stepper.step_count(), stepper.next_step()), (0, None));
    assert_balanced(stepper.ledger());
}

#[test]
fn what_smoothing_borrows_or_withholds_is_no_error() {
    let mut follower = level();
    follower.observe(0.0, 0.0);
    let mut drifts = Vec::new();
    for odd_frame in [0.013, 0.021] {
        let mut stepper = Stepper::default().with_smoothing(Smoothing::default());
        let mut now = 0.0;
        for frame_time in [1.0 / 60.0; 60].into_iter().chain([odd_frame]) {
            now += frame_time;
            stepper.advance(frame_time).for_each(drop);
            drifts.push(position(&stepper) - now * 60.0);
            assert_near(follower.steps_ahead(&stepper, now).unwrap(), 0.0, 1e-5);
        }
    }
    assert!(drifts.iter().any(|drift| *drift > 0.05) && drifts.iter().any(|drift| *drift < -0.05));
}

/// Follows at 60 fps a server whose step at each time is `remote`, seen 20 times a second. Gives each
/// frame's time, correction and steps, and how far the stepper is then ahead of the server.
fn follow(
    mut follower: Follower,
    seconds: u32,
    remote: impl Fn(f64) -> f64,
) -> Vec<(f64, Correction, Vec<u64>, f64)> {
    let mut stepper = Stepper::default();
    let frame = |frame| {
        let now = f64::from(frame) / 60.0;
        if frame % 3 == 0 {
            follower.observe(now, remote(now));
        }
        stepper.feed(1.0 / 60.0);
        let correction = follower.steer(&mut stepper, now).unwrap();
        let steps = std::iter::from_fn(|| stepper.next_step())
            .map(|step| step.number())
            .collect();
        (now, correction, steps, position(&stepper) - remote(now))
    };
    (0..seconds * 60).map(frame).collect()
}

#[test]
fn a_client_repeats_and_skips_no_step_number_when_the_server_stalls() {
    let remote = |now: f64| 9000.0 + 60.0 * (now - (now - 5.0).clamp(0.0, 3.0));
    let frames = follow(Follower::ahead(3.0).unwrap(), 16, remote);
    assert_near(frames.last().unwrap().3, 3.0, 0.3);
    let steps: Vec<_> = frames.into_iter().flat_map(|frame| frame.2).collect();
    assert!(steps.windows(2).all(|pair| pair[1] == pair[0] + 1));
}

#[test]
fn it_waits_for_a_paused_server_that_still_answers_and_is_in_time_within_two_seconds() {
    for pause in [1.0, 3.0, 7.0, 30.0] {
        for (follower, margin) in [(Follower::ahead(3.0), 3.0), (Follower::behind(3.0), -3.0)] {
            let remote = |now: f64| (9000.0 + 60.0 * (now - (now - 3.0).clamp(0.0, pause))).round();
            let frames = follow(follower.unwrap(), pause as u32 + 7, remote);
            for frame in frames.iter().filter(|frame| frame.0 >= pause + 5.0) {
                assert_near(frame.3, margin, 0.5);
            }
            let steps: Vec<_> = frames.into_iter().flat_map(|frame| frame.2).collect();
            assert!(steps.windows(2).all(|pair| pair[1] == pair[0] + 1));
        }
    }
}

#[test]
fn it_is_in_time_within_two_seconds_of_a_new_count_and_says_so_once() {
    // The first is how a stall of 30 s with no packets looks.
    for (old_start, new_start) in [(9000.0, 7200.0), (9000.0, 0.0), (0.0, 0.0)] {
        for (follower, margin) in [(Follower::ahead(3.0), 3.0), (Follower::behind(3.0), -3.0)] {
            let remote = |now: f64| {
                if now < 3.0 {
                    old_start + now * 60.0
                } else {
                    new_start + (now - 3.0) * 60.0
                }
            };
            let frames = follow(follower.unwrap(), 8, remote);
            let restarts = frames
                .iter()
                .filter(|frame| matches!(frame.1, Correction::Restart(_)));
            assert_eq!(restarts.map(|frame| frame.2.len()).collect::<Vec<_>>(), [0]);
            for frame in frames.iter().filter(|frame| frame.0 >= 5.0) {
                assert_near(frame.3, margin, 0.3);
            }
        }
    }
}

#[test]
fn one_late_observation_moves_nothing_however_early_it_comes() {
    for (follower, late_by) in [(level(), 30.0), (Follower::behind(0.0).unwrap(), -30.0)] {
        for nth in 2..12 {
            let is_late = |now: f64| (now * 20.0).round() == f64::from(nth - 1);
            let remote = |now: f64| 9000.0 + now * 60.0 + if is_late(now) { late_by } else { 0.0 };
            for (_, correction, ..) in &follow(follower.clone(), 2, remote)[1..] {
                assert!(
                    matches!(correction, Correction::Slew(scale) if (0.95..=1.05).contains(scale)),
                    "{nth}: {correction:?}"
                );
            }
        }
    }
}

#[test]
fn a_followed_loop_runs_one_step_in_each_frame_with_no_other_setting() {
    for reads_a_clock in [true, false] {
        let (mut game, clock, mut random) = (
            GameLoop::new(()),
            ManualClock::new(),
            fastrand::Rng::with_seed(1),
        );
        game.follow(Follower::ahead(4.0).unwrap());
        let mut before = 0.0;
        for frame in 0..1200 {
            let now = f64::from(frame) / 60.0 + random.f64() * 0.001;
            let time = now - std::mem::replace(&mut before, now);
            clock.advance(time);
            game.observe(now, 5000.0 + now * 60.0);
            let steps = if reads_a_clock {
                game.run_frame(&clock)
            } else {
                game.frame(time)
            };
            assert_eq!(
                frame == 0,
                game.correction() == Some(Correction::Jump(5004))
            );
            assert!(frame < 120 || steps == 1, "{steps} steps in frame {frame}");
            assert_near(position(game.stepper()), 5004.0 + now * 60.0, 0.4);
        }
        game.follow(None);
        assert_eq!(game.stepper().time_scale(), 1.0);
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn it_keeps_its_margin_from_a_drifting_noisy_clock_after_one_jump(
        rate in prop::sample::select(vec![hz(20), hz(128), Rate::new(60_000, 1001).unwrap()]),
        fps in 20_u32..200,
        speed in 0.999..1.001_f64,
        ahead: bool,
        delays in prop::collection::vec(0.0..1.0_f64, 1000),
    ) {
        let (follower, side) = if ahead { (Follower::ahead(3.0), 1.0) } else { (Follower::behind(3.0), -1.0) };
        let (mut follower, mut stepper, mut jumps) = (follower.unwrap(), uncapped(rate), 0);
        for (frame, delay) in (1..).zip(delays) {
            let now = f64::from(frame) / f64::from(fps);
            let remote = 36e6 + now * speed * rate.hz();
            follower.observe(now, remote + side * delay);
            stepper.feed(1.0 / f64::from(fps));
            jumps += u32::from(matches!(follower.steer(&mut stepper, now), Some(Correction::Jump(_))));
            while stepper.next_step().is_some() {}
            if now > 3.0 {
                assert_near(side * (position(&stepper) - remote), 3.85, 0.45);
            }
        }
        prop_assert_eq!(jumps, 1);
    }
}
