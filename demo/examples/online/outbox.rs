//! Which snapshots a client sends, and how often.

use std::collections::VecDeque;
use std::time::Duration;

use acron_input_map::Snapshot;

use crate::protocol::{Inputs, KEEP_ALIVE, MAX_SNAPSHOTS};

/// How many packets carry a snapshot that the next one can stand in for.
const COPIES: u32 = 3;
/// A minute of packets. A receipt for an older one says little about the clocks.
const RECENT_PACKETS: usize = 3600;

pub struct Outbox {
    waiting: VecDeque<Waiting>,
    sequence: u16,
    /// When the recent packets were sent, from the latest back.
    sent_at: VecDeque<Duration>,
}

struct Waiting {
    step: u64,
    snapshot: Snapshot,
    copies_sent: u32,
}

impl Outbox {
    pub fn new() -> Self {
        Self {
            waiting: VecDeque::new(),
            sequence: 0,
            sent_at: VecDeque::new(),
        }
    }

    pub fn push(&mut self, step: u64, snapshot: Snapshot) {
        self.waiting.push_back(Waiting {
            step,
            snapshot,
            copies_sent: 0,
        });
    }

    pub fn acknowledge(&mut self, step: u64) {
        self.waiting.retain(|waiting| waiting.step > step);
    }

    pub fn needs_keep_alive(&self, now: Duration) -> bool {
        self.sent_at
            .front()
            .is_none_or(|&last| now >= last + KEEP_ALIVE)
    }

    /// The packet to send now. A snapshot with a press or motion is in each until it is acknowledged.
    pub fn next_packet(&mut self, now: Duration) -> Inputs {
        self.sequence = self.sequence.wrapping_add(1);
        self.sent_at.push_front(now);
        self.sent_at.truncate(RECENT_PACKETS);
        let mut snapshots = Vec::new();
        self.waiting.retain_mut(|waiting| {
            if snapshots.len() < MAX_SNAPSHOTS {
                snapshots.push((waiting.step, waiting.snapshot));
            }
            waiting.copies_sent += 1;
            waiting.copies_sent < COPIES || waiting.snapshot != waiting.snapshot.predicted()
        });
        Inputs {
            sequence: self.sequence,
            snapshots,
        }
    }

    pub fn sent_at(&self, sequence: u16) -> Option<Duration> {
        let age = self.sequence.wrapping_sub(sequence);
        self.sent_at.get(usize::from(age)).copied()
    }
}
