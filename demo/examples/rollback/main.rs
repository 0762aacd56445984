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

use std::net::{Ipv4Addr, UdpSocket};
use std::process::{Command, Stdio};
use std::time::Duration;

use acron_fixed_loop::Stepper;
use anyhow::{Result, ensure};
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
    // Both are held until both are known, so that the two differ.
    let sockets = [
        UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?,
        UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?,
    ];
    let ports = [
        sockets[0].local_addr()?.port(),
        sockets[1].local_addr()?.port(),
    ];
    drop(sockets);

    let start = |player: usize, fps: u32| {
        let (port, other_port) = (ports[player], ports[1 - player]);
        let flags = format!(
            "peer --player {player} --port {port} --other-port {other_port} --fps {fps} --steps {steps}"
        );
        Command::new(std::env::current_exe()?)
            .args(flags.split(' '))
            .stdout(Stdio::piped())
            .spawn()
    };
    let mut checksums = Vec::new();
    for peer in [start(0, 50)?, start(1, 144)?] {
        let output = peer.wait_with_output()?;
        ensure!(output.status.success(), "a peer failed: {}", output.status);
        checksums.push(String::from_utf8(output.stdout)?.trim().to_owned());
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
