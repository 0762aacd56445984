use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};

use acron_timers::{SignalTimers, Timer, TimerId};

use crate::{DT, once, repeating};

#[derive(Clone, Default)]
struct Owner {
    timers: SignalTimers<Owner>,
    ids: Vec<TimerId>,
    log: String,
}

impl Owner {
    /// Adds a timer whose callback records `letter`, then does `action`.
    fn add(&mut self, timer: Timer, letter: char, action: fn(&mut Self)) {
        self.ids
            .push(self.timers.add(timer, move |owner: &mut Self| {
                owner.log.push(letter);
                action(owner);
            }));
    }

    fn tick(&mut self, dt: f32) -> String {
        SignalTimers::tick_in(self, |owner| &mut owner.timers, dt);
        std::mem::take(&mut self.log)
    }
}

#[test]
fn a_one_shot_has_stopped_before_it_emits() {
    let mut owner = Owner::default();
    owner.add(once(1.0), 'a', |it| {
        assert!(it.timers.is_stopped(it.ids[0]))
    });
    owner.add(repeating(1.0), 'b', |it| {
        assert!(!it.timers.is_stopped(it.ids[1]))
    });
    assert_eq!(owner.tick(1.0), "ab");
}

#[test]
fn a_timer_restarted_in_its_own_timeout_takes_a_fresh_12_ticks() {
    for timer in [once(0.19), repeating(0.19)] {
        let mut owner = Owner::default();
        owner.add(timer, 'a', |it| _ = it.timers.start(it.ids[0]));
        let ticks = (1..=60).filter(|_| owner.tick(DT) == "a");
        assert!(ticks.eq([12, 24, 36, 48, 60]));
    }
}

#[test]
fn a_timer_that_an_earlier_one_stops_restarts_or_removes_does_not_fire() {
    let actions: [fn(&mut Owner); 4] = [
        |it| _ = it.timers.stop(it.ids[1]),
        |it| _ = it.timers.start(it.ids[1]),
        |it| _ = it.timers.remove(it.ids[1]),
        |it| it.timers.clear(),
    ];
    for action in actions {
        let mut owner = Owner::default();
        owner.add(once(0.5), 'a', action);
        owner.add(once(0.6), 'b', |_| {});
        assert_eq!(owner.tick(1.0), "a");
    }
}

#[test]
fn a_timer_added_in_a_timeout_waits_for_the_next_tick_even_with_no_wait() {
    fn again(owner: &mut Owner) {
        owner.log.push('a');
        owner.timers.after(0.0, again).unwrap();
    }
    let mut owner = Owner::default();
    owner.timers.after(0.0, again).unwrap();
    assert_eq!([owner.tick(DT), owner.tick(DT)], ["a", "a"]);
    assert_eq!(owner.timers.len(), 1);
}

#[test]
fn a_repeating_timer_that_stops_itself_drops_its_other_periods() {
    let mut owner = Owner::default();
    owner.add(repeating(0.1), 'a', |it| _ = it.timers.stop(it.ids[0]));
    assert_eq!([owner.tick(1.0), owner.tick(1.0)], ["a", ""]);
}

#[test]
fn a_panic_propagates_and_the_other_timeouts_come_in_the_next_tick() {
    let mut owner = Owner::default();
    owner.add(once(0.5), 'a', |_| panic!("faulty callback"));
    owner.add(once(0.6), 'b', |_| {});
    assert!(catch_unwind(AssertUnwindSafe(|| owner.tick(1.0))).is_err());
    assert_eq!(owner.tick(DT), "ab");
}

#[test]
fn a_clone_has_its_own_timers_with_the_same_callbacks() {
    let mut owner = Owner::default();
    owner.add(once(1.0), 'a', |_| {});
    let mut clone = owner.clone();
    assert_eq!(
        [owner.tick(1.0), clone.tick(0.5), clone.tick(0.5)],
        ["a", "", "a"]
    );
}

#[test]
fn a_timeout_is_a_signal_that_takes_more_callbacks() {
    let (sender, received) = mpsc::channel();
    let (first, mut timers) = (sender.clone(), SignalTimers::new());
    let id = timers.every(1.0, move || first.send('a').unwrap()).unwrap();
    timers
        .timeout(id)
        .unwrap()
        .connect_once(move || sender.send('b').unwrap());
    timers.tick(2.0);
    assert_eq!(received.try_iter().collect::<String>(), "aba");
}

#[test]
fn callbacks_are_freed_with_their_timer_or_their_owner() {
    let (token, mut owner) = (Arc::new('x'), Owner::default());
    for wait in [1.0, 2.0] {
        let held = Arc::clone(&token);
        owner
            .timers
            .after(wait, move |it: &mut Owner| it.log.push(*held))
            .unwrap();
    }
    assert_eq!(owner.tick(1.0), "x");
    assert_eq!(Arc::strong_count(&token), 2);
    drop(owner);
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn the_group_that_takes_a_removed_one_s_place_does_not_fire() {
    struct World(Vec<SignalTimers<World>>);
    let mut timers = SignalTimers::new();
    timers
        .after(1.0, |world: &mut World| _ = world.0.swap_remove(0))
        .unwrap();
    timers.after(1.0, || panic!("its group has gone")).unwrap();
    let mut world = World(vec![timers.clone(), timers]);

    assert!(SignalTimers::try_tick_in(
        &mut world,
        |world| world.0.first_mut(),
        1.0
    ));
    assert_eq!(world.0.len(), 1);
    assert!(!SignalTimers::try_tick_in(
        &mut world,
        |world| world.0.first_mut(),
        1.0
    ));
}
