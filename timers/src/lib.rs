//! Game timers that are never a tick late
