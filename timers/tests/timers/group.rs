use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use acron_timers::{EventTimers, SettingError, SignalTimers, Timer};

use crate::{DT, once, repeating};

const LIMIT: usize = Timer::MAX_TIMEOUTS_PER_TICK as usize;

#[test]
fn timeouts_come_in_deadline_order_and_ties_in_creation_order() {
    let mut group = EventTimers::new();
    let gone = group.add(once(0.1), '-');
    group.add(once(0.3), 'a');
    group.add(repeating(0.1), 'b');
    group.remove(gone);
    // Made last, but kept in the first slot.
    group.add(once(0.3), 'c');
    group.add(once(0.15), 'd');
    assert_eq!(group.tick(0.4).collect::<String>(), "bdbabcb");
}

#[test]
fn a_timer_that_is_handed_in_or_taken_out_keeps_its_progress() {
    let (mut timer, mut group) = (once(1.0), EventTimers::new());
    timer.tick(0.25);
    group.tick(7.0);
    let id = group.add(timer.clone(), ());

    group.tick(0.5);
    timer.tick(0.5);
    assert_eq!(group.fraction_elapsed(id), 0.75);
    assert_eq!(group.snapshot(id), Some(timer.clone()));
    assert_eq!(group.remove(id), Some(timer));
    assert_eq!(group.tick(5.0).count(), 0);
}

#[test]
fn a_stale_id_finds_nothing_after_its_slot_is_reused() {
    let mut group = EventTimers::new();
    let stale = group.add(once(1.0), "old");
    group.clear();
    let fresh = group.add(once(1.0), "new");
    let before = group.clone();

    let commands = [
        EventTimers::start,
        EventTimers::stop,
        EventTimers::pause,
        EventTimers::resume,
    ];
    assert_eq!(
        commands.map(|command| command(&mut group, stale)),
        [false; 4]
    );
    assert_eq!(group.start_with(stale, 2.0), Ok(false));
    assert_eq!((group.remove(stale), group.snapshot(stale)), (None, None));
    assert!(group.timeout(stale).is_none() && !group.contains(stale));
    assert!(group.is_stopped(stale) && !group.is_paused(stale));
    assert_eq!(
        (group.time_left(stale), group.fraction_elapsed(stale)),
        (Duration::ZERO, 1.0)
    );
    assert_eq!(
        [group.event(stale), group.event(fresh)],
        [None, Some(&"new")]
    );
    assert_eq!(group, before);
    assert!(stale < fresh && group.ids().eq([fresh]));
}

#[test]
fn a_timer_from_after_is_removed_when_it_fires_or_is_stopped() {
    let mut group = EventTimers::new();
    group.after(1.0, "fired").unwrap();
    let stopped = group.after(1.0, "stopped").unwrap();
    assert!(group.stop(stopped));
    assert!(!group.is_empty());
    assert!(group.tick(1.0).eq(["fired"]));
    assert!(group.is_empty());
}

#[test]
fn a_bad_wait_changes_nothing() {
    let mut group = EventTimers::new();
    let id = group.every(1.0, ()).unwrap();
    let before = group.clone();
    assert_eq!(group.after(f32::NAN, ()), Err(SettingError::NotANumber));
    assert_eq!(group.every(0.0, ()), Err(SettingError::ZeroPeriod));
    assert_eq!(group.start_with(id, 0.0), Err(SettingError::ZeroPeriod));
    assert_eq!(group.tick(f64::NAN).count() + group.tick(-5.0).count(), 0);
    assert_eq!(group, before);
}

#[test]
fn events_that_are_not_polled_are_kept_in_order() {
    let mut group = EventTimers::new();
    group.every(1.0, 'a').unwrap();
    group.after(2.5, 'b').unwrap();
    assert_eq!(group.tick(2.0).next(), Some('a'));
    let mut events = Vec::new();
    group.tick_to(&mut events, 1.0);
    assert_eq!(events, ['a', 'b', 'a']);
}

#[test]
fn a_timer_paused_before_its_turn_fires_in_the_tick_after_it_resumes() {
    let mut group = EventTimers::new();
    let id = group.every(1.0, ()).unwrap();
    group.tick(2.5);
    group.pause(id);
    assert_eq!(group.poll(), None);
    assert_eq!(group.tick(9.0).count(), 0);
    group.resume(id);
    assert_eq!(group.tick(0.0).count(), 2);
    assert_eq!(group.time_left(id), Duration::from_millis(500));
}

