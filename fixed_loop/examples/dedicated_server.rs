//! A server with no window: it sleeps between steps, catches up after a stall, and stops itself.
//!
//! ```text
//! cargo run -p acron_fixed_loop --example dedicated_server -- [SECONDS]
//! ```
//!
//! The match lasts 3 seconds unless told otherwise. Type `pause`, `resume` or `stop` meanwhile.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver};
use std::{error::Error, thread, time::Duration};

use acron_fixed_loop::{Context, GameLoop, LoopObject, SystemClock};
use clap::{Command, arg};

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

fn main() -> Result<(), Box<dyn Error>> {
    let length = arg!([SECONDS] "How long the match lasts").default_value("3");
    let command = Command::new("dedicated_server").arg(length.value_parser(seconds));
    let state = Match {
        length: command
            .get_matches()
            .remove_one("SECONDS")
            .unwrap_or_default(),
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it is not a number of seconds")
}
