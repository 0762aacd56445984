//! Between the game and whoever started it: flags, messages and signals.

pub mod console;
pub mod flags;
pub mod interrupt;
#[cfg(not(target_arch = "wasm32"))]
pub mod overwrite;
