use std::time::Duration;

use acron_fixed_loop::{Overload, Rate, SettingError, Smoothing, Stepper};

use crate::{assert_balanced, hz, ms};

#[test]
fn the_step_cap_drops_whole_steps_and_keeps_the_fraction() {
    let mut stepper = Stepper::default();
    assert_eq!(stepper.advance(ms(125)).count(), 5);
    assert_eq!(
        (stepper.last_skip(), stepper.alpha()),
        (hz(60).time_of(2), 0.5)
    );
    assert_eq!(
        (stepper.advance(ms(10)).count(), stepper.last_skip()),
        (1, Duration::ZERO)
    );
}

#[test]
fn the_debt_cap_drops_the_excess_then_runs_every_due_step() {
    let mut stepper = Stepper::default().with_max_debt(0.25).unwrap();
    assert_eq!(stepper.overload(), Overload::DebtCap(ms(250)));
    assert_eq!(
        (stepper.advance(1.0).count(), stepper.last_skip()),
        (15, ms(750))
    );
}

#[test]
fn a_reset_turns_a_long_backlog_into_one_step() {
    let mut stepper = Stepper::new(hz(50)).with_max_frame_time(0.1).unwrap();
    assert_eq!(
        (stepper.advance(0.1_f32).count(), stepper.last_skip()),
        (5, Duration::ZERO)
    );
    assert_eq!(
        (
            stepper.advance(ms(101)).count(),
            stepper.last_skip(),
            stepper.alpha()
        ),
        (1, ms(81), 0.0)
    );
}

#[test]
fn an_enormous_frame_costs_five_steps_and_the_next_is_normal() {
    for frame in [Duration::from_secs(8 * 3600), Duration::MAX] {
        let mut stepper = Stepper::default();
        assert_eq!(stepper.advance(frame).count(), 5);
        assert!(stepper.last_skip() > Duration::from_secs(8 * 3600 - 1));
        assert_eq!(
            (stepper.advance(ms(17)).count(), stepper.last_skip()),
            (1, Duration::ZERO)
        );
        assert_balanced(stepper.ledger());
    }
}

#[test]
fn a_frame_counts_as_a_century_at_most() {
    let mut stepper = Stepper::default();
    stepper.feed(f32::INFINITY);
    assert_eq!(stepper.ledger().fed().as_secs(), 3_155_760_000);
}

#[test]
fn the_most_extreme_settings_and_frames_do_not_overflow() {
    for (top, bottom) in [
        (u32::MAX, 4295),
        (u32::MAX, u32::MAX - 1),
        (4_294_968, u32::MAX),
    ] {
        for overload in [
            Overload::StepCap(u32::MAX),
            Overload::DebtCap(Duration::MAX),
            Overload::Reset(Duration::MAX),
        ] {
            let mut stepper =
                Stepper::new(Rate::new(top, bottom).unwrap()).with_smoothing(Smoothing::new());
            stepper.set_overload(overload).unwrap();
            stepper.set_time_scale(1000.0).unwrap();
            for _ in 0..20 {
                assert!(stepper.feed(f64::MAX) > 0);
            }
            assert_balanced(stepper.ledger());
        }
    }
}

#[test]
fn a_debt_cap_of_one_step_never_freezes_the_loop() {
    for rate in [30, 120, 144, 165] {
        for cap in [
            Duration::from_secs(1) / rate,
            Duration::from_secs_f64(1.0 / f64::from(rate)),
        ] {
            let mut stepper = Stepper::new(hz(rate)).with_max_debt(cap).unwrap();
            assert_eq!(
                [1.0, 1.0].map(|frame| stepper.advance(frame).count()),
                [1, 1],
                "{rate} Hz"
            );
        }
    }
}

#[test]
fn a_cap_is_never_under_one_step_after_a_rate_change() {
    for overload in [Overload::DebtCap(ms(20)), Overload::Reset(ms(20))] {
        let mut stepper = Stepper::default()
            .with_overload(overload)
            .unwrap()
            .with_rate(hz(10));
        assert_eq!(
            [50, 50, 1000].map(|frame| stepper.advance(ms(frame)).count()),
            [0, 1, 1]
        );
    }
}

#[test]
fn a_limit_below_one_step_is_refused_by_name() {
    let refusal = |result: Result<Stepper, SettingError>| result.unwrap_err().to_string();
    let stepper = || Stepper::new(hz(50));
    assert_eq!(
        refusal(stepper().with_max_steps(0)),
        "max_steps of 0 is below 1"
    );
    assert_eq!(
        refusal(stepper().with_max_debt(Duration::from_nanos(19_999_999))),
        "max_debt of 19.999999ms is below one step (20ms)"
    );
    assert_eq!(
        refusal(stepper().with_max_frame_time(0.0)),
        "max_frame_time of 0ns is below one step (20ms)"
    );
    assert_eq!(
        refusal(stepper().with_max_debt(f32::NAN)),
        "max_debt of NaN is not a time of one step or more"
    );
    assert_eq!(
        refusal(stepper().with_max_frame_time(-1.0)),
        "max_frame_time of -1 is not a time of one step or more"
    );
}

#[test]
fn the_policy_can_change_while_running() {
    let mut stepper = Stepper::default();
    assert_eq!(stepper.advance(1.0).count(), 5);
    stepper.set_overload(Overload::DebtCap(ms(500))).unwrap();
    assert!(stepper.set_overload(Overload::StepCap(0)).is_err());
    assert_eq!(stepper.advance(1.0).count(), 30);
}

#[test]
fn the_default_cap_loses_no_step_at_12_frames_a_second_or_more() {
    for (rate, scale, fps) in [
        (120, 1, 20),
        (480, 1, 60),
        (60, 8, 60),
        (128, 1, 20),
        (1000, 3, 12),
        (10, 1, 2),
    ] {
        let mut stepper = Stepper::default();
        stepper.set_rate(hz(rate));
        stepper.set_time_scale(scale.into()).unwrap();
        let steps: usize = (0..fps)
            .map(|_| stepper.advance(1.0 / f64::from(fps)).count())
            .sum();
        assert_eq!(steps as u32, rate * scale, "{rate} Hz at {fps} fps");
        assert_eq!(stepper.feed(60.0), (rate * scale).div_ceil(12).max(5));
    }
}

#[test]
fn a_cap_that_was_set_stays_literal() {
    let stepper = Stepper::default().with_max_steps(5).unwrap();
    assert_eq!(stepper.with_rate(hz(480)).feed(0.05), 5);
}
