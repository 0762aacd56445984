//! Messages for whoever started the game: on standard error, or in a browser's console.

use std::fmt::Display;

/// Unlike `eprintln!`, this does not panic when standard error is closed.
#[cfg(not(target_arch = "wasm32"))]
pub fn line(text: impl Display) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{text}");
}

#[cfg(target_arch = "wasm32")]
pub fn line(text: impl Display) {
    web_sys::console::warn_1(&text.to_string().into());
}

pub fn warn(text: impl Display) {
    line(format_args!("warning: {text}"));
}
