//! The obvious way, to compare with: set the clock once, send each snapshot once, and draw the
//! others between the last two states. Do not copy it.

use std::collections::BTreeMap;
use std::time::Duration;

use acron_fixed_loop::{Interpolated, Stepper};
use acron_input_map::{InputMap, Snapshot};
use anyhow::Result;
use renet::{ClientId, RenetClient, RenetServer};

use super::sides::{ClientSide, ServerSide};
use crate::client::Frame;
use crate::game::{self, Act, Played, Player, Pose, RATE};
use crate::protocol::{HANDSHAKE, Other, PLAY, STEPS_PER_STATE};

pub struct Client {
    now: Duration,
    /// `None` until the server has told its step.
    stepper: Option<Stepper>,
    bot: Option<Interpolated<Pose>>,
    /// The newest state's step, and when it came.
    newest: (u64, Duration),
}

impl ClientSide for Client {
    fn new(net: &mut RenetClient, _: &InputMap<Act>) -> Result<Self> {
        net.send_message(HANDSHAKE, vec![0]);
        Ok(Self {
            now: Duration::ZERO,
            stepper: None,
            bot: None,
            newest: (0, Duration::ZERO),
        })
    }

    fn frame(
        &mut self,
        frame_time: Duration,
        net: &mut RenetClient,
        input: &mut InputMap<Act>,
    ) -> Result<Option<Frame>> {
        self.now += frame_time;
        while let Some(bytes) = net.receive_message(PLAY) {
            let (step, pose): (u64, Pose) = bincode::deserialize(&bytes)?;
            if step > self.newest.0 {
                self.newest = (step, self.now);
                self.bot.get_or_insert(Interpolated::new(pose)).push(pose);
            }
        }
        if let Some(bytes) = net.receive_message(HANDSHAKE) {
            // The answer is half a round trip old, input needs the other half, and two steps are spare.
            let server_step: u64 = bincode::deserialize(&bytes)?;
            let round_trip = RATE.steps_in(self.now) + 1;
            let stepper = self.stepper.insert(Stepper::new(RATE));
            stepper.jump_to(server_step + round_trip + 2)?;
            return Ok(None);
        }
        let Some(stepper) = &mut self.stepper else {
            return Ok(None);
        };

        let mut frame = Frame::default();
        for step in stepper.advance(frame_time) {
            let (step, snapshot) = (step.number(), input.snapshot());
            input.end_step();
            let bytes = bincode::serialize(&(step as u32, snapshot))?;
            frame.bytes_sent += bytes.len();
            net.send_message(PLAY, bytes);
            frame.played.push(unplayed(step, snapshot));
        }
        frame.position = stepper.step_count() as f64 + f64::from(stepper.alpha());
        let alpha = (self.now - self.newest.1).div_duration_f32(RATE.time_of(STEPS_PER_STATE));
        let bot = self.bot.map(|bot| (Other::Bot, bot.at(alpha.min(1.0))));
        frame.others.extend(bot);
        Ok(Some(frame))
    }
}

pub struct Server {
    stepper: Stepper,
    /// Each client's latest step's snapshot, and those for the steps to come.
    seats: BTreeMap<ClientId, (Snapshot, BTreeMap<u64, Snapshot>)>,
}

impl ServerSide for Server {
    fn new(steps: u64) -> Result<Self> {
        let mut stepper = Stepper::new(RATE);
        stepper.jump_to(steps)?;
        let seats = BTreeMap::new();
        Ok(Self { stepper, seats })
    }

    fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    fn frame(&mut self, time: Duration, net: &mut RenetServer) -> Result<Vec<(ClientId, Played)>> {
        let steps = self.stepper.step_count();
        for client in net.clients_id() {
            if net.receive_message(client, HANDSHAKE).is_some() {
                net.send_message(client, HANDSHAKE, bincode::serialize(&steps)?);
            }
            let (_, waiting) = self.seats.entry(client).or_default();
            while let Some(bytes) = net.receive_message(client, PLAY) {
                let (step, snapshot): (u32, Snapshot) = bincode::deserialize(&bytes)?;
                if u64::from(step) > steps {
                    waiting.insert(step.into(), snapshot);
                }
            }
        }
        let mut played = Vec::new();
        for step in self.stepper.advance(time).map(|step| step.number()) {
            for (&client, (last, waiting)) in &mut self.seats {
                *last = waiting.remove(&step).unwrap_or(last.predicted());
                played.push((client, unplayed(step, *last)));
            }
            if step % STEPS_PER_STATE == 0 {
                net.broadcast_message(PLAY, bincode::serialize(&(step, game::bot(step)))?);
            }
        }
        Ok(played)
    }
}

/// No figure depends on where the player is, so this way moves none.
fn unplayed(step: u64, snapshot: Snapshot) -> Played {
    Played {
        step,
        snapshot,
        player: Player::default(),
    }
}
