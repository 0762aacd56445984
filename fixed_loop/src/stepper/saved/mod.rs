//! The stepper's stored form, which is checked on the way in.

mod v1;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Stepper;
use crate::Overload;
use crate::stepper::smoothing::MAX_DRIFT_LIMIT;
use crate::time::MAX_SAMPLE;
use crate::time::scale::TimeScale;

/// Names the layout, so that a later one can be told from it in formats that store no field names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned {
    V1(v1::Stepper),
    /// Written only during a freeze, so that a build that knows only `v1` opens every other save.
    V1Frozen {
        stepper: v1::Stepper,
        freeze_left: v1::Wide,
    },
}

impl Serialize for Stepper {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stepper = self.into();
        match self.freeze_left {
            0 => Versioned::V1(stepper),
            left => Versioned::V1Frozen {
                stepper,
                freeze_left: v1::Wide(left),
            },
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stepper {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stepper = match Versioned::deserialize(deserializer)? {
            Versioned::V1(stepper) => stepper.load(),
            Versioned::V1Frozen {
                stepper,
                freeze_left,
            } => Self {
                freeze_left: freeze_left.0,
                ..stepper.load()
            },
        };
        TimeScale::new(stepper.time_scale()).map_err(D::Error::custom)?;
        match stepper.damage() {
            Some(damage) => Err(D::Error::custom(format_args!("damaged stepper: {damage}"))),
            None => Ok(stepper),
        }
    }
}

impl Stepper {
    /// The first broken invariant. The later checks rely on the earlier ones to rule out overflow.
    fn damage(&self) -> Option<&'static str> {
        let (timeline, totals) = (&self.timeline, &self.totals);
        let unsigned = [
            timeline.rate_since_time,
            totals.fed,
            totals.stepped,
            totals.skipped,
            totals.paused,
        ];
        let gained =
            || totals.fed + totals.stepped + totals.scaled + totals.borrowed + totals.retimed;
        if self.overload == Overload::StepCap(0) {
            Some("max_steps is 0")
        } else if !(timeline.rate_since_step..=i64::MAX as u64).contains(&timeline.steps) {
            Some("the step count is out of range")
        } else if !(0..timeline.rate.step_units()).contains(&timeline.phase) {
            Some("alpha is outside [0, 1)")
        } else if self.paused && timeline.due > 0 {
            Some("steps are due during a pause")
        } else if unsigned.iter().any(|total| total.is_negative()) {
            Some("a total time is negative")
        } else if totals.borrowed.abs() > timeline.rate.femtos(MAX_DRIFT_LIMIT as u64, 0) {
            Some("smoothing has borrowed more than any bound allows")
        } else if gained() != timeline.position() + totals.skipped + totals.paused {
            Some("the ledger does not balance")
        } else if !(0..=MAX_SAMPLE).contains(&self.freeze_left) {
            Some("the freeze is out of range")
        } else if !self.smoother.is_valid() {
            Some("the smoothing state is out of range")
        } else {
            None
        }
    }
}
