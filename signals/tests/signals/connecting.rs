use std::sync::mpsc;

use acron_signals::{Emission, EmitQueue, Guard, Signal};

use crate::Owner;

#[test]
fn callbacks_run_in_connection_order() {
    let mut owner = Owner::default();
    owner.signal.connect(Owner::c);
    owner.signal.connect(Owner::a);
    owner.signal.connect(Owner::b);
    assert_eq!(owner.emit(), "cab");
    assert!(owner.signal.disconnect(Owner::c));
    assert_eq!(owner.emit(), "ab");
}

#[test]
fn a_callback_is_on_the_list_once_at_most() {
    let mut owner = Owner::default();
    let closure = |owner: &mut Owner| owner.b();
    let first = [
        owner.signal.connect(Owner::a),
        owner.signal.connect(closure),
    ];
    let again = [
        owner.signal.connect(Owner::a),
        owner.signal.connect(closure),
    ];
    assert_eq!(first, again);
    assert_ne!(first[0], first[1]);
    assert_eq!(owner.emit(), "ab");
}

/// Only `cargo test --release` merges the two, but the rule holds in either profile.
#[test]
fn two_functions_with_equal_bodies_both_connect() {
    fn first(count: &mut u32) {
        *count += 1;
    }
    fn second(count: &mut u32) {
        *count += 1;
    }
    let (mut signal, mut count) = (Signal::<(), u32>::new(), 0);
    signal.connect(first);
    signal.connect(second);
    signal.emit_to(&mut count, ());
    assert_eq!(count, 2);

    signal.disconnect(first);
    assert!(signal.is_connected(second) && !signal.is_connected(first));
}

#[test]
fn closures_that_capture_are_known_by_their_connections() {
    let mut owner = Owner::default();
    let [x, y] = ['x', 'y'].map(|c| owner.signal.connect(move |o: &mut Owner| o.log.push(c)));
    assert_eq!(owner.emit(), "xy");
    assert!(owner.signal.disconnect(x));
    assert!(!owner.signal.disconnect(x));
    assert!(!owner.signal.is_connected(x) && owner.signal.is_connected(y));
    assert_eq!(owner.emit(), "y");
}

#[test]
fn a_connection_means_nothing_to_another_signal() {
    let (mut one, mut other) = (Owner::default(), Owner::default());
    let connection = one.signal.connect(Owner::a);
    other.signal.connect(Owner::a);
    assert!(!other.signal.disconnect(connection));
    assert_eq!(other.emit(), "a");
}

#[test]
fn a_clone_has_its_own_list_of_the_same_callbacks() {
    let mut original = Owner::default();
    let a = original.signal.connect(Owner::a);
    original.signal.connect_once(Owner::b);
    let mut clone = original.clone();

    assert_eq!(original.emit(), "ab");
    assert!(clone.signal.disconnect(a));
    clone.signal.connect(Owner::c);
    assert_eq!(
        [clone.emit(), clone.emit(), original.emit()],
        ["bc", "c", "a"]
    );
}

#[test]
fn a_lasting_request_outlives_a_once_only_one() {
    let mut owner = Owner::default();
    owner.signal.connect_once(Owner::a);
    owner.signal.connect(Owner::a);
    owner.signal.connect(Owner::b);
    owner.signal.connect_once(Owner::b);
    owner.signal.connect_once(Owner::c);
    owner.signal.connect_once(Owner::c);
    assert_eq!([owner.emit(), owner.emit()], ["abc", "ab"]);
}

#[test]
fn a_blocked_signal_discards_emits_and_keeps_its_connections() {
    let mut owner = Owner::default();
    owner.signal.connect_once(Owner::a);
    owner.signal.block();
    assert!(owner.signal.is_blocked() && owner.signal.clone().is_blocked());
    assert_eq!(owner.emit(), "");

    let mut other = Owner::default();
    owner.signal.emit_to(&mut other, ());
    assert_eq!(other.log, "");

    owner.signal.unblock();
    assert!(!owner.signal.is_blocked());
    assert_eq!(owner.emit(), "a");
}

#[test]
fn arguments_arrive_by_value_by_reference_or_spread() {
    type Args = (u8, &'static str, bool);
    let (sender, received) = mpsc::channel::<Args>();
    let [whole, borrowed, spread] = [sender.clone(), sender.clone(), sender];

    let mut signal = Signal::<Args, Vec<Args>>::new();
    signal.connect(move |args| whole.send(args).unwrap());
    signal.connect(move |args: &Args| borrowed.send(*args).unwrap());
    signal.connect(move |a, b, c| spread.send((a, b, c)).unwrap());
    signal.connect(Vec::push);
    signal.connect(|log: &mut Vec<Args>, args: &Args| log.push(*args));
    signal.connect(|log: &mut Vec<Args>, a, b, c| log.push((a, b, c)));

    let mut log = Vec::new();
    signal.emit_to(&mut log, (1, "two", true));
    log.extend(received.try_iter());
    assert_eq!(log, [(1, "two", true); 6]);
}

#[test]
fn a_pair_is_not_mistaken_for_a_receiver_and_an_argument() {
    let (sender, received) = mpsc::channel();
    let mut moved = Signal::<(i32, i32)>::new();
    moved.connect(move |x, y| sender.send([x, y]).unwrap());
    moved.emit((3, 4));
    assert_eq!(received.try_recv(), Ok([3, 4]));
}

#[test]
fn arguments_need_not_be_clone_and_receivers_need_not_be_sized() {
    struct Unique(usize);
    let mut signal = Signal::<Unique, [bool]>::new();
    signal.connect(|flags: &mut [bool], which: &Unique| flags[which.0] = true);
    let mut flags = [false; 2];
    signal.emit_to(&mut flags, Unique(1));
    assert_eq!(flags, [false, true]);
}

#[test]
fn signals_can_live_in_components() {
    fn component<T: Send + Sync + 'static>(_: T) {}
    // Even where the receiver is neither `Send` nor `Sync`.
    let mut signal = Signal::<u32, std::rc::Rc<u32>>::new();
    let emission: Emission<_, _> = signal.prepare(1);
    component((signal, emission, Guard::new(), EmitQueue::<()>::new()));

    let mut owner = Owner::default();
    owner.signal.connect(Owner::a);
    assert_eq!(
        std::thread::spawn(move || owner.emit()).join().unwrap(),
        "a"
    );
}

#[test]
fn debug_shows_the_name_and_the_contents() {
    let mut died = Signal::<u32>::new().with_name("died");
    died.connect(|_| {});
    assert_eq!(died.name(), Some("died"));
    assert_eq!(Signal::<u32>::default().name(), None);
    assert_eq!(
        format!("{died:?}"),
        r#"Signal { name: Some("died"), connections: 1, blocked: false }"#
    );

    let (emission, mut queue) = (died.prepare(7), EmitQueue::new());
    assert_eq!(format!("{emission:?}"), "Emission { args: 7, .. }");
    queue.push(emission);
    assert_eq!(format!("{queue:?}"), "EmitQueue { len: 1 }");
}
