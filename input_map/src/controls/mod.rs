//! Plain values for what is on a device and what it sends, and their names.

pub(crate) mod binding;
pub(crate) mod event;
pub(crate) mod input;
pub(crate) mod keys;
pub(crate) mod names;
pub(crate) mod vector;
