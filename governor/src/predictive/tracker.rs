//! For when the cost can be measured: follow the load, and keep a margin to suit its noise.

use super::fields::{COUNTS, SHARES, TIMES, fields};
use super::{curve::CostCurve, target::MAX_TIME};

/// Fitted: a sample's weight in the level.
const LEVEL_GAIN: f64 = 0.1;
/// Fitted: the same for an outlier, and behind a queue, which gives time to average.
const SLOW_GAIN: f64 = 0.06;
/// Fitted: a sample's weight in the trend.
const TREND_GAIN: f64 = 0.0006;
/// Fitted: a sample's weight in the noise.
const NOISE_GAIN: f64 = 0.015;
/// Derived: a trend of this share a frame triples the load in a second. Faster changes are jumps.
const MAX_TREND: f64 = 0.02;
/// Fitted: the noise assumed before any is seen.
const FIRST_NOISE: f64 = 0.03;
/// Fitted: the most noise that a margin could usefully cover.
const MAX_NOISE: f64 = 0.16;
/// Fitted: a queue absorbs single frames, so the margin there covers only this much noise.
const QUEUED_NOISE: f64 = 0.008;
/// Derived: noise is off by this many deviations once in 5,000 samples. More is an outlier.
const OUTLIER_DEVIATIONS: f64 = 3.7;
/// Fitted: the least margin under the allowed time, as a share.
const MIN_MARGIN: f64 = 0.008;
/// Fitted: the deviations of noise that add to the margin.
const MARGIN_DEVIATIONS: f64 = 1.8;
/// Fitted: a move leaves this much more, so that the next wobble does not call for a cut.
const HEADROOM: f64 = 0.018;
/// Fitted: a change under this share is neither an outlier nor worth a rise.
const MIN_CHANGE: f64 = 0.04;
/// Fitted: the deviations of noise that a rise needs beyond that.
const RISE_DEVIATIONS: f64 = 1.2;
/// Fitted: room is summed over frames, and a rise waits for this much, so a large gain comes soonest.
const RISE_ROOM: f64 = 0.5;
/// Derived: a jump is believed on two samples, and a rise needs one more.
const SAMPLES_TO_RISE: u32 = 3;
/// Derived: a nanosecond, which keeps ratios of costs finite.
const MIN_COST: f64 = 1e-9;
/// Derived: half the lowest floor.
const MIN_SCALE: f64 = 0.005;
/// Derived: far above any controller's scale.
const MAX_SCALE: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LoadTracker {
    pub curve: CostCurve,
    /// The smoothed cost at `scale`, which is the latest sample's.
    level: f64,
    scale: f64,
    /// The level's growth a sample, and the variance about it, both as shares of it.
    trend: f64,
    variance: f64,
    samples: u32,
    /// Samples in the level since it last jumped, or 0 while there has been only one.
    since_jump: u32,
    /// The previous sample's error, if it was an outlier.
    outlier: Option<f64>,
    room: f64,
}

fields! { LoadTracker => level in TIMES; scale in 0.0..=MAX_SCALE; curve, variance, room in SHARES;
trend in -MAX_TREND..=MAX_TREND; samples, since_jump in COUNTS; outlier in -1.0..=1e12 }

impl LoadTracker {
    /// Shows the curve a GPU time that is about to be measured. A frame time will not do: it may be the CPU's.
    pub fn learn_curve(&mut self, cost: f64, scale: f64) {
        let scale = scale.clamp(MIN_SCALE, MAX_SCALE);
        if self.samples > 0 && scale != self.scale && self.outlier.is_none() {
            // Both ends of the ratio are noisy, and even a noiseless load is not quite on the curve.
            let noise = 2.0 * self.variance + MIN_MARGIN * MIN_MARGIN;
            let ratio = cost / self.level / (1.0 + self.trend);
            self.curve.learn(self.scale, scale, ratio, noise);
        }
    }

