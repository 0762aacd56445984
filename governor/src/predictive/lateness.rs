//! From frame times to misses: the time lost is summed, and early frames pay it back.
//!
//! So a jittery clock, or a cap that does not divide the refresh rate, makes no misses.

use super::fields::{COUNTS, SHARES, fields};

/// Derived: a sum this large, in periods, is a missed refresh less a clock's jitter.
const WHOLE_REFRESH: f64 = 0.85;
/// Fitted: the least sum that makes a miss.
const MIN_DEBT: f64 = 0.004;
/// Fitted: the same under vsync, where less is a torn frame at worst.
const MIN_VSYNC_DEBT: f64 = 0.2;
/// Fitted: a clock's jitter loses up to this many times the most that one frame came early.
const DEBT_PER_EARLINESS: f64 = 2.2;
/// Derived: frames this early fit a faster display, where a whole refresh is lost at once and paid back slowly.
const FAST_DISPLAY: f64 = 0.06;
/// Derived: the largest earliness is remembered for about 50 frames, which spans any such cycle.
const EARLINESS_DECAY: f64 = 0.98;
/// Derived: the overrun that is always forgiven, which covers a 59.94 Hz display.
const SLACK: f64 = 0.002;
/// Derived: a 59 Hz display, or a limiter that oversleeps by 0.4 ms, runs at most this slow.
const MAX_BIAS: f64 = 0.025;
/// Fitted: a frame's weight in the bias.
const BIAS_GAIN: f64 = 0.005;
/// Fitted: a frame's weight in the mean overrun.
const MEAN_GAIN: f64 = 0.04;
/// Fitted: frames count as unpaced from this much spare time on average.
const UNPACED_SPARE: f64 = 0.04;
/// Fitted: they count as paced again at this little.
const PACED_SPARE: f64 = 0.008;

/// Enough lost time to act on. Times are in periods.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Miss {
    pub lost: f64,
    /// The overrun that this frame and the one before both had, or 0.
    pub overrun: f64,
    /// Frames since the miss before, or since the scale rose.
    pub gap: u32,
}

impl Miss {
    /// Whether the frame waited for another refresh, which hides how late it was.
    pub fn is_whole_refresh(&self) -> bool {
        self.lost >= WHOLE_REFRESH
    }

