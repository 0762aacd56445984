//! The behaviour of `acron_timers`, through its public API.

mod callbacks;
mod exactness;
mod fractions;
mod group;
mod lone;
mod memory;
mod model;
#[cfg(feature = "serde")]
mod saved;
#[cfg(feature = "serde")]
mod saved_sequence;
mod sequence;
mod steps;
mod time_left;

use acron_timers::Timer;
use proptest::test_runner::{Config, RngSeed};

const DT: f32 = 1.0 / 60.0;

fn once(wait: f64) -> Timer {
    Timer::new(wait).unwrap().with_autostart(true)
}

fn repeating(period: f64) -> Timer {
    Timer::repeating(period).unwrap().with_autostart(true)
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