    /// Takes what a frame cost at `scale`. If the latest two frames were late at that scale too, both took `late`.
    pub fn measure(&mut self, cost: f64, scale: f64, late: Option<f64>, queued: bool) {
        let before = core::mem::replace(&mut self.scale, scale.clamp(MIN_SCALE, MAX_SCALE));
        self.grow((1.0 + self.trend) * self.curve.cost(self.scale) / self.curve.cost(before) - 1.0);
        let error = cost / self.level - 1.0;
        let gate = (OUTLIER_DEVIATIONS * libm::sqrt(self.variance)).max(MIN_CHANGE);
        // The very first sample may have been a hitch.
        if self.samples == 0 || (self.samples == 1 && error < -gate) {
            (self.level, self.variance) = (cost, FIRST_NOISE * FIRST_NOISE);
            (self.samples, self.since_jump, self.outlier) = (1, 0, None);
            return;
        }
        let outlier = Some(error).filter(|error| error.abs() > gate);
        let earlier = core::mem::replace(&mut self.outlier, outlier);
        let late = late.map(|time| time / self.level - 1.0);
        let late = late.filter(|error| *error > gate);
        let mut others = earlier.into_iter().chain(late);
        // One outlier is a hitch. Two that agree are a new load, and the milder of them is believed.
        if let Some(other) = others.find(|other| outlier.is_some() && other * error > 0.0) {
            self.grow(other.abs().min(error.abs()).copysign(error));
            (self.trend, self.since_jump, self.outlier) = (0.0, 1, None);
            return;
        }

        // A hitch still counts up to the gate, or a load of many hitches would never be seen.
        let error = error.clamp(-gate, gate);
        self.since_jump = self.since_jump.max(1).saturating_add(1);
        self.samples = self.samples.saturating_add(1);
        let least = if queued { SLOW_GAIN } else { LEVEL_GAIN };
        let weight = outlier.map_or(gain(self.since_jump, least), |_| SLOW_GAIN);
        self.grow(error * weight);
        self.trend = (self.trend + error * TREND_GAIN).clamp(-MAX_TREND, MAX_TREND);
        self.variance += (error * error - self.variance) * gain(self.samples, NOISE_GAIN);
        self.variance = self.variance.min(MAX_NOISE * MAX_NOISE);
    }

    /// What a frame at scale 1 would cost now. One sample may be a hitch, so it takes two to tell.
    pub fn full_cost(&self) -> Option<f64> {
        (self.since_jump > 0).then(|| self.level / self.curve.cost(self.scale))
    }

    /// Cuts at once when the margin is gone, and rises when room has lasted.
    pub fn choose(&mut self, scale: f64, allowed: f64, queued: bool) -> f64 {
        let Some(full_cost) = self.full_cost() else {
            return scale;
        };
        let deviation = libm::sqrt(self.variance);
        let noise = if queued { QUEUED_NOISE } else { deviation };
        let fit = allowed / full_cost / (1.0 + MIN_MARGIN + MARGIN_DEVIATIONS * noise);
        let (now, aim) = (self.curve.cost(scale), fit / (1.0 + HEADROOM));

        let (gain, worthwhile) = (aim / now - 1.0, MIN_CHANGE + RISE_DEVIATIONS * noise);
        let room = (self.room + gain.max(worthwhile)).min(RISE_ROOM);
        self.room = room * f64::from(gain > worthwhile || aim >= 1.0);
        let rises = self.room >= RISE_ROOM && self.since_jump >= SAMPLES_TO_RISE;
        let moves = now > fit || rises;
        if moves { self.curve.scale(aim) } else { scale }
    }

    fn grow(&mut self, share: f64) {
        self.level = (self.level * (1.0 + share)).clamp(MIN_COST, MAX_TIME);
    }
}

