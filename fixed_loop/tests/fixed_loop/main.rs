//! The crate's behaviour, through its public API.

mod animation_frames;
mod exactness;
mod float_steps;
mod following;
mod freezing;
#[cfg(any(feature = "glam_033", feature = "glam_034"))]
mod glam;
mod history;
mod inputs;
mod interpolation;
mod jumping;
mod ledger;
mod objects;
mod objects_model;
mod overload;
mod pacing;
#[cfg(any(feature = "rapier2d_036", feature = "rapier3d_036"))]
mod rapier;
mod rates;
mod restarting;
mod resuming;
mod running;
#[cfg(feature = "serde")]
mod saving;
mod scheduling;
mod simulated_window;
mod slowing;
mod smoothing;
mod trace_example;

use std::time::Duration;

use acron_fixed_loop::{Ledger, Rate, Stepper};
use proptest::test_runner::{Config, RngSeed};

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn hz(rate: u32) -> Rate {
    Rate::from_hz(rate).unwrap()
}

/// A stepper that never skips.
fn uncapped(rate: Rate) -> Stepper {
    Stepper::new(rate).with_max_debt(Duration::MAX).unwrap()
}

/// Steps run and alpha, as one number.
fn position(stepper: &Stepper) -> f64 {
    stepper.step_count() as f64 + f64::from(stepper.alpha())
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
fn assert_balanced(ledger: Ledger) {
    let sources: Duration = ledger.sources().map(|(_, time)| time).sum();
    let uses: Duration = ledger.uses().map(|(_, time)| time).sum();
    assert_eq!(sources, uses, "{ledger}");
}

fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(60),
        failure_persistence: None,
        ..Config::default()
    }
}
