//! The delta coding of snapshots.

use acron_input_map::{DeltaError, Snapshot};
use proptest::prelude::*;

use crate::support::seeded;

/// From held, cancelled and the three words of presses, and then the levels and the distances.
fn snapshot(words: [u64; 5], numbers: [i32; 12]) -> Snapshot {
    let bytes = words.into_iter().flat_map(u64::to_le_bytes);
    let bytes = bytes.chain(numbers.into_iter().flat_map(i32::to_le_bytes));
    Snapshot::from_bytes(bytes.collect::<Vec<_>>().try_into().unwrap())
}

fn delta(snapshot: Snapshot, base: Snapshot) -> Vec<u8> {
    let mut bytes = Vec::new();
    snapshot.write_delta(base, &mut bytes);
    bytes
}

#[test]
fn the_fixture_of_version_1_is_read_and_written_exactly() {
    let steps = [
        Snapshot::default(),
        snapshot([5, 0, 4, 0, 0], [65_536, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        snapshot([5, 0, 0, 0, 0], [65_536, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        snapshot(
            [1 << 63, 2, 3, 4, 5],
            [i32::MAX, 2, -3, 4, -5, 6, -7, 8, 9, -10, 11, i32::MIN],
        ),
        snapshot([0; 5], [i32::MIN, 2, -3, 4, -5, 6, -7, 8, 9, 0, 0, 0]),
    ];
    let mut rest = &include_bytes!("../fixtures/deltas_v1.bin")[..];
    let mut base = Snapshot::default();
    for step in steps {
        let after = rest.strip_prefix(&delta(step, base)[..]).unwrap();
        assert_eq!(Snapshot::read_delta(base, &mut rest), Ok(step));
        assert_eq!(rest, after);
        base = step;
    }
    assert!(rest.is_empty());
}

#[test]
fn a_delta_takes_from_1_to_113_bytes() {
    let steady = snapshot([9, 0, 0, 0, 0], [1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0]);
    assert_eq!(delta(steady, steady), [0]);
    let wildest = snapshot([u64::MAX; 5], [i32::MIN; 12]);
    assert_eq!(
        delta(wildest, Snapshot::default()).len(),
        Snapshot::MAX_DELTA_BYTES
    );
}

#[test]
fn bad_bytes_give_their_cause_and_are_left_unread() {
    use DeltaError::{BadNumber, Truncated, UnknownField};
    let held = |last: u8| [&[1][..], &[0xff; 9], &[last]].concat();
    let cases: [(&[u8], _); 12] = [
        (&[], Truncated),
        (&[0x80], Truncated),
        (&[3, 1], Truncated),
        (&[0x80, 0x80, 0x08, 1], UnknownField),
        (&[0x80, 0], BadNumber),
        (&[1, 0x81, 0], BadNumber),
        (&[1, 0], BadNumber),
        (&held(2), BadNumber),
        (&held(0x81), BadNumber),
        (&[4, 0x80, 0x80, 0x80, 0x80, 0x10], BadNumber),
        (&[0x80, 0x40, 0x80, 0x80, 0x80, 0x80, 0x10], BadNumber),
        (&[0xff; 100], BadNumber),
    ];
    for (bytes, error) in cases {
        let mut rest = bytes;
        assert_eq!(
            Snapshot::read_delta(Snapshot::default(), &mut rest),
            Err(error),
            "{bytes:?}"
        );
        assert_eq!(rest, bytes);
    }
    assert_eq!(Truncated.to_string(), "a snapshot's delta is cut short");
}

/// With fields of every length, and many that are zero.
fn any_snapshot() -> impl Strategy<Value = Snapshot> {
    let word = (any::<u64>(), 0..100_u32).prop_map(|(word, by)| word.checked_shr(by).unwrap_or(0));
    let number = (any::<i32>(), 0..50_u32).prop_map(|(n, by)| n.checked_shr(by).unwrap_or(0));
    (prop::array::uniform5(word), prop::array::uniform12(number))
        .prop_map(|(words, numbers)| snapshot(words, numbers))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_snapshot_comes_back_from_any_base(step in any_snapshot(), base in any_snapshot()) {
        let bytes = delta(step, base);
        prop_assert_eq!(Snapshot::read_delta(base, &mut &bytes[..]), Ok(step));
        let cut = Snapshot::read_delta(base, &mut &bytes[..bytes.len() - 1]);
        prop_assert_eq!(cut, Err(DeltaError::Truncated));
    }

    #[test]
    fn any_bytes_are_an_error_or_the_one_delta_of_their_snapshot(
        bytes in prop::collection::vec(any::<u8>(), 0..40),
        base in any_snapshot(),
    ) {
        let mut rest = &bytes[..];
        let read = Snapshot::read_delta(base, &mut rest).map(|step| delta(step, base));
        prop_assert_eq!([&read.unwrap_or_default()[..], rest].concat(), bytes.clone());
    }
}
