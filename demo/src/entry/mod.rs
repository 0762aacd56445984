//! The ways in: a desktop program, a web page, and the run with no window that both offer.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod headless;
#[cfg(target_arch = "wasm32")]
pub mod web;
