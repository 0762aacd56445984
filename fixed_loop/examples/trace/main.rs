//! Plays a capture of frame times through the loop.
//!
//! ```text
//! cargo run -p acron_fixed_loop --example trace -- --rate 120 --smooth < frames.txt
//! ```

mod play;

use std::io;
use std::process::ExitCode;

use play::{Options, USAGE, play};

fn main() -> ExitCode {
    let options = match Options::parse(lexopt::Parser::from_env()) {
        Ok(options) => options,
        Err(error) => {
            eprintln!("trace: {error} (try --help)");
            return ExitCode::from(2);
        }
    };
    if options.help {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let mut stepper = options.stepper();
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
