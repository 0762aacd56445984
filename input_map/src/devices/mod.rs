//! The devices' side of a map. Nothing here knows of actions.

pub(crate) mod capture;
pub(crate) mod down;
pub(crate) mod gate;
pub(crate) mod labels;
pub(crate) mod pads;
pub(crate) mod shift;
pub(crate) mod wheel;
