use acron_signals::{Guard, Signal};

use crate::Owner;

#[test]
fn dropping_a_guard_ends_all_its_connections() {
    let (mut one, mut other, guard) = (Owner::default(), Owner::default(), Guard::new());
    let connection = one.signal.connect_while(&guard, Owner::a);
    other.signal.connect_while(&guard, Owner::b);
    let mut clone = one.clone();
    assert_eq!([one.emit(), other.emit(), clone.emit()], ["a", "b", "a"]);

    drop(guard);
    assert!(!one.signal.is_connected(connection) && one.signal.is_empty());
    assert_eq!([one.emit(), other.emit(), clone.emit()], [""; 3]);
}

#[test]
fn a_listener_that_dies_during_an_emit_is_not_called() {
    let (mut signal, guard) = (Signal::<(), Option<Guard>>::new(), Guard::new());
    signal.connect(|listener: &mut Option<Guard>| *listener = None);
    signal.connect_while(&guard, || panic!("a dead listener was called"));
    signal.emit_to(&mut Some(guard), ());
    assert_eq!(signal.len(), 1);
}

#[test]
fn each_guard_is_a_listener_of_its_own() {
    let (mut owner, first, second) = (Owner::default(), Guard::new(), Guard::new());
    for guard in [&first, &first.clone(), &second] {
        owner.signal.connect_while(guard, Owner::a);
    }
    owner.signal.connect(Owner::a);
    assert_eq!(owner.emit(), "aaa");
    drop(first);
    assert_eq!(owner.emit(), "aa");
    assert!(owner.signal.disconnect(Owner::a));
    assert_eq!(owner.emit(), "");
}