/// A plain mean's weight while samples are few, so that a fresh estimate settles fast.
fn gain(samples: u32, least: f64) -> f64 {
    f64::from(samples).recip().max(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(costs: impl IntoIterator<Item = f64>) -> LoadTracker {
        let mut tracker = LoadTracker::default();
        costs
            .into_iter()
            .for_each(|cost| tracker.measure(cost, 1.0, None, false));
        tracker
    }

    fn cost(tracker: &LoadTracker) -> f32 {
        tracker.full_cost().unwrap() as f32
    }

    #[test]
    fn it_takes_two_samples_and_a_first_hitch_is_dropped() {
        assert_eq!(
            [after([1.0]).full_cost(), after([9.0, 1.0]).full_cost()],
            [None; 2]
        );
        assert_eq!(
            [cost(&after([1.0, 1.02])), cost(&after([9.0, 1.0, 1.0]))],
            [1.01, 1.0]
        );
    }

    #[test]
    fn one_outlier_is_a_hitch_and_of_two_the_milder_is_the_new_load() {
        let steady = || [1.0; 50].into_iter();
        assert_eq!(
            cost(&after(steady().chain([3.0]))),
            (1.0 + MIN_CHANGE * SLOW_GAIN) as f32
        );
        assert_eq!(cost(&after(steady().chain([3.0, 2.0]))), 2.0);
        assert_eq!(cost(&after(steady().chain([0.2, 0.5]))), 0.5);
        assert!((0.99..1.01).contains(&cost(&after(steady().chain([3.0, 0.5])))));
    }

    #[test]
    fn late_frames_confirm_a_jump_at_its_first_sample() {
        let mut tracker = after([1.0; 50]);
        tracker.measure(1.5, 1.0, Some(2.0), false);
        assert_eq!(cost(&tracker), 1.5);
    }

    #[test]
    fn the_trend_takes_the_lag_out_of_a_ramp() {
        let tracker = after((0..=900).map(|n| libm::pow(1.002, f64::from(n - 900))));
        assert!((0.999..1.001).contains(&cost(&tracker)));
    }

    #[test]
    fn a_sample_at_another_scale_goes_through_the_curve() {
        let mut tracker = after([1.0; 50]);
        tracker.measure(0.475, 0.5, None, false);
        assert_eq!(cost(&tracker), 1.0);
        tracker.learn_curve(0.6, 1.0);
        assert!(tracker.curve.cost(0.5) > 0.6);
    }

    #[test]
    fn noise_widens_the_margin_unless_frames_queue() {
        let mut tracker = after((0..900).map(|n| [0.95, 1.05][n % 2]));
        let [direct, queued] = [false, true].map(|queued| tracker.choose(1.0, 0.8, queued));
        let share = |scale| (tracker.curve.cost(scale) / 0.8 * 100.0) as u32;
        assert_eq!([share(direct), share(queued)], [88, 95]);
    }

    #[test]
    fn a_rise_comes_sooner_the_larger_it_is_and_a_small_one_never() {
        let frames = |allowed: f64| {
            let mut tracker = after([1.0; 50]);
            (1..99).find(|_| tracker.choose(0.5, 0.475 * allowed, false) != 0.5)
        };
        assert_eq!(
            [1.6, 1.14, 1.06, 1.0].map(frames),
            [Some(1), Some(5), None, Some(1)]
        );
    }

    #[test]
    fn late_frames_confirm_an_outlier_only_as_far_as_they_were_late() {
        let mut tracker = after([1.0; 50]);
        tracker.measure(2.0, 1.0, Some(1.5), false);
        assert_eq!(cost(&tracker), 1.5);
    }

    #[test]
    fn the_noise_has_a_ceiling() {
        let tracker = after([0.5, 1.5].into_iter().cycle().take(400));
        assert_eq!(libm::sqrt(tracker.variance) as f32, MAX_NOISE as f32);
    }

    #[test]
    fn the_curve_learns_only_from_a_move_that_follows_a_plain_sample() {
        let learns = |mut tracker: LoadTracker, scale| {
            tracker.learn_curve(0.8, scale);
            tracker.curve != CostCurve::default()
        };
        assert!(learns(after([1.0, 1.0]), 0.7));
        assert!(!learns(after([1.0, 1.0]), 1.0));
        assert!(!learns(after([1.0, 1.0, 9.0]), 0.7));
        assert!(!learns(after([]), 0.7));
    }
}
