use std::time::Duration;

use acron_fixed_loop::Rate;
use acron_timers::{EventTimers, Seconds, SettingError, TimeSpan, Timer};

use crate::{DT, once, repeating};

#[test]
fn it_changes_this_period_only() {
    for (left, fraction) in [(0.5, 0.75), (5.0, 0.0)] {
        let mut timer = repeating(2.0);
        timer.tick(1.0);
        timer.set_time_left(left).unwrap();
        assert_eq!(timer.time_left(), Duration::from_secs_f64(left));
        assert_eq!(timer.fraction_elapsed(), fraction);
        assert_eq!([left - 0.25, 0.25].map(|dt| timer.tick(dt)), [0, 1]);
        assert_eq!(timer, repeating(2.0));
    }
}

#[test]
fn zero_fires_on_the_next_tick() {
    let mut timer = once(2.0);
    timer.set_time_left(0.0).unwrap();
    assert!(!timer.is_stopped());
    assert_eq!(timer.tick(0.0), 1);
}

#[test]
fn a_paused_timer_stays_paused_and_a_stopped_one_stopped() {
    let mut timer = once(2.0);
    timer.pause();
    timer.set_time_left(0.5).unwrap();
    assert_eq!(timer.tick(9.0), 0);
    timer.resume();
    assert_eq!(timer.tick(0.5), 1);
    timer.set_time_left(0.5).unwrap();
    assert_eq!(timer, Timer::new(2.0).unwrap());
}

#[test]
fn a_bad_time_changes_nothing() {
    let (mut timer, mut group) = (once(2.0), EventTimers::new());
    let id = group.add(timer.clone(), ());
    assert_eq!(timer.set_time_left(-1.0), Err(SettingError::Negative(-1.0)));
    assert_eq!(
        group.set_time_left(id, f32::NAN),
        Err(SettingError::NotANumber)
    );
    assert_eq!([timer, group.remove(id).unwrap()], [once(2.0), once(2.0)]);
    assert_eq!(group.set_time_left(id, 1.0), Ok(false));
}

#[test]
fn in_a_group_it_moves_the_deadline_either_way() {
    let mut group = EventTimers::new();
    let [a, b] = [(1.0, 'a'), (2.0, 'b')].map(|(period, it)| group.every(period, it).unwrap());
    group.tick(0.5);
    assert_eq!(group.set_time_left(a, 3.0), Ok(true));
    assert_eq!(group.set_time_left(b, 0.25), Ok(true));
    let events = [0.25, 2.5, 0.25, 1.0].map(|dt| String::from_iter(group.tick(dt)));
    assert_eq!(events, ["b", "b", "a", "a"]);
}

/// A step, and a repeating timer of 240 of them, at each of several rates.
fn cooldowns() -> impl Iterator<Item = (Seconds, Timer)> {
    let rates = "30 50 60 61 59.94 60000/1001 74.973 144 1001".split(' ');
    rates.flat_map(|text| {
        let rate: Rate = text.parse().unwrap();
        let steps = |n| Seconds::ratio(n * rate.denominator(), rate.numerator()).unwrap();
        let product = (text != "74.973").then(|| Timer::repeating(240.0 * rate.dt()));
        let timers = [Timer::repeating(steps(240))].into_iter().chain(product);
        let dt = steps(1);
        timers.map(move |timer| (dt, timer.unwrap().with_autostart(true)))
    })
}

/// The ticks that the present period and the next one take, alone and in a group.
fn periods(timer: &Timer, time_left: impl TimeSpan, dt: Seconds) -> [u32; 2] {
    let (mut timer, mut group) = (timer.clone(), EventTimers::new());
    let id = group.add(timer.clone(), ());
    timer.set_time_left(time_left).unwrap();
    group.set_time_left(id, time_left).unwrap();
    [(); 2].map(|()| {
        let alone = (1..).find(|_| timer.tick(dt) > 0);
        assert_eq!((1..).find(|_| group.tick(dt).count() > 0), alone);
        alone.unwrap()
    })
}

#[test]
fn a_refund_of_half_a_second_is_30_ticks_at_any_moment() {
    let (mut timer, dt) = (repeating(4.0), Seconds::new(DT).unwrap());
    for had in 1..210 {
        timer.tick(dt);
        let left = timer.time_left();
        let found = [
            periods(&timer, left.as_secs_f64() - 0.5, dt),
            periods(&timer, left.as_secs_f32() - 0.5, dt),
            periods(&timer, left - Duration::from_millis(500), dt),
        ];
        assert_eq!(found, [[210 - had, 240]; 3], "after {had}");
    }
}

