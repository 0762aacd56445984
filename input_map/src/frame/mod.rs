//! What a frame sees.

pub(crate) mod reader;
pub(crate) mod repeat;
