#[path = "../../examples/smoothing_report/captures.rs"]
mod captures;
#[path = "../../examples/smoothing_report/score.rs"]
mod score;

use std::time::Duration;

use acron_fixed_loop::{Overload, Rate, Smoothing, Stepper};
use captures::{Capture, Game, Jitter};
use proptest::prelude::*;
use score::{Score, score};

use crate::rates::any_rate;
use crate::{assert_near, cases, hz, ms, position, uncapped};

fn smoothed(rate: Rate, alpha: f64) -> Stepper {
    let mut stepper = uncapped(rate);
    stepper.feed(alpha / rate.hz());
    stepper.with_smoothing(Smoothing::new())
}

fn steps(stepper: &mut Stepper, milliseconds: &[f64]) -> Vec<usize> {
    milliseconds
        .iter()
        .map(|frame| stepper.advance(frame / 1000.0).count())
        .collect()
}

/// How far the game moves in each frame, in milliseconds.
fn advances(stepper: &mut Stepper, seconds: &[f64]) -> Vec<f64> {
    let advance = |&frame: &f64| {
        let before = position(stepper);
        stepper.advance(frame).for_each(drop);
        (position(stepper) - before) * 1000.0 / stepper.rate().hz()
    };
    seconds.iter().map(advance).collect()
}

/// A desktop compositor: a tenth of a millisecond of jitter.
fn calm(refresh_hz: f64, misses: f64) -> Game {
    Game {
        refresh_hz,
        jitter: Jitter::Symmetric,
        strength: 0.07,
        misses,
    }
}

/// A frame time is typically 0.6 ms off, one in ten 2.4 ms and one in a hundred 6 ms.
fn rough(refresh_hz: f64, jitter: Jitter) -> Game {
    Game {
        refresh_hz,
        jitter,
        strength: 1.0,
        misses: 0.01,
    }
}

fn plain_and_smoothed(capture: &Capture, rate: Rate) -> [Score; 2] {
    [None, Some(Smoothing::new())].map(|smoothing| score(capture, rate, smoothing, 4))
}

#[test]
fn a_late_timestamp_and_the_short_frame_after_it_run_one_step_each() {
    for warm_up in [0, 1, 5, 6, 7, 100] {
        let mut stepper = smoothed(hz(60), 0.5);
        steps(&mut stepper, &vec![16.667; warm_up]);
        assert_eq!(
            steps(&mut stepper, &[16.667, 31.464, 2.482, 15.312]),
            [1; 4],
            "after {warm_up} frames"
        );
    }
}

#[test]
fn a_compositor_s_jitter_is_removed() {
    let [plain, smooth] = plain_and_smoothed(&calm(119.85, 0.005).capture(3300, 1), hz(120));
    assert!(plain.wasted > 10.0 && plain.judder_ms > 0.1, "{plain:?}");
    assert!(
        smooth.wasted <= 1.0 && smooth.judder_ms < 0.02 && smooth.drift < 0.7,
        "{smooth:?}"
    );
}

#[test]
fn a_rough_game_wastes_under_1_5_corrections_in_1000_frames() {
    let vsynced = Jitter::ALL
        .into_iter()
        .filter(|&jitter| jitter != Jitter::Walk);
    for (seed, jitter) in (1000..).zip(vsynced) {
        for refresh_hz in [59.94, 60.05] {
            let capture = rough(refresh_hz, jitter).capture(4000, seed);
            let [plain, smooth] = plain_and_smoothed(&capture, hz(60));
            let case = format!("{jitter:?} at {refresh_hz} Hz: {plain:?} to {smooth:?}");
            assert!(
                plain.wasted / 4.0 > 35.0 && smooth.wasted / 4.0 <= 1.5,
                "{case}"
            );
            let share = if jitter == Jitter::Queue { 0.9 } else { 0.6 };
            assert!(
                smooth.judder_ms < plain.judder_ms * share && smooth.drift <= 1.5,
                "{case}"
            );
        }
    }
}

#[test]
fn errors_that_never_come_back_still_waste_far_less() {
    let [plain, smooth] = plain_and_smoothed(&rough(60.0, Jitter::Walk).capture(5000, 2), hz(60));
    assert!(
        smooth.wasted < plain.wasted / 10.0 && smooth.judder_ms < plain.judder_ms,
        "{plain:?} to {smooth:?}"
    );
}

