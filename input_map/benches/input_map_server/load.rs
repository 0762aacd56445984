//! A server's work in a step: decode a packet of each client, buffer it, and pop a snapshot.

use acron_input_map::{InputMap, Snapshot, SnapshotBuffer};

/// The steps after which the clients' play repeats.
pub const ROUND: u64 = 600;
/// A packet has the snapshots of this many steps, the newest for the step after the server's next.
const COPIES: u64 = 3;

pub struct Load {
    map: InputMap<&'static str>,
    /// One for each step of a round. Each client starts at another.
    packets: Vec<Vec<u8>>,
    buffers: Vec<SnapshotBuffer>,
}

impl Load {
    /// Clients that tap twice a second, turn all the time, and lose 5% of their packets in pairs,
    /// so that some snapshots are predicted and then come late.
    pub fn new(clients: usize) -> Self {
        let mut map = InputMap::builder()
            .held("left", &[])
            .held("right", &[])
            .axis("walk", ["left", "right"])
            .value("yaw")
            .value("pitch")
            .build()
            .expect("the declarations are valid");
        let snapshots: Vec<_> = (0..ROUND)
            .map(|step| {
                map.set_held("right", step % 30 < 4);
                map.set_value("yaw", (step as f32 / 30.0).sin());
                map.set_value("pitch", (step as f32 / 50.0).cos());
                let snapshot = map.snapshot();
                map.end_step();
                snapshot
            })
            .collect();
        let packets = (0..ROUND).map(|first| {
            let (mut packet, mut base) = (Vec::new(), Snapshot::default());
            for step in (first..first + COPIES).filter(|_| first % 40 >= 2) {
                let snapshot = snapshots[(step % ROUND) as usize];
                snapshot.write_delta(base, &mut packet);
                base = snapshot;
            }
            packet
        });
        Self {
            packets: packets.collect(),
            map,
            buffers: vec![SnapshotBuffer::new(1); clients],
        }
    }

    /// Runs one step, and gives `play` each client's snapshot.
    pub fn step(&mut self, mut play: impl FnMut(Snapshot)) {
        for (buffer, client) in self.buffers.iter_mut().zip(0..) {
            let mut step = buffer.next_step() - 1;
            let mut rest = &self.packets[((step + 7 * client) % ROUND) as usize][..];
            let mut snapshot = Snapshot::default();
            while !rest.is_empty() {
                snapshot = Snapshot::read_delta(snapshot, &mut rest).expect("it is a delta");
                buffer.insert(step, snapshot).expect("its step is near");
                step += 1;
            }
            play(buffer.pop(&self.map));
        }
    }
}
