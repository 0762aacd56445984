//! A pace set by something that fewer pixels do not help, such as a battery saver or an untimed CPU.
//!
//! If frames are late even at the floor, their time there becomes the period to hold, and the pixels
//! that fit in it come back. Now and then a short dip to the floor checks that this is still so.

use super::fields::{COUNTS, fields};
use super::{curve::CostCurve, target::Target};

/// Derived: frames to a mean. It holds whole cycles of two, three, four or six frames.
const WINDOW: u32 = 12;
/// Derived: a mean over this many periods is late: more than any bias, and less than one missed refresh.
const LATE: f64 = 1.04;
/// Fitted: pixels come back only if frames at the floor last this many times their GPU work.
const MIN_IDLE: f64 = 1.25;
/// Derived: times within this share of each other may differ by noise alone.
const NOISE: f64 = 0.12;
/// Fitted: the period is this many times the mean, so that the pace's own noise makes few misses.
const MARGIN: f64 = 1.05;
/// Fitted: seconds until the first dip. They double each time, since a dip can be seen.
const MIN_HOLD: f64 = 4.0;
/// Fitted: the most seconds between dips.
const MAX_HOLD: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct OutsidePace {
    /// 0 while there is none.
    period: f64,
    /// The scale at which the latest series of cuts began, and how long frames took there.
    descent_from: Option<f64>,
    descent_time: f64,
    dipping: bool,
    /// Whether GPU times showed that not even the floor fits the budget.
    overloaded: bool,
    /// Frames since the latest move, the latest one's time, and the sum of this window's.
    frames: u32,
    last: f64,
    sum: f64,
    /// The seconds between dips, and those left until the next.
    hold: f64,
    hold_left: f64,
}

fields! { OutsidePace => period, last, sum, descent_time in 0.0..=1e5; descent_from in 0.005..=1.0;
hold, hold_left in 0.0..=MAX_HOLD; frames, dipping, overloaded in COUNTS }

impl OutsidePace {
    pub fn period(&self) -> f64 {
        self.period
    }

    pub fn is_dipping(&self) -> bool {
        self.dipping
    }

    /// Notes a move of the scale, made while frames took `time`.
    pub fn moved(&mut self, from: f64, to: f64, time: f64) {
        // Cuts that are five windows apart answer different causes.
        let rested = self.frames > 5 * WINDOW;
        let begins = self.descent_from.is_none() || rested || time > MIN_IDLE * self.descent_time;
        if to > from {
            self.descent_from = None;
        } else if begins && !self.dipping {
            (self.descent_from, self.descent_time) = (Some(from), time);
        }
        (self.frames, self.sum) = (0, 0.0);
    }

    /// Takes the time of a frame that was drawn well after the latest move, and gives each window's mean.
    pub fn measure(&mut self, time: f64, budget: f64) -> Option<f64> {
        // A hitch counts as no more than double.
        self.last = time.min(2.0 * self.last.max(budget));
        self.sum += self.last;
        self.hold_left = (self.hold_left - self.last).max(0.0);
        self.frames = self.frames.wrapping_add(1);
        (self.frames % WINDOW == 0).then(|| core::mem::take(&mut self.sum) / f64::from(WINDOW))
    }

