//! What GPU times tell: whether they still come, whether they are true, and whether frames queue.

use super::pace::DISTINCT;
use super::{curve::cost_at, tracker::Tracker};
use core::ops::Range;

/// Frames by which a GPU time may trail its frame: three in a queue, and the rest to read it back.
pub(super) const DELAY: u32 = 7;
/// GPU times that are more frames apart than this say too little about the present.
const MAX_GAP: u32 = 128;
/// The tracker keeps true times under the end of this share of the period, and does so within
/// `PATIENCE` samples. Some drivers return the whole frame's time, which is never under its start.
const DOUBTFUL: Range<f64> = 0.94..0.984;
const PATIENCE: u32 = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct GpuTimes {
    pub tracker: Tracker,
    /// Frames since the latest time, and the most that were lately between two.
    since: u32,
    gap: u32,
    /// Frames since a time was over the period.
    since_slow: u32,
    /// A bit for each of the last eight frames that was late.
    late: u8,
    /// The mean share of the period while frames are on time, and for how many samples it has been too high.
    share: f64,
    too_high: u32,
    /// The belief that each slow frame is late, as with no queue, from -1 to 1. It is 0 until one shows which.
    exposure: f64,
}

impl GpuTimes {
    /// Takes a frame, with or without a GPU time.
    pub fn count_frame(&mut self, late: bool) {
        self.late = self.late << 1 | u8::from(late);
        self.since = self.since.saturating_add(1);
        self.since_slow = self.since_slow.saturating_add(1);
    }

    /// Takes a `time` in seconds, and gives the factor by which the load jumped, or 1. A higher load
    /// is believed once it has lasted `proof` frames.
    pub fn measure(&mut self, time: f64, scale: f64, period: f64, proof: u32) -> f64 {
        let (gap, share) = (core::mem::take(&mut self.since), time / period);
        if gap > MAX_GAP {
            self.tracker = Tracker::default();
        }
        self.gap = gap.clamp(self.gap * 7 / 8, MAX_GAP);
        if share > 1.004 {
            // Only with no queue is a frame late because of one small overrun.
            let lone = core::mem::take(&mut self.since_slow) > DELAY && self.late.count_ones() <= 3;
            if share < DISTINCT && (lone || self.late == 0) {
                let shown = if self.late == 0 { -1.0 } else { 1.0 };
                self.exposure += (shown - self.exposure) / 4.0;
            }
        }
        if self.late == 0 {
            self.share = self.share.max(DOUBTFUL.start);
            self.share += (share.min(2.0) - self.share) * 2.0 / f64::from(PATIENCE);
            let limit = [DOUBTFUL.start, DOUBTFUL.end][usize::from(self.too_high < PATIENCE)];
            self.too_high = self.too_high.saturating_add(1) * u32::from(self.share > limit);
        }
        let samples = proof.div_ceil(gap).max(proof.min(2));
        let cost = time / cost_at(scale.clamp(0.005, 4.0));
        self.tracker.measure(cost, gap, samples)
    }

    /// The seconds that the GPU would take at scale 1, if its times are still coming and are believed.
    pub fn full_cost(&self) -> Option<f64> {
        let usable = self.since <= DELAY + 2 * self.gap && self.too_high < PATIENCE;
        self.tracker.full_cost().filter(|_| usable)
    }

    /// Whether each slow frame is late. Until one shows which, that is so unless frames are said to be `queued`.
    pub fn is_exposed(&self, queued: bool) -> bool {
        self.exposure > if queued { 0.0 } else { -0.5 }
    }

    /// Whether any GPU time was too long lately, so that the GPU may be why frames were late.
    pub fn was_slow(&self) -> bool {
        self.since_slow <= 2 * DELAY
    }
}
