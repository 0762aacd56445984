//! A client: it runs ahead of the server, so that each snapshot is there when its step is.

use std::collections::VecDeque;
use std::time::Duration;

use acron_fixed_loop::{Correction, Follower, Stepper};
use acron_input_map::InputMap;
use anyhow::{Result, bail};
use renet::RenetClient;

use crate::game::{Act, Played, Player, Pose, RATE};
use crate::protocol::{HANDSHAKE, Other, PLAY, State};
use crate::{outbox::Outbox, prediction::Prediction, view::View};

/// The margins allow for frames of up to this many steps.
const MAX_FRAME_STEPS: f64 = 8.0;
/// The lead's margin: a step waits up to a frame to run, a lost packet costs another, and a
/// second loss in a row is covered for half of the steps.
const MARGIN_FRAMES: f64 = 2.55;
/// In steps. At high frame rates a packet goes once a step, and this covers two losses for most steps.
const MIN_MARGIN: f64 = 2.9;
/// How many frames the usual frame time is the median of.
const RECENT_FRAMES: usize = 9;

pub struct Client {
    /// The sum of the frame times.
    now: Duration,
    recent_frames: VecDeque<Duration>,
    stepper: Stepper,
    lead: Follower,
    outbox: Outbox,
    prediction: Prediction,
    view: View,
    /// The newest state's step, and the own player in it.
    confirmed: (u64, Player),
}

/// What a frame did, and what it would draw.
#[derive(Debug, Default)]
pub struct Frame {
    /// The step count plus alpha.
    pub position: f64,
    pub played: Vec<Played>,
    pub own: Pose,
    pub others: Vec<(Other, Pose)>,
    pub bytes_sent: usize,
}

impl Client {
    /// Starts the handshake.
    pub fn new(net: &mut RenetClient, input: &InputMap<Act>) -> Result<Self> {
        let fingerprint = input.state().fingerprint();
        net.send_message(HANDSHAKE, fingerprint.to_le_bytes().to_vec());
        Ok(Self {
            now: Duration::ZERO,
            recent_frames: VecDeque::new(),
            stepper: Stepper::new(RATE),
            lead: Follower::ahead(0.0)?,
            outbox: Outbox::new(),
            prediction: Prediction::new(input.new_state()),
            view: View::new()?,
            confirmed: (0, Player::default()),
        })
    }

    /// The own player as the server last told it.
    pub fn confirmed(&self) -> Player {
        self.confirmed.1
    }

    /// Plays a frame. It gives `None` until the server's clock is known.
    pub fn frame(
        &mut self,
        frame_time: Duration,
        net: &mut RenetClient,
        input: &mut InputMap<Act>,
    ) -> Result<Option<Frame>> {
        self.now += frame_time;
        self.receive(net)?;

        let frame_steps = self.usual_frame(frame_time).as_secs_f64() * RATE.hz();
        let frame_steps = frame_steps.min(MAX_FRAME_STEPS);
        self.lead
            .set_margin((MARGIN_FRAMES * frame_steps).max(MIN_MARGIN))?;

        let due = self.stepper.feed(frame_time);
        let correction = self.lead.steer(&mut self.stepper, self.now);
        if let Some(Correction::Restart(_)) = correction {
            // The server stood still for long, or counts afresh. What has the old numbers is void.
            self.outbox.acknowledge(u64::MAX);
            self.prediction.reconcile(u64::MAX, self.confirmed.1);
            self.confirmed.0 = 0;
        } else if correction.is_none() {
            // Empty packets go out until one's receipt tells the server's clock.
            self.stepper.jump_to(0)?;
            if due > 0 && net.is_connected() {
                self.send(net);
            }
            return Ok(None);
        }

        let mut played = Vec::new();
        while let Some(step) = self.stepper.next_step() {
            self.outbox.push(step.number(), input.snapshot());
            played.push(self.prediction.step(step.number(), input.snapshot()));
            input.end_step();
        }
        let alpha = self.stepper.alpha();
        let sends = !played.is_empty() || self.outbox.needs_keep_alive(self.now);
        Ok(Some(Frame {
            position: self.stepper.step_count() as f64 + f64::from(alpha),
            bytes_sent: if sends { self.send(net) } else { 0 },
            played,
            own: self.prediction.pose(alpha),
            others: self.view.frame(self.now, frame_time, frame_steps)?,
        }))
    }

    fn receive(&mut self, net: &mut RenetClient) -> Result<()> {
        if net.receive_message(HANDSHAKE).is_some() {
            bail!("the server declares other actions than this client");
        }
        while let Some(bytes) = net.receive_message(PLAY) {
            let state: State = bincode::deserialize(&bytes)?;
            if let Some(receipt) = state.receipt
                && let Some(sent_at) = self.outbox.sent_at(receipt.sequence)
            {
                self.lead.observe(sent_at, receipt.step);
            }
            // A step that has not run yet is from before a restart.
            if state.acknowledged <= self.stepper.step_count() {
                self.outbox.acknowledge(state.acknowledged);
            }
            self.view.insert(self.now, &state);
            if state.step > self.confirmed.0 {
                self.confirmed = (state.step, state.own);
                self.prediction.reconcile(state.step, state.own);
            }
        }
        Ok(())
    }

    /// Gives the packet's length.
    fn send(&mut self, net: &mut RenetClient) -> usize {
        let bytes = self.outbox.next_packet(self.now).write();
        let length = bytes.len();
        net.send_message(PLAY, bytes);
        length
    }

    /// A median, so that one hitch does not move the margins.
    fn usual_frame(&mut self, frame_time: Duration) -> Duration {
        self.recent_frames.push_front(frame_time);
        self.recent_frames.truncate(RECENT_FRAMES);
        let mut sorted = Vec::from(self.recent_frames.clone());
        sorted.sort();
        sorted[sorted.len() / 2]
    }
}