    /// Takes a window's mean, and gives the next scale if the pace was found, lost, or is to be checked.
    /// `gpu` is the GPU's time at scale 1, if it is known. Frame times are `unrounded` if they are known
    /// not to wait for a refresh each.
    pub fn step(
        &mut self,
        mean: f64,
        gpu: Option<f64>,
        unrounded: bool,
        curve: CostCurve,
        target: Target,
    ) -> Option<f64> {
        let (budget, floor, scale) = (target.budget, target.floor, target.scale);
        let floor_share = gpu.unwrap_or(0.0) * curve.cost(floor) / budget;
        let overloaded = floor_share > 1.0;
        if scale <= floor && (self.dipping || mean > LATE * self.period) {
            let (from, dipped) = (self.descent_from.take(), core::mem::take(&mut self.dipping));
            // The GPU took no longer than the whole frame did before the cuts.
            let full_cost = gpu.or(from.map(|from| self.descent_time / curve.cost(from)));
            let fit = |time: f64| full_cost.map_or(0.0, |cost| curve.scale(time / cost));
            let (idle, late) = (fit(mean / MIN_IDLE) > floor, mean > LATE * budget);
            let marginal = (floor_share - 1.0).abs() < NOISE;
            let found = match gpu {
                // A floor that only just fits misses refreshes by itself.
                Some(_) => late && idle && (unrounded || !marginal),
                None => late || (idle && unrounded),
            };
            if !found {
                (self.period, self.hold) = (0.0, 0.0);
                return dipped.then(|| fit(budget));
            }
            self.hold = (2.0 * self.hold).clamp(MIN_HOLD, MAX_HOLD);
            (self.period, self.hold_left, self.overloaded) = (mean * MARGIN, self.hold, overloaded);
            let futile = gpu.is_none() && mean > (1.0 - NOISE) * self.descent_time;
            let back = from.filter(|_| futile).unwrap_or(fit(mean));
            return Some(if idle || dipped { back } else { floor });
        }

        let caught_up = self.period / MARGIN > LATE * budget && mean < LATE * budget;
        let relieved = self.period > 0.0 && self.overloaded && !overloaded;
        if caught_up || relieved || mean < (1.0 - NOISE) * self.period {
            (self.period, self.hold) = (0.0, 0.0);
            return Some(scale);
        }
        self.dipping = self.period > 0.0 && self.hold_left == 0.0 && !overloaded && scale > floor;
        self.dipping
            .then(|| (self.descent_from, self.descent_time) = (Some(scale), mean))?;
        Some(floor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays a window of frames of `time` seconds.
    fn window(pace: &mut OutsidePace, time: f64, scale: f64, gpu: Option<f64>) -> Option<f32> {
        let means = [(); WINDOW as usize].map(|()| pace.measure(time, 0.01));
        assert_eq!(means.iter().position(Option::is_some), Some(11));
        let next = pace.step(
            means[11]?,
            gpu,
            false,
            CostCurve::default(),
            Target {
                scale,
                ..Target::TEST
            },
        );
        next.inspect(|next| pace.moved(scale, *next, time))
            .map(|next| next as f32)
    }

    /// Cuts from 1 to the floor while frames take `before`, and gives the answer to frames of `time` there.
    fn descend(before: f64, time: f64, gpu: Option<f64>) -> (OutsidePace, Option<f32>) {
        let mut pace = OutsidePace::default();
        pace.moved(1.0, 0.7, before);
        pace.moved(0.7, 0.5, before);
        let next = window(&mut pace, time, 0.5, gpu);
        (pace, next)
    }

    #[test]
    fn cuts_that_bought_nothing_are_undone() {
        let (pace, next) = descend(0.02, 0.02, None);
        assert_eq!(
            (pace.period() as f32, next),
            ((0.02 * MARGIN) as f32, Some(1.0))
        );
        assert_eq!(
            [0.0103, 0.0105].map(|time| descend(time, time, None).1),
            [None, Some(1.0)]
        );
    }

    #[test]
    fn cuts_that_helped_are_undone_as_far_as_the_pace_has_room() {
        let fit = CostCurve::default().scale(2.0 / 3.0) as f32;
        assert_eq!(
            [
                descend(0.03, 0.02, None).1,
                descend(0.03, 0.02, Some(0.03)).1
            ],
            [Some(fit); 2]
        );
        assert_eq!(
            [
                descend(0.04, 0.02, None).1,
                descend(0.04, 0.02, Some(0.04)).1
            ],
            [Some(0.5), None]
        );
    }

    #[test]
    fn a_floor_that_only_just_fits_is_no_pace_where_frame_times_are_rounded() {
        assert_eq!(
            [0.02, 0.018].map(|gpu| descend(0.02, 0.02, Some(gpu)).1.is_some()),
            [false, true]
        );
    }

    #[test]
    fn dips_come_ever_less_often() {
        let (mut pace, _) = descend(0.02, 0.02, None);
        for seconds in [4.0, 8.0, 16.0, 16.0f64] {
            let windows = (1..99).find(|_| window(&mut pace, 0.02, 1.0, None) == Some(0.5));
            assert_eq!(
                (windows, pace.is_dipping()),
                (Some(libm::ceil(seconds / 0.24) as u32), true)
            );
            assert_eq!(
                (window(&mut pace, 0.02, 0.5, None), pace.is_dipping()),
                (Some(1.0), false)
            );
        }
    }

    #[test]
    fn the_pace_ends_when_frames_get_faster_or_an_overload_ends() {
        let period_after = |first, time, gpu| {
            let (mut pace, _) = descend(0.02, 0.02, first);
            window(&mut pace, time, 0.8, gpu);
            pace.period() > 0.0
        };
        assert_eq!(
            [0.019, 0.018].map(|time| period_after(None, time, None)),
            [true, false]
        );
        assert_eq!(
            [0.022, 0.02].map(|gpu| period_after(Some(0.03), 0.02, Some(gpu))),
            [true, false]
        );
    }

    #[test]
    fn a_hitch_counts_as_two_periods() {
        let mut pace = OutsidePace::default();
        let times = (0..WINDOW).map(|n| if n == 5 { 9.0 } else { 0.012 });
        assert_eq!(
            times
                .filter_map(|time| pace.measure(time, 0.01))
                .sum::<f64>() as f32,
            0.013
        );
    }

    #[test]
    fn a_cut_begins_a_new_descent_after_a_rest_or_a_jump_in_time() {
        let descent_from = |(frames, time)| {
            let mut pace = OutsidePace::default();
            pace.moved(1.0, 0.8, 0.5);
            pace.frames = frames;
            pace.moved(0.8, 0.6, time);
            pace.descent_from.unwrap()
        };
        let cuts = [(60, 0.625), (61, 0.625), (0, 0.63)];
        assert_eq!(cuts.map(descent_from), [1.0, 0.8, 0.8]);
    }

    #[test]
    fn a_gain_within_the_noise_counts_as_nothing() {
        let fit = CostCurve::default().scale(0.85) as f32;
        let answers = [0.018, 0.017].map(|time| descend(0.02, time, None).1);
        assert_eq!(answers, [Some(1.0), Some(fit)]);
    }

    #[test]
    fn a_pace_that_was_late_ends_once_frames_are_on_time() {
        let lasts = |(found_at, time): (f64, f64)| {
            let mut pace = OutsidePace {
                period: found_at * MARGIN,
                hold_left: MIN_HOLD,
                ..OutsidePace::default()
            };
            window(&mut pace, time, 0.8, None);
            pace.period() > 0.0
        };
        let cases = [(0.011, 0.0103), (0.011, 0.0105), (0.0101, 0.0101)];
        assert_eq!(cases.map(lasts), [false, true, true]);
    }
}
