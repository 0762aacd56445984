use std::time::Duration;

use acron_fixed_loop::{Overload, Rate, Step, Stepper, TimeSpan};
use proptest::prelude::*;

use crate::rates::any_rate;
use crate::{assert_balanced, assert_near, cases, hz, ms, uncapped};

fn steps_in(rate: Rate, frames: usize, frame_time: impl TimeSpan) -> usize {
    let mut stepper = uncapped(rate);
    (0..frames)
        .map(|_| stepper.advance(frame_time).count())
        .sum()
}

#[test]
fn the_defaults_are_60_hz_and_five_steps_a_frame() {
    let stepper = Stepper::default();
    assert_eq!((stepper.rate(), stepper.dt()), (hz(60), 1.0 / 60.0));
    assert_eq!(
        (stepper.overload(), stepper.smoothing()),
        (Overload::Auto, None)
    );
    assert_eq!(stepper.clone().feed(1.0), 5);
    assert_eq!((stepper.time_scale(), stepper.is_paused()), (1.0, false));
}

#[test]
fn the_stepper_is_plain_data() {
    fn plain<T: Clone + PartialEq + Send + Sync + 'static>(value: &T) -> bool {
        value.clone() == *value
    }
    assert!(plain(&Stepper::default()));
}

#[test]
fn a_second_is_60_steps_however_it_is_sliced() {
    for slice in [1000, 500, 125, 40, 10, 1] {
        let mut stepper = Stepper::default().with_max_debt(2.0).unwrap();
        let steps: usize = (0..1000 / slice)
            .map(|_| stepper.advance(ms(slice)).count())
            .sum();
        assert_eq!((steps, stepper.alpha()), (60, 0.0));
    }
}

#[test]
fn a_second_of_float_frames_is_60_steps_too() {
    for fps in 1..=250 {
        assert_eq!(steps_in(hz(60), fps, 1.0 / fps as f64), 60, "{fps} fps");
        assert_eq!(steps_in(hz(60), fps, 1.0 / fps as f32), 60, "{fps} fps");
    }
}

#[test]
fn a_float_is_read_as_the_time_that_was_meant() {
    fn fed(time: impl TimeSpan) -> Duration {
        let mut stepper = Stepper::default();
        stepper.feed(time);
        stepper.ledger().fed()
    }
    assert_eq!([fed(0.8_f32), fed(0.8_f64)], [ms(800); 2]);
    assert_eq!(fed(86_399.999_f64), ms(86_399_999));
    assert_near(fed(0.012_345_6_f32).as_secs_f64(), 0.012_345_6, 2e-9);
}

#[test]
fn a_day_of_15_ms_frames_ends_on_step_5_184_000() {
    let mut stepper = Stepper::default();
    for _ in 0..5_760_000 {
        stepper.feed(ms(15));
        while stepper.next_step().is_some() {}
    }
    assert_eq!(
        (stepper.step_count(), stepper.elapsed()),
        (5_184_000, Duration::from_secs(86_400))
    );
}

#[test]
fn ntsc_runs_60_000_steps_in_1001_seconds() {
    assert_eq!(
        steps_in(Rate::new(60_000, 1001).unwrap(), 1001, ms(1000)),
        60_000
    );
}

#[test]
fn steps_are_numbered_from_one() {
    let mut stepper = Stepper::new(hz(100));
    let steps = stepper.advance(ms(35));
    assert_eq!(steps.len(), 3);
    let steps: Vec<_> = steps.map(|step| (step.number(), step.dt())).collect();
    assert_eq!(steps, [(1, 0.01), (2, 0.01), (3, 0.01)]);
    assert_eq!((stepper.elapsed(), stepper.alpha()), (ms(30), 0.5));
}

#[test]
fn steps_left_after_a_break_stay_due() {
    let mut stepper = Stepper::new(hz(100));
    assert_eq!(stepper.advance(ms(30)).next().map(Step::number), Some(1));
    assert_eq!(
        (stepper.due_steps(), stepper.ledger().pending()),
        (2, ms(20))
    );
    assert_eq!(stepper.time_to_next_step(), Some(Duration::ZERO));
    assert_eq!(stepper.advance(ms(10)).count(), 3);
}

#[test]
fn alpha_stays_under_one_as_an_f32() {
    let mut stepper = Stepper::new(hz(1));
    stepper.feed(Duration::from_nanos(999_999_999));
    assert_eq!(stepper.alpha(), f32::from_bits(1.0_f32.to_bits() - 1));
}

#[test]
fn a_bad_sample_counts_as_no_time() {
    let mut stepper = Stepper::default();
    for sample in [f64::NAN, -1.0, f64::NEG_INFINITY, -0.0] {
        assert_eq!((stepper.feed(sample), stepper.feed(sample as f32)), (0, 0));
    }
    assert_eq!(stepper, Stepper::default());
}

#[test]
fn a_pause_freezes_alpha_and_is_not_caught_up() {
    let mut stepper = Stepper::default();
    assert_eq!(stepper.advance(ms(140)).count(), 5);
    stepper.pause();
    assert_eq!(stepper.last_skip(), Duration::ZERO);
    assert_eq!(stepper.advance(60.0).count(), 0);
    assert_eq!(
        (stepper.alpha(), stepper.last_skip()),
        (0.4, Duration::ZERO)
    );
    assert_eq!(stepper.time_to_next_step(), None);
    stepper.resume();
    assert_eq!((stepper.advance(ms(20)).count(), stepper.alpha()), (1, 0.6));
    assert_eq!(stepper.ledger().paused(), ms(60_000));
}

