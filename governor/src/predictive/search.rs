//! For when only misses show: cut when they prove the scale too high, and probe upward now and then.

use super::curve::Curve;
use super::goal::Goal;

/// The share of frames that miss when the scale is slightly too high.
const EDGE_MISSES: f64 = 0.2;
/// The share that miss at any scale, the strays, is learned, from this wary guess,
const STRAY_FIRST: f64 = 0.01;
/// with this weight a frame, which is slow because they are rare,
const STRAY_GAIN: f64 = 0.0005;
/// and between these limits, so that a miss is never proof and never means nothing.
const STRAY_LEAST: f64 = 0.0008;
const STRAY_MOST: f64 = 0.03;
/// The chance a frame that the load has crept up past the scale,
const CREEP: f64 = 0.0002;
/// and the same after it has just done so, for a load that is rising tends to go on.
const CREEP_AGAIN: f64 = 0.03;
/// The odds that the scale is too high at the start of a probe, and those that call for a cut: evens.
const PROBE_ODDS: f64 = 0.2;
const CONVINCED: f64 = 1.0;

/// The share of the cost that is cut when misses have mounted up. The edge is near, so it is small.
const CUT: f64 = 0.06;
/// Two missed refreshes in a row mean one to two periods' work. This guess leaves most on time.
const HARD_CUT: f64 = 0.32;
/// Without vsync a miss shows its size, and the cut leaves this margin.
const MEASURED_MARGIN: f64 = 0.1;

/// A probe adds this share of the cost: enough to fail at once if it is going to, at one late frame.
const STRIDE: f64 = 0.19;
/// A scale that lasts this many frames was only slightly too high,
const NEAR_MISS_FRAMES: u32 = 5;
/// and such a probe gives back only this share of the cost, which is the usual margin.
const NEAR_MISS_CUT: f64 = 0.12;

/// Seconds until a probe. At the start, and after a jump that may be a short burst, soon.
const SHORT_WAIT: f64 = 0.6;
/// Once the edge is known, it is the longest that still lets a lost scale return within 10 s.
const LONG_WAIT: f64 = 8.3;
/// Strays put off a probe until this at most, since a little room would not hide them.
const LONGEST_WAIT: f64 = 20.0;
/// A probe holds if it lasts this long. Each that holds halves the trial of the next.
const TRIAL_TIME: f64 = 0.4;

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
            wait: SHORT_WAIT,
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
        if self.waited(goal) < self.wait || self.frames < NEAR_MISS_FRAMES {
            return scale.min(ceiling);
        }
        self.creeping = false;
        self.wait = if self.probe_from.take().is_some() {
            self.wait / 2.0
        } else {
            TRIAL_TIME
        };
        if scale < ceiling {
            (self.probe_from, self.odds, self.frames) = (Some(scale), PROBE_ODDS, 0);
        }
        curve.times(scale, 1.0 + STRIDE).min(ceiling)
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
            if self.wait >= LONG_WAIT && !self.creeping {
                // A stray is a probe that costs nothing more: with much room, it would have fitted.
                self.wait = (self.waited(goal) + LONG_WAIT).min(LONGEST_WAIT);
            }
            return None;
        }

        let cut = |share: f64| curve.times(scale, 1.0 - share);
        let excess = |frame: f64| 1.0 - goal.budget / (frame * (1.0 + MEASURED_MARGIN));
        // At an edge that the load is creeping over, two in a row are no sign of a jump.
        let at_edge = core::mem::take(&mut self.creeping) && self.frames > NEAR_MISS_FRAMES;
        self.wait = LONG_WAIT;
        let next = if let Some(from) = self.probe_from.take() {
            if self.frames < NEAR_MISS_FRAMES {
                from
            } else {
                cut(NEAR_MISS_CUT)
            }
        } else if let Some(frame) = in_a_row.filter(|_| !at_edge) {
            self.wait = SHORT_WAIT;
            // Under vsync, all that is sure is that the work overran the refresh before.
            cut(if goal.vsync {
                excess(frame - goal.budget).max(HARD_CUT)
            } else {
                excess(frame)
            })
        } else {
            self.creeping = true;
            cut(CUT)
        };
        (self.odds, self.frames) = (0.0, 0);
        Some(next)
    }

    fn waited(&self, goal: Goal) -> f64 {
        f64::from(self.frames) * goal.budget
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
            && within([self.odds, self.wait], LONGEST_WAIT)
            && within([self.probe_from.unwrap_or(0.0)], 1.0)
    }
}
