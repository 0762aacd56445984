//! Chooses between the window and a headless run, and reports how it went.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use demo::bindings::BindingsFile;
use demo::flags::Flags;
use demo::report::Report;
use demo::session::{Pilot, Session};
use demo::window::Outcome;
use demo::{headless, window};

fn main() -> ExitCode {
    let flags = match Flags::try_parse() {
        Ok(flags) => flags,
        Err(error) if error.use_stderr() => {
            // clap's first paragraph names the cause. The rest is usage.
            let message = error.to_string();
            let cause = message
                .lines()
                .take_while(|line| !line.is_empty())
                .map(str::trim);
            eprintln!("{}", cause.collect::<Vec<_>>().join(" "));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    match run(&flags) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(flags: &Flags) -> Result<()> {
    let (controls, bindings) = BindingsFile::load(flags.bindings.as_deref())?;
    for note in &bindings.notes {
        eprintln!("warning: {note}");
    }
    if flags.print_bindings {
        return print(&controls.all_bindings_toml());
    }
    if !flags.headless {
        match window::play(flags, controls.clone(), bindings)? {
            Outcome::Played(session, ending) => return write_outputs(flags, *session, ending),
            Outcome::Unavailable(cause) => eprintln!("{cause}, so the match is played headless"),
        }
    }

    let gpu = headless::gpu_for(flags)?;
    let mut session = Session::new(&headless::bounded(flags), controls, Pilot::Bot)?;
    headless::play(&mut session, flags.fps.unwrap_or_default());
    let screenshot = gpu.zip(flags.screenshot.as_ref());
    let ending = screenshot.map_or(Ok(()), |(gpu, path)| {
        headless::save_screenshot(&gpu, &session, flags, path)
    });
    write_outputs(flags, session, ending)
}

/// Writes every output, even where another has failed.
fn write_outputs(flags: &Flags, session: Session, ending: Result<()>) -> Result<()> {
    let report = Report::of(&session);
    let saved = flags
        .report
        .as_ref()
        .map_or(Ok(()), |path| report.save(path));
    let printed = print(&report.to_string());
    ending.and(session.finish()).and(saved).and(printed)
}

/// Unlike `print!`, this does not panic on a closed pipe.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
