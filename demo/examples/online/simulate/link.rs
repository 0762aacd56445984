//! One direction of a lossy link.

use fastrand::Rng;

/// In seconds. A packet takes the link's delay and up to this much more.
const JITTER: f64 = 0.015;
const LOST: f64 = 0.05;
const DOUBLED: f64 = 0.01;

pub struct Link {
    rng: Rng,
    /// Each packet with the time that it arrives, the soonest first.
    in_flight: Vec<(f64, Vec<u8>)>,
}

impl Link {
    pub fn new(rng: Rng) -> Self {
        Self {
            rng,
            in_flight: Vec::new(),
        }
    }

    /// Sends packets that arrive at `soonest` or a little later, or never, or twice.
    pub fn send(&mut self, packets: Vec<Vec<u8>>, soonest: f64) {
        for packet in packets {
            let fate = self.rng.f64();
            let copies = usize::from(fate >= LOST) + usize::from(fate >= 1.0 - DOUBLED);
            for packet in std::iter::repeat_n(packet, copies) {
                let arrival = soonest + JITTER * self.rng.f64();
                self.in_flight
                    .insert(self.arrived_by(arrival), (arrival, packet));
            }
        }
    }

    pub fn receive(&mut self, now: f64) -> impl Iterator<Item = Vec<u8>> {
        let arrived = self.arrived_by(now);
        self.in_flight.drain(..arrived).map(|(_, packet)| packet)
    }

    fn arrived_by(&self, time: f64) -> usize {
        self.in_flight
            .partition_point(|(arrival, _)| *arrival <= time)
    }
}
