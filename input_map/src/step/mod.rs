//! What a step sees: the snapshot, the state that reads it, and the reader that makes both.

pub(crate) mod history;
pub(crate) mod live;
pub(crate) mod pause;
pub(crate) mod pending;
pub(crate) mod reader;
pub(crate) mod snapshot;
pub(crate) mod state;
pub(crate) mod timed;
pub(crate) mod unseen;