    /// What frames overran by since the miss before.
    pub fn mean_overrun(&self) -> f64 {
        self.overrun.max(self.lost / f64::from(self.gap))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Lateness {
    debt: f64,
    last_overrun: f64,
    mean_overrun: f64,
    /// The share by which the display or the limiter itself runs slow.
    bias: f64,
    earliness: f64,
    /// The next miss's gap. A rise of the scale restarts it.
    pub since_miss: u32,
    unpaced: bool,
}

fields! { Lateness => debt, bias, earliness, unpaced in SHARES; since_miss in COUNTS;
last_overrun, mean_overrun in -1.0..=6e5 }

impl Lateness {
    /// Takes the share of its period by which a frame overran, which is below 0 if it was early.
    /// The scale is `at_limit` when it is 1 or the floor.
    pub fn measure(&mut self, overrun: f64, at_limit: bool, vsync: bool) -> Option<Miss> {
        self.mean_overrun += (overrun.min(1.0) - self.mean_overrun) * MEAN_GAIN;
        let least_spare = [UNPACED_SPARE, PACED_SPARE][usize::from(self.unpaced)];
        self.unpaced = !vsync && -self.mean_overrun > least_spare;
        let small = overrun.clamp(-2.0 * MAX_BIAS, 2.0 * MAX_BIAS);
        self.bias = (self.bias + (small - self.bias) * BIAS_GAIN).clamp(0.0, MAX_BIAS);
        self.earliness =
            (self.earliness * EARLINESS_DECAY).max(-overrun) * f64::from(!self.unpaced);
        self.since_miss = self.since_miss.saturating_add(1);
        let before = core::mem::replace(&mut self.last_overrun, overrun);

        // Between the limits, a fixed allowance would be filled by the GPU and cost frames.
        let forgiven = SLACK + if at_limit { MAX_BIAS } else { self.bias };
        self.debt = (self.debt + overrun - forgiven).max(0.0);
        let least = if vsync { MIN_VSYNC_DEBT } else { MIN_DEBT };
        let jitter = least.max(DEBT_PER_EARLINESS * self.earliness);
        let skips = self.earliness > FAST_DISPLAY;
        let limit = if skips { WHOLE_REFRESH } else { jitter };
        (self.debt >= limit).then(|| Miss {
            lost: core::mem::take(&mut self.debt) + forgiven,
            overrun: overrun.min(before).max(0.0),
            gap: core::mem::take(&mut self.since_miss),
        })
    }

    /// Forgets time that was lost at an earlier scale.
    pub fn clear_debt(&mut self) {
        self.debt = 0.0;
    }

    /// Whether nothing holds frames back, so that their times show what they cost.
    pub fn is_unpaced(&self) -> bool {
        self.unpaced
    }

    /// Whether frames lose more than the bias can be, and not only by a hitch or two.
    pub fn is_late(&self) -> bool {
        self.mean_overrun > MAX_BIAS + 2.0 * MEAN_GAIN
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn misses(overruns: &[f64], at_limit: bool, vsync: bool) -> usize {
        let mut lateness = Lateness::default();
        let frames = overruns.iter().cycle().take(600);
        frames
            .filter_map(|&overrun| lateness.measure(overrun, at_limit, vsync))
            .count()
    }

    #[test]
    fn a_miss_tells_its_loss_its_gap_and_the_overrun_of_two_in_a_row() {
        let mut lateness = Lateness::default();
        let [none, first, second] =
            [0.0, 1.0, 2.0].map(|overrun| lateness.measure(overrun, true, true));
        let miss = |lost, overrun, gap| Some(Miss { lost, overrun, gap });
        assert_eq!(
            [none, first, second],
            [None, miss(1.0, 0.0, 2), miss(2.0, 1.0, 1)]
        );
        assert_eq!(first.unwrap().mean_overrun(), 0.5);
        assert_eq!(
            [0.84, 0.85].map(|lost| miss(lost, 0.0, 1).unwrap().is_whole_refresh()),
            [false, true]
        );
    }

    #[test]
    fn early_frames_pay_back_what_late_ones_lose() {
        assert_eq!(misses(&[-0.2, -0.2, -0.2, 0.6], false, false), 0);
        assert_eq!(misses(&[-0.03, 0.03], false, false), 0);
        assert_eq!(misses(&[-0.2, 0.0, 0.0, 1.0], false, false), 150);
    }

    #[test]
    fn a_small_loss_is_a_miss_only_without_vsync() {
        let mut cycle = [0.0; 100];
        cycle[0] = 0.15;
        assert_eq!(
            [false, true].map(|vsync| misses(&cycle, false, vsync)),
            [6, 0]
        );
    }

    #[test]
    fn a_slow_display_is_forgiven_at_once_at_a_limit_and_otherwise_once_learned() {
        assert_eq!(
            [0.026, 0.032].map(|bias| misses(&[bias], true, false)),
            [0, 600]
        );
        assert!((100..400).contains(&misses(&[0.02], false, false)));
    }

    #[test]
    fn lasting_spare_time_means_unpaced_and_lasting_overrun_means_late() {
        let after = |overrun, vsync| {
            let mut lateness = Lateness::default();
            (0..200).for_each(|_| _ = lateness.measure(overrun, true, vsync));
            (lateness.is_unpaced(), lateness.is_late())
        };
        assert_eq!(
            [after(-0.05, false), after(0.11, false)],
            [(true, false), (false, true)]
        );
        assert_eq!(
            [after(-0.03, false), after(-0.05, true), after(0.1, false)],
            [(false, false); 3]
        );
    }

    #[test]
    fn one_wild_frame_barely_moves_the_bias() {
        let bias_after = |overrun| {
            let mut lateness = Lateness {
                bias: 0.02,
                ..Lateness::default()
            };
            lateness.measure(overrun, false, true);
            lateness.bias as f32
        };
        assert_eq!([-1.0, 9.0].map(bias_after), [0.01965, 0.02015]);
    }
}
