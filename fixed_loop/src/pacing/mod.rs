//! When frames are drawn, and keeping time with a server.

pub(crate) mod follower;
pub(crate) mod pacer;
pub(crate) mod scheduler;
