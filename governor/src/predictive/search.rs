//! For when only misses show: cut when they prove the cost too high, and probe upward now and then.
//!
//! It moves a *level*: the share of the full cost that is spent, from 0 to 1.

use super::fields::{COUNTS, SHARES, fields};
use super::lateness::Miss;
use core::ops::RangeInclusive;

/// Fitted: the share of frames that miss, beside the strays, when the level is slightly too high.
const EDGE_MISSES: f64 = 0.085;
/// Fitted: the odds that the level is too high at the start of a probe.
const PROBE_ODDS: f64 = 0.09;
/// Fitted: what each frame adds to the odds, since the load may creep up.
const CREEP: f64 = 0.0005;
/// Fitted: the same with all the pixels, where most loads are far from the edge.
const TOP_CREEP: f64 = 0.00012;
/// Fitted: the share of the cost that a probe adds.
const STRIDE: f64 = 0.17;
/// Fitted: the share of the cost that a cut takes off, beyond the overrun.
const CUT: f64 = 0.08;
/// Fitted: a missed refresh hides the overrun. It is taken to be this, over the frames since the miss before.
const GAP_CUT: f64 = 0.3;
/// Fitted: two missed refreshes in a row mean one to two periods' work. Keeping this share leaves most on time.
const VSYNC_KEPT: f64 = 0.7;
/// Fitted: the first guess at the share of frames that miss at any level, the strays.
const FIRST_STRAYS: f64 = 0.003;
/// Fitted: a frame's weight in the share of strays. Each cut that did not end the misses adds as much again.
const STRAY_GAIN: f64 = 0.0004;
/// Derived: with more than this many such cuts, the level is at the floor.
const MAX_CUTS: u32 = 9;
/// Derived: within these shares of strays, one miss is never proof and never means nothing.
const STRAYS: RangeInclusive<f64> = 0.0008..=0.04;
/// Derived: a lone frame that loses over this many periods is a hitch, which no scale would hide.
const HITCH: f64 = 1.5;
/// Fitted: seconds until a probe at the start, and after a large cut, which may answer a short burst.
const MIN_WAIT: f64 = 0.55;
/// Derived: the longest wait that lets a lost scale return within 10 s. Strays may double it.
const MAX_WAIT: f64 = 7.8;
/// Fitted: what each cut multiplies the wait by.
const BACKOFF: f64 = 3.2;
/// Fitted: the share by which each stray lengthens the wait.
const STRAY_DELAY: f64 = 0.045;
/// Fitted: a probe holds if it lasts this many seconds.
const TRIAL: f64 = 0.3;
/// Fitted: each probe that holds multiplies the next trial by this.
const TRIAL_DECAY: f64 = 0.7;
/// Derived: no trial is shorter than a queue's delay, in frames.
const MIN_TRIAL_FRAMES: u32 = 6;
/// Derived: from this level, probes reach 1 within a few seconds.
const MIN_LEVEL: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Search {
    /// The odds that the level is too high, by Bayes' rule on each frame since it was set.
    odds: f64,
    stray_rate: f64,
    /// Frames since the level was set, and the seconds that are to pass before the next probe.
    frames: u32,
    wait: f64,
    /// The wait that the next cut will set.
    next_wait: f64,
    /// Where the probe on trial started, and whether another probe led there.
    probe_from: Option<f64>,
    climbing: bool,
    /// Cuts since the latest probe that answered misses far apart.
    cuts: u32,
}

fields! { Search => odds, wait, next_wait in 0.0..=2.0 * MAX_WAIT; stray_rate in STRAYS;
probe_from in SHARES; frames, climbing in COUNTS; cuts in 0.0..=MAX_CUTS.into() }

impl Default for Search {
    fn default() -> Self {
        Self {
            odds: 0.0,
            stray_rate: FIRST_STRAYS,
            frames: 0,
            wait: MIN_WAIT,
            next_wait: MIN_WAIT,
            probe_from: None,
            climbing: false,
            cuts: 0,
        }
    }
}

