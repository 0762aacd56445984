//! The demo, tested from outside. The `desktop` tests need Xvfb, xdotool, openbox and Mesa, and the
//! `wayland` tests Weston and Mesa.

#[cfg(target_os = "linux")]
mod adapters;
#[cfg(all(target_os = "linux", feature = "brawl"))]
mod brawl;
mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod live;
#[cfg(target_os = "linux")]
mod minimal;
mod outputs;
mod program;
mod replays;
mod rules;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;
