//! Loads a bindings file over a small game's defaults, and prints all bindings in effect.
//!
//! `cargo run -p acron_input_map --features toml --example print_bindings -- FILE`

use std::error::Error;
use std::io::{ErrorKind, Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use acron_input_map::InputMap;
use clap::{Command, arg, value_parser};

fn print_bindings() -> Result<(), Box<dyn Error>> {
    let mut input = InputMap::builder()
        .held("forward", &["W", "Up", "LeftStickUp"])
        .held("fire", &["LMB", "RightTrigger"])
        .edges("jump", &["Space", "PadSouth"])
        .edges("quick_save", &["Ctrl+S"])
        .build()?;

    let arguments = Command::new("print_bindings")
        .arg(arg!([FILE] "A bindings file").value_parser(value_parser!(PathBuf)))
        .get_matches();
    if let Some(path) = arguments.get_one::<PathBuf>("FILE") {
        for warning in input.load_bindings(path)? {
            eprintln!("warning: {warning}");
        }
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