impl Search {
    /// Starts from a level that was set from outside. If that is `at_edge`, a probe can wait.
    pub fn restart(&mut self, at_edge: bool) {
        let wait = if at_edge { 2.0 * MAX_WAIT } else { MIN_WAIT };
        (self.wait, self.next_wait) = (wait, wait.min(MAX_WAIT));
        (self.odds, self.frames, self.probe_from, self.cuts) = (0.0, 0, None, 0);
    }

    pub fn is_probing(&self) -> bool {
        self.probe_from.is_some()
    }

    /// Takes a frame of `period` seconds that was on time, and gives the next level.
    pub fn hit(&mut self, level: f64, period: f64) -> f64 {
        self.weigh(None, level);
        let waited = f64::from(self.frames) * period;
        if waited < self.wait || self.frames < MIN_TRIAL_FRAMES {
            return level;
        }
        self.cuts = 0;
        self.climbing = self.probe_from.take().is_some();
        let shorter = self.wait * TRIAL_DECAY;
        self.wait = if self.climbing { shorter } else { TRIAL };
        if level < 1.0 {
            (self.probe_from, self.odds, self.frames) = (Some(level), PROBE_ODDS, 0);
        } else if waited > self.next_wait {
            self.next_wait = MIN_WAIT;
        }
        (level * (1.0 + STRIDE)).min(1.0)
    }

    /// Takes a miss, and gives the next level.
    pub fn miss(&mut self, miss: Miss, level: f64) -> f64 {
        let lone = miss.overrun == 0.0 || miss.gap > 2;
        if lone && miss.lost > HITCH {
            return level;
        }
        // With all the pixels and no recent miss, one is a stray however rare they are.
        let untroubled = level >= 1.0 && self.odds < CREEP / EDGE_MISSES;
        self.weigh(Some(miss), level);
        if lone && (untroubled || self.odds < 1.0) {
            // With much room this frame would have fitted, so it stands for a failed probe.
            self.wait = (self.wait * (1.0 + STRAY_DELAY)).min(2.0 * MAX_WAIT);
            return level;
        }

        let least = VSYNC_KEPT * f64::from(miss.is_whole_refresh());
        let by_gap = miss.lost.min(GAP_CUT) / f64::from(miss.gap);
        let kept = ((1.0 - CUT) / (1.0 + miss.overrun.max(by_gap))).max(least);
        let from = self.probe_from.take();
        let jumped = from.is_none() && kept <= VSYNC_KEPT;
        self.wait = if jumped { MIN_WAIT } else { self.next_wait };
        self.next_wait = (self.wait * BACKOFF).min(MAX_WAIT);
        // A queue can hide an overrun for a whole trial, so the level that a climb falls back to is in doubt.
        let in_doubt = from.is_some() && self.climbing;
        self.odds = if in_doubt { PROBE_ODDS } else { 0.0 };
        self.frames = 0;
        self.cuts = (self.cuts + u32::from(lone && miss.gap >= MIN_TRIAL_FRAMES)).min(MAX_CUTS);
        (level * kept).max(from.unwrap_or(MIN_LEVEL))
    }

