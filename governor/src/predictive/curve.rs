//! The cost curve: part of the GPU's time is fixed, and the rest goes with the pixels.

use super::fields::fields;

/// Fitted: the share that shadows, geometry and the upscale take, until GPU times show otherwise.
const FIRST_SHARE: f64 = 0.3;
/// Derived: with more than this, an error of 1% in a cost moves the pixels by over 6%.
const MAX_SHARE: f64 = 0.85;
/// Derived: the variance of the first guess, for which shares from 0.1 to 0.5 are all likely.
const FIRST_VARIANCE: f64 = 0.04;
/// Fitted: scenes change, so each move adds this to the variance.
const VARIANCE_GROWTH: f64 = 0.0004;
/// Derived: noise is within this many deviations 99.7% of the time. A larger error is a new scene.
const MAX_DEVIATIONS: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CostCurve {
    fixed_share: f64,
    variance: f64,
}

fields! { CostCurve => fixed_share, variance in 0.0..=MAX_SHARE }

impl Default for CostCurve {
    fn default() -> Self {
        Self {
            fixed_share: FIRST_SHARE,
            variance: FIRST_VARIANCE,
        }
    }
}

impl CostCurve {
    /// The cost at `scale`, as a share of the cost at scale 1.
    pub fn cost(&self, scale: f64) -> f64 {
        1.0 - (1.0 - self.fixed_share) * (1.0 - scale * scale)
    }

    /// The inverse of `cost`, and 0 if even the fixed part is too much.
    pub fn scale(&self, cost: f64) -> f64 {
        libm::sqrt(((cost - self.fixed_share) / (1.0 - self.fixed_share)).max(0.0))
    }

    /// Learns from a move that multiplied the measured cost by `ratio`, whose variance is `noise`.
    ///
    /// This is one step of a Kalman filter, so a large move teaches much and a small one little.
    pub fn learn(&mut self, from: f64, to: f64, ratio: f64, noise: f64) {
        // Any curve gives a ratio between 1 and that of the pixels. Beyond those, the load changed.
        let pixels = to * to / (from * from);
        let slack = 1.0 + MAX_DEVIATIONS * libm::sqrt(noise);
        if !(pixels.min(1.0) / slack..pixels.max(1.0) * slack).contains(&ratio) {
            return;
        }
        let error = ratio * self.cost(from) / self.cost(to) - 1.0;
        let sensitivity = |scale: f64| (1.0 - scale * scale) / self.cost(scale);
        let slope = sensitivity(to) - sensitivity(from);
        let spread = |variance: f64| variance * slope * slope + noise;
        if error.abs() > MAX_DEVIATIONS * libm::sqrt(spread(self.variance)) {
            self.variance = FIRST_VARIANCE;
        }
        let gain = self.variance / spread(self.variance);
        self.fixed_share = (self.fixed_share + gain * slope * error).clamp(0.0, MAX_SHARE);
        self.variance = (gain * noise + VARIANCE_GROWTH).min(FIRST_VARIANCE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scale_is_the_inverse_of_cost() {
        let curve = CostCurve::default();
        assert_eq!(
            [curve.cost(1.0), curve.cost(0.5)].map(|cost| cost as f32),
            [1.0, 0.475]
        );
        assert_eq!(
            [0.475, 0.3, 0.1].map(|cost| curve.scale(cost) as f32),
            [0.5, 0.0, 0.0]
        );
    }

    fn share_after(to: f64, ratio: f64) -> f64 {
        let mut curve = CostCurve::default();
        curve.learn(1.0, to, ratio, 0.0004);
        curve.fixed_share
    }

    #[test]
    fn a_large_move_teaches_the_fixed_share_and_a_small_one_hardly_does() {
        let ratio = |to: f64| 0.6 + 0.4 * to * to;
        assert!((0.595..0.6).contains(&share_after(0.5, ratio(0.5))));
        assert!((0.305..0.315).contains(&share_after(0.99, ratio(0.99))));
    }

    #[test]
    fn a_ratio_that_no_curve_gives_is_a_new_load() {
        assert_eq!(
            [share_after(0.5, 1.07), share_after(0.5, 0.23)],
            [FIRST_SHARE; 2]
        );
        assert_eq!(
            [share_after(0.5, 1.05), share_after(0.5, 0.24)],
            [MAX_SHARE, 0.0]
        );
    }

    #[test]
    fn a_surprise_makes_a_settled_curve_learn_fast_again() {
        let mut curve = CostCurve::default();
        (0..9).for_each(|_| curve.learn(1.0, 0.5, 0.475, 0.0004));
        assert!((VARIANCE_GROWTH..2.0 * VARIANCE_GROWTH).contains(&curve.variance));
        curve.learn(1.0, 0.5, 0.7, 0.0004);
        assert!((0.595..0.6).contains(&curve.fixed_share));
    }
}
