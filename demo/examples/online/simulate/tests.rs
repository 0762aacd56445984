//! The targets, and what the game must survive.

use std::collections::BTreeMap;

use acron_input_map::{InputMap, Snapshot};

use super::*;
use crate::protocol::{HANDSHAKE, Inputs, MAX_SNAPSHOTS, Other, PLAY};

const FRAME: Duration = Duration::from_millis(10);

fn short(seed: u64) -> Scenario {
    Scenario {
        seconds: 40.0,
        ..Scenario::new(seed, 60.0)
    }
}

#[track_caller]
fn assert_no_press_lost(record: &Record) {
    let figures = record.figures();
    assert!(record.taps > 60);
    assert_eq!(
        [figures.presses_sent, figures.presses_seen],
        [record.taps; 2]
    );
}

/// The share of the client's steps from `first` on that left the player where the server's did.
fn predicted_right(record: &Record, first: u64) -> f64 {
    let on_server = record.on_server.iter();
    let truth: BTreeMap<_, _> = on_server
        .map(|played| (played.step, played.player))
        .collect();
    let checked: Vec<_> = record
        .on_client
        .iter()
        .filter(|played| played.step >= first)
        .filter_map(|played| Some(*truth.get(&played.step)? == played.player))
        .collect();
    checked.iter().filter(|right| **right).count() as f64 / checked.len() as f64
}

fn assert_ten_minutes_meet_every_target(fps: f64, most_lead: f64) {
    let record = Scenario::new(7, fps).play_ours().unwrap();
    assert_no_press_lost(&record);
    let figures = record.figures();
    let met = [
        figures.on_tick_percent >= 99.4,
        figures.lead_max - figures.lead_min <= 1.5 && figures.lead_max <= most_lead,
        figures.settle_s <= 1.5,
        figures.upstream_bytes_per_s <= 1600.0,
        figures.jerky_percent <= 0.4 && figures.age_ms <= 200.0,
        predicted_right(&record, 0) > 0.99,
    ];
    assert_eq!(met, [true; 6], "at {fps} fps: {figures:#?}");
}

#[test]
fn ten_minutes_at_144_fps_meet_every_target() {
    assert_ten_minutes_meet_every_target(144.0, 7.0);
}

#[test]
fn ten_minutes_at_30_fps_meet_every_target() {
    assert_ten_minutes_meet_every_target(30.0, 9.0);
}

#[test]
fn ten_minutes_at_60_fps_meet_every_target() {
    assert_ten_minutes_meet_every_target(60.0, 7.0);
}

#[test]
fn the_obvious_way_never_recovers_from_the_clients_stall() {
    let scenario = Scenario {
        seconds: 220.0,
        ..Scenario::new(7, 60.0)
    };
    let record = scenario.play_obvious().unwrap();
    assert!(record.during(201.0..220.0).all(|frame| frame.lead < 0.0));
    let figures = record.figures();
    assert_eq!(figures.settle_s, f64::INFINITY);
    assert!(figures.presses_seen < figures.presses_sent && figures.jerky_percent > 10.0);
}

#[test]
fn a_one_second_stall_of_the_server_is_caught_up_with_each_press_in_its_step() {
    let server_stall = 20.0..21.0;
    let record = Scenario {
        server_stall,
        ..short(1)
    }
    .play_ours()
    .unwrap();
    assert_no_press_lost(&record);
    assert_eq!(record.figures().on_tick_percent, 100.0);
    assert!(record.settle(5.0..42.0) < 0.1);
}

#[test]
fn a_client_waits_for_a_server_that_dropped_time_and_loses_no_press() {
    // The server drops 2.5 s, so the client is far ahead at first.
    let server_stall = 10.0..14.0;
    let record = Scenario {
        server_stall,
        ..short(2)
    }
    .play_ours()
    .unwrap();
    assert_no_press_lost(&record);
    assert!(record.during(14.0..15.0).any(|frame| frame.lead > 128.0));
    assert!(
        record
            .during(23.0..42.0)
            .all(|frame| (5.0..7.0).contains(&frame.lead))
    );
    assert!(record.on_client.is_sorted_by(|a, b| a.step < b.step));
}

#[test]
fn after_a_long_stall_of_the_server_the_client_is_in_time_within_two_seconds() {
    let server_stall = 5.0..25.0;
    let mut record = Scenario {
        server_stall,
        ..short(6)
    }
    .play_ours()
    .unwrap();
    assert!(
        record
            .during(27.0..40.0)
            .all(|frame| (4.0..8.0).contains(&frame.lead))
    );
    // The last ten seconds. Earlier steps had the same numbers.
    record.on_client.drain(..record.on_client.len() - 600);
    assert!(predicted_right(&record, 0) > 0.98);
}

