//! Long lists, and lists that change while emits are queued.

use std::sync::Arc;

use acron_signals::{EmitQueue, Guard, Signal};
use allocation_counter::measure;

type Counter = Signal<(), usize>;

fn count(calls: &mut usize) {
    *calls += 1;
}

fn calls(signal: &mut Counter) -> usize {
    let mut calls = 0;
    signal.emit_to(&mut calls, ());
    calls
}

fn guards(count: usize) -> Vec<Guard> {
    (0..count).map(|_| Guard::new()).collect()
}

#[test]
fn a_listener_is_on_a_list_of_any_length_once() {
    for length in [15, 16, 17, 18, 19, 500] {
        let (mut signal, guards) = (Counter::new(), guards(length));
        let connect_all = |signal: &mut Counter| {
            Vec::from_iter(guards.iter().map(|it| signal.connect_while(it, count)))
        };
        let first = connect_all(&mut signal);
        assert_eq!(connect_all(&mut signal), first);
        assert_eq!(connect_all(&mut signal.clone()), first);

        assert!(signal.disconnect(first[3]) && !signal.is_connected(first[3]));
        let second = connect_all(&mut signal);
        assert_eq!(
            Vec::from_iter((0..length).filter(|&n| first[n] != second[n])),
            [3]
        );
        assert_eq!(calls(&mut signal), length);
    }
}

#[test]
fn a_list_that_shrinks_and_grows_again_still_knows_its_listeners() {
    let (mut signal, kept) = (Counter::new(), guards(20));
    for (round, guard) in kept.iter().enumerate() {
        let passing = guards(30);
        signal.connect_while(guard, count);
        for guard in passing.iter().chain(&kept[..=round]) {
            signal.connect_while(guard, count);
        }
        drop(passing);
        assert_eq!(calls(&mut signal), round + 1);
    }
}

#[test]
fn listeners_that_come_and_go_on_a_long_list_do_not_pile_up() {
    let (mut signal, kept) = (Counter::new(), guards(50));
    // Guards that stay alive have addresses of their own.
    let passing = guards(10_000);
    let used = measure(|| {
        kept.iter()
            .for_each(|it| _ = signal.connect_while(it, count));
        for guard in &passing {
            let connection = signal.connect_while(guard, count);
            signal.disconnect(connection);
        }
    });
    assert!(used.bytes_max < 60_000, "{used:?}");
}

/// The peak memory of `rounds` changes, each followed by a queued emit.
fn queued_bytes(rounds: usize, connects: bool, disconnects: bool) -> u64 {
    let (mut signal, mut queue) = (Counter::new(), EmitQueue::new());
    let connect =
        |signal: &mut Counter, step| signal.connect(move |calls: &mut usize| *calls += step);
    let old = Vec::from_iter((0..rounds).map(|_| connect(&mut signal, 0)));
    let used = measure(|| {
        for connection in old {
            if connects {
                connect(&mut signal, 1);
            }
            if disconnects {
                signal.disconnect(connection);
            }
            queue.push(signal.prepare(()));
        }
    });
    let mut calls = 0;
    queue.flush_to(&mut calls);
    assert_eq!(calls, usize::from(connects) * rounds * (rounds + 1) / 2);
    used.bytes_max
}

#[test]
fn changes_between_queued_emits_take_memory_in_proportion_to_their_number() {
    for (connects, disconnects) in [(true, false), (false, true), (true, true)] {
        let [few, many] = [250, 1000].map(|rounds| queued_bytes(rounds, connects, disconnects));
        assert!(many < 5 * few && many < 1_000_000, "{few}, then {many}");
    }
}

#[test]
fn a_list_that_grew_while_emits_were_queued_frees_callbacks_at_once_after_them() {
    let (mut signal, token) = (Counter::new(), Arc::new(()));
    let mut queue = EmitQueue::new();
    let connections = [(); 7].map(|()| {
        queue.push(signal.prepare(()));
        let held = Arc::clone(&token);
        signal.connect(move || _ = &held)
    });
    queue.flush_to(&mut 0);
    for (connection, left) in connections.into_iter().zip((1..=7).rev()) {
        assert!(signal.disconnect(connection));
        assert_eq!(Arc::strong_count(&token), left);
    }
}
