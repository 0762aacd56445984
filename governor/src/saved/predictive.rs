//! The saved layouts of `PredictiveGovernor`. What it learns is soon learned again, and is not saved.

use super::predictive_v1::{Flat, Law, State};
use crate::{PredictiveGovernor, SettingError};
use alloc::boxed::Box;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned {
    #[serde(skip_serializing)]
    V1(Box<State<Law>>),
    #[serde(skip_serializing)]
    V1Flat(State<Flat>),
    V2(V2),
}

#[derive(Serialize, Deserialize)]
struct V2 {
    target_rate: f64,
    vsync: bool,
    frame_latency: Option<u32>,
    floor: f32,
    adaptive: bool,
    scale: f32,
}

impl V2 {
    fn migrate<Learned>(old: &State<Learned>, frame_latency: Option<u32>) -> Self {
        Self {
            target_rate: old.target_rate,
            vsync: old.vsync,
            frame_latency,
            floor: old.floor,
            adaptive: old.adaptive,
            scale: old.scale,
        }
    }

    fn load(self) -> Result<PredictiveGovernor, SettingError> {
        let mut governor = PredictiveGovernor::new(self.target_rate)?
            .with_vsync(self.vsync)
            .with_floor(self.floor)?
            .with_adaptive(self.adaptive);
        if let Some(frames) = self.frame_latency {
            governor.set_frame_latency(frames)?;
        }
        governor.set_scale(self.scale).map(|()| governor)
    }
}

impl Serialize for PredictiveGovernor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = V2 {
            target_rate: self.target_rate(),
            vsync: self.vsync(),
            frame_latency: self.frame_latency(),
            floor: self.floor(),
            adaptive: self.is_adaptive(),
            scale: self.scale(),
        };
        Versioned::V2(saved).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PredictiveGovernor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = match Versioned::deserialize(deserializer)? {
            Versioned::V1(old) => V2::migrate(&old, None),
            Versioned::V1Flat(old) => V2::migrate(&old, old.learned.frame_latency),
            Versioned::V2(saved) => saved,
        };
        saved.load().map_err(D::Error::custom)
    }
}
