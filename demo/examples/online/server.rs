//! The authority: it plays each client's snapshots, and tells all clients the result.

use std::collections::BTreeMap;
use std::time::Duration;

use acron_fixed_loop::{Rate, Stepper};
use acron_input_map::{InputMap, InputState, SnapshotBuffer};
use anyhow::Result;
use renet::{ClientId, RenetServer, ServerEvent};

use crate::game::{self, Act, Played, Player, RATE};
use crate::protocol::{
    HANDSHAKE, Inputs, KEEP_ALIVE, MAX_LATE, Other, PLAY, Receipt, STEPS_PER_STATE, State,
};

/// How often to call [`Server::frame`]. Four times a step times each arrival to a quarter of one.
pub const POLL_RATE: Rate = Rate::checked(4 * RATE.numerator(), 1).unwrap();
/// A stall up to this long is caught up, so the clients' clocks and stamped inputs stay good.
const MAX_DEBT: Duration = Duration::from_millis(1500);
/// In steps, as by default. It bounds the memory that a client can claim.
const MAX_EARLY: u16 = 1024;

pub struct Server {
    stepper: Stepper,
    /// Only its declarations and its rate are used.
    controls: InputMap<Act>,
    seats: BTreeMap<ClientId, Seat>,
    since_state: Duration,
}

/// A client that has passed the handshake.
struct Seat {
    buffer: SnapshotBuffer,
    input: InputState<Act>,
    player: Player,
    acknowledged: u64,
    receipt: Option<Receipt>,
}

impl Server {
    /// A server that has run `steps` steps already.
    pub fn new(steps: u64) -> Result<Self> {
        let mut stepper = Stepper::new(RATE).with_max_debt(MAX_DEBT)?;
        stepper.jump_to(steps)?;
        let mut controls = game::controls();
        controls.set_step_rate(RATE);
        Ok(Self {
            stepper,
            controls,
            seats: BTreeMap::new(),
            since_state: Duration::ZERO,
        })
    }

    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    #[cfg(test)]
    pub fn stepper_mut(&mut self) -> &mut Stepper {
        &mut self.stepper
    }

    /// Reads what has arrived, runs the steps that are due, and gives what they played.
    pub fn frame(
        &mut self,
        frame_time: Duration,
        net: &mut RenetServer,
    ) -> Result<Vec<(ClientId, Played)>> {
        self.stepper.feed(frame_time);
        self.admit(net);
        // Before the steps, so that those which catch up a stall see the input that came meanwhile.
        self.receive(net);

        let (mut played, mut state_due) = (Vec::new(), false);
        while let Some(step) = self.stepper.next_step() {
            for (&client, seat) in &mut self.seats {
                played.push((client, seat.step(&self.controls)));
            }
            state_due |= step.number() % STEPS_PER_STATE == 0;
        }
        self.since_state += frame_time;
        if state_due || self.since_state >= KEEP_ALIVE {
            self.since_state = Duration::ZERO;
            self.send_states(net)?;
        }
        Ok(played)
    }

    fn admit(&mut self, net: &mut RenetServer) {
        while let Some(event) = net.get_event() {
            if let ServerEvent::ClientDisconnected { client_id, .. } = event {
                self.seats.remove(&client_id);
            }
        }
        let fingerprint = self.controls.state().fingerprint().to_le_bytes();
        for client in net.clients_id() {
            match net.receive_message(client, HANDSHAKE) {
                Some(theirs) if theirs[..] == fingerprint => {
                    self.seats.entry(client).or_insert_with(|| Seat {
                        buffer: SnapshotBuffer::with_limits(
                            self.stepper.step_count() + 1,
                            MAX_EARLY,
                            MAX_LATE,
                        ),
                        input: self.controls.new_state(),
                        player: Player::default(),
                        acknowledged: 0,
                        receipt: None,
                    });
                }
                Some(_) => net.send_message(client, HANDSHAKE, fingerprint.to_vec()),
                None => {}
            }
        }
    }

    fn receive(&mut self, net: &mut RenetServer) {
        let steps = self.stepper.step_count() + u64::from(self.stepper.due_steps());
        let now = steps as f64 + f64::from(self.stepper.alpha());
        for client in net.clients_id() {
            while let Some(bytes) = net.receive_message(client, PLAY) {
                // A packet that makes no sense counts as lost, and so does one before the handshake.
                if let Some(seat) = self.seats.get_mut(&client)
                    && let Ok(inputs) = Inputs::read(&bytes, steps)
                {
                    seat.take(inputs, now);
                }
            }
        }
    }

    fn send_states(&mut self, net: &mut RenetServer) -> Result<()> {
        let step = self.stepper.step_count();
        let players = self.seats.iter();
        let everyone: Vec<_> = players
            .map(|(&client, seat)| (Other::Player(client), seat.player.pose()))
            .chain([(Other::Bot, game::bot(step))])
            .collect();
        for (&client, seat) in &mut self.seats {
            let mut others = everyone.clone();
            others.retain(|(other, _)| *other != Other::Player(client));
            let state = State {
                step,
                own: seat.player,
                others,
                acknowledged: seat.acknowledged,
                receipt: seat.receipt.take(),
            };
            net.send_message(client, PLAY, bincode::serialize(&state)?);
        }
        Ok(())
    }
}

impl Seat {
    fn take(&mut self, inputs: Inputs, now: f64) {
        self.receipt = Some(Receipt {
            sequence: inputs.sequence,
            step: now,
        });
        // A packet starts with the oldest press that is not acknowledged, so one step number
        // acknowledges them all. What the buffer refuses is left for the client to send again.
        for (step, snapshot) in inputs.snapshots {
            if self.buffer.insert(step, snapshot).is_err() {
                break;
            }
            // Not the highest so far: a client goes back after a long stall.
            self.acknowledged = step;
        }
    }

    fn step(&mut self, controls: &InputMap<Act>) -> Played {
        let step = self.buffer.next_step();
        let snapshot = self.buffer.pop(controls);
        self.input.advance(snapshot);
        self.player.step(&self.input);
        Played {
            step,
            snapshot,
            player: self.player,
        }
    }
}
