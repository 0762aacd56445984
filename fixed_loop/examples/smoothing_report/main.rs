//! Scores smoothing against a plain accumulator.
//!
//! With no arguments it plays generated captures. With `RATE FRAMES [DISPLAY]` it plays yours: files of
//! one time in milliseconds a line, between presents and between display changes.

mod captures;
mod score;

use std::io::{self, Write};
use std::{error::Error, process::ExitCode};

use acron_fixed_loop::{Rate, Smoothing};
use captures::{Capture, Game, Jitter};
use clap::{Command, arg};
use score::{quantile, score};

const FRAMES: usize = 10_000;

fn main() -> ExitCode {
    match run() {
        Err(error)
            if error.downcast_ref::<io::Error>().map(io::Error::kind)
                != Some(io::ErrorKind::BrokenPipe) =>
        {
            eprintln!("smoothing_report: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments = Command::new("smoothing_report")
        .args([
            arg!([RATE] "The step rate").requires("FRAMES"),
            arg!([FRAMES] "A file of the times between presents"),
            arg!([DISPLAY] "A file of the times between display changes"),
        ])
        .get_matches();
    match ["RATE", "FRAMES", "DISPLAY"].map(|name| arguments.get_one::<String>(name)) {
        [Some(rate), Some(frames), display] => {
            report_files(rate, frames, display.unwrap_or(frames))
        }
        _ => Ok(report_generated()?),
    }
}

fn report_generated() -> io::Result<()> {
    writeln!(
        io::stdout(),
        "60 Hz steps; wasted corrections are for 1,000 frames; plain -> smoothed"
    )?;
    let mut seed = 0;
    let mut report_game = |game: Game| {
        seed += 1;
        let name = format!(
            "{:>6} Hz {:?} x{}",
            game.refresh_hz, game.jitter, game.strength
        );
        report(
            &name,
            &game.capture(FRAMES, seed),
            Rate::default(),
            1000.0 / FRAMES as f64,
        )
    };
    for refresh_hz in [59.94, 60.0, 60.05] {
        for jitter in Jitter::ALL {
            report_game(Game {
                refresh_hz,
                jitter,
                strength: 1.0,
                misses: 0.01,
            })?;
        }
    }
    for refresh_hz in [30.0, 60.0, 75.0, 120.0, 144.0, 165.0, 240.0] {
        for strength in [0.07, 0.3, 1.0] {
            report_game(Game {
                refresh_hz,
                jitter: Jitter::Late,
                strength,
                misses: 0.01,
            })?;
        }
    }
    Ok(())
}

fn report_files(rate: &str, frames: &str, display: &str) -> Result<(), Box<dyn Error>> {
    let capture = Capture {
        measured: read_seconds(frames)?,
        shown: read_seconds(display)?,
    };
    if capture.measured.len() != capture.shown.len() {
        return Err(format!("{frames} and {display} differ in length").into());
    }
    if capture.measured.is_empty()
        || !capture
            .measured
            .iter()
            .all(|time| (0.0..3600.0).contains(time))
    {
        return Err(format!("{frames} must hold frame times from zero to an hour").into());
    }
    Ok(report("plain -> smoothed", &capture, rate.parse()?, 1.0)?)
}

fn read_seconds(path: &str) -> Result<Vec<f64>, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{path}: {error}"))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    text.split_whitespace()
        .map(|word| {
            word.parse()
                .map(|ms: f64| ms / 1000.0)
                .map_err(|_| format!("{path}: {word:?} is not a number"))
        })
        .collect()
}

fn report(name: &str, capture: &Capture, rate: Rate, waste_scale: f64) -> io::Result<()> {
    let [plain, smooth] =
        [None, Some(Smoothing::default())].map(|smoothing| score(capture, rate, smoothing, 16));
    let pairs = capture.measured.iter().zip(&capture.shown);
    let errors: Vec<f64> = pairs
        .map(|(measured, shown)| (measured - shown).abs() * 1000.0)
        .collect();
    let [p50, p90, p99] = [0.5, 0.9, 0.99].map(|share| quantile(errors.clone(), share));
    writeln!(
        io::stdout(),
        "{name:<26} jitter p50/90/99 {p50:.2}/{p90:.2}/{p99:.2} ms  wasted {:6.1} -> {:5.2}  judder {:.3} -> {:.3} ms  drift {:.2} steps",
        plain.wasted * waste_scale,
        smooth.wasted * waste_scale,
        plain.judder_ms,
        smooth.judder_ms,
        smooth.drift,
    )
}
