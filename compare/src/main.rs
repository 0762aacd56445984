//! Runs the acron crates and their peers on the same work, in one process.

mod contests;
mod exactness;
mod input;
mod leafwing;
mod race;
mod report;
mod signals;
mod timers;

use std::io::{self, Write};
use std::process::ExitCode;

const USAGE: &str = "usage: cargo run --release [-- --json]
Prints tables of speed and exactness, for the acron crates and their peers.
With --json, prints only the peer's time divided by ours for each contest that has a target.";

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build, whose times mean nothing; use --release");
    }
    let out = &mut io::stdout();
    let printed = match &args[..] {
        [] => report::tables(out),
        [flag] if flag == "--json" => report::json(out),
        [flag] if flag == "--help" || flag == "-h" => writeln!(out, "{USAGE}"),
        _ => {
            eprintln!("error: unexpected arguments {args:?}; the only option is --json");
            return ExitCode::from(2);
        }
    };
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
