//! The cost curve: part of the GPU's time is fixed, and the rest goes with the pixels.

/// Shadows, geometry and the upscale typically take this share, until the game shows otherwise.
const USUAL_SHARE: f64 = 0.3;
/// With more than this, an error in the share would swing the scale wildly.
const LARGEST_SHARE: f64 = 0.85;
/// The variance of that first guess: shares from 0.1 to 0.5 are all likely.
const FIRST_DOUBT: f64 = 0.04;
/// Scenes change, so each move brings back a little doubt.
const DOUBT_GROWTH: f64 = 0.0004;
/// An error of this many deviations is not noise. The scene is a new one, and all doubt returns.
const SURPRISE: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Curve {
    fixed_share: f64,
    doubt: f64,
}

impl Default for Curve {
    fn default() -> Self {
        Self {
            fixed_share: USUAL_SHARE,
            doubt: FIRST_DOUBT,
        }
    }
}

impl Curve {
    /// The cost at `scale`, as a share of the cost at scale 1.
    pub fn cost(&self, scale: f64) -> f64 {
        self.fixed_share + (1.0 - self.fixed_share) * scale * scale
    }

    /// The inverse of `cost`, and 0 if even the fixed part is too much.
    pub fn scale(&self, cost: f64) -> f64 {
        libm::sqrt(((cost - self.fixed_share) / (1.0 - self.fixed_share)).max(0.0))
    }

    /// The scale that costs `factor` times as much as `scale`.
    pub fn times(&self, scale: f64, factor: f64) -> f64 {
        self.scale(self.cost(scale) * factor)
    }

    /// Learns from a move that multiplied the measured cost by `ratio`, give or take `variance`.
    ///
    /// This is one step of a Kalman filter, so a large move teaches much and a small one little.
    pub fn learn(&mut self, from: f64, to: f64, ratio: f64, variance: f64) {
        // Any curve gives a ratio between 1 and that of the pixels. Beyond those, the load changed.
        let (pixels, slack) = (
            to * to / (from * from),
            1.0 + SURPRISE * libm::sqrt(variance),
        );
        if !(pixels.min(1.0) / slack..pixels.max(1.0) * slack).contains(&ratio) {
            return;
        }
        let error = ratio * self.cost(from) / self.cost(to) - 1.0;
        let sensitivity = |scale: f64| (1.0 - scale * scale) / self.cost(scale);
        let slope = sensitivity(to) - sensitivity(from);
        let spread = |doubt: f64| doubt * slope * slope + variance;
        let surprised = error.abs() > SURPRISE * libm::sqrt(spread(self.doubt));
        let doubt = if surprised { FIRST_DOUBT } else { self.doubt };
        self.fixed_share =
            (self.fixed_share + doubt * slope * error / spread(doubt)).clamp(0.0, LARGEST_SHARE);
        self.doubt = (doubt * variance / spread(doubt) + DOUBT_GROWTH).min(FIRST_DOUBT);
    }

    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        super::goal::within([self.fixed_share, self.doubt], LARGEST_SHARE)
    }
}
