//! The stepper's stored form, which is checked on the way in.

mod v1;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Stepper;
use super::tempo::Slow;
use crate::stepper::smoothing::MAX_DRIFT_LIMIT;
use crate::time::MAX_SAMPLE;
use crate::time::scale::TimeScale;
use crate::{Overload, Rate};

/// Names the layout, so that a later one can be told from it in formats that store no field names.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned {
    V1(v1::Stepper),
    /// Its freeze counts from the latest step if steps are due.
    V1Frozen {
        stepper: v1::Stepper,
        freeze_left: v1::Wide,
    },
    V2(V2),
}

/// Saved games hold these names, in this order, so none may change. Scales are in millionths.
#[derive(Serialize, Deserialize)]
struct V2 {
    stepper: v1::Stepper,
    freeze_left: v1::Wide,
    slow: Option<(u32, v1::Wide)>,
    opening: (Rate, u32),
    taken: u32,
    unspent: v1::Wide,
    run_on: f32,
}

impl Serialize for Stepper {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let slow = self.tempo.slow;
        let saved = V2 {
            stepper: self.into(),
            freeze_left: v1::Wide(self.tempo.freeze_left),
            slow: slow.map(|slow| (slow.speed.0, v1::Wide(slow.left))),
            opening: (self.opening.0, self.opening.1.0),
            taken: self.taken,
            unspent: v1::Wide(self.unspent),
            run_on: self.run_on,
        };
        Versioned::V2(saved).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stepper {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut stepper, freeze_left) = match Versioned::deserialize(deserializer)? {
            Versioned::V1(stepper) => (stepper.load(), 0),
            Versioned::V1Frozen {
                stepper,
                freeze_left,
            } => (stepper.load(), freeze_left.0),
            Versioned::V2(saved) => {
                let mut stepper = Self {
                    opening: (saved.opening.0, TimeScale(saved.opening.1)),
                    taken: saved.taken,
                    unspent: saved.unspent.0,
                    run_on: saved.run_on,
                    ..saved.stepper.load()
                };
                stepper.tempo.slow = saved.slow.map(|(speed, left)| Slow {
                    speed: TimeScale(speed),
                    left: left.0,
                });
                (stepper, saved.freeze_left.0)
            }
        };
        stepper.tempo.freeze_left = freeze_left;
        for scale in [stepper.tempo.scale, stepper.opening.1] {
            TimeScale::new(scale.get()).map_err(D::Error::custom)?;
        }
        if let Some(damage) = stepper.damage() {
            return Err(D::Error::custom(format_args!("damaged stepper: {damage}")));
        }
        // Only `v1_frozen` has steps due in a freeze.
        if freeze_left > 0 && stepper.timeline.due > 0 {
            stepper.rewind();
        }
        Ok(stepper)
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
        } else if self.paused && (timeline.due > 0 || self.unspent > 0 || self.taken > 0) {
            Some("steps are due during a pause")
        } else if unsigned.iter().any(|total| total.is_negative()) {
            Some("a total time is negative")
        } else if totals.borrowed.abs() > timeline.rate.femtos(MAX_DRIFT_LIMIT as u64, 0) {
            Some("smoothing has borrowed more than any bound allows")
        } else if gained() != timeline.position() + self.unspent + totals.skipped + totals.paused {
            Some("the ledger does not balance")
        } else if !(0..=MAX_SAMPLE).contains(&self.tempo.freeze_left)
            || !(0.0..=1.0).contains(&self.run_on)
        {
            Some("the freeze is out of range")
        } else if self.tempo.slow_left().abs().max(self.unspent.abs()) > 2 * MAX_SAMPLE {
            Some("the slow motion is out of range")
        } else if !self.smoother.is_valid() {
            Some("the smoothing state is out of range")
        } else {
            None
        }
    }
}
