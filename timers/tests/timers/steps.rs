//! Waits that are written in the loop's steps.

use std::time::Duration;

use acron_fixed_loop::{Rate, Stepper};
use acron_timers::{EventTimers, Seconds, Sequence, TimeSpan, Timer};

use crate::exactness::firing_tick;
use crate::{DT, once};

fn rates(texts: &str) -> impl Iterator<Item = Rate> {
    texts.split(' ').map(|text| text.parse().unwrap())
}

#[test]
fn the_loop_and_the_timers_agree_on_every_step_length() {
    let whole = (1..=10_000).map(|hz| (hz, 1));
    let two_decimals = (100..=40_000).map(|hundredths| (hundredths, 100));
    let ntsc = [24, 30, 48, 60, 72, 90, 96, 120, 144, 240, 360].map(|hz| (hz * 1000, 1001));
    for (steps, seconds) in whole.chain(two_decimals).chain(ntsc) {
        let rate = Rate::new(steps, seconds).unwrap();
        assert_eq!(Seconds::new(rate.dt()), Seconds::ratio(seconds, steps));
        let mut stepper = Stepper::new(rate);
        assert_eq!(stepper.advance(rate.dt()).count(), 1, "{rate} Hz");
        assert!(stepper.alpha() < 1e-6, "{rate} Hz");
    }
}

#[test]
fn a_wait_of_n_times_dt_fires_on_step_n() {
    for rate in rates("0.3 7 30 50 59.94 60000/1001 60 61 74.973 120 144 240 1000 44100") {
        let dt = rate.dt();
        let mut group = EventTimers::new();
        for n in 1..=600_u16 {
            let mut timer = Timer::new(f32::from(n) * dt).unwrap().with_autostart(true);
            group.add(timer.clone(), n);
            // Reading an unusual `dt` for each tick is slow in a debug build.
            if rate == Rate::default() || n < 40 {
                assert_eq!((1..).find(|_| timer.tick(dt) > 0), Some(n), "{rate} Hz");
            }
        }
        for n in 1..=600 {
            assert_eq!(Vec::from_iter(group.tick(dt)), [n], "{rate} Hz");
        }
    }
}

#[test]
fn the_product_can_be_of_any_type_and_the_tick_of_another() {
    let (double, duration) = (1.0 / 60.0_f64, Duration::from_secs_f64(1.0 / 60.0));
    for n in 1..=70_u16 {
        let ticks = [
            firing_tick(f64::from(n) * double, double),
            firing_tick(duration * n.into(), duration),
            firing_tick(f32::from(n) * DT, double),
            firing_tick(f32::from(n) * DT, duration),
            firing_tick(f32::from(n) * DT, Seconds::ratio(1, 60).unwrap()),
        ];
        assert_eq!(ticks, [u32::from(n); 5]);
    }
}

#[test]
fn a_period_of_n_times_dt_is_exactly_n_steps_in_timers_and_sequences() {
    for rate in rates("60 50 59.94 74.973") {
        for n in 1..=30_u16 {
            let (dt, period) = (rate.dt(), f32::from(n) * rate.dt());
            let timer = Timer::repeating(period).unwrap().with_autostart(true);
            let (mut lone, mut group) = (timer.clone(), EventTimers::new());
            let id = group.add(timer.clone(), ());
            let script = Sequence::builder().wait(period).emit(()).repeat();
            let mut sequence = script.build().unwrap();
            let mut fire = || {
                [
                    lone.tick(dt) as usize,
                    group.tick(dt).count(),
                    sequence.tick(dt).count(),
                ]
            };
            for step in 1..=3 * n {
                assert_eq!(fire(), [usize::from(step % n == 0); 3], "{n} at {rate} Hz");
            }
            // No error is left over to add up.
            assert_eq!(
                [lone, group.remove(id).unwrap()],
                [(); 2].map(|()| timer.clone())
            );
        }
    }
}

#[test]
fn waits_of_n_times_dt_are_on_time_however_late_they_are_polled() {
    for rate in rates("60 50 59.94 74.973") {
        for (n, periods) in (1..=12_u16).flat_map(|n| [(n, 1), (n, 2), (n, 5)]) {
            let (dt, wait) = (rate.dt(), f32::from(n) * rate.dt());
            let script = Sequence::builder().emit(()).wait(wait).repeat();
            let (mut sequence, mut group) = (script.build().unwrap(), EventTimers::new());
            group.every(wait, ()).unwrap();
            for first in [1, 0, 0] {
                for _ in 1..n * periods {
                    _ = (sequence.tick(dt), group.tick(dt));
                }
                let counts = [sequence.tick(dt).count() - first, group.tick(dt).count()];
                assert_eq!(counts, [usize::from(periods); 2], "{n} at {rate} Hz");
            }
        }
    }
}

#[test]
fn a_time_left_of_n_times_dt_ends_on_step_n() {
    for n in 1..=200_u16 {
        let mut timer = once(1.0);
        timer.tick(0.123);
        timer.set_time_left(f32::from(n) * DT).unwrap();
        assert_eq!((1..).find(|_| timer.tick(DT) > 0), Some(n));
    }
}

#[test]
fn a_time_that_is_no_such_product_is_not_moved() {
    fn check(wait: impl TimeSpan, dt: impl TimeSpan, tick: u32) {
        let script = Sequence::builder().wait(wait).emit(());
        let mut sequence = script.build().unwrap();
        assert_eq!((1..).find(|_| sequence.tick(dt).count() > 0), Some(tick));
        assert_eq!(firing_tick(wait, dt), tick);
    }
    check(1.0, Duration::from_nanos(999_999_999), 2);
    check(1.0, 0.999_999_999, 2);
    check((3.0 * DT).next_up(), DT, 4);
    check(Duration::from_nanos(50_000_001), DT, 4);
    // In `f32`, 46,999 of these steps multiply out to 784.1 s, though they are 17 µs short of it.
    check(784.1_f32, 1001.0_f32 / 60_000.0, 47_000);
}
