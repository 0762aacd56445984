use std::time::Duration;

use acron_fixed_loop::Rate;
use clap::Parser;
use demo::session::{Pilot, Session};
use demo::shell::flags::Flags;

use crate::program::{HEADER_BYTES, Sandbox};

/// 420 steps of the built-in match at 30 Hz, in format 1 under rules 1. Never regenerate it.
const FORMAT_1: &[u8] = include_bytes!("../fixtures/format_1.replay");
/// 120 steps of the built-in match at 30 Hz, in format 2 under rules 1. Never regenerate it.
const FORMAT_2: &[u8] = include_bytes!("../fixtures/format_2.replay");
/// The size of a step's record in format 1.
const STEP_BYTES: usize = 97;
const PLAY: &str = "--headless --replay match.replay";

/// A sandbox with a replay, which `edit` has been at.
fn edited(replay: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Sandbox {
    let (sandbox, mut bytes) = (Sandbox::new(), replay.to_vec());
    edit(&mut bytes);
    sandbox.write("match.replay", bytes);
    sandbox
}

/// The same for the first 100 steps of the replay in format 1.
fn format_1(edit: impl FnOnce(&mut Vec<u8>)) -> Sandbox {
    let steps = &FORMAT_1[..FORMAT_1.len() - 1 - 320 * STEP_BYTES];
    edited(&[steps, b"E"].concat(), edit)
}

/// Where the record of a step starts, in a file of 100 steps and an end mark.
fn offset_of(step: usize, bytes: &[u8]) -> usize {
    bytes.len() - 1 - (101 - step) * STEP_BYTES
}

#[test]
fn a_replay_with_rate_changes_gives_the_same_checksum_at_any_frame_rate() {
    let sandbox = Sandbox::new();
    let flags = Flags {
        record: Some(sandbox.path("match.replay")),
        ..Flags::parse_from(["demo"])
    };
    let mut session = Session::new(&flags, demo::sim::controls(), Pilot::Bot).unwrap();
    for rate in ["240", "10", "60000/1001", "144"] {
        session.game.set_rate(rate.parse::<Rate>().unwrap());
        for _ in 0..40 {
            session.frame(Duration::from_millis(37));
        }
        session.game.pause();
        session.game.step(1);
        session.game.resume();
    }
    let (steps, checksum) = (
        session.game.step_count(),
        session.game.state().round.checksum(),
    );
    session.finish().unwrap();

    for fps in [7, 60, 1000] {
        let run = sandbox
            .run(&format!("{PLAY} --fps {fps} --rate 30"))
            .succeeded();
        assert_eq!(
            (run.number("steps"), run.checksum()),
            (steps as f64, format!("{checksum:016x}").as_str())
        );
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn a_format_1_replay_still_plays_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("match.replay", FORMAT_1);
    // This fails if the rules have changed and their version has not.
    let run = sandbox.run(PLAY).succeeded();
    assert_eq!((run.number("steps"), run.number("game_s")), (420.0, 14.0));
    assert_eq!(run.report["presses"]["jump"], 8);
}

#[test]
fn a_format_2_replay_still_plays_whole() {
    let run = edited(FORMAT_2, |_| {}).run(PLAY).succeeded();
    assert_eq!((run.number("steps"), run.number("game_s")), (120.0, 4.0));
    assert_eq!(run.stderr, "");
}

#[test]
fn a_tape_that_differs_is_damaged_or_is_cut_off_plays_as_far_as_it_goes() {
    // The file ends with the last step's check, of nine bytes, and the end mark.
    let play = |edit: fn(&mut Vec<u8>, usize)| {
        let run = edited(FORMAT_2, |bytes| edit(bytes, FORMAT_2.len() - 10)).run(PLAY);
        assert_eq!(run.number("steps"), 120.0);
        run
    };
    play(|bytes, check| bytes[check + 1] ^= 1).failed_with("at step 120");
    play(|bytes, check| bytes[check] = 0).failed_with("damaged after step 120");
    let run = play(|bytes, check| bytes.truncate(check + 4)).succeeded();
    assert!(run.stderr.contains("cut off after step 120"));
}

#[test]
fn a_tape_with_an_action_that_the_game_lacks_is_refused() {
    let first_name = HEADER_BYTES + 14;
    let sandbox = edited(FORMAT_2, |bytes| bytes[first_name] = b'r');
    sandbox.run(PLAY).failed_with("\"rove_forward\"");
}

#[test]
fn the_first_step_that_differs_is_named() {
    let sandbox = format_1(|bytes| {
        let held = offset_of(37, bytes) + 1;
        bytes[held + 40 + 2] ^= 1;
    });
    let run = sandbox.run(PLAY).failed_with("at step 37");
    assert_eq!(run.number("steps"), 100.0);
}

#[test]
fn a_replay_from_other_rules_plays_with_a_warning() {
    let sandbox = format_1(|bytes| {
        bytes[16] = 99;
        let checksum = offset_of(51, bytes) - 1;
        bytes[checksum] ^= 1;
    });
    let run = sandbox.run(PLAY).succeeded();
    assert!(
        run.stderr.contains("rules version 99") && run.stderr.contains("at step 50"),
        "{}",
        run.stderr
    );
    assert_eq!(run.number("steps"), 100.0);
}

#[test]
fn a_replay_with_more_fewer_or_other_actions_plays_with_a_warning() {
    type Edit = fn(&mut Vec<u8>, usize);
    let cases: [(Edit, &str); 3] = [
        (
            |bytes, end| {
                bytes[20] += 1;
                bytes.splice(end..end, *b"\x05glide");
            },
            "has the action \"glide\", which this game lacks",
        ),
        (
            |bytes, end| {
                bytes[20] -= 1;
                bytes.drain(end - b"\x05pitch".len()..end);
            },
            "lacks this game's action \"pitch\"",
        ),
        (
            |bytes, end| bytes[end - 5] = b'w',
            "has the action \"witch\" where this game has \"pitch\"",
        ),
    ];
    for (edit, warning) in cases {
        // The list of actions ends where the first rate's nine bytes begin.
        let sandbox = format_1(|bytes| edit(bytes, offset_of(1, bytes) - 9));
        let run = sandbox.run(PLAY).succeeded();
        assert_eq!(
            run.stderr,
            format!("warning: the replay {warning}, so it may play differently\n")
        );
        assert_eq!(run.number("steps"), 100.0);
    }
}

#[test]
fn an_end_mark_with_bytes_after_it_is_damage() {
    for step in [1, 40, 100] {
        let sandbox = format_1(|bytes| {
            let tag = offset_of(step, bytes);
            bytes[tag] = b'E';
        });
        let run = sandbox
            .run(PLAY)
            .failed_with(&format!("damaged after step {}", step - 1));
        assert_eq!(run.number("steps"), (step - 1) as f64);
    }
    format_1(|bytes| bytes.push(0))
        .run(PLAY)
        .failed_with("damaged after step 100");
}

#[test]
fn a_replay_in_memory_plays_as_its_file_does() {
    let flags = Flags::from_args(["--headless"]).unwrap();
    let open = |bytes: &[u8]| Session::with_replay(&flags, demo::sim::controls(), bytes.to_vec());
    let mut session = open(FORMAT_1).unwrap();
    demo::entry::headless::play(&mut session, Rate::default());
    assert_eq!(session.game.step_count(), 420);
    // This fails if any step's checksum differs.
    session.finish().unwrap();
    let error = open(b"<html>").err().unwrap();
    assert_eq!(
        format!("{error:#}"),
        "cannot play the replay: it is not a replay"
    );
}

#[test]
fn a_cut_off_replay_plays_as_far_as_it_goes() {
    for (step, extra) in [(1, 0), (60, 0), (60, 50), (101, 0)] {
        let run = format_1(|bytes| bytes.truncate(offset_of(step, bytes) + extra))
            .run(PLAY)
            .succeeded();
        assert_eq!(run.number("steps"), (step - 1) as f64);
        assert!(run.stderr.contains("cut off"), "{}", run.stderr);
    }
}

#[test]
fn a_killed_recording_plays() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("--headless --seconds 60 --record match.replay")
        .spawn()
        .unwrap();
    while sandbox.recorded_steps("match.replay") < 60 {
        assert!(child.try_wait().unwrap().is_none(), "it ended early");
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(sandbox.run(PLAY).succeeded().number("steps") >= 50.0);
}

#[test]
fn an_invalid_replay_gets_a_clear_error() {
    type Edit = fn(&mut Vec<u8>);
    let cases: [(Edit, &str); 7] = [
        (|bytes| bytes.clear(), "not a replay"),
        (
            |bytes| *bytes = b"version = 1\n[bindings]\n".to_vec(),
            "not a replay",
        ),
        (|bytes| bytes.truncate(30), "cut off inside its header"),
        (|bytes| bytes[12] = 3, "format version is 3"),
        (
            |bytes| bytes[20..24].fill(0xff),
            "claims 4294967295 actions",
        ),
        (
            |bytes| {
                let rate = offset_of(1, bytes) - 8;
                bytes[rate + 2] = 1;
            },
            "65566 Hz",
        ),
        (
            |bytes| {
                let tag = offset_of(8, bytes);
                bytes[tag] = 0;
            },
            "damaged after step 7",
        ),
    ];
    for (edit, cause) in cases {
        format_1(edit).run(PLAY).failed_with(cause);
    }
    Sandbox::new().run(PLAY).failed_with("match.replay");
}
