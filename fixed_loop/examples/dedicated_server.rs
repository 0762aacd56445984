//! A server with no window: it sleeps between steps, catches up after a stall, and stops itself.
//!
//! ```text
//! cargo run -p acron_fixed_loop --example dedicated_server -- [SECONDS]
//! ```
//!
//! The match lasts 3 seconds unless told otherwise. Type `pause`, `resume` or `stop` meanwhile.

use std::sync::mpsc::{self, Receiver};
use std::{error::Error, io, process::ExitCode, thread, time::Duration};

use acron_fixed_loop::{Context, GameLoop, LoopObject, SystemClock};

struct Match {
    length: Duration,
    convoy_metres: f32,
}

/// Stands for the network too: other threads reach the loop through a channel.
struct Console(Receiver<String>);

impl LoopObject<Match> for Console {
    fn physics_process(&mut self, _: &mut Match, _: &mut Context<Match>, _: f32) {}

    // `process` runs while paused too, so a pause can be ended from here.
    fn process(&mut self, _: &mut Match, ctx: &mut Context<Match>, _: f32) {
        for command in self.0.try_iter() {
            match command.trim_start_matches('\u{feff}').trim() {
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
        length: match_length()?,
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
            .lines()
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

fn match_length() -> Result<Duration, String> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => Ok(Duration::from_secs(3)),
        [text] => text
            .to_str()
            .and_then(|text| Duration::try_from_secs_f64(text.parse().ok()?).ok())
            .ok_or(format!(
                "{text:?} is not a number of seconds; usage: dedicated_server [SECONDS]"
            )),
        _ => Err("usage: dedicated_server [SECONDS]".into()),
    }
}

fn main() -> ExitCode {
    if let Err(error) = serve() {
        eprintln!("dedicated_server: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
