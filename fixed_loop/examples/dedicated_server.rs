//! A server with no window: it sleeps between steps, catches up after a stall, and stops itself.
//!
//! ```text
//! cargo run -p acron_fixed_loop --example dedicated_server -- [SECONDS]
//! ```
//!
//! The match lasts 3 seconds unless told otherwise. Type `pause`, `resume` or `stop` meanwhile.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver};
use std::{error::Error, process::ExitCode, thread, time::Duration};

use acron_fixed_loop::{Context, GameLoop, LoopObject, SystemClock};
use lexopt::prelude::*;

struct Match {
    length: Duration,
    convoy_metres: f32,
}

/// Stands for the network too: other threads reach the loop through a channel.
struct Console(Receiver<Vec<u8>>);

impl LoopObject<Match> for Console {
    fn physics_process(&mut self, _: &mut Match, _: &mut Context<Match>, _: f32) {}

    // `process` runs while paused too, so a pause can be ended from here.
    fn process(&mut self, _: &mut Match, ctx: &mut Context<Match>, _: f32) {
        for command in self.0.try_iter() {
            match encoding_rs::UTF_8.decode(&command).0.trim() {
                "pause" => ctx.pause(),
                "resume" => ctx.resume(),
                "stop" => ctx.stop(),
                "" => {}
                other => eprintln!("{other:?} is not pause, resume or stop"),
            }
        }
    }
}

fn serve() -> Result<(), Box<dyn Error>> {
    let state = Match {
        length: match_length()
            .map_err(|error| format!("{error}; usage: dedicated_server [SECONDS]"))?,
        convoy_metres: 0.0,
    };
    let mut server = GameLoop::new(state).with_max_debt(0.25)?;

    server.register_fn(|game, ctx, dt| {
        game.convoy_metres += 4.0 * dt;
        if ctx.elapsed() >= game.length {
            ctx.stop();
        }
    });
    let (commands, received) = mpsc::channel();
    thread::spawn(move || {
        io::stdin()
            .lock()
            .split(b'\n')
            .map_while(Result::ok)
            .try_for_each(|line| commands.send(line))
    });
    server.register(Console(received));

    server.run(&SystemClock::new());

    let metres = server.state().convoy_metres;
    println!(
        "{} steps; the convoy drove {metres:.1} m\n{}",
        server.step_count(),
        server.ledger()
    );
    Ok(())
}

fn match_length() -> Result<Duration, lexopt::Error> {
    let (mut arguments, mut length) = (lexopt::Parser::from_env(), None);
    while let Some(argument) = arguments.next()? {
        match argument {
            Value(text) if length.is_none() => length = Some(text.parse_with(seconds)?),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(length.unwrap_or(Duration::from_secs(3)))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it is not a number of seconds")
}

fn main() -> ExitCode {
    if let Err(error) = serve() {
        eprintln!("dedicated_server: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
