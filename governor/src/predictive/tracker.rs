//! For when the cost can be measured: follow the load, and keep a margin to suit its noise.

use super::curve::Curve;
use super::spikes::Spikes;

/// A sample's weight in the level: enough frames to quiet the noise, and few enough to follow a ramp.
const LEVEL_GAIN: f64 = 0.1;
/// A sample's weight in the trend, which has to be seen for a second or so to be believed.
const TREND_GAIN: f64 = 0.0006;
/// No trend is steeper than this a frame. Faster changes are jumps.
const STEEPEST_TREND: f64 = 0.02;
/// A sample's weight in the noise. Noise changes with the scene, not from frame to frame.
const NOISE_GAIN: f64 = 0.015;
/// The noise assumed before any is seen, and the most that a margin could usefully cover.
const FIRST_NOISE: f64 = 0.03;
const MOST_NOISE: f64 = 0.16;
/// A sample is an outlier when it is off by this many deviations, which noise all but never is,
const OUTLIER_DEVIATIONS: f64 = 3.7;
/// and by this share, so that a very quiet load does not make every ripple one.
const OUTLIER_LEAST: f64 = 0.04;
/// The margin under the budget: this share, for what the noise does not show,
const MARGIN_LEAST: f64 = 0.008;
/// plus this many deviations. Since cuts come at the load's peaks, the usual margin is wider.
const MARGIN_DEVIATIONS: f64 = 1.8;
/// A move leaves this much beyond the margin, so that the next wobble does not call for a cut.
const HEADROOM: f64 = 0.018;
/// A rise must be worth this share of the cost,
const RISE_LEAST: f64 = 0.04;
/// plus this many deviations, or it would be chasing the noise.
const RISE_DEVIATIONS: f64 = 1.2;
/// Room is summed over frames, and a rise waits for this much: a large gain comes soon, a small one later.
const RISE_PATIENCE: f64 = 0.5;
/// After a jump, the level has to rest on this many samples before a rise may trust it.
const SAMPLES_TO_RISE: u32 = 3;
/// The level stays within these seconds, whatever it is fed.
const LEAST_COST: f64 = 1e-9;
const MOST_COST: f64 = 1e3;

/// One measurement of what a frame cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub cost: f64,
    pub scale: f64,
    /// What the frames since then took at least, if they were all late.
    pub witness: Option<f64>,
    /// Only a GPU time may teach the curve. A frame time may be the CPU's.
    pub from_gpu: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tracker {
    /// The smoothed cost at `scale`, which is the latest sample's.
    level: f64,
    scale: f64,
    /// The level's growth a sample, and the variance about it, both as shares of it.
    trend: f64,
    variance: f64,
    samples: u32,
    since_jump: u32,
    /// The previous sample's error, if it was an outlier.
    outlier: Option<f64>,
    room: f64,
    spikes: Spikes,
}

impl Tracker {
    pub fn new(first: Sample) -> Self {
        Self {
            level: first.cost,
            scale: first.scale,
            trend: 0.0,
            variance: FIRST_NOISE * FIRST_NOISE,
            samples: 1,
            since_jump: 1,
            outlier: None,
            room: 0.0,
            spikes: Spikes::default(),
        }
    }

    pub fn measure(&mut self, sample: Sample, curve: &mut Curve) {
        self.grow(self.trend);
        if sample.scale != self.scale {
            if sample.from_gpu && self.outlier.is_none() {
                // Both ends of the ratio are noisy, and even a noiseless load is not quite on the curve.
                let variance = 2.0 * self.variance + MARGIN_LEAST * MARGIN_LEAST;
                curve.learn(self.scale, sample.scale, sample.cost / self.level, variance);
            }
            self.grow(curve.cost(sample.scale) / curve.cost(self.scale) - 1.0);
            self.scale = sample.scale;
        }

        let error = sample.cost / self.level - 1.0;
        let gate = (OUTLIER_DEVIATIONS * self.noise()).max(OUTLIER_LEAST);
        let earlier = self.outlier.take();
        if error < -gate && self.samples == 1 {
            // The very first sample was a hitch.
            *self = Self::new(sample);
            return;
        }
        if error.abs() > gate {
            // One outlier is a hitch. Two that agree are a new load, and the milder of them is believed.
            let witness = sample
                .witness
                .map(|time| time / self.level - 1.0)
                .filter(|error| *error > gate);
            if let Some(other) = earlier
                .into_iter()
                .chain(witness)
                .find(|other| other * error > 0.0)
            {
                self.grow(if other.abs() < error.abs() {
                    other
                } else {
                    error
                });
                (self.trend, self.since_jump) = (0.0, 1);
                return;
            }
            self.outlier = Some(error);
        } else {
            self.since_jump = self.since_jump.saturating_add(1);
            self.grow(error * gain(self.since_jump, LEVEL_GAIN));
            self.trend = (self.trend + error * TREND_GAIN).clamp(-STEEPEST_TREND, STEEPEST_TREND);
            self.spikes.record(earlier);
        }
        self.samples = self.samples.saturating_add(1);
        let square = (error * error).min(gate * gate);
        self.variance += (square - self.variance) * gain(self.samples, NOISE_GAIN);
        self.variance = self.variance.min(MOST_NOISE * MOST_NOISE);
    }

    /// What a frame at `scale` would cost now.
    pub fn predict(&self, scale: f64, curve: &Curve) -> f64 {
        self.level * curve.cost(scale) / curve.cost(self.scale)
    }

    /// Cuts at once when the margin is gone, and rises when room has lasted.
    pub fn choose(&mut self, scale: f64, allowed: f64, curve: &Curve) -> f64 {
        let noise = self.noise();
        let exact_fit = allowed / self.predict(1.0, curve);
        let fit = exact_fit / (1.0 + MARGIN_LEAST + MARGIN_DEVIATIONS * noise);
        let fit = self.spikes.limit(fit, exact_fit, noise, curve);
        let (now, aim) = (curve.cost(scale), fit / (1.0 + HEADROOM));

        let (gain, worthwhile) = (aim / now - 1.0, RISE_LEAST + RISE_DEVIATIONS * noise);
        let has_room = gain > worthwhile || aim >= 1.0;
        self.room = if has_room {
            (self.room + gain.max(worthwhile)).min(RISE_PATIENCE)
        } else {
            0.0
        };
        if now > fit || (self.room >= RISE_PATIENCE && self.since_jump >= SAMPLES_TO_RISE) {
            return curve.scale(aim);
        }
        scale
    }

    fn noise(&self) -> f64 {
        libm::sqrt(self.variance)
    }

    fn grow(&mut self, share: f64) {
        self.level = (self.level * (1.0 + share)).clamp(LEAST_COST, MOST_COST);
    }

    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        use super::goal::within;
        (LEAST_COST..=MOST_COST).contains(&self.level)
            && super::law::GPU_SCALES.contains(&self.scale)
            && within([self.trend.abs(), self.variance], MOST_NOISE)
            && within([self.room], RISE_PATIENCE)
            && self.outlier.is_none_or(f64::is_finite)
            && self.spikes.is_sound()
    }
}

/// A plain mean's weight while samples are few, so that a fresh estimate settles fast.
fn gain(samples: u32, least: f64) -> f64 {
    f64::from(samples).recip().max(least)
}
