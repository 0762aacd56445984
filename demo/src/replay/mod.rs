//! Replay files. `docs/demo.md` describes the format.

mod playback;
mod reader;
mod writer;

use acron_fixed_loop::Rate;
use acron_input_map::Snapshot;

pub use playback::Playback;
pub use writer::Recorder;

const MAGIC: &[u8; 12] = b"acron replay";
const FORMAT_VERSION: u32 = 1;
/// More than an input map can declare.
const MOST_ACTIONS: u32 = 256;

const RATE_TAG: u8 = b'R';
const STEP_TAG: u8 = b'S';
const END_TAG: u8 = b'E';

/// All that one step depends on, and what it led to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RecordedStep {
    pub rate: Rate,
    pub snapshot: Snapshot,
    pub checksum: u64,
}
