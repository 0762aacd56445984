//! The `v1` layout. Saved games hold these names, in this order, so none may change.

use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::stepper::{self, ledger, smoothing, tempo::Tempo, timeline};
use crate::time::scale::TimeScale;
use crate::{Overload, Rate, Smoothing};

#[derive(Serialize, Deserialize)]
pub(super) struct Stepper {
    timeline: Timeline,
    overload: Overload,
    time_scale: u32,
    smoothing: Option<Smoothing>,
    smoother: Smoother,
    paused: bool,
    last_skip: Duration,
    books: Books,
}

#[derive(Serialize, Deserialize)]
struct Timeline {
    rate: Rate,
    steps: u64,
    due: u32,
    phase: Wide,
    rate_since_step: u64,
    rate_since_time: Wide,
}

#[derive(Serialize, Deserialize)]
struct Smoother {
    refresh: Refresh,
    cadence: Cadence,
}

#[derive(Serialize, Deserialize)]
struct Refresh {
    recent: [f32; 7],
    period: f32,
    lateness: f32,
    jitter: f32,
    bias: f32,
    memory: f32,
}

#[derive(Serialize, Deserialize)]
struct Cadence {
    steps_per_frame: f32,
    tolerance: f32,
    frames_left: u8,
}

#[derive(Serialize, Deserialize)]
struct Books {
    fed: Wide,
    stepped: Wide,
    skipped: Wide,
    paused: Wide,
    scaled: Wide,
    borrowed: Wide,
    retimed: Wide,
}

/// An `i128`, stored as its quotient and remainder by 10¹⁵, since many formats have no such integer.
pub(super) struct Wide(pub i128);

const SPLIT: i128 = 1_000_000_000_000_000;

impl Serialize for Wide {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let high = i64::try_from(self.0 / SPLIT).map_err(serde::ser::Error::custom)?;
        (high, (self.0 % SPLIT) as i64).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Wide {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (high, low) = <(i64, i64)>::deserialize(from)?;
        Ok(Self(i128::from(high) * SPLIT + i128::from(low)))
    }
}

impl From<&stepper::Stepper> for Stepper {
    fn from(live: &stepper::Stepper) -> Self {
        let (timeline, totals) = (&live.timeline, &live.totals);
        let (refresh, cadence) = (&live.smoother.refresh, &live.smoother.cadence);
        Self {
            timeline: Timeline {
                rate: timeline.rate,
                steps: timeline.steps,
                due: timeline.due,
                phase: Wide(timeline.phase),
                rate_since_step: timeline.rate_since_step,
                rate_since_time: Wide(timeline.rate_since_time),
            },
            overload: live.overload,
            time_scale: live.tempo.scale.0,
            smoothing: live.smoothing,
            smoother: Smoother {
                refresh: Refresh {
                    recent: refresh.recent,
                    period: refresh.period,
                    lateness: refresh.lateness,
                    jitter: refresh.jitter,
                    bias: refresh.bias,
                    memory: refresh.memory,
                },
                cadence: Cadence {
                    steps_per_frame: cadence.steps_per_frame,
                    tolerance: cadence.tolerance,
                    frames_left: cadence.frames_left,
                },
            },
            paused: live.paused,
            last_skip: live.last_skip,
            books: Books {
                fed: Wide(totals.fed),
                stepped: Wide(totals.stepped),
                skipped: Wide(totals.skipped),
                paused: Wide(totals.paused),
                scaled: Wide(totals.scaled),
                borrowed: Wide(totals.borrowed),
                retimed: Wide(totals.retimed),
            },
        }
    }
}

impl Stepper {
    /// Not yet checked for damage.
    pub(super) fn load(self) -> stepper::Stepper {
        let (timeline, books) = (self.timeline, self.books);
        let Smoother { refresh, cadence } = self.smoother;
        let scale = TimeScale(self.time_scale);
        stepper::Stepper {
            timeline: timeline::Timeline {
                rate: timeline.rate,
                steps: timeline.steps,
                due: timeline.due,
                phase: timeline.phase.0,
                rate_since_step: timeline.rate_since_step,
                rate_since_time: timeline.rate_since_time.0,
            },
            overload: self.overload,
            tempo: Tempo {
                scale,
                ..Tempo::default()
            },
            opening: (timeline.rate, scale),
            smoothing: self.smoothing,
            smoother: smoothing::Smoother {
                refresh: smoothing::refresh::Refresh {
                    recent: refresh.recent,
                    period: refresh.period,
                    lateness: refresh.lateness,
                    jitter: refresh.jitter,
                    bias: refresh.bias,
                    memory: refresh.memory,
                },
                cadence: smoothing::cadence::Cadence {
                    steps_per_frame: cadence.steps_per_frame,
                    tolerance: cadence.tolerance,
                    frames_left: cadence.frames_left,
                },
            },
            paused: self.paused,
            last_skip: self.last_skip,
            totals: ledger::Totals {
                fed: books.fed.0,
                stepped: books.stepped.0,
                skipped: books.skipped.0,
                paused: books.paused.0,
                scaled: books.scaled.0,
                borrowed: books.borrowed.0,
                retimed: books.retimed.0,
            },
            ..stepper::Stepper::default()
        }
    }
}
