use acron_timers::Sequence;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::sequence::{looped, parts, run, schedule};
use crate::{DT, seeded};

const JSON: &str = include_str!("../fixtures/sequence_v1.json");
const BINCODE: &[u8] = include_bytes!("../fixtures/sequence_v1.bincode");

/// What the fixtures hold: every kind of step, paused in the second pass of a part.
fn saved() -> Sequence<char> {
    let burst = Sequence::builder().times(3, |it| it.emit('a').wait(0.19));
    let mut sequence = burst.wait_for('g').emit('b').repeat().build().unwrap();
    assert_eq!(schedule(&mut sequence, 13), [(1, 'a'), (12, 'a')]);
    sequence.pause();
    sequence
}

#[test]
fn the_fixtures_open_and_are_what_is_written() {
    let from_json: Sequence<char> = serde_json::from_str(JSON).unwrap();
    let mut from_bincode: Sequence<char> = bincode::deserialize(BINCODE).unwrap();
    assert_eq!([&from_json, &from_bincode], [&saved(); 2]);
    assert_eq!(serde_json::to_string(&saved()).unwrap(), JSON.trim());
    assert_eq!(bincode::serialize(&saved()).unwrap(), BINCODE);
    from_bincode.resume();
    assert_eq!(schedule(&mut from_bincode, 60), [(10, 'a')]);
}

#[test]
fn damage_is_an_error_that_names_the_field() {
    let load = |changes: &[(&str, Value)]| {
        let mut save: Value = serde_json::from_str(JSON).unwrap();
        for (path, value) in changes {
            *save.pointer_mut(&format!("/v1/{path}")).unwrap() = value.clone();
        }
        serde_json::from_value::<Sequence<char>>(save)
    };
    let cases = [
        ("position", json!(2), "position"),
        ("position", json!(7), "done"),
        ("position", json!(3), "done"),
        ("elapsed", json!([0, 190_000_000, 0]), "elapsed"),
        ("elapsed", json!([-1, 0, 0]), "elapsed"),
        ("passes", json!(65_536), "passes"),
        ("steps/1/wait", json!([-1, 0, 0]), "wait"),
        ("steps/2/times/start", json!(2), "start"),
        ("steps/2/times/done", json!(3), "done"),
        ("steps/2/times/times", json!(0), "times"),
        ("steps/5/repeat/start", json!(1), "start"),
        ("steps/5/repeat/start", json!(4), "loop takes 0 s"),
        ("steps/4", json!({"repeat": {"start": 0}}), "after `repeat`"),
    ];
    for (path, value, cause) in cases {
        let error = load(&[(path, value)]).unwrap_err().to_string();
        assert!(error.contains(cause), "{path}: {error}");
    }

    let opens = |position: usize, seconds: u32| {
        let place = [
            ("position", json!(position)),
            ("elapsed", json!([seconds, 0, 0])),
        ];
        load(&[&place[..], &[("steps/2/times/done", json!(0))]].concat()).is_ok()
    };
    assert!(opens(3, 0) && opens(4, 1) && opens(6, 0));
    assert!(!opens(3, 1) && !opens(6, 1) && !opens(7, 0) && !opens(2, 0));
}

#[test]
fn no_changed_or_missing_byte_gives_a_panic_or_a_hang() {
    for at in 0..BINCODE.len() {
        assert!(bincode::deserialize::<Sequence<char>>(&BINCODE[..at]).is_err());
        for byte in [0, 1, 2, 4, 0x7f, 0xff] {
            let mut bytes = BINCODE.to_vec();
            bytes[at] = byte;
            if let Ok(mut sequence) = bincode::deserialize::<Sequence<char>>(&bytes) {
                sequence.resume();
                assert!(run(&mut sequence, 100.0).len() < 1000);
                let bytes = bincode::serialize(&sequence).unwrap();
                assert_eq!(sequence, bincode::deserialize(&bytes).unwrap());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_copy_saved_at_any_moment_is_equal(parts in parts(), taken in 0..3_usize) {
        let mut sequence = looped(&parts);
        for tick in 0..60 {
            sequence.tick(DT * 4.0).take(taken).for_each(drop);
            if tick % 7 == 0 {
                sequence.cue('g');
            }
            let text = serde_json::to_string(&sequence).unwrap();
            prop_assert_eq!(&sequence, &serde_json::from_str(&text).unwrap());
        }
    }
}