    fn weigh(&mut self, miss: Option<Miss>, level: f64) {
        let gain = STRAY_GAIN * f64::from(self.cuts + 1);
        let chance = |rate: f64| if miss.is_some() { rate } else { 1.0 - rate };
        let likelihood = chance(EDGE_MISSES + self.stray_rate) / chance(self.stray_rate);
        // Strays are whole refreshes as a rule, so any other miss counts double.
        let partial = miss.is_some_and(|miss| !miss.is_whole_refresh());
        let creep = if level < 1.0 { CREEP } else { TOP_CREEP };
        self.odds = (self.odds + creep) * likelihood * if partial { 2.0 } else { 1.0 };
        self.frames = self.frames.saturating_add(1);
        if !self.is_probing() {
            let stray = f64::from(miss.is_some_and(|miss| miss.gap >= MIN_TRIAL_FRAMES));
            self.stray_rate += (stray - self.stray_rate) * gain;
            self.stray_rate = self.stray_rate.clamp(*STRAYS.start(), *STRAYS.end());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STRAY: Miss = Miss {
        lost: 1.0,
        overrun: 0.0,
        gap: 99,
    };
    const JUMP: Miss = Miss {
        lost: 1.0,
        overrun: 1.0,
        gap: 1,
    };

    /// Plays frames of 0.01 s that are on time until a probe starts, and gives their number.
    fn wait(search: &mut Search, level: f64) -> f64 {
        (1..9999)
            .find(|_| search.hit(level, 0.01) > level)
            .unwrap()
            .into()
    }

    fn assert_near(frames: f64, seconds: f64) {
        assert!(
            (frames - seconds * 100.0).abs() <= 1.01,
            "{frames} frames, not {seconds} s"
        );
    }

    #[test]
    fn probes_that_hold_come_ever_faster() {
        let mut search = Search::default();
        for seconds in [MIN_WAIT, TRIAL, TRIAL * TRIAL_DECAY] {
            assert_near(wait(&mut search, 0.5), seconds);
        }
        assert_eq!((0..9).map(|_| wait(&mut search, 0.5)).last(), Some(6.0));
    }

    #[test]
    fn a_probe_that_fails_at_once_is_taken_back_and_tried_ever_less_often() {
        let mut search = Search::default();
        wait(&mut search, 0.5);
        for failures in 0..6 {
            assert!(search.is_probing());
            assert_eq!(
                search.miss(Miss { gap: 1, ..STRAY }, 0.5 * (1.0 + STRIDE)),
                0.5
            );
            assert_near(
                wait(&mut search, 0.5),
                (MIN_WAIT * libm::pow(BACKOFF, failures.into())).min(MAX_WAIT),
            );
        }
    }

    #[test]
    fn one_stray_only_delays_the_probe_and_a_hitch_does_nothing() {
        let mut search = Search::default();
        assert_eq!(search.miss(Miss { lost: 1.6, ..STRAY }, 0.5), 0.5);
        assert_eq!(search, Search::default());
        assert_eq!(search.miss(STRAY, 0.5), 0.5);
        assert_near(wait(&mut search, 0.5) + 1.0, MIN_WAIT * (1.0 + STRAY_DELAY));
    }

    #[test]
    fn a_cut_covers_the_overrun_but_a_missed_refresh_overstates_that() {
        let cut = |miss| Search::default().miss(miss, 1.0);
        assert_eq!(cut(JUMP), VSYNC_KEPT);
        assert_eq!(
            cut(Miss {
                lost: 0.8,
                overrun: 0.8,
                gap: 2
            }),
            (1.0 - CUT) / 1.8
        );
        assert_eq!(Search::default().miss(JUMP, 0.06), MIN_LEVEL);
    }

    #[test]
    fn close_misses_bring_a_cut_and_it_takes_more_of_them_among_many_strays() {
        let misses = |stray_rate| {
            let mut search = Search {
                stray_rate,
                ..Search::default()
            };
            (1..99).find(|_| search.miss(STRAY, 0.5) < 0.5)
        };
        assert!(misses(0.0008) == Some(2) && misses(0.04) > Some(6));
    }

    #[test]
    fn the_share_of_strays_is_learned() {
        let mut search = Search::default();
        for _ in 0..200 {
            (0..49).for_each(|_| _ = search.hit(1.0, 0.01));
            search.miss(STRAY, 1.0);
        }
        assert!((0.019..0.021).contains(&search.stray_rate));
    }

    #[test]
    fn a_restart_at_the_edge_waits_longest() {
        for (at_edge, seconds) in [(true, 2.0 * MAX_WAIT), (false, MIN_WAIT)] {
            let mut search = Search::default();
            wait(&mut search, 0.5);
            search.restart(at_edge);
            assert!(!search.is_probing());
            assert_near(wait(&mut search, 0.5), seconds);
        }
    }
}
