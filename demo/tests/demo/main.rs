//! The demo, tested from outside. The `desktop` tests need Xvfb, xdotool, openbox and Mesa.

mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
mod program;
mod replays;
mod rules;
#[cfg(target_os = "linux")]
mod x11;
