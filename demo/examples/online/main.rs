//! A small authoritative game on renet, with prediction of the own player and interpolation of the
//! others. Read `client.rs` and `server.rs` first; `docs/online.md` is the guide.
//!
//! ```text
//! cargo run --example online -- pair
//! cargo run --example online -- simulate --seed 1 --fps 60
//! ```

mod client;
mod game;
mod hands;
mod outbox;
mod pair;
mod prediction;
mod protocol;
mod server;
mod simulate;
mod udp;
mod view;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::simulate::Scenario;

/// A client and a server that lose no press on a lossy link
#[derive(Debug, Parser)]
enum Mode {
    /// Start a server and two clients on loopback UDP, and check that the server saw every press
    Pair,
    /// Play ten minutes over a simulated lossy link, and measure the result
    Simulate {
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// The client's frame rate, from 10 to 500
        #[arg(long, default_value_t = 60.0, value_parser = frame_rate)]
        fps: f64,
        /// Print one JSON object, and not a table beside the obvious way's figures
        #[arg(long)]
        json: bool,
    },
    /// Be the server of `pair`: print a port, and at the end each client's presses
    Server {
        /// End when this many have come and gone
        #[arg(long, default_value_t = 1)]
        clients: usize,
    },
    /// Be a client of `pair`, and print its presses at the end
    Client(udp::Visit),
}

fn frame_rate(text: &str) -> Result<f64> {
    let fps = text.parse()?;
    ensure!((10.0..=500.0).contains(&fps), "it is not from 10 to 500");
    Ok(fps)
}

fn main() -> Result<()> {
    match Mode::parse() {
        Mode::Pair => pair::run()?,
        Mode::Simulate { seed, fps, json } => {
            let scenario = Scenario::new(seed, fps);
            let figures = scenario.play_ours()?.figures();
            if json {
                println!("{}", serde_json::to_string(&figures)?);
            } else {
                print!("{}", figures.table(&scenario.play_obvious()?.figures()));
            }
        }
        Mode::Server { clients } => println!("{}", serde_json::to_string(&udp::serve(clients)?)?),
        Mode::Client(visit) => println!("{}", visit.play()?),
    }
    Ok(())
}
