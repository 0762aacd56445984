//! A server's buffer of one client's snapshots.

use acron_input_map::{Arrival, Event, Snapshot, SnapshotBuffer};
use proptest::prelude::*;

use crate::support::{Map, State, game, map, play, seeded, seen, step};

/// The snapshots of a client that plays `script`, with `|` between its steps.
fn client(script: &str) -> Vec<Snapshot> {
    let mut input = map();
    let steps = script.split('|').map(|words| {
        match words.trim() {
            "blur" => input.handle(Event::FocusLost),
            "pause" => input.pause(),
            "resume" => input.resume(),
            words => play(&mut input, words),
        }
        step(&mut input).snapshot()
    });
    steps.collect()
}

struct Server {
    map: Map,
    buffer: SnapshotBuffer,
    state: State,
}

impl Server {
    fn new() -> Self {
        Self {
            map: map(),
            buffer: SnapshotBuffer::new(100),
            state: map().new_state(),
        }
    }

    fn step(&mut self) -> &State {
        self.state.advance(self.buffer.pop(&self.map));
        &self.state
    }

    /// What each step sees of `fire`. `arrivals` lists the snapshots that come before each, by index.
    fn plays(&mut self, sent: &[Snapshot], arrivals: &str) -> String {
        let steps = arrivals.split('|').map(|indices| {
            for index in indices
                .split_whitespace()
                .map(|word| word.parse::<usize>().unwrap())
            {
                self.buffer.insert(100 + index as u64, sent[index]).unwrap();
            }
            seen(self.step(), "fire")
        });
        steps.collect::<Vec<_>>().join("|")
    }
}

#[track_caller]
fn assert_plays(script: &str, arrivals: &str, expected: &str) {
    assert_eq!(Server::new().plays(&client(script), arrivals), expected);
}

#[test]
fn snapshots_in_time_come_out_unchanged_and_in_order() {
    let sent = client("+w LMB | | d +LMB | blur | space");
    let mut server = Server::new();
    for index in [3, 0, 4, 1, 2] {
        let arrival = server
            .buffer
            .insert(100 + u64::from(index), sent[usize::from(index)]);
        assert_eq!(arrival, Ok(Arrival::Early(index)));
    }
    assert_eq!(server.buffer.insert(103, sent[0]), Ok(Arrival::Duplicate));
    for snapshot in sent {
        assert_eq!(server.step().snapshot(), snapshot);
    }
    assert_eq!(server.buffer.next_step(), 105);
    assert_eq!(
        server.buffer.insert(100, Snapshot::default()),
        Ok(Arrival::Duplicate)
    );
}

#[test]
fn no_press_is_lost_while_a_client_runs_on_through_a_stall_of_four_seconds() {
    let (mut server, snapshots) = (Server::new(), client(&"space||||".repeat(128)));
    for (step, &snapshot) in (server.buffer.next_step()..).zip(&snapshots) {
        server.buffer.insert(step, snapshot).unwrap();
    }
    let presses = snapshots.iter().map(|_| {
        server.state.advance(server.buffer.pop(&server.map));
        server.state.presses("jump")
    });
    assert_eq!(presses.sum::<u32>(), 128);
}

#[test]
fn a_client_that_goes_back_after_a_long_stall_is_heard_at_once_and_no_press_is_lost() {
    let mut server = Server::new();
    for (step, snapshot) in (100..).zip(client(&"space|||||".repeat(120))) {
        server.buffer.insert(step, snapshot).unwrap();
    }
    let mut jumps = 0;
    for (step, snapshot) in (100..).zip(client(&format!("+d{}", "|".repeat(700)))) {
        server.buffer.insert(step + 1, snapshot).unwrap();
        let state = server.step();
        assert_eq!(state.is_held("right"), step > 100);
        jumps += state.presses("jump");
    }
    assert_eq!(jumps, 120);
}

#[test]
fn what_was_under_way_when_the_server_began_to_count_afresh_comes_soon_and_hides_no_later_press() {
    let (mut server, mut jumps) = (Server::new(), Vec::new());
    for (step, snapshot) in (700..).zip(client("space||")) {
        server.buffer.insert(step, snapshot).unwrap();
    }
    let script = format!("{}LMB{}", "|".repeat(600), "|".repeat(20));
    for (step, snapshot) in (100..).zip(client(&script)) {
        assert_eq!(server.buffer.insert(step, snapshot), Ok(Arrival::Early(0)));
        let state = server.step();
        assert_eq!(state.just_pressed("fire"), step == 700);
        jumps.extend(state.just_pressed("jump").then_some(step));
    }
    assert_eq!(jumps, [108]);
}

