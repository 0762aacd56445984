use std::time::Duration;

use acron_fixed_loop::{Rate, SettingError};
use proptest::prelude::*;

use crate::{cases, hz};

pub fn any_rate() -> impl Strategy<Value = Rate> {
    let common = prop::sample::select(vec![
        (10, 1),
        (30, 1),
        (60, 1),
        (144, 1),
        (165, 1),
        (60_000, 1001),
        (125, 2),
    ]);
    let odd = (1_000_000..u32::MAX, 1..500_u32).prop_map(|(top, hz)| (top, top / hz));
    prop_oneof![3 => common, 1 => odd].prop_map(|fraction| Rate::try_from(fraction).unwrap())
}

#[test]
fn a_rate_is_kept_in_lowest_terms() {
    let rate = Rate::new(120_000, 2002).unwrap();
    assert_eq!((rate.numerator(), rate.denominator()), (60_000, 1001));
    assert_eq!(<(u32, u32)>::from(rate), (60_000, 1001));
    assert_eq!(rate.hz(), 60_000.0 / 1001.0);
    assert_eq!(Rate::new(120, 2), Ok(Rate::default()));
}

#[test]
fn a_rate_outside_the_limits_is_refused_by_name() {
    assert!(Rate::new(1, 1000).is_ok() && Rate::from_hz(1_000_000).is_ok());
    for (top, bottom) in [(0, 1), (0, 0), (60, 0), (1, 1001), (1_000_001, 1)] {
        assert!(
            matches!(Rate::new(top, bottom), Err(SettingError::Rate { .. })),
            "{top}/{bottom}"
        );
    }
    let message = |top, bottom| Rate::new(top, bottom).unwrap_err().to_string();
    assert_eq!(
        message(0, 1),
        "rate of 0 Hz is not from 0.001 to 1000000 Hz"
    );
    assert_eq!(
        message(60, 0),
        "rate of 60/0 Hz is not from 0.001 to 1000000 Hz"
    );
}

#[test]
fn a_rate_is_read_from_text_exactly() {
    for (text, fraction) in [
        ("60", (60, 1)),
        (" 59.94 ", (2997, 50)),
        ("60000 / 1001", (60_000, 1001)),
        (".5", (1, 2)),
        ("60.00000000000", (60, 1)),
    ] {
        assert_eq!(text.parse(), Rate::try_from(fraction), "{text}");
    }
    for text in [
        "",
        ".",
        "fast",
        "-60",
        "nan",
        "1e3",
        "6.0.0",
        "60/",
        "99999999999",
        "0.00000000001",
    ] {
        let message = text.parse::<Rate>().unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("{text:?} is not a rate")),
            "{message}"
        );
    }
}

#[test]
fn dt_is_the_nearest_f32() {
    for rate in 1..=2000 {
        assert_eq!(hz(rate).dt(), 1.0 / rate as f32);
    }
    assert_eq!(Rate::new(60_000, 1001).unwrap().dt(), 1001.0 / 60_000.0);
}

#[test]
fn dt_is_rounded_once_even_a_hair_from_halfway_between_two_floats() {
    for (top, bottom, bits) in [
        (2_221_224_491, 33_895, 0x3780_01bf),
        (2_905_759_023, 44_345, 0x3780_04e7),
    ] {
        assert_eq!(Rate::new(top, bottom).unwrap().dt().to_bits(), bits);
    }
}

#[test]
fn a_step_a_hair_past_a_nanosecond_takes_the_next_one() {
    let rate = Rate::new(4_294_967_291, 4_134_344_916).unwrap();
    assert_eq!(rate.steps_in(rate.time_of(1)), 1);
}

#[test]
fn step_numbers_survive_the_trip_through_time() {
    for step in [0, 1, 31, 62, 123, 5_184_000] {
        assert_eq!(hz(60).steps_in(hz(60).time_of(step)), step);
    }
    assert_eq!(hz(60).time_of(1), Duration::from_nanos(16_666_667));
}

#[test]
fn conversions_saturate_at_the_extremes() {
    assert_eq!(Rate::new(1, 1000).unwrap().time_of(u64::MAX), Duration::MAX);
    assert_eq!(hz(1_000_000).steps_in(Duration::MAX), u64::MAX);
    assert_eq!(hz(60).steps_in(f64::INFINITY), u64::MAX);
    assert_eq!(hz(60).steps_in(f32::NAN), 0);
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn the_time_of_a_step_is_the_first_nanosecond_that_holds_it(rate in any_rate(), step in 1..1_u64 << 50) {
        let time = rate.time_of(step);
        prop_assert_eq!(rate.steps_in(time), step);
        prop_assert_eq!(rate.steps_in(time - Duration::from_nanos(1)), step - 1);
    }

    #[test]
    fn a_printed_rate_reads_back(rate in any_rate()) {
        prop_assert_eq!(rate.to_string().parse(), Ok(rate));
    }
}
