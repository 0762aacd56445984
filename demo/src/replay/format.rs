//! The constants and records of a replay file. `docs/demo.md` describes the layout.

use acron_fixed_loop::Rate;
use acron_input_map::Snapshot;

pub const MAGIC: &[u8; 12] = b"acron replay";
pub const FORMAT_VERSION: u32 = 1;
/// More than an input map can declare.
pub const MAX_ACTIONS: u32 = 256;

pub const RATE_TAG: u8 = b'R';
pub const STEP_TAG: u8 = b'S';
pub const END_TAG: u8 = b'E';

/// All that one step depends on, and what it led to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RecordedStep {
    pub rate: Rate,
    pub snapshot: Snapshot,
    pub checksum: u64,
}
