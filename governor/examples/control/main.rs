//! Drives the predictive controller through a pipe, from any program or capture.
//!
//! ```text
//! printf '22 6 22 1\n22 6 22 1\n' | cargo run -p acron_governor --example control -- --hz 60
//! ```
//!
//! A GPU time without a scale is taken to be at the current one. Blank lines are skipped, and a malformed
//! line ends the program with an error that names it.

mod protocol;

use acron_governor::{PredictiveGovernor, SettingError};
use clap::{ArgAction, ArgMatches, Command, arg, value_parser};
use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    let flags = Command::new("control")
        .about("Answers each line of FRAME_MS CPU_MS GPU_MS GPU_SCALE with the next scale. Write - for what is unknown.")
        .allow_negative_numbers(true)
        .arg(arg!(--hz <N> "The target rate").value_parser(value_parser!(f64)).default_value("60"))
        .arg(arg!(--vsync "A late frame waits for the next refresh").action(ArgAction::SetTrue))
        .arg(arg!(--latency <N> "A hint at the swap chain's frame latency: 2 for three images").value_parser(value_parser!(u32)))
        .arg(arg!(--floor <S> "The lowest scale").value_parser(value_parser!(f32)).default_value("0.5"))
        .get_matches();

    let governor = governor(&flags).map_err(io::Error::other);
    match governor
        .and_then(|governor| protocol::serve(governor, io::stdin().lock(), io::stdout().lock()))
    {
        // A reader that has seen enough is no failure.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn governor(flags: &ArgMatches) -> Result<PredictiveGovernor, SettingError> {
    let hz: f64 = *flags.get_one("hz").expect("it has a default");
    let governor = PredictiveGovernor::new(hz)?
        .with_vsync(flags.get_flag("vsync"))
        .with_floor(*flags.get_one("floor").expect("it has a default"))?;
    match flags.get_one("latency") {
        Some(&frames) => governor.with_frame_latency(frames),
        None => Ok(governor),
    }
}
