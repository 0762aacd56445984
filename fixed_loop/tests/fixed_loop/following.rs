//! Following another machine's step count.

use std::time::Duration;

use acron_fixed_loop::{Correction, Follower, GameLoop, Rate, SettingError, Smoothing, Stepper};
use proptest::prelude::*;

use crate::{assert_balanced, assert_near, cases, hz, position, uncapped};

fn at_step(step: u64) -> Stepper {
    let mut stepper = Stepper::default();
    stepper.jump_to(step).unwrap();
    stepper
}

/// What `follower` does to a stepper that is `error` steps ahead of the remote count.
fn correction(mut follower: Follower, error: f64) -> Correction {
    follower.observe(1.0, 1000.0 - error);
    follower.correction(&at_step(1000), 1.0).unwrap()
}

fn level() -> Follower {
    Follower::ahead(0.0).unwrap()
}

#[test]
fn it_slews_when_near_slows_when_far_ahead_and_jumps_when_further_off() {
    use Correction::{Jump, Slew};
    let errors = [
        -6.25, -6.0, -0.46875, 0.0, 0.46875, 6.0, 6.25, 120.0, 120.75,
    ];
    let scales = [1.05, 1.03125, 1.0, 0.96875, 0.95, 0.5, 0.5].map(Slew);
    let expected = [&[Jump(1006)][..], &scales, &[Jump(879)]].concat();
    assert_eq!(errors.map(|error| correction(level(), error))[..], expected);
}

#[test]
fn far_off_is_a_tenth_of_a_second_and_at_least_two_steps() {
    for (rate, far_off) in [(hz(240), 24_u32), (hz(10), 2)] {
        let corrections = [0.0, 0.75].map(|more| {
            let mut follower = level();
            follower.observe(0.0, f64::from(far_off) + more);
            follower.correction(&Stepper::new(rate), 0.0).unwrap()
        });
        let jump = Correction::Jump(u64::from(far_off) + 1);
        assert_eq!(corrections, [Correction::Slew(1.05), jump]);
    }
}

#[test]
fn the_limit_for_a_jump_back_can_be_set() {
    use Correction::{Jump, Slew};
    let jumping_back = |steps| level().with_jump_back(steps).unwrap();
    assert_eq!(correction(jumping_back(2.0), 3.0), Jump(997));
    assert_eq!(correction(jumping_back(f64::INFINITY), 1000.0), Slew(0.5));
}

#[test]
fn a_bad_setting_names_its_value_and_its_limit() {
    let message = |result: Result<Follower, SettingError>| result.unwrap_err().to_string();
    assert_eq!(
        message(Follower::ahead(-1.0)),
        "margin of -1 is not from 0 to 1000000 steps"
    );
    assert_eq!(
        message(level().with_jump_back(f64::NAN)),
        "jump_back of NaN is not 1 step or more"
    );
    assert!(level().with_jump_back(1.0).is_ok() && level().with_jump_back(0.9).is_err());
    let mut follower = Follower::behind(2.5).unwrap();
    assert!(follower.set_margin(1e6 + 1.0).is_err());
    assert_eq!(follower, Follower::behind(2.5).unwrap());
}

/// The error of a stepper at step 1000, once the remote has been seen this far ahead of that.
fn error_after(mut follower: Follower, offsets: impl IntoIterator<Item = i32>) -> f64 {
    for (second, offset) in (0..).zip(offsets) {
        follower.observe(f64::from(second), f64::from(1000 + second * 60 + offset));
    }
    follower.error(&at_step(1000), 0.0).unwrap()
}

#[test]
fn the_margin_counts_from_the_worst_of_the_last_40_without_the_worst_tenth() {
    let (ahead, behind) = (
        Follower::ahead(2.0).unwrap(),
        Follower::behind(2.0).unwrap(),
    );
    let shuffled = || [500; 9].into_iter().chain((0..40).map(|i| i * 7 % 40));
    assert_eq!(error_after(ahead.clone(), shuffled()), -37.0);
    assert_eq!(error_after(behind.clone(), shuffled()), -2.0);
    assert_eq!(error_after(ahead.clone(), 0..9), -10.0);
    assert_eq!(error_after(behind, 0..10), 1.0);
    assert_eq!(error_after(ahead, (0..200).rev()), -37.0);
}

#[test]
fn packets_that_piled_up_count_as_the_newest_alone() {
    let mut follower = Follower::behind(0.0).unwrap();
    for stamp in [82.0, 100.0, 91.0] {
        follower.observe(Duration::from_secs(5), stamp);
    }
    assert_eq!(follower.error(&at_step(100), 5.0_f32), Some(0.0));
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
    assert_eq!(follower.error(&at_step(0), 0.0), Some(0.0));
}

#[test]
fn after_a_stall_it_jumps_and_leaves_the_newest_step_to_run() {
    let (mut follower, mut stepper) = (level(), at_step(100));
    follower.observe(0.0, 100.0);
    assert_eq!(stepper.feed(0.3125), 5);
    assert_eq!(follower.error(&stepper, 0.3125), Some(-13.0));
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
        Some(Correction::Jump(0))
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
            assert_near(follower.error(&stepper, now).unwrap(), 0.0, 1e-5);
        }
    }
    assert!(drifts.iter().any(|drift| *drift > 0.05) && drifts.iter().any(|drift| *drift < -0.05));
}

#[test]
fn a_game_loop_takes_the_correction_by_hand() {
    let (mut follower, mut game) = (Follower::ahead(4.0).unwrap(), GameLoop::new(()));
    follower.observe(0.0, 5000.0);
    let Some(Correction::Jump(step)) = follower.correction(game.stepper(), 0.0) else {
        panic!("it is far behind");
    };
    game.jump_to(step).unwrap();
    assert_eq!(
        follower.correction(game.stepper(), 0.0),
        Some(Correction::Slew(1.0))
    );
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
