//! The flags, and the lines in and out.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use acron_fixed_loop::{Rate, Smoothing, Stepper};
use clap::{ArgMatches, Command, arg, value_parser};

const ABOUT: &str = "\
Reads one frame time in milliseconds a line, and writes `STEPS ALPHA` for each.
Blank lines are skipped; nan and negative times count as no time.
The ledger goes to standard error. The debt cap is 1 s.";

pub fn command() -> Command {
    Command::new("trace")
        .about(ABOUT)
        .args_override_self(true)
        .args([
            arg!(--rate <HZ> "The step rate: 60 (the default), 59.94 or 60000/1001")
                .value_parser(value_parser!(Rate)),
            arg!(--smooth "Turn smoothing on"),
        ])
}

pub fn stepper(flags: &ArgMatches) -> Stepper {
    let rate: Rate = flags.get_one("rate").copied().unwrap_or_default();
    Stepper::new(rate)
        .with_smoothing(flags.get_flag("smooth").then(Smoothing::new))
        .with_max_debt(Duration::from_secs(1).max(rate.time_of(1)))
        .expect("it is a step or more")
}

pub fn play(stepper: &mut Stepper, input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    for (number, line) in (1_u64..).zip(input.split(b'\n')) {
        let line = line?;
        let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
        let text = line.trim();
        if text.is_empty() {
            continue;
        }
        let milliseconds: f64 = text.parse().map_err(|_| {
            let start: String = text.chars().take(40).collect();
            io::Error::other(format!(
                "line {number}: {start:?} is not a time in milliseconds"
            ))
        })?;
        let steps = stepper.advance(milliseconds / 1000.0).count();
        writeln!(output, "{steps} {}", stepper.alpha())?;
    }
    output.flush()
}
