//! A step's `f32` length, fed back in, is that step.

use acron_fixed_loop::{GameLoop, ManualClock, Rate, Stepper};
use proptest::prelude::*;

use crate::rates::any_rate;
use crate::{cases, hz, ms, uncapped};

/// Higher up, an `f32` can be ambiguous: a step at 300.03 Hz is also 3,333 µs, and is read as that.
fn ordinary_rates() -> impl Iterator<Item = Rate> {
    let ntsc = [24, 30, 48, 60, 120, 144, 240].map(|nominal| (nominal * 1000, 1001));
    let decimals = (1000..30_000)
        .step_by(97)
        .map(|hundredths| (hundredths, 100));
    decimals.chain(ntsc).map(|rate| rate.try_into().unwrap())
}

#[test]
fn a_clock_moved_by_dt_gives_one_step_each_time() {
    for rate in ordinary_rates() {
        let (mut game, clock) = (GameLoop::new(()).with_rate(rate), ManualClock::new());
        game.run_frame(&clock);
        for _ in 0..20 {
            clock.advance(rate.dt());
            assert_eq!(game.run_frame(&clock), 1, "{rate} Hz");
        }
    }
}

#[test]
fn a_slower_stepper_fed_a_faster_ones_dt_stays_in_phase() {
    for rate in ordinary_rates() {
        let mut half = Stepper::new(Rate::new(rate.numerator(), rate.denominator() * 2).unwrap());
        let steps = [(); 4].map(|()| half.advance(rate.dt()).count());
        assert_eq!(steps, [0, 1, 0, 1], "{rate} Hz");
    }
}

#[test]
fn a_time_that_is_no_multiple_of_dt_is_read_as_it_stands() {
    let ntsc = Rate::new(60_000, 1001).unwrap();
    let fed = |rate, seconds: f64| {
        let mut stepper = uncapped(rate);
        stepper.feed(seconds);
        stepper.ledger().fed()
    };
    for seconds in (1..100_000_u32).step_by(37) {
        assert_eq!(fed(ntsc, seconds.into()), ms(u64::from(seconds) * 1000));
    }
    assert_eq!(fed(hz(50), 0.019_999_999).as_nanos(), 19_999_999);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn n_times_dt_is_n_steps_at_any_rate(rate in any_rate(), n in prop_oneof![Just(1), Just(1000), 2..1000_u32]) {
        let (mut stepper, time) = (uncapped(rate), n as f32 * rate.dt());
        for _ in 0..3 {
            prop_assert_eq!(stepper.advance(time).count(), n as usize);
            prop_assert_eq!(stepper.advance(f64::from(time)).count(), n as usize);
        }
        prop_assert!(stepper.alpha() < 1e-9);
        prop_assert_eq!(rate.steps_in(time), u64::from(n));
        prop_assert!(stepper.with_max_debt(time).is_ok());
    }
}
