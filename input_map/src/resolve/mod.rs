//! What acts: devices and bindings in, changes of actions out.

pub(crate) mod analog;
pub(crate) mod holds;
pub(crate) mod touch;
pub(crate) mod tuning;
