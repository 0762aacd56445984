//! For when only misses show: cut when they prove the scale too high, and probe upward now and then.

use super::curve::Curve;
use super::goal::Goal;

/// The share of frames that miss when the scale is slightly too high.
const EDGE_MISSES: f64 = 0.12;
/// The share that miss at any scale is learned, from this guess,
const STRAY_FIRST: f64 = 0.005;
/// with this weight a frame, which is slow because they are rare,
const STRAY_GAIN: f64 = 0.0007;
/// and between these limits, so that a miss is never proof and never means nothing.
const STRAY_LEAST: f64 = 0.0005;
const STRAY_MOST: f64 = 0.03;
/// The chance a frame that the load has crept up past the scale,
const CREEP: f64 = 0.0008;
/// and the same after it has just done so, for a load that is rising tends to go on.
const CREEP_AGAIN: f64 = 0.004;
/// The odds that the scale is too high at the start of a probe, and those that call for a cut.
const PROBE_ODDS: f64 = 3.0;
const CONVINCED: f64 = 2.2;

/// The share of the cost that is cut when misses have mounted up: about the width of the noise.
const CUT: f64 = 0.1;
/// Two missed refreshes in a row mean one to two periods' work. This guess leaves most on time.
const HARD_CUT: f64 = 0.33;
/// Without vsync a miss shows its size, and the cut leaves this margin.
const MEASURED_MARGIN: f64 = 0.1;

/// A probe adds this share of the cost: enough to fail at once if it is going to, at one late frame.
const STRIDE: f64 = 0.14;
/// After a probe that failed at once, the edge is nearer than that.
const SHORT_STRIDE: f64 = 0.1;
/// Each success multiplies the stride by this, so that a load that has gone is soon found out.
const STRIDE_GROWTH: f64 = 1.5;
const LONGEST_STRIDE: f64 = 0.3;
/// A probe that lasts this many frames was only slightly too high,
const NEAR_MISS_FRAMES: u32 = 5;
/// and then this share of the cost is all that is given back.
const NEAR_MISS_CUT: f64 = 0.08;

/// Seconds until a probe: at the start, and after a cut that was a guess,
const FIRST_WAIT: f64 = 2.0;
/// after a failure, doubling with each, up to the most that lets a lost scale return within 10 s,
const FAILED_WAIT: f64 = 4.0;
const LONGEST_WAIT: f64 = 7.0;
/// and after a probe that holds, which is also how long a probe is on trial. It halves with each.
const TRIAL_TIME: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Search {
    /// The odds that the scale is too high, by Bayes' rule on each frame since it was set.
    odds: f64,
    stray_rate: f64,
    creeping: bool,
    /// Frames since the scale was set, and the seconds that are to pass before the next probe.
    frames: u32,
    wait: f64,
    failed_wait: f64,
    stride: f64,
    /// Where the probe on trial started.
    probe_from: Option<f64>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            odds: 0.0,
            stray_rate: STRAY_FIRST,
            creeping: false,
            frames: 0,
            wait: FIRST_WAIT,
            failed_wait: FAILED_WAIT,
            stride: STRIDE,
            probe_from: None,
        }
    }
}

impl Search {
    pub fn is_probing(&self) -> bool {
        self.probe_from.is_some()
    }

    /// Takes a frame that was on time, and gives the next scale.
    pub fn hit(&mut self, scale: f64, ceiling: f64, curve: &Curve, goal: Goal) -> f64 {
        self.weigh((1.0 - EDGE_MISSES) / (1.0 - self.stray_rate));
        // Under a shelter's ceiling the strays are hidden, not gone.
        if scale < ceiling || ceiling == 1.0 {
            self.stray_rate = (self.stray_rate * (1.0 - STRAY_GAIN)).max(STRAY_LEAST);
        }
        if f64::from(self.frames) * goal.budget < self.wait || self.frames < NEAR_MISS_FRAMES {
            return scale.min(ceiling);
        }
        self.creeping = false;
        self.wait = if self.probe_from.take().is_some() {
            self.failed_wait = FAILED_WAIT;
            self.stride = (self.stride * STRIDE_GROWTH).min(LONGEST_STRIDE);
            self.wait / 2.0
        } else {
            TRIAL_TIME
        };
        if scale < ceiling {
            (self.probe_from, self.odds, self.frames) = (Some(scale), PROBE_ODDS, 0);
        }
        curve.times(scale, 1.0 + self.stride).min(ceiling)
    }

    /// Takes a miss, and gives the next scale, or `None` if it may well be a stray.
    ///
    /// If the frame before missed too, `in_a_row` is the shorter of the two.
    pub fn miss(
        &mut self,
        in_a_row: Option<f64>,
        scale: f64,
        ceiling: f64,
        curve: &Curve,
        goal: Goal,
    ) -> Option<f64> {
        // With all the pixels and no recent trouble, a first miss is a hitch however rare they are.
        let untroubled = scale >= ceiling && self.odds < CREEP / EDGE_MISSES;
        self.weigh(EDGE_MISSES / self.stray_rate);
        if in_a_row.is_none() && (untroubled || self.odds < CONVINCED) {
            self.stray_rate = (self.stray_rate + STRAY_GAIN / (1.0 + self.odds)).min(STRAY_MOST);
            return None;
        }

        let cut = |share: f64| curve.times(scale, 1.0 - share);
        let excess = |frame: f64| 1.0 - goal.budget / (frame * (1.0 + MEASURED_MARGIN));
        (self.stride, self.creeping) = (STRIDE, false);
        let next = if let Some(from) = self.probe_from.take() {
            self.wait = self.failed_wait;
            self.failed_wait = (2.0 * self.failed_wait).min(LONGEST_WAIT);
            if self.frames < NEAR_MISS_FRAMES {
                self.stride = SHORT_STRIDE;
                from
            } else {
                cut(NEAR_MISS_CUT)
            }
        } else if let Some(frame) = in_a_row {
            (self.wait, self.failed_wait) = (FIRST_WAIT, FAILED_WAIT);
            // Under vsync, all that is sure is that the work overran the refresh before.
            cut(if goal.vsync {
                excess(frame - goal.budget).max(HARD_CUT)
            } else {
                excess(frame)
            })
        } else {
            (self.wait, self.creeping) = (LONGEST_WAIT, true);
            cut(CUT)
        };
        (self.odds, self.frames) = (0.0, 0);
        Some(next)
    }

    /// Counts a frame that is `likelihood` times as likely if the scale is too high as if it is not.
    fn weigh(&mut self, likelihood: f64) {
        self.frames = self.frames.saturating_add(1);
        self.odds = (self.odds + if self.creeping { CREEP_AGAIN } else { CREEP }) * likelihood;
    }

    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        use super::goal::within;
        (STRAY_LEAST..=STRAY_MOST).contains(&self.stray_rate)
            && within(
                [self.odds, self.wait, self.failed_wait],
                LONGEST_WAIT.max(CONVINCED).max(PROBE_ODDS),
            )
            && within([self.stride, self.probe_from.unwrap_or(0.0)], 1.0)
    }
}
