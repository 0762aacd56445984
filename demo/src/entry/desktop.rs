//! The game as a desktop program. It chooses between the window and a headless run, and reports how it went.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use crate::bindings::BindingsFile;
use crate::entry::headless;
use crate::session::report::Report;
use crate::session::{Pilot, Session};
use crate::shell::flags::{Flags, FlagsError};
use crate::shell::{console, interrupt, overwrite};
use crate::window::{Launch, Unavailable};
use anyhow::Result;

pub fn main() -> ExitCode {
    let result = match parse_flags() {
        Ok((flags, bindings)) => run(&flags, bindings),
        Err(FlagsError::Help(text)) => Ok(exit_code(print(&text))),
        Err(FlagsError::Invalid(cause)) => {
            console::line(cause);
            return ExitCode::from(2);
        }
    };
    result.unwrap_or_else(|error| exit_code(Err(error)))
}

/// Prints the error, if there is one.
fn exit_code(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console::line(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn parse_flags() -> Result<(Flags, BindingsFile), FlagsError> {
    let flags = Flags::from_args(std::env::args_os().skip(1))?;
    let bindings = BindingsFile::new(flags.bindings.as_deref());
    overwrite::check(&flags, bindings.path())
        .map_err(|cause| FlagsError::Invalid(format!("error: {cause}")))?;
    Ok((flags, bindings))
}

fn run(flags: &Flags, bindings: BindingsFile) -> Result<ExitCode> {
    let (controls, bindings) = bindings.open()?;
    bindings.notes.iter().for_each(console::warn);
    if flags.print_bindings {
        return Ok(exit_code(print(&controls.all_bindings_toml())));
    }
    interrupt::catch_signals()?;
    if !flags.headless {
        let mut code = ExitCode::SUCCESS;
        let launch = Launch {
            flags: flags.clone(),
            controls: controls.clone(),
            bindings,
            replay: None,
            on_exit: Box::new(|session, ending| code = write_outputs(flags, session, ending)),
        };
        match launch.run() {
            Err(cause) if cause.is::<Unavailable>() => {
                console::line(format_args!("{cause}, so the match is played headless"));
            }
            outcome => return outcome.map(|()| code),
        }
    }

    let gpu = pollster::block_on(headless::gpu_for(flags))?;
    let mut session = Session::new(&headless::bounded(flags), controls, Pilot::Bot)?;
    headless::play(&mut session, flags.fps.unwrap_or_default());
    let screenshot = gpu.zip(flags.screenshot.as_ref());
    let ending = screenshot.map_or(Ok(()), |(gpu, path)| {
        headless::save_screenshot(&gpu, &session, flags, path)
    });
    Ok(write_outputs(flags, session, ending))
}

/// Writes every output, even where another has failed.
fn write_outputs(flags: &Flags, session: Session, ending: Result<()>) -> ExitCode {
    let report = Report::of(&session);
    let finished = session.finish();
    let saved = flags
        .report
        .as_ref()
        .map_or(Ok(()), |path| report.save(path));
    let printed = print(&report.to_string());
    exit_code(ending.and(finished).and(saved).and(printed))
}

/// Unlike `print!`, this does not panic on a closed pipe.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
