//! The saved layouts. They are frozen, so that the live types are free to change.
//!
//! Some formats store a struct's name too, so the names that serde sees are part of each layout.

mod predictive;
mod predictive_v1;

use crate::{Governor, SceneSizer, SettingError, error::check, stepped::MAX_FRAME};
use core::time::Duration;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Names the layout, so that a later one can be told from it in formats that store no field names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned<T> {
    V1(T),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "State")]
struct GovernorV1 {
    period: Duration,
    slow: Duration,
    fast: Duration,
    step_down: f32,
    step_up: f32,
    floor: f32,
    adaptive: bool,
    scale: f32,
    smoothed: Option<Duration>,
    since_decision: Duration,
}

impl GovernorV1 {
    fn load(self) -> Result<Governor, SettingError> {
        let smoothed = self.smoothed.unwrap_or_default().as_secs_f64();
        let limits = 0.0..=MAX_FRAME.as_secs_f64();
        check("smoothed frame time", smoothed, limits, " s")?;
        let mut governor = Governor::new()
            .with_period(self.period)?
            .with_thresholds(self.fast, self.slow)?
            .with_step_down(self.step_down)?
            .with_step_up(self.step_up)?
            .with_floor(self.floor)?
            .with_adaptive(self.adaptive);
        (governor.smoothed, governor.since_decision) = (self.smoothed, self.since_decision);
        governor.set_scale(self.scale).map(|()| governor)
    }
}

impl Serialize for Governor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = GovernorV1 {
            period: self.period(),
            slow: self.slow(),
            fast: self.fast(),
            step_down: self.step_down(),
            step_up: self.step_up(),
            floor: self.floor(),
            adaptive: self.is_adaptive(),
            scale: self.scale(),
            smoothed: self.smoothed_frame_time(),
            since_decision: self.since_decision,
        };
        Versioned::V1(saved).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Governor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(saved) = Versioned::<GovernorV1>::deserialize(deserializer)?;
        saved.load().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Settings")]
struct SizerV1 {
    pixel_budget: Option<u32>,
    render_scale: f32,
    floor: f32,
    alignment: u32,
    texture_limit: Option<u32>,
}

impl SizerV1 {
    fn load(self) -> Result<SceneSizer, SettingError> {
        let sizer = SceneSizer::new()
            .with_render_scale(self.render_scale)?
            .with_floor(self.floor)?
            .with_alignment(self.alignment)?;
        let (budget, limit) = (self.pixel_budget, self.texture_limit);
        let sizer = budget.map_or(Ok(sizer), |pixels| sizer.with_pixel_budget(pixels))?;
        limit.map_or(Ok(sizer), |pixels| sizer.with_texture_limit(pixels))
    }
}

impl Serialize for SceneSizer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SizerV1 {
            pixel_budget: self.pixel_budget(),
            render_scale: self.render_scale(),
            floor: self.floor(),
            alignment: self.alignment(),
            texture_limit: self.texture_limit(),
        };
        Versioned::V1(saved).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SceneSizer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(saved) = Versioned::<SizerV1>::deserialize(deserializer)?;
        saved.load().map_err(D::Error::custom)
    }
}
