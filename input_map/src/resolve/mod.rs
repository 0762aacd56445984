//! What acts: devices and bindings in, changes of actions out.

pub(crate) mod analog;
mod holds;
mod matcher;
pub(crate) mod regions;
pub(crate) mod resolver;
mod toggles;
pub(crate) mod touch;
pub(crate) mod tuning;