#[test]
fn a_rate_change_keeps_alpha_and_the_elapsed_time() {
    for rate in [hz(60), Rate::new(60_000, 1001).unwrap()] {
        let mut stepper = Stepper::new(Rate::new(10, 1).unwrap());
        assert_eq!(stepper.advance(ms(290)).count(), 2);
        stepper.set_rate(rate);
        assert_eq!((stepper.alpha(), stepper.elapsed()), (0.9, ms(200)));
        assert_eq!(
            stepper.advance(ms(2)).map(Step::dt).collect::<Vec<_>>(),
            [rate.dt()]
        );
        assert_eq!(stepper.elapsed(), ms(200) + rate.time_of(1));
        assert_balanced(stepper.ledger());
    }
}

#[test]
fn setting_the_same_rate_in_every_frame_changes_nothing() {
    let (mut told, mut left_alone) = (Stepper::default(), Stepper::default());
    for _ in 0..10 {
        told.set_rate(hz(60));
        assert_eq!(
            told.advance(ms(17)).count(),
            left_alone.advance(ms(17)).count()
        );
    }
    assert_eq!(told, left_alone);
}

#[test]
fn half_speed_for_two_seconds_is_the_same_60_steps() {
    let run = |scale, frames| {
        let mut stepper = Stepper::default().with_time_scale(scale).unwrap();
        assert_eq!(stepper.time_scale(), scale);
        (0..frames)
            .flat_map(|_| stepper.advance(ms(10)).collect::<Vec<_>>())
            .collect::<Vec<_>>()
    };
    assert_eq!(run(0.5, 200), run(1.0, 100));
    assert_eq!(run(0.5, 200).len(), 60);
    assert_eq!(
        [
            run(1.01, 1000).len(),
            run(0.99, 1000).len(),
            run(0.0, 10).len()
        ],
        [606, 594, 0]
    );
}

#[test]
fn a_bad_time_scale_is_refused_and_the_old_one_stays() {
    let mut stepper = Stepper::default().with_time_scale(1000.0).unwrap();
    for scale in [f64::NAN, -0.5, 1000.1] {
        let message = stepper.set_time_scale(scale).unwrap_err().to_string();
        assert_eq!(
            message,
            format!("time_scale of {scale} is not from 0 to 1000")
        );
    }
    assert_eq!(stepper.time_scale(), 1000.0);
}

#[test]
fn the_time_to_the_next_step_follows_the_time_scale() {
    let mut stepper = Stepper::new(hz(50)).with_time_scale(0.25).unwrap();
    stepper.feed(ms(20));
    assert_eq!(stepper.time_to_next_step(), Some(ms(60)));
    stepper.set_time_scale(0.0).unwrap();
    assert_eq!(stepper.time_to_next_step(), None);
}

#[test]
fn a_reset_keeps_only_the_settings() {
    let fresh = Stepper::new(hz(30))
        .with_max_steps(2)
        .unwrap()
        .with_smoothing(acron_fixed_loop::Smoothing::new());
    let mut stepper = fresh.clone();
    assert_eq!(stepper.advance(1.0).count(), 2);
    stepper.reset();
    assert_eq!(stepper, fresh);
}

proptest! {
    #![proptest_config(cases(200))]

    /// The model is one multiplication of the total.
    #[test]
    fn the_step_count_depends_only_on_the_total_time(
        rate in any_rate(),
        percent in 1..300_u32,
        frames in prop::collection::vec(0..80_000_000_u64, 1..60),
    ) {
        let mut stepper = uncapped(rate).with_time_scale(f64::from(percent) / 100.0).unwrap();
        let mut total = 0;
        for frame in frames {
            stepper.advance(Duration::from_nanos(frame)).for_each(drop);
            total += u128::from(frame) * u128::from(percent) * u128::from(rate.numerator());
            let step = u128::from(rate.denominator()) * 100_000_000_000;
            prop_assert_eq!(u128::from(stepper.step_count()), total / step);
            assert_near(stepper.alpha(), (total % step) as f64 / step as f64, 1e-7);
        }
    }

    #[test]
    fn steppers_fed_the_same_frames_stay_in_phase(frames in prop::collection::vec(0..50_000_000_u64, 1..100)) {
        let mut steppers = [20, 60, 180].map(|rate| uncapped(hz(rate)));
        for frame in frames {
            let [slow, middle, fast] = steppers.each_mut().map(|stepper| {
                stepper.advance(Duration::from_nanos(frame)).for_each(drop);
                stepper.step_count()
            });
            prop_assert_eq!((slow, middle), (middle / 3, fast / 3));
        }
    }

    #[test]
    fn the_next_step_is_due_exactly_when_promised(rate in any_rate(), percent in 1..300_u32, frame in 0..80_000_000_u64) {
        let mut stepper = uncapped(rate).with_time_scale(f64::from(percent) / 100.0).unwrap();
        stepper.advance(Duration::from_nanos(frame)).for_each(drop);
        let nanosecond = Duration::from_nanos(1);
        prop_assert_eq!(stepper.feed(stepper.time_to_next_step().unwrap() - nanosecond), 0);
        prop_assert_eq!(stepper.feed(nanosecond), 1);
    }
}