#[test]
fn a_display_at_a_multiple_or_a_fraction_of_the_rate_keeps_its_pattern() {
    for refresh_hz in [20.0, 30.0, 120.0, 240.0] {
        let capture = Game {
            strength: 0.2,
            ..calm(refresh_hz, 0.0)
        }
        .capture(2000, 3);
        let [plain, smooth] = plain_and_smoothed(&capture, hz(60));
        assert!(
            plain.wasted > 10.0 && smooth.wasted <= 1.5,
            "{refresh_hz} Hz: {plain:?} to {smooth:?}"
        );
        assert!(
            smooth.judder_ms < plain.judder_ms / 4.0,
            "{refresh_hz} Hz: {plain:?} to {smooth:?}"
        );
    }
}

#[test]
fn a_display_at_no_relation_to_the_rate_moves_evenly() {
    for refresh_hz in [50.0, 57.0, 61.0, 75.0, 144.0, 165.0] {
        let [plain, smooth] = plain_and_smoothed(&calm(refresh_hz, 0.01).capture(2000, 4), hz(60));
        assert!(
            smooth.judder_ms < plain.judder_ms / 3.0,
            "{refresh_hz} Hz: {plain:?} to {smooth:?}"
        );
    }
}

#[test]
fn a_display_slightly_too_fast_drops_its_steps_unseen() {
    let [_, smooth] = plain_and_smoothed(&calm(60.1, 0.0).capture(5000, 5), hz(60));
    assert!(
        smooth.wasted <= 0.5 && smooth.judder_ms < 0.1 && smooth.drift <= 1.5,
        "{smooth:?}"
    );
}

#[test]
fn a_change_of_refresh_rate_is_followed_within_40_frames() {
    let mut stepper = smoothed(hz(60), 0.3);
    for refresh_hz in [60.0, 144.0, 60.0, 75.0, 240.0, 30.0, 60.0, 50.0] {
        let capture = calm(refresh_hz, 0.0).capture(400, 6);
        let errors: Vec<_> = advances(&mut stepper, &capture.measured)
            .iter()
            .map(|ms| (ms - 1000.0 / refresh_hz).abs())
            .collect();
        let worst_from = |frame: usize| errors[frame..].iter().copied().fold(0.0, f64::max);
        assert!(
            worst_from(40) < 0.7 && worst_from(200) < 0.05,
            "{refresh_hz} Hz: {} then {}",
            worst_from(40),
            worst_from(200)
        );
    }
}

#[test]
fn a_change_small_enough_to_pass_for_jitter_is_followed_within_150_frames() {
    let mut stepper = smoothed(hz(60), 0.3);
    advances(&mut stepper, &calm(60.0, 0.0).capture(400, 6).measured);
    for advance in &advances(&mut stepper, &calm(62.0, 0.0).capture(400, 6).measured)[150..] {
        assert_near(*advance, 1000.0 / 62.0, 0.1);
    }
}

#[test]
fn a_game_that_flips_between_full_and_half_rate_moves_with_the_display() {
    let mut stepper = smoothed(hz(60), 0.5);
    let jitter = calm(60.0, 0.0).capture(600, 7).measured;
    let extra = |frame: usize| (frame / 50 % 2) as f64 / 60.0;
    let frames: Vec<_> = jitter
        .iter()
        .enumerate()
        .map(|(frame, time)| time + extra(frame))
        .collect();
    for (frame, advance) in advances(&mut stepper, &frames)
        .into_iter()
        .enumerate()
        .skip(50)
    {
        assert_near(advance, (1.0 / 60.0 + extra(frame)) * 1000.0, 0.1);
    }
}

#[test]
fn hitches_while_loading_do_not_spoil_what_follows() {
    let mut stepper = smoothed(hz(120), 0.0);
    steps(
        &mut stepper,
        &[
            9.0, 256.0, 8.0, 193.0, 15.0, 402.0, 16.0, 8.0, 9.0, 142.0, 49.0,
        ],
    );
    let frames = calm(120.0, 0.0).capture(200, 8).measured;
    for advance in &advances(&mut stepper, &frames)[40..] {
        assert_near(*advance, 1000.0 / 120.0, 0.2);
    }
}

#[test]
fn a_hitch_is_paid_in_its_own_frame_or_the_next() {
    let mut stepper = smoothed(hz(60), 0.5);
    steps(&mut stepper, &[16.667; 400]);
    assert_eq!(
        steps(&mut stepper, &[33.4, 16.6, 100.0, 16.667]),
        [2, 1, 6, 1]
    );
    assert_eq!(
        steps(&mut stepper, &[30.0, 17.0, 20.0, 16.667]),
        [1, 2, 1, 1]
    );
}

#[test]
fn a_frame_time_that_keeps_changing_is_followed_closely() {
    let frames: Vec<_> = (0..2000)
        .map(|frame| 0.012 + 0.0025 * (f64::from(frame) / 60.0).sin())
        .collect();
    let capture = Capture {
        measured: frames.clone(),
        shown: frames,
    };
    let [_, smooth] = plain_and_smoothed(&capture, hz(60));
    assert!(smooth.judder_ms < 0.3 && smooth.drift < 0.5, "{smooth:?}");
}

