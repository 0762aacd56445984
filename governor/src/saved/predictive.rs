//! The saved layouts of `PredictiveGovernor`.

use super::predictive_v1::{Law, OUT_OF_RANGE};
use crate::predictive::fields::{COUNTS, Fields, Range};
use crate::{PredictiveGovernor, SettingError};
use alloc::vec::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Numbers the list of what is learned. A save with another keeps its settings and scale,
/// and the rest is learned again, so a new model needs no new layout.
const MODEL: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned {
    #[serde(skip_serializing)]
    V1(State<Law>),
    V1Flat(State<Flat>),
}

#[derive(Serialize, Deserialize)]
struct State<Learned> {
    target_rate: f64,
    vsync: bool,
    floor: f32,
    adaptive: bool,
    scale: f32,
    learned: Learned,
}

#[derive(Serialize, Deserialize)]
struct Flat {
    frame_latency: Option<u32>,
    model: u32,
    numbers: Vec<Option<f64>>,
}

impl<Learned> State<Learned> {
    fn settings(&self, frame_latency: Option<u32>) -> Result<PredictiveGovernor, SettingError> {
        let mut governor = PredictiveGovernor::new(self.target_rate)?
            .with_vsync(self.vsync)
            .with_floor(self.floor)?
            .with_adaptive(self.adaptive);
        frame_latency.map_or(Ok(()), |frames| governor.set_frame_latency(frames))?;
        governor.set_scale(self.scale).map(|()| governor)
    }
}

impl Serialize for PredictiveGovernor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut numbers = Vec::new();
        let mut save = |number, _: &Range| {
            numbers.push(number);
            Some(number)
        };
        self.learned.clone().visit(&mut save, &COUNTS);
        let saved = State {
            target_rate: self.target_rate(),
            vsync: self.vsync(),
            floor: self.floor(),
            adaptive: self.is_adaptive(),
            scale: self.scale(),
            learned: Flat {
                frame_latency: self.frame_latency(),
                model: MODEL,
                numbers,
            },
        };
        Versioned::V1Flat(saved).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PredictiveGovernor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = match Versioned::deserialize(deserializer)? {
            Versioned::V1(saved) => return saved.settings(None).map_err(D::Error::custom),
            Versioned::V1Flat(saved) => saved,
        };
        let hint = saved.learned.frame_latency;
        let mut governor = saved.settings(hint).map_err(D::Error::custom)?;
        let mut numbers = saved.learned.numbers.into_iter();
        let mut load = |_, range: &Range| {
            let is_valid = |number: &Option<f64>| number.is_none_or(|it| range.contains(&it));
            numbers.next().filter(is_valid)
        };
        if saved.learned.model == MODEL && governor.learned.visit(&mut load, &COUNTS).is_none() {
            return Err(D::Error::custom(OUT_OF_RANGE));
        }
        Ok(governor)
    }
}
