//! What a `v1` save of `PredictiveGovernor` holds beside its settings and scale.
//!
//! None of it is used. Formats that store no field names can only be read past by their exact shape.

#![allow(dead_code)]

use serde::{Deserialize, Deserializer, de::Error};

pub(super) const OUT_OF_RANGE: &str = "the controller's learned state has a value out of range";

/// A number that is refused if it shows the save to be damaged. No valid one is over 1,801.
struct Number;

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let valid = (f64::deserialize(deserializer)?.abs() < 1e4).then_some(Self);
        valid.ok_or_else(|| D::Error::custom(OUT_OF_RANGE))
    }
}

/// Declares structs in a line each. A field with no type is a `Number`.
macro_rules! layouts {
    ($($name:ident { $($field:ident $(: $kind:ty)?),+ })+) => {$(
        #[derive(Deserialize)]
        pub(super) struct $name { $($field: layouts!($($kind)?)),+ }
    )+};
    ($kind:ty) => { $kind };
    () => { Number };
}

layouts! {
    Law {
        evidence: Evidence, curve: Curve, pacing: Pacing, tracker: Option<Tracker>, overhead: Overhead,
        search: Search, shelter: Shelter, audit: Audit, since_gpu: u32, since_cut: u32, since_move: u32,
        last_miss: Option<Number>
    }
    Curve { fixed_share, doubt }
    Pacing { spare, jitter, bias, late_share, unpaced: bool, cpu_level, last_cpu }
    Tracker { level, scale, trend, variance, samples: u32, since_jump: u32, outlier: Option<f64>, room, spikes: Spikes }
    Spikes { count, frames, excess, absorbing: bool }
    Overhead { time, cpu, miss: Option<Number>, longest_gpu, frames: u32, unconfirmed }
    Search { odds, stray_rate, creeping: bool, frames: u32, wait, probe_from: Option<Number> }
    Shelter { stage: ShelterStage, strain, time_left }
    Audit { stage: AuditStage, last, mean, frames: u32, hold }
}

#[derive(Deserialize)]
enum Evidence {
    GpuTimes,
    FrameTimes,
    Misses,
}

#[derive(Deserialize)]
enum ShelterStage {
    Open,
    Sheltered,
    GivenUp,
}

#[derive(Deserialize)]
enum AuditStage {
    Idle,
    Descending { from: Number, frame: Number },
    Futile { frame: Number },
}
