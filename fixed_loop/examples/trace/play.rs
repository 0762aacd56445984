//! The flags, and the lines in and out.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use acron_fixed_loop::{Rate, Smoothing, Stepper};
use lexopt::prelude::*;

pub const USAGE: &str = "\
usage: trace [--rate HZ] [--smooth] < FRAMES

Reads one frame time in milliseconds a line, and writes `STEPS ALPHA` for each.
Blank lines are skipped; nan and negative times count as no time.
The ledger goes to standard error. The debt cap is 1 s.

  --rate HZ   the step rate: 60 (the default), 59.94 or 60000/1001
  --smooth    turn smoothing on";

#[derive(Debug, Default)]
pub struct Options {
    rate: Rate,
    smooth: bool,
    pub help: bool,
}

impl Options {
    pub fn parse(mut arguments: lexopt::Parser) -> Result<Self, lexopt::Error> {
        let mut options = Self::default();
        while let Some(argument) = arguments.next()? {
            match argument {
                Long("rate") => options.rate = arguments.value()?.parse()?,
                Long("smooth") => options.smooth = true,
                Long("help") | Short('h') => options.help = true,
                _ => return Err(argument.unexpected()),
            }
        }
        Ok(options)
    }

    pub fn stepper(&self) -> Stepper {
        let max_debt = Duration::from_secs(1).max(self.rate.time_of(1));
        Stepper::new(self.rate)
            .with_smoothing(self.smooth.then(Smoothing::new))
            .with_max_debt(max_debt)
            .expect("it is a step or more")
    }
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
