//! With GPU times: follow the load, and keep a margin to suit its noise.

use super::curve::{cost_at, scale_for};

/// A sample's weight in the level.
const LEVEL_GAIN: f64 = 0.06;
/// A sample's weight in the noise.
const NOISE_GAIN: f64 = 0.015;
/// The noise that is assumed before any is seen, as a share of the level.
const FIRST_NOISE: f64 = 0.02;
/// The most noise that a margin could usefully cover.
const MAX_NOISE: f64 = 0.16;
/// A sample that is off by more deviations than this is a hitch or a new load.
const OUTLIER: f64 = 3.5;
/// The margin under the allowed time: this share, and this many deviations if slow frames are late.
const MARGIN: f64 = 0.011;
const MARGIN_DEVIATIONS: f64 = 1.72;
/// A move leaves this much more, so that the next wobble does not call for a cut.
const HEADROOM: f64 = 0.015;
/// A change under this share is neither an outlier nor worth a rise.
const MIN_CHANGE: f64 = 0.03;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tracker {
    /// What a frame at scale 1 costs, in seconds, and the variance as a share of that.
    level: f64,
    variance: f64,
    /// Samples in all, and those in the level since it last jumped.
    samples: u32,
    since_jump: u32,
    /// How many outliers on one side have come in a row, and the mildest one's error.
    outliers: u32,
    mildest: f64,
}

impl Tracker {
    /// Takes what a frame would have cost at scale 1, `gap` frames after the sample before. Gives
    /// the factor by which the load jumped, or 1. A jump up takes `proof` outliers in a row.
    pub fn measure(&mut self, cost: f64, gap: u32, proof: u32) -> f64 {
        let error = cost / self.level - 1.0;
        let gate = (OUTLIER * libm::sqrt(self.variance)).max(MIN_CHANGE);
        // The very first sample may have been a hitch.
        if self.samples == 0 || (self.samples == 1 && error < -gate) {
            (self.level, self.variance) = (cost, FIRST_NOISE * FIRST_NOISE);
            self.samples = 1;
            return 1.0;
        }
        self.samples = self.samples.saturating_add(1);
        let clipped = error.clamp(-gate, gate);
        let agrees = self.outliers > 0 && self.mildest * error > 0.0;
        if !agrees || error.abs() < self.mildest.abs() {
            self.mildest = error;
        }
        self.outliers = (self.outliers * u32::from(agrees) + 1) * u32::from(clipped != error);
        // One outlier is a hitch. Those that agree are a new load, and the mildest of them is believed.
        if self.outliers >= if error > 0.0 { proof } else { 2 } {
            self.level *= 1.0 + self.mildest;
            (self.since_jump, self.outliers) = (1, 0);
            return 1.0 + self.mildest;
        }

        // A hitch still counts up to the gate, or a load of many hitches would never be seen.
        self.since_jump = self.since_jump.max(1).saturating_add(1);
        let least = LEVEL_GAIN * libm::sqrt(gap.min(9).into());
        let weight = if self.outliers > 0 {
            least / 2.0
        } else {
            gain(self.since_jump, least)
        };
        self.level *= 1.0 + clipped * weight;
        self.variance += (clipped * clipped - self.variance) * gain(self.samples + 1, NOISE_GAIN);
        self.variance = self.variance.min(MAX_NOISE * MAX_NOISE);
        1.0
    }

    /// What a frame at scale 1 would cost now. One sample may be a hitch, so it takes two to tell.
    pub fn full_cost(&self) -> Option<f64> {
        (self.since_jump > 0).then_some(self.level)
    }

    /// Gives a new scale if the margin under `allowed` seconds is gone, or if there is room to rise.
    /// The margin covers the noise only where each slow frame is late, which is `exposed`.
    pub fn choose(&self, scale: f64, allowed: f64, exposed: bool) -> Option<f64> {
        let noise = libm::sqrt(self.variance);
        let margin = MARGIN + MARGIN_DEVIATIONS * noise * f64::from(exposed);
        let fit = allowed / (self.level * (1.0 + margin));
        let (now, aim) = (cost_at(scale), fit / (1.0 + HEADROOM));
        let worthwhile = aim > (now * (1.0 + MIN_CHANGE + noise / 2.0)).min(1.0);
        let rises = worthwhile && scale < 1.0 && self.since_jump > 2;
        (now > fit || rises).then(|| scale_for(aim))
    }
}

/// A plain mean's weight while samples are few, so that a fresh estimate settles fast.
fn gain(samples: u32, least: f64) -> f64 {
    f64::from(samples).recip().max(least)
}
