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

/// Opens both fixtures of that name, which must be `value` and be what it writes.
#[cfg(feature = "serde")]
fn opened<T>(value: &T, name: &str) -> T
where
    T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let path = format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let json = std::fs::read_to_string(format!("{path}.json")).unwrap();
    let bytes = std::fs::read(format!("{path}.bincode")).unwrap();
    assert_eq!(serde_json::to_string(value).unwrap(), json.trim());
    assert_eq!(bincode::serialize(value).unwrap(), bytes);
    assert_eq!(&bincode::deserialize::<T>(&bytes).unwrap(), value);
    let loaded = serde_json::from_str(&json).unwrap();
    assert_eq!(&loaded, value);
    loaded
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