#[test]
fn a_client_that_goes_back_after_a_long_stall_has_each_later_press_seen_in_time() {
    for (seed, stall) in [6.0, 8.0, 12.0, 20.0].repeat(3).into_iter().enumerate() {
        let scenario = Scenario {
            server_stall: 5.0..5.0 + stall,
            seconds: 12.0 + stall,
            ..short(seed as u64)
        };
        let record = scenario.play_ours().unwrap();
        let restart = (record.on_client.windows(2)).rposition(|pair| pair[1].step < pair[0].step);
        let sent = record::presses(&record.on_client[restart.unwrap() + 1..]);
        let seen = record::presses(&record.on_server);
        assert!(sent.len() > 5);
        // The stall's own presses are seen too, as far as the server's buffer reaches.
        if stall * RATE.hz() < 1024.0 {
            assert_eq!(record.figures().presses_seen, record.taps, "seed {seed}");
        }
        for &(step, button) in sent.keys() {
            let is_seen = (step..step + 15).any(|at| seen.contains_key(&(at, button)));
            assert!(is_seen, "seed {seed}, step {step}");
        }
    }
}

#[test]
fn the_presses_of_an_outage_come_late_and_the_prediction_is_put_right() {
    let outage = 10.0..15.0;
    let record = Scenario { outage, ..short(3) }.play_ours().unwrap();
    assert_no_press_lost(&record);
    assert!(record.figures().on_tick_percent < 95.0);
    let recovered = RATE.steps_in(SERVER_AGE + Duration::from_secs(16));
    assert!(predicted_right(&record, 0) < 0.95 && predicted_right(&record, recovered) > 0.98);
}

#[test]
fn an_outage_of_30_seconds_loses_no_press() {
    let scenario = Scenario {
        outage: 5.0..35.0,
        ..short(6)
    };
    assert_no_press_lost(&scenario.play_ours().unwrap());
}

#[test]
fn a_receipt_after_a_long_round_trip_finds_its_own_packet_or_none() {
    let mut outbox = crate::outbox::Outbox::new();
    let mut sequence_at = |step| outbox.next_packet(RATE.time_of(step)).sequence;
    let sent: Vec<_> = (0..66_000).map(&mut sequence_at).collect();
    let found = [65_999, 64_200, 10_000].map(|step| outbox.sent_at(sent[step]));
    let expected = [Some(65_999), Some(64_200), None];
    assert_eq!(
        found,
        expected.map(|step| step.map(|step| RATE.time_of(step)))
    );
}

#[test]
fn a_client_so_slow_that_it_jumps_in_every_frame_loses_no_press() {
    let fps = 3.0;
    assert_no_press_lost(&Scenario { fps, ..short(5) }.play_ours().unwrap());
}

/// A message that may be garbage, a valid packet of garbage, or a mangled one.
fn nonsense(rng: &mut Rng, step: u64) -> Vec<u8> {
    let first = step + rng.u64(..400) - 200;
    let steps = first..first + rng.u64(..4);
    let mut any_snapshot = || Snapshot::from_bytes(std::array::from_fn(|_| rng.u8(..)));
    let snapshots = steps.map(|step| (step, any_snapshot())).collect();
    let mut bytes = Inputs {
        sequence: 0,
        snapshots,
    }
    .write();
    let place = rng.usize(..bytes.len());
    match rng.u8(..4) {
        0 => rng.fill(&mut bytes),
        1 => bytes.truncate(place),
        2 => bytes[place] = rng.u8(..),
        _ => {}
    }
    bytes
}

#[test]
fn a_client_that_sends_nonsense_harms_no_other() {
    let (mut rng, mut polls, mut rogue) = (Rng::with_seed(4), 0, None);
    let mut presses_taken = 0;
    let beside_rogue = short(4).play::<Client, Server>(|server_net| {
        polls += 1;
        let net = rogue.get_or_insert_with(|| {
            let mut net = server_net.new_local_client(2);
            Client::new(&mut net, &game::controls()).unwrap();
            net
        });
        net.update(POLL_RATE.time_of(1));
        let bytes = nonsense(&mut rng, RATE.steps_in(SERVER_AGE) + polls / 4);
        net.send_message(
            if polls % 100 == 0 { HANDSHAKE } else { PLAY },
            bytes.clone(),
        );
        server_net.process_local_client(2, net).unwrap();
        while let Some(state) = net.receive_message(PLAY) {
            let own = bincode::deserialize::<protocol::State>(&state).unwrap().own;
            assert!(own.position.iter().all(|part| part.abs() <= 50.0));
            presses_taken = own.presses;
        }
        // Another sends what is not even renet's, and is thrown out each time.
        server_net.add_connection(3);
        server_net.process_packet_from(&bytes, 3).unwrap();
        server_net.remove_connection(3);
    });
    assert!(presses_taken > 1000, "the nonsense never reached the game");
    assert!(beside_rogue.unwrap() == short(4).play_ours().unwrap());
}

