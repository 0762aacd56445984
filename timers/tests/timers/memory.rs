use acron_timers::{EventTimers, SignalTimers};
use allocation_counter::measure;

use crate::{DT, once};

#[test]
fn an_empty_group_allocates_nothing() {
    let used = measure(|| assert_eq!(EventTimers::<u32>::new().tick(DT).count(), 0));
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_tick_allocates_nothing_however_many_timers_fire() {
    let (mut events, mut signals) = (EventTimers::new(), SignalTimers::<usize>::new());
    for number in 0..500 {
        let period = f64::from(1 + number % 6) / 60.0;
        events.every(period, number).unwrap();
        events.after(period, number).unwrap();
        signals
            .every(period, |calls: &mut usize| *calls += 1)
            .unwrap();
    }
    let (mut polled, mut calls) = (0, 0);
    let used = measure(|| {
        for _ in 0..60 {
            polled += events.tick(DT).count();
            signals.tick_to(&mut calls, DT);
        }
    });
    assert_eq!((used.count_total, calls, polled), (0, 12_291, 12_791));
}

#[test]
fn restarting_a_timer_a_million_times_allocates_nothing() {
    let mut group = EventTimers::new();
    let id = group.add(once(1.0), ());
    let used = measure(|| (0..1_000_000).for_each(|_| assert!(group.start(id))));
    assert_eq!(used.count_total, 0);
}

#[test]
fn fire_and_forget_timers_reuse_their_slots() {
    let mut group = EventTimers::new();
    let mut churn = || {
        for _ in 0..1000 {
            group.after(0.5, ()).unwrap();
            group.tick(DT).for_each(drop);
        }
    };
    churn();
    assert_eq!(measure(churn).count_total, 0);
}
