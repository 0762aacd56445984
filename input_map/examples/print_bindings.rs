//! Loads a bindings file over a small game's defaults, and prints all bindings in effect.
//!
//! `cargo run -p acron_input_map --features toml --example print_bindings -- FILE`

use std::error::Error;
use std::io::{ErrorKind, Write, stdout};
use std::process::ExitCode;

use acron_input_map::InputMap;

fn print_bindings() -> Result<(), Box<dyn Error>> {
    let mut input = InputMap::builder()
        .held("forward", &["W", "Up", "LeftStickUp"])
        .held("fire", &["LMB", "RightTrigger"])
        .edges("jump", &["Space", "PadSouth"])
        .edges("quick_save", &["Ctrl+S"])
        .build()?;

    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => {}
        [path] if !path.as_encoded_bytes().starts_with(b"-") => {
            for warning in input.load_bindings(path)? {
                eprintln!("warning: {warning}");
            }
        }
        _ => return Err("usage: print_bindings [FILE]".into()),
    }
    match stdout().write_all(input.all_bindings_toml().as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    if let Err(error) = print_bindings() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
