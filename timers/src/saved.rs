//! The serde layouts. Loading checks everything that a tick relies on.
//!
//! Each layout is wrapped in an enum variant that names it, so that a later one can be told from it
//! even in formats that store no field names.

mod group;
mod sequence;
mod time;
mod timer;
