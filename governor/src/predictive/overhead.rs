//! Time that adds to the GPU's but that its timer does not see, as where CPU and GPU take turns.
//!
//! Misses that GPU times do not explain go to the search, which sets the GPU's share of the period.

use super::fields::{COUNTS, SHARES, fields};
use super::queue::MAX_GPU_DELAY;

/// Fitted: overhead makes this many misses in a series, each at most `MAX_GPU_DELAY` frames after the last.
const MIN_MISSES: u32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Overhead {
    /// The share of the period that is kept from the GPU.
    pub share: f64,
    /// Frames since the first of the present series of misses, and the misses among them.
    series: u32,
    misses: u32,
}

fields! { Overhead => share in SHARES; series, misses in COUNTS }

impl Overhead {
    /// Takes a frame, and tells whether misses now count as overhead.
    pub fn step(&mut self, since_miss: u32, missed: bool, gpu_overran: bool) -> bool {
        let goes_on = missed || (self.series > 0 && since_miss <= MAX_GPU_DELAY);
        let keep = u32::from(goes_on && !gpu_overran);
        self.series = self.series.saturating_add(1) * keep;
        self.misses = self.misses.saturating_add(missed.into()) * keep;
        // By then the first miss's own GPU time has arrived.
        (self.series > MAX_GPU_DELAY && self.misses >= MIN_MISSES) || self.share > 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays `x` for a miss, `.` for a hit and `G` for a miss with a long GPU time.
    fn counts(overhead: &mut Overhead, frames: &str) -> bool {
        let (mut since_miss, mut counts) = (99, false);
        for frame in frames.chars() {
            since_miss = if frame == '.' { since_miss + 1 } else { 0 };
            counts = overhead.step(since_miss, frame != '.', frame == 'G');
        }
        counts
    }

    #[test]
    fn three_close_misses_count_once_their_gpu_times_have_had_time_to_arrive() {
        let first = |frames| counts(&mut Overhead::default(), frames);
        assert_eq!(["xxxxxxxx", "x.......x.......x"].map(first), [true; 2]);
        assert_eq!(
            ["xxxxxxx", "x.......x", "x........x.......x", "xxxGxxxxxxx"].map(first),
            [false; 4]
        );
    }

    #[test]
    fn any_miss_counts_while_there_is_overhead() {
        assert!(counts(
            &mut Overhead {
                share: 0.1,
                ..Overhead::default()
            },
            "x"
        ));
    }
}
