//! A tape's bytes.

use acron_input_map::{Tape, TapeError};
use proptest::prelude::*;

use super::{begun_in_a_step, every_kind, played};
use crate::support::*;

/// [`sample`] and [`begun_in_a_step`] as format 1 has them. Never regenerate these.
const FORMAT_1: &[u8] = include_bytes!("../../fixtures/tape_v1.bin");
const FORMAT_1_LEAD_IN: &[u8] = include_bytes!("../../fixtures/tape_v1_lead_in.bin");

/// A recording with every kind of record but a lead-in, and what its steps saw.
fn sample() -> (Tape, Vec<State>) {
    let (mut map, mut states) = (every_kind(), Vec::new());
    play(&mut map, "+LMB . space .");
    map.record();
    for number in 0..300_u16 {
        match number {
            0 => map.set_step_rate((60_000, 1001)),
            3 | 9 => play(&mut map, "+d +w space"),
            5 => play(&mut map, "-d -w"),
            12 => map.set_step_rate((120, 1)),
            14 => map.set_keyboard_taken(true),
            15 => map.add_motion("look", [1.5, -200.0]),
            16 => map.set_cursor("aim", [640.0, 360.0]),
            17 => map.set_value("yaw", -0.25),
            _ => {}
        }
        if number < 4 {
            map.check(u64::MAX - u64::from(number));
        }
        states.push(step(&mut map));
    }
    (map.take_tape(), states)
}

#[test]
fn format_1_is_written_as_it_was_and_plays_whole() {
    let (tape, states) = sample();
    assert_eq!(tape.to_bytes(), FORMAT_1);
    let tape = Tape::from_bytes(FORMAT_1).unwrap();
    assert!(tape.rates().eq([(1, (60_000, 1001)), (13, (120, 1))]));
    assert_eq!((tape.steps(), tape.is_cut_off()), (300, false));
    assert_eq!(played(&mut every_kind(), &tape), states);
}

#[test]
fn format_1_keeps_the_step_in_which_a_recording_began() {
    let (tape, states) = begun_in_a_step();
    assert_eq!(tape.to_bytes(), FORMAT_1_LEAD_IN);
    let (tape, mut ghost) = (Tape::from_bytes(FORMAT_1_LEAD_IN).unwrap(), map());
    ghost.begin_step();
    assert_eq!(played(&mut ghost, &tape), states);
}

#[test]
fn a_minute_of_twelve_key_changes_a_second_takes_under_4_kb_at_any_rate() {
    for hz in [60, 240] {
        let (mut map, mut seed, mut down) = (map(), 7_u32, [false; 6]);
        map.set_step_rate((hz, 1));
        map.record();
        for number in 0..60 * hz {
            if number % (hz / 12) == 0 {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let which = (seed >> 16) as usize % down.len();
                down[which] ^= true;
                let name = ["w", "a", "s", "d", "space", "LMB"][which];
                play(
                    &mut map,
                    &format!("{}{name}", if down[which] { '+' } else { '-' }),
                );
            }
            map.end_step();
        }
        let size = map.take_tape().to_bytes().len();
        assert!(size <= 4000, "{size} bytes at {hz} Hz");
    }
}

#[test]
fn a_stream_has_each_step_once_it_has_begun() {
    let (mut map, mut file) = (map(), Vec::new());
    map.record();
    for number in 1..200 {
        map.set_held("fire", number % 50 > 40);
        map.begin_step();
        file.extend(map.flush_tape());
        let tape = Tape::from_bytes(&file).unwrap();
        assert_eq!((tape.steps(), tape.is_cut_off()), (number, true));
        map.end_step();
    }
    map.stop_recording();
    map.check(1);
    map.end_step();
    file.extend(map.flush_tape());
    assert_eq!(file, map.take_tape().to_bytes());
    assert!(!Tape::from_bytes(&file).unwrap().is_cut_off());
}

#[test]
fn a_tape_that_is_cut_anywhere_plays_as_far_as_it_goes_and_says_so() {
    let (states, mut longest) = (sample().1, None);
    for length in 0..FORMAT_1.len() {
        match Tape::from_bytes(&FORMAT_1[..length]) {
            Ok(tape) => {
                assert!(tape.is_cut_off() && longest <= Some(tape.steps()));
                longest = Some(tape.steps());
                assert_eq!(
                    played(&mut every_kind(), &tape),
                    states[..tape.steps() as usize]
                );
            }
            Err(TapeError::NotATape | TapeError::Truncated) => assert_eq!(longest, None),
            Err(error) => panic!("{error}"),
        }
    }
    assert_eq!(longest, Some(300));
}

#[test]
fn bad_bytes_get_an_error_that_names_the_cause() {
    let cases: [(&[u8], &str); 11] = [
        (b"\x02", "the tape's format is 2, and this build reads 1"),
        (
            b"\x01\x01\x00\xff\xff\xff\xff\x0f",
            "cut off inside its header",
        ),
        (b"\x01\x01\x06\x01a", "an action is of no known kind"),
        (b"\x01\x01\x00\x01\xe9", "name is not UTF-8"),
        (b"\x01\x02\x00\x01a\x00\x01a", "an action twice"),
        (
            b"\x01\x00\x05\x00",
            "after step 5: a record is of no known kind",
        ),
        (
            b"\x01\x00\x05\xff\x01",
            "after step 5: more bytes follow its end",
        ),
        (b"\x01\x00\xf012345678", "a check comes before any step"),
        (b"\x01\x00\xf1\x3c\x00", "a rate has a 0"),
        (
            b"\x01\x00\xf1\xff\xff\xff\xff\x7f\x01",
            "a number is too large",
        ),
        (
            b"\x01\x00\x80\x80\x80\x40",
            "a step has a field of no known kind",
        ),
    ];
    for (bytes, cause) in cases {
        let error = Tape::from_bytes(&[b"acron tape", bytes].concat()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(Tape::from_bytes(b"<html>"), Err(TapeError::NotATape));
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn mangled_bytes_are_an_error_or_a_tape_that_plays_to_its_end(
        edits in prop::collection::vec((0..FORMAT_1.len(), any::<u8>()), 1..4),
    ) {
        let (mut bytes, mut map) = (FORMAT_1.to_vec(), every_kind());
        edits.into_iter().for_each(|(place, byte)| bytes[place] = byte);
        if let Ok(tape) = Tape::from_bytes(&bytes) {
            prop_assert!(tape.steps() <= 127 * bytes.len() as u64);
            if map.play(tape.clone()).is_ok() {
                prop_assert_eq!(played(&mut map, &tape).len() as u64, tape.steps());
            }
        }
    }
}
