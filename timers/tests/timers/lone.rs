use std::time::Duration;

use acron_timers::{Seconds, SettingError, Timer};

use crate::{DT, once, repeating};

#[test]
fn the_default_is_a_stopped_one_shot_of_a_second() {
    let mut timer = Timer::default();
    assert_eq!(timer.wait_time(), Duration::from_secs(1));
    assert!(timer.is_one_shot() && timer.is_stopped() && !timer.is_paused());
    assert_eq!(timer.time_left(), Duration::ZERO);
    assert_eq!(timer.tick(5.0), 0);
    assert!(!repeating(1.0).is_one_shot());
}

#[test]
fn a_timer_takes_40_bytes() {
    assert_eq!(size_of::<Timer>(), 40);
}

#[test]
fn the_builders_work_in_any_order() {
    let started_first = Timer::default().with_autostart(true).with_wait_time(3.0);
    assert_eq!(started_first, Ok(once(3.0)));
    assert_eq!(Timer::new(3.0), Ok(once(3.0).with_autostart(false)));
    assert_eq!(repeating(3.0).with_one_shot(true), Ok(once(3.0)));
}

#[test]
fn start_goes_back_to_a_full_wait_and_may_set_another() {
    let mut timer = once(1.0);
    timer.tick(0.75);
    assert_eq!(timer.time_left(), Duration::from_millis(250));
    timer.pause();
    timer.start();
    assert_eq!(timer, once(1.0));

    timer.stop();
    timer.start_with(2.0).unwrap();
    assert_eq!(timer, once(2.0));
}

#[test]
fn a_one_shot_fires_once_and_stops() {
    let mut timer = once(1.0);
    assert_eq!([timer.tick(5.0), timer.tick(5.0)], [1, 0]);
    assert!(timer.is_stopped());
    assert_eq!(
        (timer.time_left(), timer.fraction_elapsed()),
        (Duration::ZERO, 1.0)
    );
}

#[test]
fn a_stopped_timer_never_fires_and_cannot_be_paused_or_resumed() {
    let mut timer = once(1.0);
    timer.stop();
    timer.pause();
    timer.resume();
    assert!(timer.is_stopped());
    assert_eq!((timer.tick(5.0), timer.time_left()), (0, Duration::ZERO));
}

#[test]
fn a_paused_timer_holds_still() {
    let mut timer = once(4.0);
    assert_eq!(timer.fraction_elapsed(), 0.0);
    timer.tick(1.0);
    timer.pause();
    assert!(timer.is_paused() && !timer.is_stopped());
    assert_eq!((timer.tick(100.0), timer.fraction_elapsed()), (0, 0.25));
    timer.resume();
    assert_eq!([timer.tick(2.9), timer.tick(0.1)], [0, 1]);
}

#[test]
fn a_zero_wait_fires_on_the_next_tick_and_cannot_repeat() {
    assert_eq!(once(0.0).fraction_elapsed(), 1.0);
    assert_eq!([once(0.0).tick(DT), once(-0.0).tick(0.0)], [1, 1]);
    assert_eq!(Timer::repeating(0.0), Err(SettingError::ZeroPeriod));
    assert_eq!(
        once(0.0).with_one_shot(false),
        Err(SettingError::ZeroPeriod)
    );
}

#[test]
fn a_bad_wait_is_refused_by_name_and_changes_nothing() {
    let mut timer = repeating(1.0);
    let too_long = "s is above the maximum of 4294967295 s";
    for (wait, message) in [
        (-0.5, "a time of -0.5 s is below the minimum of 0 s".into()),
        (
            f64::NAN,
            "a time of NaN is not between 0 and 4294967295 s".into(),
        ),
        (f64::INFINITY, format!("a time of inf {too_long}")),
        (1e300, format!("a time of 1e300 {too_long}")),
        (
            0.0,
            "a repeating timer has a wait of 0 s, and needs more".into(),
        ),
    ] {
        assert_eq!(timer.start_with(wait).unwrap_err().to_string(), message);
        assert_eq!(timer, repeating(1.0));
    }
    assert_eq!(
        Timer::new(f32::NEG_INFINITY),
        Err(SettingError::Negative(f64::NEG_INFINITY))
    );
    assert_eq!(
        Seconds::ratio(1, 0).unwrap_err().to_string(),
        "a ratio has a denominator of 0, and needs 1 or more"
    );
}

#[test]
fn the_longest_wait_is_accepted_and_no_longer_one() {
    assert_eq!(Timer::new(Timer::MAX_WAIT), Timer::new(f64::from(u32::MAX)));
    assert_eq!(
        Timer::new(Timer::MAX_WAIT).unwrap().wait_time(),
        Timer::MAX_WAIT
    );
    for wait in [Timer::MAX_WAIT + Duration::from_nanos(1), Duration::MAX] {
        assert!(matches!(Timer::new(wait), Err(SettingError::TooLong(_))));
    }
}

#[test]
fn a_nan_or_negative_tick_is_no_time() {
    let mut timer = once(1.0);
    assert_eq!(
        [f32::NAN, -1.0, f32::NEG_INFINITY].map(|dt| timer.tick(dt)),
        [0; 3]
    );
    assert_eq!(timer, once(1.0));
}

#[test]
fn an_enormous_tick_gives_a_bounded_count_and_keeps_the_phase() {
    let mut timer = repeating(0.001);
    timer.tick(0.000_25);
    assert_eq!(timer.tick(Duration::MAX), Timer::MAX_TIMEOUTS_PER_TICK);
    assert_eq!(timer.tick(f32::INFINITY), Timer::MAX_TIMEOUTS_PER_TICK);
    assert_eq!(timer.time_left(), Duration::from_micros(750));
}

#[test]
fn debug_shows_readable_times() {
    assert_eq!(
        format!("{:?}", once(0.8)),
        "Timer { wait_time: 800ms, time_left: 800ms, state: Running, one_shot: true }"
    );
}
