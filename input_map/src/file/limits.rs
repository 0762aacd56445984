//! The newest and the largest file that loads.

pub(super) const VERSION: u64 = 1;
pub(super) const MAX_BYTES: usize = 1 << 20;
