//! What goes over the wire, on two of renet's channels.

use std::time::Duration;

use acron_input_map::Snapshot;
use anyhow::{Context, Result, ensure};
use renet::{ChannelConfig, ClientId, ConnectionConfig, SendType};
use serde::{Deserialize, Serialize};

use crate::game::{Player, Pose};

/// Unreliable. [`Inputs`] go up, and a [`State`] comes down.
pub const PLAY: u8 = 0;
/// Reliable. A client sends its map's fingerprint, and a server that has another answers with that.
pub const HANDSHAKE: u8 = 1;

pub const STEPS_PER_STATE: u64 = 3;
/// The most snapshots in one packet.
pub const MAX_SNAPSHOTS: usize = 64;
/// The server's clock is known only from receipts, so a side that runs no step sends this often.
pub const KEEP_ALIVE: Duration = Duration::from_millis(100);
/// How late a snapshot can be whose step is sent in 16 bits: about nine minutes.
pub const MAX_LATE: u16 = (1 << 15) + 1;

pub fn connection() -> ConnectionConfig {
    let resend_time = Duration::from_millis(50);
    let channels = [
        (PLAY, SendType::Unreliable),
        (HANDSHAKE, SendType::ReliableOrdered { resend_time }),
    ];
    let channels = channels.map(|(channel_id, send_type)| ChannelConfig {
        channel_id,
        send_type,
        // This also bounds the work that a flood from one client can make in a frame.
        max_memory_usage_bytes: 32 * 1024,
    });
    ConnectionConfig {
        client_channels_config: channels.to_vec(),
        server_channels_config: channels.to_vec(),
        ..ConnectionConfig::default()
    }
}

/// A client's packet: its sequence number, then runs of consecutive steps.
///
/// A run is the low 16 bits of its first step, a byte for its length, and a delta for each snapshot.
/// A delta's base is the snapshot before it in the packet, so no packet depends on another.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    pub sequence: u16,
    /// By rising step.
    pub snapshots: Vec<(u64, Snapshot)>,
}

impl Inputs {
    pub fn write(&self) -> Vec<u8> {
        let (mut bytes, mut base) = (self.sequence.to_le_bytes().to_vec(), Snapshot::default());
        for run in self.snapshots.chunk_by(|a, b| a.0 + 1 == b.0) {
            bytes.extend((run[0].0 as u16).to_le_bytes());
            bytes.push(run.len() as u8);
            for &(_, snapshot) in run {
                snapshot.write_delta(base, &mut bytes);
                base = snapshot;
            }
        }
        bytes
    }

    /// Takes each run to start at the step with its low bits that is nearest to `server_step`.
    pub fn read(bytes: &[u8], server_step: u64) -> Result<Self> {
        let (&sequence, mut rest) = bytes
            .split_first_chunk()
            .context("the packet is cut short")?;
        let (mut snapshots, mut base) = (Vec::new(), Snapshot::default());
        while !rest.is_empty() {
            let (&[low, high, length], deltas) =
                rest.split_first_chunk().context("a run is cut short")?;
            rest = deltas;
            ensure!(
                (1..=MAX_SNAPSHOTS - snapshots.len()).contains(&length.into()),
                "a run is empty, or the packet has more than {MAX_SNAPSHOTS} snapshots"
            );
            let offset = u16::from_le_bytes([low, high]).wrapping_sub(server_step as u16) as i16;
            let first = server_step
                .checked_add_signed(offset.into())
                .context("a run starts before step 0")?;
            for step in first..first + u64::from(length) {
                base = Snapshot::read_delta(base, &mut rest)?;
                snapshots.push((step, base));
            }
        }
        Ok(Self {
            sequence: u16::from_le_bytes(sequence),
            snapshots,
        })
    }
}

/// The world after a step, as one client is told it. It is sent in bincode.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub step: u64,
    pub own: Player,
    pub others: Vec<(Other, Pose)>,
    /// The server has every press of this client up to this step.
    pub acknowledged: u64,
    /// For the latest packet, unless an earlier state had that.
    pub receipt: Option<Receipt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Other {
    Bot,
    Player(ClientId),
}

/// When one of a client's packets reached the server.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Receipt {
    pub sequence: u16,
    /// The server's step count, with its fraction.
    pub step: f64,
}