#[test]
fn a_hold_waits_for_its_press_also_after_a_long_outage() {
    let (mut server, sent) = (Server::new(), client("+LMB|"));
    (0..120).for_each(|_| _ = server.step());
    server.buffer.insert(220, sent[1]).unwrap();
    assert_eq!(seen(server.step(), "fire"), "");
    server.buffer.insert(219, sent[0]).unwrap();
    assert_eq!(seen(server.step(), "fire"), "+held");
}

#[test]
fn steps_beyond_the_limits_are_refused_and_change_nothing() {
    let tap = client("LMB")[0];
    let limits = [
        (SnapshotBuffer::new(5000), 1024, 1024),
        (SnapshotBuffer::with_limits(5000, 2, 3), 2, 3),
    ];
    for (mut buffer, early, late) in limits {
        let (earliest, latest) = (5000 - u64::from(late), 5000 + u64::from(early));
        let before = buffer.clone();
        for step in [0, earliest - 1, latest + 1, u64::MAX] {
            let error = buffer.insert(step, tap).unwrap_err();
            assert_eq!(
                error.to_string(),
                format!("step {step} is not from {earliest} to {latest}")
            );
        }
        assert_eq!(buffer, before);
        assert_eq!(buffer.insert(earliest, tap), Ok(Arrival::Late(late)));
        assert_eq!(buffer.insert(latest, tap), Ok(Arrival::Early(early)));
    }
}

#[test]
fn the_narrowest_limits_and_the_ends_of_the_step_numbers_work() {
    let tap = client("LMB")[0];
    for first in [0, u64::MAX - 1] {
        let mut buffer = SnapshotBuffer::with_limits(first, 0, 0);
        assert_eq!(buffer.insert(first, tap), Ok(Arrival::Early(0)));
        assert_eq!(
            [buffer.pop(&map()), buffer.pop(&map())],
            [tap, Snapshot::default()]
        );
        assert!(buffer.insert(first, tap).is_err());
    }
}

#[test]
fn a_missing_step_keeps_what_is_held_and_does_not_run_on_after_a_tap() {
    assert_plays("+LMB", "0||", "+held|held|held");
    let mut server = Server::new();
    server.buffer.insert(100, client("d")[0]).unwrap();
    assert_eq!(
        [(); 2].map(|()| server.step().axis2("move").x()),
        [1.0, 0.0]
    );
}

#[test]
fn a_late_press_is_seen_once_and_only_the_newest_snapshot_says_what_is_held() {
    assert_plays("LMB||", "|1|0 2 0|0", "||+-|");
    assert_plays("+LMB", "|0|", "|+held|held");
    assert_plays("+LMB|-LMB", "|1|0|", "||+-|");
    assert_plays("+LMB|-LMB", "0||1|", "+held|held|-|");
    assert_plays("+LMB|-LMB +LMB|", "0||2|1", "+held|held|held|+-held");
}

#[test]
fn ten_late_taps_are_seven_and_then_three_with_the_hold_last() {
    let script = "LMB|".repeat(9) + "+LMB";
    let arrivals = "|".repeat(10) + "0 1 2 3 4 5 6 7 8 9||";
    assert_plays(
        &script,
        &arrivals,
        &("|".repeat(10) + "+++++++-------|+++--held|held"),
    );
}

#[test]
fn a_hold_waits_for_its_late_press_so_no_release_is_made_up() {
    assert_plays("|+LMB||", "0||2|3|1|", "||||+held|held");
    assert_plays("|+LMB|||", "0|||3|2 4|1", "|||||+held");
    assert_plays("|+LMB||-LMB", "0||2|3|1", "||||+-");
    assert_plays("+LMB|", "|1|0", "||+held");
    // A second such hold does not end the wait for the first.
    assert_plays("|+LMB||+w|", "0||2||4|3|1", "||||||+held");
}

#[test]
fn a_hold_whose_press_never_comes_waits_30_steps() {
    let arrivals = "0||2".to_owned() + &"|".repeat(30);
    assert_plays("|+LMB|", &arrivals, &("|".repeat(32) + "held"));
}

#[test]
fn a_hold_that_has_no_press_waits_only_for_the_steps_in_which_it_began() {
    let script = "||pause|+LMB|resume|";
    let sent = client(script);
    let first_held = sent.iter().position(|s| *s != Snapshot::default()).unwrap();
    assert_eq!(first_held, 3);
    assert_plays(script, "||2|3|4", "|||held|held");
    assert_plays(script, "|1||3||2", "|||||held");
}

#[test]
fn a_late_cancel_marks_its_own_release_and_no_other() {
    assert_plays("+LMB|blur", "0||1|", "+held|held|-cancelled|");
    let mut sent = client("+LMB|blur|");
    sent.extend(client("LMB"));
    assert_eq!(Server::new().plays(&sent, "0||2|1 3"), "+held|held|-|+-");
}

