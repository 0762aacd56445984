//! A client and a server on simulated time, with a lossy link between them.
//!
//! Times are in true seconds since the client began to join.

mod figures;
mod link;
mod obvious;
mod record;
mod sides;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;
use renet::{ClientId, RenetClient, RenetServer};

use self::link::Link;
use self::record::{CLIENT_STALL, Record, SLOWDOWN};
use self::sides::{ClientSide, ServerSide};
use crate::client::Client;
use crate::game::{self, RATE};
use crate::server::{POLL_RATE, Server};
use crate::{hands::Hands, protocol};

const CLIENT: ClientId = 1;
const SERVER_AGE: Duration = Duration::from_secs(3600);
/// The run goes on for this long after the last tap, so that none is still on its way.
const WIND_DOWN: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Scenario {
    seed: u64,
    fps: f64,
    seconds: f64,
    server_stall: Range<f64>,
    /// While the link carries nothing.
    outage: Range<f64>,
}

impl Scenario {
    pub fn new(seed: u64, fps: f64) -> Self {
        Self {
            seed,
            fps,
            seconds: 600.0,
            server_stall: 0.0..0.0,
            outage: 0.0..0.0,
        }
    }

    pub fn play_ours(&self) -> Result<Record> {
        self.play::<Client, Server>(|_| {})
    }

    pub fn play_obvious(&self) -> Result<Record> {
        self.play::<obvious::Client, obvious::Server>(|_| {})
    }

    /// `other_clients` acts before each of the server's frames.
    fn play<C: ClientSide, S: ServerSide>(
        &self,
        mut other_clients: impl FnMut(&mut RenetServer),
    ) -> Result<Record> {
        let mut rng = Rng::with_seed(self.seed);
        let (mut up, mut down) = (Link::new(rng.fork()), Link::new(rng.fork()));
        let mut hands = Hands::new(rng.u64(..), self.seconds);
        let mut spread = |most: f64| most * (2.0 * rng.f64() - 1.0);
        let clock_speed = 1.0 + spread(200e-6);
        let refresh = (1.0 + 0.001_f64.copysign(spread(1.0))) / self.fps;

        let mut server = S::new(RATE.steps_in(SERVER_AGE))?;
        let mut server_net = RenetServer::new(protocol::connection());
        server_net.add_connection(CLIENT);
        let (mut net, mut input) = (RenetClient::new(protocol::connection()), game::controls());
        net.set_connected();
        let mut client = C::new(&mut net, &input)?;

        let mut record = Record::default();
        let mut polls = (1..)
            .map(|poll| f64::from(poll) / POLL_RATE.hz())
            .filter(|time| !self.server_stall.contains(time))
            .peekable();
        let refreshes = (1..)
            .map(|frame| f64::from(frame) * refresh)
            .filter(|time| !CLIENT_STALL.contains(time))
            .take_while(|time| *time < self.seconds + WIND_DOWN);
        let (mut last_poll, mut last_frame) = (0.0, refresh);
        for shown in refreshes {
            // A frame is shown on the display's beat, but its work begins a little off it.
            let now = (shown + spread(0.0005)).max(last_frame);
            while let Some(poll) = polls.next_if(|poll| *poll <= now) {
                let frame_time = Duration::from_secs_f64(poll - last_poll);
                last_poll = poll;
                server_net.update(frame_time);
                for packet in up.receive(poll) {
                    server_net.process_packet_from(&packet, CLIENT)?;
                }
                other_clients(&mut server_net);
                let played = server.frame(frame_time, &mut server_net)?.into_iter();
                let ours = played.filter(|(client, _)| *client == CLIENT);
                record.on_server.extend(ours.map(|(_, played)| played));
                self.send(&mut down, server_net.get_packets_to_send(CLIENT)?, poll);
            }

            let frame_time = Duration::from_secs_f64((now - last_frame) * clock_speed);
            last_frame = now;
            net.update(frame_time);
            down.receive(now)
                .for_each(|bytes| net.process_packet(&bytes));
            hands.play(now, &mut input);
            if let Some(frame) = client.frame(frame_time, &mut net, &mut input)? {
                let stepper = server.stepper();
                let unfed = (now - last_poll) * RATE.hz();
                let server_step = stepper.step_count() as f64 + f64::from(stepper.alpha()) + unfed;
                record.add_frame(shown, server_step, frame);
            }
            self.send(&mut up, net.get_packets_to_send(), now);
        }
        record.taps = hands.taps;
        Ok(record)
    }

    fn send(&self, link: &mut Link, packets: Vec<Vec<u8>>, now: f64) {
        if !self.outage.contains(&now) {
            link.send(packets, now + if now < SLOWDOWN { 0.04 } else { 0.08 });
        }
    }
}
