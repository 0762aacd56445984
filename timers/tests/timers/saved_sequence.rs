use std::time::Duration;

use acron_timers::{Seconds, Sequence};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::sequence::{looped, parts, run, schedule};
use crate::{DT, opened, seeded};

const JSON: &str = include_str!("../fixtures/sequence_v1.json");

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
    let mut loaded = opened(&saved(), "sequence_v1");
    loaded.resume();
    assert_eq!(schedule(&mut loaded, 60), [(10, 'a')]);
}

/// Two kept cues, and three ticks whose events have not been taken.
fn pending() -> Sequence<char> {
    let line = Sequence::builder().emit('a').wait(3.0 * DT).emit('b');
    let mut sequence = line.wait_for('g').repeat().build().unwrap();
    (0..3).for_each(|_| _ = sequence.tick(DT));
    (0..2).for_each(|_| _ = sequence.send('g'));
    sequence
}

#[test]
fn what_is_pending_is_saved_and_its_fixtures_open() {
    let mut loaded = opened(&pending(), "sequence_v1_pending");
    assert!(std::iter::from_fn(|| loaded.poll()).eq(['a', 'b', 'a']));
    assert_eq!(schedule(&mut loaded, 60), [(3, 'b'), (3, 'a'), (6, 'b')]);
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
    survives_damage(&saved(), 1000);
    survives_damage(&pending(), 5000);
}

/// `most` limits the events of 100 s.
fn survives_damage(sequence: &Sequence<char>, most: usize) {
    let save = bincode::serialize(sequence).unwrap();
    for at in 0..save.len() {
        assert!(bincode::deserialize::<Sequence<char>>(&save[..at]).is_err());
        for byte in [0, 1, 2, 4, 0x7f, 0xff] {
            let mut bytes = save.clone();
            bytes[at] = byte;
            if let Ok(mut sequence) = bincode::deserialize::<Sequence<char>>(&bytes) {
                sequence.resume();
                assert!(run(&mut sequence, 100.0).len() < most);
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
            let events = match tick % 4 {
                _ if tick == 50 => sequence.skip(),
                0 => sequence.tick(DT * 4.0),
                1 => sequence.tick(4.0 / 60.0_f64),
                2 => sequence.tick(Duration::from_millis(67)),
                _ => sequence.tick(Seconds::ratio(4, 61).unwrap()),
            };
            events.take(taken).for_each(drop);
            match tick % 7 {
                0 => _ = sequence.cue('g'),
                3 => _ = sequence.send('g'),
                _ => {}
            }
            let text = serde_json::to_string(&sequence).unwrap();
            prop_assert_eq!(&sequence, &serde_json::from_str(&text).unwrap());
        }
    }
}