#[test]
fn slow_motion_is_smooth_from_its_first_frame() {
    let mut stepper = smoothed(hz(60), 0.5);
    let frames = calm(144.0, 0.0).capture(600, 9).measured;
    advances(&mut stepper, &frames[..300]);
    stepper.set_time_scale(0.3).unwrap();
    for advance in advances(&mut stepper, &frames[300..]) {
        assert_near(advance, 300.0 / 144.0, 0.01);
    }
}

#[test]
fn no_time_moves_nothing_and_teaches_nothing() {
    let mut stepper = smoothed(hz(60), 0.5);
    steps(&mut stepper, &[16.667, 31.464]);
    let before = stepper.clone();
    assert_eq!((stepper.feed(0.0), stepper.feed(f32::NAN)), (0, 0));
    assert_eq!(stepper, before);
}

#[test]
fn turning_smoothing_off_repays_the_loan_without_going_backwards() {
    for (frame, term) in [(26.0, "withheld"), (8.0, "borrowed")] {
        let mut stepper = smoothed(hz(60), 0.5);
        steps(&mut stepper, &[1000.0 / 60.0; 30]);
        steps(&mut stepper, &[frame]);
        assert!(
            stepper.ledger().to_string().contains(term),
            "{}",
            stepper.ledger()
        );
        stepper.set_smoothing(None);
        assert!(
            advances(&mut stepper, &[0.001; 10])
                .iter()
                .all(|&advance| advance >= 0.0)
        );
        assert_near(position(&stepper), 30.5 + (frame + 10.0) * 0.06, 1e-6);
    }
}

#[test]
fn the_time_to_the_next_step_is_by_the_clock_whatever_is_borrowed() {
    let mut stepper = smoothed(hz(50), 0.0);
    steps(&mut stepper, &[20.0; 30]);
    steps(&mut stepper, &[27.0]);
    assert!(stepper.ledger().withheld() > ms(5));
    assert_eq!(stepper.time_to_next_step(), Some(ms(13)));
}

#[test]
fn a_bad_drift_bound_is_refused_by_name() {
    assert_eq!(Smoothing::default().max_drift(), 1.5);
    for steps in [f32::NAN, -1.0, 101.0] {
        let message = Smoothing::new()
            .with_max_drift(steps)
            .unwrap_err()
            .to_string();
        assert_eq!(
            message,
            format!("max_drift of {steps} is not from 0 to 100 steps")
        );
    }
}

/// Runs of similar frames, so that the smoother gets sure of itself and is then proved wrong.
fn any_frames() -> impl Strategy<Value = Vec<f64>> {
    let usual = prop_oneof![Just(1.0 / 60.0), 0.001..0.05, 1e-9..1e-6, 0.1..3.0];
    let run = (
        usual,
        0.0..1.0_f64,
        prop::collection::vec(-1.0..1.0_f64, 1..40),
    );
    let run = run.prop_map(|(usual, spread, noise)| {
        noise
            .iter()
            .map(|n| usual * (1.0 + n * spread.powi(3)))
            .collect::<Vec<_>>()
    });
    prop::collection::vec(run, 1..8).prop_map(|runs| runs.concat())
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_drift_bound_holds_on_any_input(
        rate in any_rate(),
        max_drift in prop_oneof![Just(1.5_f32), Just(0.0), 0.0..4.0_f32],
        overload in prop::sample::select(vec![Overload::StepCap(5), Overload::DebtCap(ms(1000)), Overload::Reset(ms(1000))]),
        frames in any_frames(),
        pause in 0..100_usize,
    ) {
        let smoothing = Smoothing::new().with_max_drift(max_drift).unwrap();
        let mut stepper = Stepper::new(rate).with_overload(overload).unwrap().with_smoothing(smoothing);
        let (mut clock, mut before) = (Duration::ZERO, 0.0);
        for (index, frame) in frames.into_iter().map(Duration::from_secs_f64).enumerate() {
            if index == pause {
                stepper.pause();
                stepper.feed(7.0);
                stepper.resume();
            }
            stepper.advance(frame).for_each(drop);
            clock += frame;
            let played = (clock - stepper.ledger().skipped()).as_secs_f64();
            assert_near(position(&stepper), played * rate.hz(), f64::from(max_drift).max(1e-6));
            prop_assert!(position(&stepper) >= before || !stepper.last_skip().is_zero());
            before = position(&stepper);
        }
    }
}
