use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use acron_signals::{Reply, Signal};

use crate::Owner;

#[test]
fn callbacks_that_each_disconnect_themselves_each_run_once() {
    fn by_name(owner: &mut Owner) {
        owner.a();
        assert!(owner.signal.disconnect(by_name));
    }
    let mut owner = Owner::default();
    owner.signal.connect(by_name);
    for letter in ['b', 'c'] {
        owner.signal.connect(move |owner: &mut Owner| {
            owner.log.push(letter);
            Reply::Disconnect
        });
    }
    assert_eq!([owner.emit(), owner.emit()], ["abc", ""]);
    assert!(owner.signal.is_empty());
}

#[test]
fn a_callback_that_an_earlier_one_disconnects_does_not_run() {
    let mut owner = Owner::default();
    owner
        .signal
        .connect(|owner: &mut Owner| _ = owner.signal.disconnect(Owner::b));
    owner.signal.connect(Owner::b);
    owner.signal.connect(Owner::c);
    assert_eq!(owner.emit(), "c");
}

#[test]
fn nothing_runs_after_a_callback_clears_the_signal() {
    let mut owner = Owner::default();
    owner.signal.connect(Owner::a);
    owner
        .signal
        .connect(|owner: &mut Owner| owner.signal.clear());
    owner.signal.connect(Owner::b);
    assert_eq!([owner.emit(), owner.emit()], ["a", ""]);
}

#[test]
fn a_callback_connected_during_an_emit_waits_for_the_next() {
    let mut owner = Owner::default();
    owner
        .signal
        .connect(|owner: &mut Owner| _ = owner.signal.connect(Owner::c));
    owner.signal.connect(Owner::b);
    assert_eq!([owner.emit(), owner.emit()], ["b", "bc"]);
}

#[test]
fn a_once_only_callback_that_emits_again_runs_once() {
    let mut owner = Owner::default();
    owner.signal.connect_once(|owner: &mut Owner| {
        owner.a();
        owner.reemit();
    });
    owner.signal.connect(Owner::b);
    owner.signal.connect_once(Owner::c);
    assert_eq!(owner.emit(), "abcb");
}

#[test]
fn a_once_only_callback_that_connects_itself_anew_stays_connected() {
    fn rearm(owner: &mut Owner) {
        owner.a();
        owner.signal.connect_once(rearm);
    }
    let mut owner = Owner::default();
    owner.signal.connect_once(rearm);
    assert_eq!([owner.emit(), owner.emit(), owner.emit()], ["a"; 3]);
    assert_eq!(owner.signal.len(), 1);
}

#[test]
fn a_callback_can_run_inside_itself() {
    let mut owner = Owner::default();
    owner.signal.connect(|owner: &mut Owner| {
        owner.a();
        if owner.log.len() < 3 {
            owner.reemit();
        }
        owner.b();
    });
    assert_eq!(owner.emit(), "aaabbb");
}

#[test]
fn an_owner_that_its_callback_changed_is_freed_when_dropped() {
    let token = Arc::new('x');
    let captured = Arc::clone(&token);
    let mut owner = Owner::default();
    owner
        .signal
        .connect(move |owner: &mut Owner| owner.log.push(*captured));
    assert_eq!(owner.emit(), "x");
    drop(owner);
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn the_owner_that_takes_a_removed_one_s_place_is_not_called() {
    #[derive(Default)]
    struct World {
        enemies: Vec<Signal<(), World>>,
        log: String,
    }
    let mut first = Signal::new();
    first.connect(|world: &mut World| _ = world.enemies.swap_remove(0));
    first.connect(|world: &mut World| world.log.push_str("first"));
    // A clone of the first is the hardest to tell from it.
    let mut second = first.clone();
    second.connect(|world: &mut World| world.log.push_str("second"));

    let mut world = World::default();
    world.enemies.extend([first, second]);
    world.enemies[0].prepare(()).deliver(&mut world);
    assert_eq!((world.log.as_str(), world.enemies.len()), ("first", 1));
}

#[test]
fn a_panic_propagates_and_the_signal_works_afterwards() {
    let mut owner = Owner::default();
    owner.signal.connect(Owner::a);
    let faulty = owner.signal.connect(|| panic!("faulty callback"));
    owner.signal.connect_once(Owner::b);

    assert!(catch_unwind(AssertUnwindSafe(|| owner.reemit())).is_err());
    let direct = || owner.signal.emit_to(&mut Owner::default(), ());
    assert!(catch_unwind(AssertUnwindSafe(direct)).is_err());

    assert!(owner.signal.disconnect(faulty));
    assert_eq!(owner.emit(), "aab");
}
