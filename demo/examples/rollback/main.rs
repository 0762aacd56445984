//! Two-player rollback on ggrs, with the stepper, timers, input snapshots and Rapier.
//!
//! ```text
//! cargo run --example rollback -- sync-test
//! cargo run --example rollback -- pair --steps 600
//! ```

mod duel;
mod link;
mod peer;
mod script;
mod socket;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use acron_fixed_loop::Stepper;
use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};

use crate::{duel::Duel, script::ScriptedPlayer};

#[derive(Debug, Parser)]
struct Flags {
    #[command(subcommand)]
    mode: Option<Mode>,
    #[arg(long, global = true, default_value_t = 3600)]
    steps: u32,
}

#[derive(Debug, Subcommand)]
enum Mode {
    /// Roll back 7 steps after each one, and check that they come out the same (the default)
    SyncTest,
    /// Start two peers on loopback UDP, at 50 and 144 fps, and compare their checksums
    Pair,
    /// Be one of those peers
    Peer(peer::Peer),
}

fn main() -> Result<()> {
    let Flags { mode, steps } = Flags::parse();
    match mode.unwrap_or(Mode::SyncTest) {
        Mode::SyncTest => println!(
            "{steps} steps in sync, checksum {:016x}",
            sync_test(steps)?.checksum()
        ),
        Mode::Pair => println!(
            "both players ended step {steps} on checksum {}",
            pair(steps)?
        ),
        Mode::Peer(peer) => println!("{:016x}", peer.play(steps)?),
    }
    Ok(())
}

fn sync_test(steps: u32) -> Result<Duel> {
    let mut session = ggrs::SessionBuilder::<link::Config>::new()
        .with_check_distance(7)
        .start_synctest_session()?;
    let (mut stepper, mut duel) = (Stepper::default(), Duel::new());
    let mut players = [0, 1].map(ScriptedPlayer::new);
    let frame_time = Duration::from_millis(11);
    while duel.steps < steps {
        players
            .iter_mut()
            .for_each(|script| script.frame(frame_time));
        for step in stepper.advance(frame_time) {
            for (player, script) in players.iter_mut().enumerate() {
                session.add_local_input(player, script.take_snapshot())?;
            }
            for request in session.advance_frame()? {
                link::handle_request(request, &mut duel, step.dt());
            }
        }
    }
    Ok(duel)
}

fn pair(steps: u32) -> Result<String> {
    let start = |player: u8, fps: u32| {
        let flags = format!("peer --player {player} --fps {fps} --steps {steps}");
        Command::new(std::env::current_exe()?)
            .args(flags.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
    };
    let mut peers = [start(0, 50)?, start(1, 144)?];
    let mut outputs = peers
        .each_mut()
        .map(|peer| BufReader::new(peer.stdout.take().expect("it is piped")).lines());
    // Each peer prints its port, reads the other's, and at the end prints its checksum.
    for (output, other) in outputs.iter_mut().zip(peers.iter_mut().rev()) {
        let port = output.next().context("a peer did not start")??;
        writeln!(other.stdin.take().expect("it is piped"), "{port}")?;
    }
    let mut checksums = Vec::new();
    for (output, mut peer) in outputs.iter_mut().zip(peers) {
        let status = peer.wait()?;
        ensure!(status.success(), "a peer failed: {status}");
        checksums.push(output.next().context("a peer gave no checksum")??);
    }
    ensure!(
        checksums[0] == checksums[1],
        "the peers disagree: {checksums:?}"
    );
    Ok(checksums.remove(0))
}

#[test]
fn a_minute_of_play_survives_a_rollback_of_seven_steps_after_each_one() {
    let duel = sync_test(3600).unwrap();
    assert_eq!(duel.steps, 3600);
    assert!(duel.balls_thrown > 100, "the players were idle");
}
