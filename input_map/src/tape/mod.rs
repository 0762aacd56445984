//! Tapes: what a run's steps saw, to play again.

pub(crate) mod deck;
pub(crate) mod error;
mod format;
pub(crate) mod player;
pub(crate) mod recorded;
pub(crate) mod writer;
