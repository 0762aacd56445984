//! What a game needs to send snapshots to a server, and the server to play them.

mod buffer;
mod carry;
pub(crate) mod delta;

pub use buffer::{Arrival, SnapshotBuffer, StepRangeError};
pub use delta::DeltaError;
