//! When only misses show: cut when they prove the cost too high, and probe upward now and then.
//!
//! It moves a *level*, which is the share of the full cost that is spent, from 0 to 1.

use super::lateness::{Miss, WHOLE_REFRESH};
use core::ops::RangeInclusive;

/// The share of frames that miss, beside the strays, when the level is slightly too high.
const EDGE_MISSES: f64 = 0.085;
/// The odds that the level is too high at the start of a probe.
const PROBE_ODDS: f64 = 0.12;
/// What each frame adds to the odds, since the load may creep up: below level 1, and at it.
const CREEP: [f64; 2] = [0.0005, 0.0001];
/// The share of the cost that a probe adds.
const STRIDE: f64 = 0.16;
/// The share of the cost that a cut takes off, beyond the overrun.
const CUT: f64 = 0.07;
/// A missed refresh hides the overrun, so it cuts by no more than this, less the longer since the last.
const BLIND_CUT: f64 = 0.3;
/// The share of frames that miss at any level. Within these, one miss is never proof and never means nothing.
const STRAYS: RangeInclusive<f64> = 0.001..=0.04;
/// The share of strays is a mean over about this many frames. It starts from one in an eighth of them.
const STRAY_FRAMES: f64 = 2000.0;
/// Seconds until a probe. The longest lets a lost scale return within 10 s.
const WAIT: RangeInclusive<f64> = 0.55..=7.8;
/// What each cut multiplies the wait by.
const BACKOFF: f64 = 3.2;
/// A probe holds if it lasts this many seconds, and enough frames to get through a queue.
const TRIAL: f64 = 0.25;
const TRIAL_FRAMES: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Search {
    /// The odds that the level is too high, by Bayes' rule on each frame since it was set.
    odds: f64,
    /// Frames outside probes, and the lone misses among them. Both fade.
    seen: f64,
    strays: f64,
    /// Frames since the level was set, and the periods that they lost.
    frames: u32,
    lost: f64,
    /// The seconds that are to pass before the next probe.
    wait: f64,
    /// Where the probe on trial falls back to.
    fallback: Option<f64>,
}

impl Search {
    /// Starts from a level that was set from outside, and keeps the share of strays. If that is `at_edge`, a probe can wait.
    pub fn restart(&mut self, at_edge: bool) {
        self.begin(0.0, None);
        self.wait = WAIT.end() * f64::from(at_edge);
    }

    pub fn is_probing(&self) -> bool {
        self.fallback.is_some()
    }

    /// Takes a frame of `period` seconds that was on time, and gives a higher level if one is to be tried.
    pub fn hit(&mut self, level: f64, period: f64, may_rise: bool) -> Option<f64> {
        self.weigh(None, level);
        let waited = f64::from(self.frames) * period;
        let wait = self
            .fallback
            .map_or(self.wait.max(*WAIT.start()), |_| TRIAL);
        if waited < wait || self.frames < TRIAL_FRAMES || self.odds > PROBE_ODDS {
            return None;
        }
        if level >= 1.0 {
            self.fallback = None;
            self.wait *= f64::from(waited < *WAIT.end());
            return None;
        }
        may_rise.then_some(())?;
        // If the probe fails, the edge is near, and what was lost here may have been overrun. Going
        // back to below it keeps a small overrun from being learned as strays.
        let overrun = (self.lost / f64::from(self.frames)).min(CUT);
        self.begin(PROBE_ODDS, Some(level * (1.0 - overrun)));
        Some((level * (1.0 + STRIDE)).min(1.0))
    }

    /// Takes a miss, and gives a lower level if the misses are too many to be strays.
    pub fn miss(&mut self, miss: Miss, level: f64) -> Option<f64> {
        self.weigh(Some(miss), level);
        self.lost += miss.lost;
        if self.odds < 1.0 {
            return None;
        }

        let overrun = miss
            .overrun
            .max(miss.lost.min(BLIND_CUT) / f64::from(miss.gap));
        let least = (1.0 - BLIND_CUT) * f64::from(miss.lost >= WHOLE_REFRESH);
        let kept = ((1.0 - CUT) / (1.0 + overrun)).max(least);
        let fallback = self.fallback;
        // A large cut may answer a short burst, so it is soon put to the test.
        let jumped = fallback.is_none() && kept <= 1.0 - BLIND_CUT;
        let longer = (self.wait.max(*WAIT.start()) * BACKOFF).min(*WAIT.end());
        self.wait = if jumped { 0.0 } else { longer };
        self.begin(0.0, None);
        Some(fallback.unwrap_or(level * kept))
    }

    fn begin(&mut self, odds: f64, fallback: Option<f64>) {
        (self.odds, self.fallback, self.frames, self.lost) = (odds, fallback, 0, 0.0);
    }

    fn weigh(&mut self, miss: Option<Miss>, level: f64) {
        let strays = (self.strays + 1.0) / (self.seen + STRAY_FRAMES / 8.0);
        let strays = strays.clamp(*STRAYS.start(), *STRAYS.end());
        let likelihood = match miss {
            None => 1.0 - EDGE_MISSES,
            // Well over the edge, every frame misses.
            Some(miss) if !miss.is_lone() => 1.0 / strays,
            // Strays are whole refreshes as a rule, so any other miss counts double.
            Some(miss) => {
                (1.0 + EDGE_MISSES / strays) * (1.0 + f64::from(miss.lost < WHOLE_REFRESH))
            }
        };
        self.odds = (self.odds + CREEP[usize::from(level >= 1.0)]) * likelihood;
        self.frames = self.frames.saturating_add(1);
    }

    /// Takes a frame that should have had room.
    pub fn learn_strays(&mut self, miss: Option<Miss>) {
        if !self.is_probing() {
            // A limiter's small overruns are the load's own.
            let stray = miss.is_some_and(|miss| miss.gap >= TRIAL_FRAMES && miss.lost > 0.1);
            let fade = 1.0 - 1.0 / STRAY_FRAMES;
            self.seen = self.seen * fade + 1.0;
            self.strays = self.strays * fade + f64::from(stray);
        }
    }
}