#[test]
fn sums_and_multiples_of_the_time_left_end_on_their_tick_at_any_rate() {
    for (dt, mut timer) in cooldowns() {
        let step = Duration::from(dt);
        for ticks in (14..240).rev() {
            timer.tick(dt);
            if ticks % 14 != 0 {
                continue;
            }
            let left = timer.time_left();
            let found = [
                periods(&timer, left - step, dt),
                periods(&timer, left.as_secs_f32() - step.as_secs_f32(), dt),
                periods(&timer, left.as_secs_f64() + step.as_secs_f64(), dt),
                periods(&timer, left / 2, dt),
                periods(&timer, left.as_secs_f32() * 0.5, dt),
                periods(&timer, left.mul_f32(0.5), dt),
                periods(&timer, left.div_f32(2.0), dt),
                periods(&timer, left * 2, dt),
            ];
            let (less, half) = (ticks - 1, ticks / 2);
            let expected = [less, less, ticks + 1, half, half, half, half, ticks * 2];
            assert_eq!(found, expected.map(|it| [it, 240]), "{ticks} of {dt:?}");
        }
    }
}

#[test]
fn a_refund_in_every_step_gathers_no_delay() {
    for (dt, timer) in cooldowns() {
        let (step, mut timers) = (Duration::from(dt), [timer.clone(), timer]);
        for tick in 1..=120 {
            let [exact, single] = &mut timers;
            exact.set_time_left(exact.time_left() - step).unwrap();
            let left = single.time_left().as_secs_f32() - step.as_secs_f32();
            single.set_time_left(left).unwrap();
            let fired = timers.each_mut().map(|timer| timer.tick(dt));
            assert_eq!(fired, [u32::from(tick == 120); 2], "{tick} of {dt:?}");
        }
    }
}

#[test]
fn a_refund_that_ends_between_two_ticks_makes_no_later_period_late() {
    for had in 1..=5 {
        let mut timer = repeating(0.125);
        (0..had).for_each(|_| _ = timer.tick(DT));
        let left = timer.time_left().as_secs_f32() - DT;
        timer.set_time_left(left).unwrap();
        let fired = (had + 1..=29).filter(|_| timer.tick(DT) > 0);
        assert_eq!(Vec::from_iter(fired), [7, 14, 22, 29], "after {had}");
    }
}

#[test]
fn putting_the_time_left_back_changes_nothing() {
    for (dt, mut timer) in cooldowns() {
        for _ in 0..240 {
            let (before, left) = (timer.clone(), timer.time_left());
            timer.set_time_left(left).unwrap();
            timer.set_time_left(left.as_secs_f64()).unwrap();
            timer.set_time_left(left.as_secs_f32()).unwrap();
            assert_eq!(timer, before);
            timer.tick(dt);
        }
    }

    let mut group = EventTimers::new();
    let due = group.every(1.0, ()).unwrap();
    group.tick(1.5);
    let before = group.clone();
    assert_eq!(group.set_time_left(due, group.time_left(due)), Ok(true));
    assert_eq!(group, before);
    assert_eq!(group.poll(), Some(()));
}

#[test]
fn a_duration_is_the_same_fraction_after_as_secs_f64() {
    for ticks in (31..240).filter(|ticks| ticks % 3 != 0) {
        let left = Duration::from(Seconds::ratio(ticks, 60).unwrap()).as_secs_f64();
        assert_eq!(Seconds::new(left), Seconds::ratio(ticks, 60));
        assert_eq!(Seconds::new(left - 0.5), Seconds::ratio(ticks - 30, 60));
    }
}

#[test]
fn a_time_left_that_is_really_longer_takes_another_tick() {
    let (timer, dt) = (repeating(1.0), Seconds::new(DT).unwrap());
    let found = [
        periods(&timer, Duration::from_nanos(500_000_001), dt),
        periods(&timer, 0.500_000_002, dt),
        periods(&timer, 0.500_001_f32, dt),
    ];
    assert_eq!(found.map(|[ticks, _]| ticks), [31; 3]);
}

#[cfg(feature = "serde")]
#[test]
fn a_computed_time_left_is_saved_and_its_fixtures_open() {
    let mut timer = repeating(4.0);
    timer.tick(2.0 * DT);
    timer.set_time_left(3.466_667_f32).unwrap();
    let mut loaded = crate::opened(&timer, "timer_v1_slack");
    assert_eq!((1..).find(|_| loaded.tick(DT) > 0), Some(208));
}

#[cfg(feature = "serde")]
#[test]
fn a_changed_period_is_saved_and_its_fixtures_open() {
    let mut timer = repeating(2.0);
    timer.set_time_left(5.0).unwrap();
    timer.tick(0.5);
    crate::opened(&timer, "timer_v1_override");

    let mut group = EventTimers::new();
    group.add(timer, 'a');
    let text = serde_json::to_string(&group).unwrap();
    assert_eq!(group, serde_json::from_str(&text).unwrap());
}
