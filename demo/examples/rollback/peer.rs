//! One side of a match over UDP.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use acron_fixed_loop::{Clock, Pacer, Rate, Stepper, SystemClock};
use acron_input_map::Snapshot;
use anyhow::{Result, bail, ensure};
use ggrs::{
    GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState,
    UdpNonBlockingSocket,
};

use crate::link::{Config, handle_request};
use crate::{duel::Duel, script::ScriptedPlayer};

const TIMEOUT: Duration = Duration::from_secs(20);
/// How long to go on answering after the end, since the other side may lack our last inputs.
const LINGER: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub struct Peer {
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=1))]
    player: u8,
    #[arg(long)]
    port: u16,
    /// The other player's port on this machine
    #[arg(long)]
    other_port: u16,
    #[arg(long, default_value = "60")]
    fps: Rate,
}

impl Peer {
    /// Plays until both sides' inputs for `steps` steps are known, and gives the checksum after those.
    pub fn play(&self, steps: u32) -> Result<u64> {
        let me = usize::from(self.player);
        let (clock, mut pacer) = (SystemClock::new(), Pacer::new(self.fps));
        let mut session = self.connect(&clock, &mut pacer)?;
        let mut stepper = Stepper::default();
        let (mut duel, mut script) = (Duel::new(), ScriptedPlayer::new(me));
        let mut offered = (ggrs::NULL_FRAME, Snapshot::default());
        let (mut checksum, mut rollbacks) = (duel.checksum(), 0);

        'game: loop {
            let frame_time = pacer.wait(&clock);
            script.frame(frame_time);
            session.poll_remote_clients();
            if session
                .events()
                .any(|event| matches!(event, GgrsEvent::Disconnected { .. }))
            {
                bail!("the other player left");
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

    fn connect(&self, clock: &SystemClock, pacer: &mut Pacer) -> Result<P2PSession<Config>> {
        let me = usize::from(self.player);
        let other = SocketAddr::from((Ipv4Addr::LOCALHOST, self.other_port));
        let mut session = SessionBuilder::<Config>::new()
            .with_disconnect_timeout(TIMEOUT)
            .add_player(PlayerType::Local, me)?
            .add_player(PlayerType::Remote(other), 1 - me)?
            .start_p2p_session(UdpNonBlockingSocket::bind_to_port(self.port)?)?;
        while session.current_state() != SessionState::Running {
            ensure!(
                clock.now() < TIMEOUT,
                "nobody answered on port {}",
                self.other_port
            );
            pacer.wait(clock);
            session.poll_remote_clients();
        }
        Ok(session)
    }
}
