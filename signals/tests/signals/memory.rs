use std::sync::Arc;

use acron_signals::{EmitQueue, Guard, Reply, Signal};
use allocation_counter::measure;

#[test]
fn an_unconnected_signal_allocates_nothing() {
    assert_eq!(size_of::<Signal<u32>>(), 4 * size_of::<usize>());
    let used = measure(|| {
        let mut signal = Signal::<u32>::new().with_name("idle");
        signal.emit(1);
        signal.prepare(2).deliver(&mut ());
        signal.clone().clear();
        signal.disconnect(|_: u32| {});
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_steady_emit_allocates_nothing() {
    let (mut signal, mut queue, guard) =
        (Signal::<u32, u32>::new(), EmitQueue::new(), Guard::new());
    signal.connect(|sum: &mut u32, value: u32| *sum += value);
    signal.connect_while(&guard, |sum: &mut u32, value: u32| *sum += value);
    signal.connect_once(|_| {});

    let mut sum = 0;
    let mut round = || {
        queue.push(signal.prepare(1));
        queue.push(signal.prepare(1));
        signal.emit_to(&mut sum, 1);
        signal.prepare(1).deliver(&mut sum);
        queue.flush_to(&mut sum);
    };
    round();
    assert_eq!(measure(|| (0..99).for_each(|_| round())).count_total, 0);
    assert_eq!(sum, 800);
}

#[test]
fn dead_listeners_do_not_pile_up_on_a_signal_that_never_emits() {
    let mut signal: Signal = Signal::new();
    let used = measure(|| {
        for _ in 0..10_000 {
            signal.connect_while(&Guard::new(), || {});
        }
    });
    assert!(used.bytes_max < 2000, "{used:?}");
}

#[test]
fn a_full_list_frees_its_dead_listeners_before_it_grows() {
    let (mut signal, alive): (Signal, _) = (Signal::new(), Guard::new());
    let dead = Guard::new();
    let tokens: Vec<_> = (0..64)
        .map(|_| holder(&mut signal, &dead, Reply::Stay))
        .collect();
    drop(dead);
    // The list is full, so it has to choose between growing and pruning.
    holder(&mut signal, &alive, Reply::Stay);
    assert!(tokens.iter().all(|token| Arc::strong_count(token) == 1));
}

/// Connects a callback that holds a share of the token that is returned.
fn holder(signal: &mut Signal, guard: &Guard, reply: Reply) -> Arc<Reply> {
    let token = Arc::new(reply);
    let held = Arc::clone(&token);
    signal.connect_while(guard, move || *held);
    token
}

#[test]
fn an_emit_frees_the_callbacks_that_have_ended() {
    let (mut signal, alive, dead) = (Signal::new(), Guard::new(), Guard::new());
    let orphan = holder(&mut signal, &dead, Reply::Stay);
    let stayer = holder(&mut signal, &alive, Reply::Stay);
    drop(dead);
    signal.emit(());
    assert_eq!([&orphan, &stayer].map(Arc::strong_count), [1, 2]);

    let leaver = holder(&mut signal, &alive, Reply::Disconnect);
    signal.emit(());
    assert_eq!(Arc::strong_count(&leaver), 1);
}

#[test]
fn a_callback_that_ends_in_a_prepared_emit_is_freed_by_the_next() {
    let (mut signal, guard) = (Signal::new(), Guard::new());
    let leaver = holder(&mut signal, &guard, Reply::Disconnect);
    signal.prepare(()).deliver(&mut ());
    signal.prepare(()).deliver(&mut ());
    assert_eq!(Arc::strong_count(&leaver), 1);
}

#[test]
fn disconnecting_frees_the_callback_at_once() {
    let (mut signal, token): (Signal, _) = (Signal::new(), Arc::new(Reply::Stay));
    let held = Arc::clone(&token);
    let connection = signal.connect(move || *held);
    signal.disconnect(connection);
    assert_eq!(Arc::strong_count(&token), 1);
}
