use std::time::Duration;

use acron_timers::{Seconds, SettingError, TimeSpan, Timer};
use proptest::prelude::*;

use crate::{once, seeded};

fn read(time: impl TimeSpan) -> Seconds {
    Seconds::new(time).unwrap()
}

fn ratio(p: u32, q: u32) -> Seconds {
    Seconds::ratio(p, q).unwrap()
}

/// Whether `p / q` is recovered from the nearest `f32`, `f64` and `Duration`.
fn recovered(p: u32, q: u32) -> [bool; 3] {
    let nanos = (u64::from(p) * 1_000_000_000 + u64::from(q / 2)) / u64::from(q);
    let seconds = f64::from(p) / f64::from(q);
    [
        read(seconds as f32),
        read(seconds),
        read(Duration::from_nanos(nanos)),
    ]
    .map(|it| it == ratio(p, q))
}

/// Whole microseconds are literal, so they hide a fraction whose nearest `Duration` they are.
fn is_hidden_by_microseconds(p: u32, q: u32) -> bool {
    let duration = Duration::from(ratio(p, q));
    duration.subsec_nanos() % 1000 == 0 && read(duration) != ratio(p, q)
}

#[test]
fn every_whole_rate_is_recovered() {
    for rate in 1..=10_000 {
        let as_duration = rate <= 1000 || !is_hidden_by_microseconds(1, rate);
        assert_eq!(recovered(1, rate), [true, true, as_duration], "{rate} Hz");
    }
}

#[test]
fn every_rate_with_two_decimals_is_recovered() {
    for hundredths in 1..=40_000 {
        let as_duration = !is_hidden_by_microseconds(100, hundredths);
        assert_eq!(
            recovered(100, hundredths),
            [true, true, as_duration],
            "{hundredths}"
        );
    }
    for hundredths in [2398, 2997, 5994, 11_988, 14_386, 23_976] {
        assert_eq!(recovered(100, hundredths), [true; 3], "{hundredths}");
    }
}

#[test]
fn every_ntsc_rate_is_recovered() {
    for rate in [24, 30, 48, 60, 72, 90, 96, 120, 144, 240, 360] {
        assert_eq!(recovered(1001, rate * 1000), [true; 3], "{rate} Hz");
    }
}

#[test]
fn fractions_beyond_the_bounds_are_not_recovered() {
    assert_eq!(recovered(1999, 2001), [true, true, false]);
    assert_eq!(recovered(1999, 2003), [false, true, false]);
    assert_eq!(recovered(999_999, 1_000_001), [false, true, false]);
    assert_eq!(recovered(1_000_001, 1_000_003), [false; 3]);
    assert_eq!(recovered(1, 10_001), [true, true, false]);
    assert_eq!(recovered(100, 40_001), [false, true, false]);
    assert_eq!(recovered(500, 1001), [true, true, false]);
}

#[test]
fn either_neighbour_of_a_fraction_stands_for_it_and_nothing_further() {
    assert_eq!(read(0.1 + 0.2), ratio(3, 10));
    let tenths = [
        0.1_f32.next_down().next_down(),
        0.1_f32.next_down(),
        0.1,
        0.1_f32.next_up(),
    ];
    assert_eq!(
        tenths.map(|it| read(it) == ratio(1, 10)),
        [false, true, true, false]
    );

    let is = |p, q, nanos| read(Duration::from_nanos(nanos)) == ratio(p, q);
    assert_eq!(
        [5, 6, 7, 8].map(|n| is(1, 60, 16_666_660 + n)),
        [false, true, true, false]
    );
    assert_eq!(
        [0, 1, 2].map(|n| is(1, 50, 19_999_999 + n)),
        [false, true, false]
    );
}

#[test]
fn other_values_are_literal() {
    assert_eq!(read(f64::from(0.1_f32)), ratio(13_421_773, 1 << 27));
    assert_eq!(read(1.000_000_1_f32), ratio((1 << 23) + 1, 1 << 23));
    assert_eq!(read(3e9_f32), ratio(3_000_000_000, 1));
    assert_eq!(
        read(Duration::from_nanos(1_234_569)),
        ratio(1_234_569, 1_000_000_000)
    );
    assert_eq!(read(Duration::from_micros(133)), ratio(133, 1_000_000));
    // This is within a nanosecond of 1/1001.
    assert_eq!(read(Duration::from_micros(999)), ratio(999, 1_000_000));
}

#[test]
fn the_smallest_time_is_a_tick_of_something_and_a_wait_of_nothing() {
    for tiny in [f64::from_bits(1), 1e-300, 1e-30] {
        assert_eq!(Timer::repeating(tiny), Err(SettingError::ZeroPeriod));
        let mut timer = Timer::new(1e-26).unwrap().with_autostart(true);
        assert_eq!((0..100).map(|_| timer.tick(0.0)).sum::<u32>(), 0);
        assert_eq!((0..100).map(|_| timer.tick(tiny)).sum::<u32>(), 1);
    }
}

#[test]
fn a_tick_reads_a_time_as_a_wait_does() {
    fn check(dt: impl TimeSpan + std::fmt::Debug) {
        let (mut direct, mut converted) = (once(9.0), once(9.0));
        direct.tick(dt);
        converted.tick(read(dt));
        assert_eq!(direct, converted, "{dt:?}");
    }
    for rate in 1..300_u16 {
        let (single, double) = (1.0 / f32::from(rate), 1.0 / f64::from(rate));
        let duration = Duration::from_secs(1) / rate.into() - Duration::from_nanos(1);
        [single.next_down(), single, single.next_up()]
            .into_iter()
            .for_each(check);
        [double.next_down(), double, double.next_up()]
            .into_iter()
            .for_each(check);
        (0..4).for_each(|nanos| check(duration + Duration::from_nanos(nanos)));
        check(duration + Duration::new(1, 1));
    }
}

#[test]
fn seconds_come_out_to_the_nearest_nanosecond() {
    assert_eq!(
        Duration::from(ratio(1, 3)),
        Duration::from_nanos(333_333_333)
    );
    assert_eq!(format!("{:?}", ratio(2, 3)), "666.666667ms");
    assert_eq!(Duration::from(ratio(u32::MAX, 1)), Timer::MAX_WAIT);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_fraction_within_the_bounds_is_recovered(p in 1..=4000_u32, q in 1..=1000_u32) {
        prop_assert_eq!(recovered(p, q), [true; 3]);
    }

    #[test]
    fn any_float_is_refused_or_moves_by_less_than_its_last_place(bits: u32) {
        let value = f32::from_bits(bits);
        match Seconds::new(value) {
            Ok(seconds) => {
                let error = (Duration::from(seconds).as_secs_f64() - f64::from(value)).abs();
                prop_assert!(error < f64::from(value.next_up() - value) + 1e-9);
            }
            Err(_) => prop_assert!(!(0.0..=f64::from(u32::MAX)).contains(&value.into())),
        }
    }

    #[test]
    fn any_double_is_read_to_the_nanosecond(mantissa in 1.0..2.0_f64, exponent in -200..22) {
        let value = mantissa * 2.0_f64.powi(exponent);
        let error = Duration::from(read(value)).abs_diff(Duration::from_secs_f64(value));
        prop_assert!(error <= Duration::from_nanos(1));
    }
}
