//! The stepper's stored form, which is checked on the way in.

use core::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Stepper, time_scale_in_millionths};
use crate::ledger::Books;
use crate::smoothing::{MAX_DRIFT_LIMIT, Smoother};
use crate::timeline::Timeline;
use crate::{Overload, Smoothing};

/// Names the layout, so that a later one can be told from it in formats that store no field names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned {
    V1(#[serde(with = "Saved")] Stepper),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stepper", rename = "Stepper")]
struct Saved {
    timeline: Timeline,
    overload: Overload,
    time_scale: u32,
    smoothing: Option<Smoothing>,
    smoother: Smoother,
    paused: bool,
    last_skip: Duration,
    books: Books,
}

impl Serialize for Stepper {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Versioned::V1(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stepper {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(stepper) = Versioned::deserialize(deserializer)?;
        time_scale_in_millionths(stepper.time_scale()).map_err(D::Error::custom)?;
        match stepper.damage() {
            Some(damage) => Err(D::Error::custom(format_args!("damaged stepper: {damage}"))),
            None => Ok(stepper),
        }
    }
}

impl Stepper {
    /// The first broken invariant. The later checks rely on the earlier ones to rule out overflow.
    fn damage(&self) -> Option<&'static str> {
        let (timeline, books) = (&self.timeline, &self.books);
        let totals = [
            timeline.rate_since_time,
            books.fed,
            books.stepped,
            books.skipped,
            books.paused,
        ];
        let gained = || books.fed + books.stepped + books.scaled + books.borrowed + books.retimed;
        if self.overload == Overload::StepCap(0) {
            Some("max_steps is 0")
        } else if !(timeline.rate_since_step..=i64::MAX as u64).contains(&timeline.steps) {
            Some("the step count is out of range")
        } else if !(0..timeline.rate.step_units()).contains(&timeline.phase) {
            Some("alpha is outside [0, 1)")
        } else if self.paused && timeline.due > 0 {
            Some("steps are due during a pause")
        } else if totals.iter().any(|total| total.is_negative()) {
            Some("a total time is negative")
        } else if books.borrowed.abs() > timeline.rate.femtos(MAX_DRIFT_LIMIT as u64, 0) {
            Some("smoothing has borrowed more than any bound allows")
        } else if gained() != timeline.position() + books.skipped + books.paused {
            Some("the ledger does not balance")
        } else if !self.smoother.is_sound() {
            Some("the smoothing state is out of range")
        } else {
            None
        }
    }
}
