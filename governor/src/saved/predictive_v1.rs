//! The layouts `v1` and `v1_flat` of `PredictiveGovernor`, which also hold what it had learned.
//!
//! None of that is used. Formats that store no field names can only be read past by their exact shape.

#![allow(dead_code)]

use alloc::vec::Vec;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct State<Learned> {
    pub target_rate: f64,
    pub vsync: bool,
    pub floor: f32,
    pub adaptive: bool,
    pub scale: f32,
    pub learned: Learned,
}

/// Declares structs in a line each. A field with no type is an `f64`.
macro_rules! layouts {
    ($($name:ident { $($field:ident $(: $kind:ty)?),+ })+) => {$(
        #[derive(Deserialize)]
        pub(super) struct $name { $(pub $field: layouts!($($kind)?)),+ }
    )+};
    ($kind:ty) => { $kind };
    () => { f64 };
}

layouts! {
    Flat { frame_latency: Option<u32>, model: u32, numbers: Vec<Option<f64>> }
    Law {
        evidence: Evidence, curve: Curve, pacing: Pacing, tracker: Option<Tracker>, overhead: Overhead,
        search: Search, shelter: Shelter, audit: Audit, since_gpu: u32, since_cut: u32, since_move: u32,
        last_miss: Option<f64>
    }
    Curve { fixed_share, doubt }
    Pacing { spare, jitter, bias, late_share, unpaced: bool, cpu_level, last_cpu }
    Tracker { level, scale, trend, variance, samples: u32, since_jump: u32, outlier: Option<f64>, room, spikes: Spikes }
    Spikes { count, frames, excess, absorbing: bool }
    Overhead { time, cpu, miss: Option<f64>, longest_gpu, frames: u32, unconfirmed }
    Search { odds, stray_rate, creeping: bool, frames: u32, wait, probe_from: Option<f64> }
    Shelter { stage: ShelterStage, strain, time_left }
    Audit { stage: AuditStage, last, mean, frames: u32, hold }
}

#[derive(Deserialize)]
pub(super) enum Evidence {
    GpuTimes,
    FrameTimes,
    Misses,
}

#[derive(Deserialize)]
pub(super) enum ShelterStage {
    Open,
    Sheltered,
    GivenUp,
}

#[derive(Deserialize)]
pub(super) enum AuditStage {
    Idle,
    Descending { from: f64, frame: f64 },
    Futile { frame: f64 },
}