#[test]
fn a_tiny_period_with_a_huge_tick_is_bounded_and_keeps_its_phase() {
    let mut group = EventTimers::new();
    let id = group.every(1e-6, ()).unwrap();
    group.tick(2.5e-7);
    assert_eq!(group.tick(Duration::MAX).count(), LIMIT);
    assert_eq!(
        group.skipped_timeouts(),
        u64::from(u32::MAX) * 1_000_000 - LIMIT as u64
    );
    assert_eq!(group.time_left(id), Duration::from_nanos(750));
}

#[test]
fn timeouts_are_skipped_only_beyond_the_limit() {
    for (seconds, skipped) in [(65_536.9, 0), (65_537.0, 1), (70_000.0, 4464)] {
        let mut group = EventTimers::new();
        group.every(1.0, ()).unwrap();
        group.after(1e-3, ()).unwrap();
        assert_eq!(group.tick(seconds).count(), LIMIT + 1);
        assert_eq!(group.skipped_timeouts(), skipped);
    }
}

#[test]
fn a_group_stays_exact_after_any_amount_of_time() {
    let mut group = EventTimers::new();
    let paused = group.add(once(0.5), "paused");
    group.pause(paused);
    group.after(1.0, "never polled").unwrap();
    for _ in 0..1000 {
        group.tick(f32::INFINITY);
    }
    assert_eq!(group.poll(), Some("never polled"));

    // The clock wraps while this one runs.
    group.tick(Timer::MAX_WAIT - Duration::from_millis(250));
    group.resume(paused);
    assert_eq!((1..100).find(|_| group.tick(DT).eq(["paused"])), Some(30));
}

#[test]
fn waits_of_weeks_end_on_their_ticks() {
    let (day, mut group) = (86_400.0, EventTimers::new());
    group.every(3.0 * day, 3).unwrap();
    group.every(29.0 * day, 29).unwrap();
    for hour in 1..=24 * 90 {
        let due = [3, 29].into_iter().filter(|days| hour % (24 * days) == 0);
        assert!(group.tick(3600.0).eq(due), "hour {hour}");
    }
}

#[test]
fn a_large_group_fires_each_timer_on_its_tick() {
    let period = |number: u32| 1 + number * 7919 % 211;
    let mut group = EventTimers::new();
    let mut ids = Vec::new();
    for number in 0..5000 {
        ids.push(
            group
                .every(f64::from(period(number)) / 60.0, number)
                .unwrap(),
        );
    }
    for &id in ids.iter().step_by(3) {
        group.stop(id);
    }
    for tick in 1..=220 {
        let due = (0..5000).filter(|&number| number % 3 != 0 && tick % period(number) == 0);
        assert!(group.tick(DT).eq(due), "tick {tick}");
    }
}

#[test]
fn a_timer_is_not_forgotten_as_its_group_grows() {
    let mut group = EventTimers::new();
    group.after(1.0, true).unwrap();
    for _ in 0..300 {
        group.add(Timer::default(), false);
    }
    assert!(group.tick(1.0).eq([true]));
}

#[test]
fn groups_are_equal_and_hash_alike_when_their_states_are() {
    let mut whole = EventTimers::new();
    whole.every(0.3, 1).unwrap();
    let mut sliced = whole.clone();
    let hasher = RandomState::new();

    assert_eq!(whole.tick(1.0).count(), 3);
    assert_ne!(whole, sliced);
    assert_ne!(hasher.hash_one(&whole), hasher.hash_one(&sliced));

    assert_eq!((0..60).map(|_| sliced.tick(DT).count()).sum::<usize>(), 3);
    assert_eq!(whole, sliced);
    assert_eq!(hasher.hash_one(&whole), hasher.hash_one(&sliced));
}

#[test]
fn weeks_leave_a_group_in_the_same_state_however_they_are_sliced() {
    let mut whole = EventTimers::new();
    whole.after(1e9, ()).unwrap();
    let mut sliced = whole.clone();
    whole.tick(30.0 * 86_400.0);
    (0..30).for_each(|_| _ = sliced.tick(86_400.0));
    assert_eq!(whole, sliced);
}

#[test]
fn groups_can_live_in_components() {
    fn component<T: Clone + Send + Sync + 'static>(value: T) -> T {
        std::thread::spawn(move || value).join().unwrap()
    }
    assert!(component(EventTimers::<u32>::default()).is_empty());
    assert!(component(SignalTimers::<std::rc::Rc<u32>>::new()).is_empty());
}

#[test]
fn debug_lists_the_timers_and_their_events() {
    let mut group = EventTimers::new();
    let id = group.add(once(1.0), "bang");
    assert_eq!(
        format!("{group:?}"),
        format!("{{{id:?}: ({:?}, Polled(\"bang\"))}}", once(1.0))
    );
}
