use std::time::Duration;

use acron_timers::{EventTimers, Seconds, TimeSpan, Timer};

use crate::{DT, once, repeating};

const RATES: [u32; 7] = [30, 50, 60, 64, 120, 144, 165];

/// The tick on which a one-shot fires, which must be the same alone and in a group.
pub fn firing_tick(wait: impl TimeSpan, dt: impl TimeSpan) -> u32 {
    let mut timer = Timer::new(wait).unwrap().with_autostart(true);
    let mut group = EventTimers::new();
    group.add(timer.clone(), ());
    let alone = (1..100_000).find(|_| timer.tick(dt) > 0);
    assert_eq!((1..100_000).find(|_| group.tick(dt).count() > 0), alone);
    alone.unwrap()
}

/// `p / q` seconds in each type, correctly rounded.
fn spellings(p: u32, q: u32) -> (f32, f64, Duration) {
    let seconds = f64::from(p) / f64::from(q);
    (
        p as f32 / q as f32,
        seconds,
        Duration::from_secs_f64(seconds),
    )
}

#[test]
fn a_one_shot_fires_on_tick_ceil_wait_times_rate_however_the_times_are_spelt() {
    fn with_each_dt(wait: impl TimeSpan, dt: (f32, f64, Duration)) -> [u32; 3] {
        [
            firing_tick(wait, dt.0),
            firing_tick(wait, dt.1),
            firing_tick(wait, dt.2),
        ]
    }
    let unusual = [(1, 61), (50, 2997), (1001, 24_000), (1001, 120_000)];
    for (step_p, step_q) in RATES.map(|rate| (1, rate)).into_iter().chain(unusual) {
        let dt = spellings(step_p, step_q);
        for (p, q) in [(1, 10), (1, 2), (4, 5), (1, 1), (1, 3), (1001, 1000)] {
            let wait = spellings(p, q);
            assert_eq!(
                [
                    with_each_dt(wait.0, dt),
                    with_each_dt(wait.1, dt),
                    with_each_dt(wait.2, dt)
                ],
                [[(p * step_q).div_ceil(q * step_p); 3]; 3],
                "{p}/{q} s in steps of {step_p}/{step_q} s"
            );
        }
    }
}

#[test]
fn a_tenth_of_a_second_repeats_36000_times_an_hour_each_on_its_tick() {
    for rate in RATES {
        let dt = 1.0 / rate as f32;
        let (mut lone, exact_dt) = (repeating(0.1), Seconds::new(dt).unwrap());
        let mut group = EventTimers::new();
        group.add(lone.clone(), ());
        let mut firings = 0;
        for tick in 1..=3600 * rate {
            let now = lone.tick(exact_dt);
            firings += now;
            assert_eq!(group.tick(dt).next().is_some(), now > 0);
            assert_eq!(firings, tick * 10 / rate, "tick {tick} at {rate} Hz");
        }
        assert_eq!(firings, 36_000);
    }
}

#[test]
fn a_repeating_timer_fires_once_for_each_period_that_passed() {
    for (period, dt, ticks, firings) in [
        (0.125, DT, 600, 80),
        (0.01, 0.2, 25, 500),
        (0.19, DT, 1140, 100),
    ] {
        let (mut lone, mut group) = (repeating(period), EventTimers::new());
        group.add(lone.clone(), ());
        assert_eq!((0..ticks).map(|_| lone.tick(dt)).sum::<u32>(), firings);
        assert_eq!(
            (0..ticks)
                .map(|_| group.tick(dt).count() as u32)
                .sum::<u32>(),
            firings
        );
    }
}

#[test]
fn a_wait_that_is_a_hair_too_long_takes_another_tick() {
    assert_eq!(firing_tick(0.5_f32.next_up(), DT), 31);
    assert_eq!(firing_tick(0.5_f64.next_up(), DT), 31);
    assert_eq!(firing_tick(Duration::from_nanos(500_000_001), DT), 31);
}

#[test]
fn the_rate_can_change_while_a_timer_runs() {
    let mut group = EventTimers::new();
    group.after(1.0, ()).unwrap();
    // A third of a second at each of the first two rates, and one tick short of that at the last.
    for (rate, ticks) in [(60.0_f32, 20), (183.0, 61), (144.0, 47)] {
        assert!((0..ticks).all(|_| group.tick(1.0 / rate).count() == 0));
    }
    assert_eq!(group.tick(1.0_f32 / 144.0).count(), 1);
}

#[test]
fn uneven_ticks_add_up_exactly() {
    let mut timer = once(0.1);
    for micros in [16_667, 31_464, 2_482, 15_312, 34_074] {
        assert_eq!(timer.tick(Duration::from_micros(micros)), 0);
    }
    assert_eq!(timer.tick(Duration::from_nanos(999)), 0);
    assert_eq!(timer.tick(Duration::from_nanos(1)), 1);
}

#[test]
fn equal_deadlines_tie_even_at_a_rate_that_has_to_be_rounded() {
    let mut group = EventTimers::new();
    let first = group.add(Timer::new(1.0).unwrap(), "first");
    group.after(2.0, "second").unwrap();
    let third = group.add(Timer::new(1.0).unwrap(), "third");
    let second = |group: &mut EventTimers<_>| -> Vec<_> {
        (0..61)
            .flat_map(|_| group.tick(1.0 / 61.0).collect::<Vec<_>>())
            .collect()
    };

    assert!(second(&mut group).is_empty());
    group.start(third);
    group.start(first);
    assert_eq!(second(&mut group), ["first", "second", "third"]);
}

#[test]
fn equal_deadlines_tie_even_with_a_period_that_has_to_be_rounded() {
    let mut group = EventTimers::new();
    group.after(1.0, "first").unwrap();
    group.every(1.0 / 61.0, "second").unwrap();
    assert!(group.tick(1.0).skip(60).eq(["first", "second"]));
}

#[test]
fn deadlines_a_picosecond_apart_keep_their_order_and_their_ticks() {
    let mut group = EventTimers::new();
    for picoseconds in [3_u8, 2, 1] {
        group
            .after(1.0 + f64::from(picoseconds) * 1e-12, picoseconds)
            .unwrap();
    }
    assert_eq!(group.tick(1.0).count(), 0);
    assert!(group.tick(2.5e-12).eq([1, 2]));
    assert!(group.tick(1e-12).eq([3]));
}
