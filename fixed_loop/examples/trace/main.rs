//! Plays a capture of frame times through the loop.
//!
//! ```text
//! cargo run -p acron_fixed_loop --example trace -- --rate 120 --smooth < frames.txt
//! ```

mod play;

use std::io;
use std::process::ExitCode;

use play::{command, play, stepper};

fn main() -> ExitCode {
    let mut stepper = stepper(&command().get_matches());
    let result = play(&mut stepper, io::stdin().lock(), io::stdout().lock());
    eprintln!("{}", stepper.ledger());
    match result {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("trace: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
