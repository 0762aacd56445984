//! Scripts of waits, events and cues. `builder` writes a `script`, and `player` runs it.

mod builder;
mod player;
pub(crate) mod script;

pub use builder::SequenceBuilder;
pub use player::{Sequence, SequenceEvents};
