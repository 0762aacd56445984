//! What was declared: the actions, and where each one's value is kept.

pub(crate) mod action;
pub(crate) mod buttons;
pub(crate) mod layout;
