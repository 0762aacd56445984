//! One side of a match over UDP.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use acron_fixed_loop::{Clock, Pacer, Rate, Stepper, SystemClock};
use acron_input_map::Snapshot;
use anyhow::{Context, Result, bail, ensure};
use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState,
};

use crate::link::{Config, handle_request};
use crate::socket::LoopbackSocket;
use crate::{duel::Duel, script::ScriptedPlayer};

const TIMEOUT: Duration = Duration::from_secs(20);
/// How long to go on answering after the end, since the other side may lack our last inputs.
const LINGER: Duration = Duration::from_secs(1);
/// The peers compare checksums every so many steps.
const CHECKSUM_INTERVAL: u32 = 10;

#[derive(Debug, clap::Args)]
pub struct Peer {
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=1))]
    player: u8,
    /// This player's port [default: any free one]
    #[arg(long)]
    port: Option<u16>,
    /// The other player's port on this machine [default: print this player's, and read it from standard input]
    #[arg(long)]
    other_port: Option<u16>,
    #[arg(long, default_value = "60")]
    fps: Rate,
}

impl Peer {
    /// Plays until both sides' inputs for `steps` steps are known, and gives the checksum after those.
    pub fn play(&self, steps: u32) -> Result<u64> {
        let socket = LoopbackSocket::bind(self.port.unwrap_or(0))?;
        let other_port = match self.other_port {
            Some(port) => port,
            None => exchange_ports(&socket)?,
        };
        let other = SocketAddr::from((Ipv4Addr::LOCALHOST, other_port));
        self.play_from(Duel::new(), socket, other, steps)
    }

    fn play_from(
        &self,
        mut duel: Duel,
        socket: LoopbackSocket,
        other: SocketAddr,
        steps: u32,
    ) -> Result<u64> {
        let me = usize::from(self.player);
        let (clock, mut pacer) = (SystemClock::new(), Pacer::new(self.fps));
        let mut session = self.connect(socket, other, &clock, &mut pacer)?;
        let mut stepper = Stepper::default();
        let mut script = ScriptedPlayer::new(me);
        let mut offered = (ggrs::NULL_FRAME, Snapshot::default());
        let (mut checksum, mut rollbacks) = (duel.checksum(), 0);

        'game: loop {
            let frame_time = pacer.wait(&clock);
            script.frame(frame_time);
            session.poll_remote_clients();
            for event in session.events() {
                match event {
                    GgrsEvent::Disconnected { .. } => bail!("the other player left"),
                    GgrsEvent::DesyncDetected { frame, .. } => {
                        bail!("the two games differ at step {frame}")
                    }
                    _ => {}
                }
            }
            // The side that is ahead slows by 1%, which nobody can feel.
            stepper.set_time_scale(if session.frames_ahead() > 0 {
                0.99
            } else {
                1.0
            })?;

            for step in stepper.advance(frame_time) {
                // While ggrs waits for the other side it stays on one frame, and takes one input for it.
                if offered.0 != session.current_frame() {
                    offered = (session.current_frame(), script.take_snapshot());
                }
                session.add_local_input(me, offered.1)?;
                let all_known = i64::from(session.confirmed_frame()) >= i64::from(steps);
                for request in session.advance_frame()? {
                    rollbacks += u32::from(matches!(request, GgrsRequest::LoadGameState { .. }));
                    handle_request(request, &mut duel, step.dt());
                    if duel.steps == steps {
                        checksum = duel.checksum();
                    }
                }
                if all_known {
                    break 'game;
                }
            }
        }

        let leave_at = clock.now() + LINGER;
        while clock.now() < leave_at {
            pacer.wait(&clock);
            session.poll_remote_clients();
        }
        eprintln!(
            "player {me} at {} fps rolled back {rollbacks} times",
            self.fps
        );
        Ok(checksum)
    }

    fn connect(
        &self,
        socket: LoopbackSocket,
        other: SocketAddr,
        clock: &SystemClock,
        pacer: &mut Pacer,
    ) -> Result<P2PSession<Config>> {
        let me = usize::from(self.player);
        let mut session = SessionBuilder::<Config>::new()
            .with_disconnect_timeout(TIMEOUT)
            .with_desync_detection_mode(DesyncDetection::On {
                interval: CHECKSUM_INTERVAL,
            })
            .add_player(PlayerType::Local, me)?
            .add_player(PlayerType::Remote(other), 1 - me)?
            .start_p2p_session(socket)?;
        while session.current_state() != SessionState::Running {
            ensure!(
                clock.now() < TIMEOUT,
                "nobody answered on port {}",
                other.port()
            );
            pacer.wait(clock);
            session.poll_remote_clients();
        }
        Ok(session)
    }
}

/// Each peer binds its socket before anyone learns the port, so no other program can take it.
fn exchange_ports(socket: &LoopbackSocket) -> Result<u16> {
    println!("{}", socket.address()?.port());
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    line.trim()
        .parse()
        .context("expected the other player's port on standard input")
}

#[test]
fn peers_that_start_from_different_states_report_a_desync() {
    let sockets = [0, 0].map(|port| LoopbackSocket::bind(port).unwrap());
    let addresses = sockets.each_ref().map(|socket| socket.address().unwrap());
    let (errors, first_error) = std::sync::mpsc::channel();
    for (player, socket) in (0..).zip(sockets) {
        let errors = errors.clone();
        std::thread::spawn(move || {
            let peer = Peer {
                player,
                port: None,
                other_port: None,
                fps: Rate::default(),
            };
            let mut duel = Duel::new();
            duel.balls_thrown = player.into();
            let other = addresses[usize::from(1 - player)];
            errors.send(peer.play_from(duel, socket, other, 600))
        });
    }
    let error = first_error.recv().unwrap().unwrap_err().to_string();
    assert!(error.starts_with("the two games differ at step"), "{error}");
}