/// A client on a perfect link.
struct Local(ClientId, RenetClient, Client, InputMap<game::Act>);

impl Local {
    fn join(id: ClientId, server_net: &mut RenetServer, input: InputMap<game::Act>) -> Self {
        let mut net = server_net.new_local_client(id);
        let client = Client::new(&mut net, &input).unwrap();
        Self(id, net, client, input)
    }
}

/// Plays a second, and gives the first client's last frame.
fn play_locally(
    server: &mut Server,
    server_net: &mut RenetServer,
    clients: &mut [Local],
) -> Result<Option<crate::client::Frame>> {
    let mut last = None;
    for _ in 0..100 {
        server.frame(FRAME, server_net)?;
        for Local(id, net, client, input) in clients.iter_mut().rev() {
            last = client.frame(FRAME, net, input)?;
            server_net.process_local_client(*id, net)?;
        }
    }
    Ok(last)
}

#[test]
fn a_client_sees_another_walk_and_leave() {
    let (mut server, mut net) = (
        Server::new(0).unwrap(),
        RenetServer::new(protocol::connection()),
    );
    let mut clients = [1, 2].map(|id| Local::join(id, &mut net, game::controls()));
    clients[1].3.press(game::Act::Forward);
    let frame = play_locally(&mut server, &mut net, &mut clients)
        .unwrap()
        .unwrap();
    let [(Other::Bot, _), (Other::Player(2), ([0.0, y], ..))] = frame.others[..] else {
        panic!("{:?}", frame.others);
    };
    assert!((2.5..4.0).contains(&y), "{y}");
    assert_eq!(frame.own.0, [0.0; 2]);

    net.remove_connection(2);
    let frame = play_locally(&mut server, &mut net, &mut clients[..1])
        .unwrap()
        .unwrap();
    assert!(matches!(frame.others[..], [(Other::Bot, _)]));
}

#[test]
fn a_client_that_waits_for_a_paused_server_goes_on_with_it() {
    let (mut server, mut net) = (
        Server::new(0).unwrap(),
        RenetServer::new(protocol::connection()),
    );
    let Local(id, mut own, mut client, mut input) = Local::join(1, &mut net, game::controls());
    let mut leads = |frames, is_paused| -> Vec<f64> {
        match is_paused {
            true => server.stepper_mut().pause(),
            false => server.stepper_mut().resume(),
        }
        let lead = |_| {
            server.frame(FRAME, &mut net).unwrap();
            let frame = client.frame(FRAME, &mut own, &mut input).unwrap();
            net.process_local_client(id, &mut own).unwrap();
            Some(frame?.position - server.stepper().step_count() as f64)
        };
        (0..frames).filter_map(lead).collect()
    };
    leads(200, false);
    let (paused, after) = (leads(3000, true), leads(300, false));
    assert!(
        paused[50..]
            .iter()
            .all(|lead| (lead - paused[50]).abs() < 0.1)
    );
    assert!(after[200..].iter().all(|lead| (2.0..8.0).contains(lead)));
}

#[test]
fn a_client_with_other_declarations_is_told_so() {
    let (mut server, mut net) = (
        Server::new(0).unwrap(),
        RenetServer::new(protocol::connection()),
    );
    let input = InputMap::builder().value(game::Act::Fire).build().unwrap();
    let clients = &mut [Local::join(1, &mut net, input)];
    let error = play_locally(&mut server, &mut net, clients).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the server declares other actions than this client"
    );
}

#[test]
fn a_packet_keeps_its_steps_across_the_wrap_of_their_low_bits_up_to_its_limit() {
    let packet = |count: usize| Inputs {
        sequence: 9,
        snapshots: [65_000]
            .into_iter()
            .chain(65_530..)
            .take(count)
            .map(|step| (step, Snapshot::default()))
            .collect(),
    };
    let full = packet(MAX_SNAPSHOTS);
    assert_eq!(Inputs::read(&full.write(), 65_540).unwrap(), full);
    assert!(Inputs::read(&packet(MAX_SNAPSHOTS + 1).write(), 65_540).is_err());
}
