//! What a frame sees.

mod pushes;
pub(crate) mod reader;
pub(crate) mod repeat;
