//! The `v1` layout. Saved games hold these names, in this order, so none may change.
//!
//! A `remote` struct reads and writes the live one that it names, and stops compiling if that changes.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::stepper::{self, ledger, smoothing, tempo::Tempo, timeline};
use crate::time::scale::TimeScale;
use crate::{Overload, Rate, Smoothing};

#[derive(Serialize, Deserialize)]
pub(super) struct Stepper {
    #[serde(with = "Timeline")]
    timeline: timeline::Timeline,
    overload: Overload,
    time_scale: u32,
    smoothing: Option<Smoothing>,
    #[serde(with = "Smoother")]
    smoother: smoothing::Smoother,
    paused: bool,
    last_skip: Duration,
    #[serde(with = "Books")]
    books: ledger::Totals,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "timeline::Timeline")]
struct Timeline {
    rate: Rate,
    steps: u64,
    due: u32,
    #[serde(with = "wide")]
    phase: i128,
    rate_since_step: u64,
    #[serde(with = "wide")]
    rate_since_time: i128,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "smoothing::Smoother")]
struct Smoother {
    #[serde(with = "Refresh")]
    refresh: smoothing::refresh::Refresh,
    #[serde(with = "Cadence")]
    cadence: smoothing::cadence::Cadence,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "smoothing::refresh::Refresh")]
struct Refresh {
    recent: [f32; 7],
    period: f32,
    lateness: f32,
    jitter: f32,
    bias: f32,
    memory: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "smoothing::cadence::Cadence")]
struct Cadence {
    steps_per_frame: f32,
    tolerance: f32,
    frames_left: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ledger::Totals")]
struct Books {
    #[serde(with = "wide")]
    fed: i128,
    #[serde(with = "wide")]
    stepped: i128,
    #[serde(with = "wide")]
    skipped: i128,
    #[serde(with = "wide")]
    paused: i128,
    #[serde(with = "wide")]
    scaled: i128,
    #[serde(with = "wide")]
    borrowed: i128,
    #[serde(with = "wide")]
    retimed: i128,
}

/// An `i128`, stored as its quotient and remainder by 10¹⁵, since many formats have no such integer.
mod wide {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};

    const SPLIT: i128 = 1_000_000_000_000_000;

    pub(super) fn serialize<S: Serializer>(wide: &i128, to: S) -> Result<S::Ok, S::Error> {
        let high = i64::try_from(wide / SPLIT).map_err(S::Error::custom)?;
        (high, (wide % SPLIT) as i64).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<i128, D::Error> {
        let (high, low) = <(i64, i64)>::deserialize(from)?;
        Ok(i128::from(high) * SPLIT + i128::from(low))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Wide(#[serde(with = "wide")] pub i128);

impl From<&stepper::Stepper> for Stepper {
    fn from(live: &stepper::Stepper) -> Self {
        Self {
            timeline: live.timeline,
            overload: live.overload,
            time_scale: live.tempo.scale.0,
            smoothing: live.smoothing,
            smoother: live.smoother.clone(),
            paused: live.paused,
            last_skip: live.last_skip,
            books: live.totals,
        }
    }
}

impl Stepper {
    /// Not yet checked for damage.
    pub(super) fn load(self) -> stepper::Stepper {
        let scale = TimeScale(self.time_scale);
        // A scale of 0 was a menu's pause, and no way to begin a game.
        let opening = Some(scale).filter(|&scale| scale != TimeScale::ZERO);
        stepper::Stepper {
            timeline: self.timeline,
            overload: self.overload,
            tempo: Tempo {
                scale,
                ..Tempo::default()
            },
            opening: (self.timeline.rate, opening.unwrap_or_default()),
            smoothing: self.smoothing,
            smoother: self.smoother,
            paused: self.paused,
            last_skip: self.last_skip,
            totals: self.books,
            ..stepper::Stepper::default()
        }
    }
}
