use std::time::Duration;

use acron_timers::{EventTimers, SettingError, Timer};

use crate::{once, repeating};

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

#[cfg(feature = "serde")]
#[test]
fn a_changed_period_is_saved_and_its_fixtures_open() {
    const JSON: &str = include_str!("../fixtures/timer_v1_override.json");
    const BINCODE: &[u8] = include_bytes!("../fixtures/timer_v1_override.bincode");

    let mut timer = repeating(2.0);
    timer.set_time_left(5.0).unwrap();
    timer.tick(0.5);
    assert_eq!(serde_json::to_string(&timer).unwrap(), JSON.trim());
    assert_eq!(timer, serde_json::from_str(JSON).unwrap());
    assert_eq!(timer, bincode::deserialize(BINCODE).unwrap());

    let mut group = EventTimers::new();
    group.add(timer, 'a');
    let text = serde_json::to_string(&group).unwrap();
    assert_eq!(group, serde_json::from_str(&text).unwrap());
}