#[test]
fn a_cancel_that_comes_after_a_new_press_does_not_mark_that_ones_release() {
    let mut sent = client("+LMB|blur");
    sent.extend(client("+LMB||-LMB"));
    let plays = |arrivals| Server::new().plays(&sent, arrivals);
    assert_eq!(plays("0||2|3|1 4"), "+held|held|+-held|held|-");
    // Together, the cancel is in time for the release that it belongs to.
    assert_eq!(plays("0|||2 1 3|4"), "+held|held|held|+-heldcancelled|-");
}

#[test]
fn a_second_hold_whose_press_is_lost_does_not_lengthen_the_wait_of_the_first() {
    let sent = client(&format!("|+LMB{}+w{}", "|".repeat(25), "|".repeat(40)));
    let mut server = Server::new();
    let mut first_held = [None; 2];
    for (index, &snapshot) in sent.iter().enumerate() {
        if index != 1 && index != 26 {
            server.buffer.insert(100 + index as u64, snapshot).unwrap();
        }
        let state = server.step();
        for (first, action) in first_held.iter_mut().zip(["fire", "forward"]) {
            *first = first.or(state.is_held(action).then_some(index));
        }
    }
    assert_eq!(first_held, [Some(32), Some(57)]);
}

#[test]
fn a_client_that_falls_silent_lets_go_within_a_second_and_keeps_its_values() {
    for (rate, steps) in [(None, 45), (Some((20, 1)), 15), (Some((128, 1)), 96)] {
        let mut input = game().value("yaw").build().unwrap();
        rate.inspect(|&rate| input.set_step_rate(rate));
        play(&mut input, "+LMB +w");
        input.set_value("yaw", 2.0);
        let (mut buffer, mut state) = (SnapshotBuffer::new(0), input.new_state());
        buffer.insert(0, step(&mut input).snapshot()).unwrap();
        let mut next = |buffer: &mut SnapshotBuffer| {
            state.advance(buffer.pop(&input));
            (
                seen(&state, "fire"),
                state.axis2("move").y(),
                state.value("yaw"),
            )
        };
        next(&mut buffer);
        for _ in 1..steps {
            assert_eq!(next(&mut buffer), ("held".into(), 1.0, 2.0));
        }
        assert_eq!(next(&mut buffer), ("-cancelled".into(), 0.0, 2.0));
        assert_eq!(next(&mut buffer), ("".into(), 0.0, 2.0));
        // However late a client is, it plays on while it sends.
        for late_step in 1..200 {
            buffer.insert(late_step, input.snapshot()).unwrap();
            assert_eq!(next(&mut buffer), ("held".into(), 1.0, 2.0));
        }
    }
}

#[test]
fn late_motion_beyond_a_snapshots_range_reaches_the_next_steps() {
    let (mut input, mut server) = (map(), Server::new());
    input.add_motion("look", [20_000.0, -30_000.0]);
    for step in [98, 99] {
        server.buffer.insert(step, input.snapshot()).unwrap();
    }
    let motion = [(); 3].map(|()| server.step().motion("look").to_array());
    assert_eq!(
        motion,
        [[32_768.0, -32_768.0], [7232.0, -27_232.0], [0.0; 2]]
    );
}

/// The presses and releases of two buttons, and the motion.
fn totals(snapshots: impl IntoIterator<Item = Snapshot>) -> [f32; 5] {
    let (mut state, mut totals) = (map().new_state(), [0.0; 5]);
    for snapshot in snapshots {
        state.advance(snapshot);
        let [fire, jump] = ["fire", "jump"].map(|a| [state.presses(a), state.releases(a)]);
        let counts = fire.into_iter().chain(jump).map(|count| count as f32);
        for (total, part) in totals
            .iter_mut()
            .zip(counts.chain([state.motion("look").x()]))
        {
            *total += part;
        }
    }
    totals
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn whatever_the_delays_and_copies_each_press_release_and_distance_is_seen_once(
        steps in prop::collection::vec(
            (prop::collection::vec(0..6_usize, 0..4), -9..9_i8, prop::collection::vec(0..30_usize, 1..3)),
            1..40,
        ),
    ) {
        let (mut input, mut sent, mut arrivals) = (map(), Vec::new(), vec![Vec::new(); 120]);
        for (index, (words, motion, delays)) in steps.into_iter().enumerate() {
            for word in words {
                play(&mut input, ["+LMB", "-LMB", "LMB", "+space", "-space", "space"][word]);
            }
            input.add_motion("look", [motion.into(), 0.0]);
            sent.push(step(&mut input).snapshot());
            delays.iter().for_each(|delay| arrivals[(index + delay).saturating_sub(8)].push(index));
        }
        let mut buffer = SnapshotBuffer::new(0);
        let popped = arrivals.into_iter().map(|indices| {
            for index in indices {
                buffer.insert(index as u64, sent[index]).unwrap();
            }
            buffer.pop(&input)
        });
        prop_assert_eq!(totals(popped), totals(sent.iter().copied().chain([Snapshot::default()])));
    }
}
