//! Finds out a GPU timer that returns the whole frame's time, waiting included, as some drivers' do.

use super::fields::{COUNTS, fields};

/// Derived: frames are plainly on time, and a mean is fair, after this many.
const MIN_FRAMES: u32 = 20;
/// Derived: the mean spans 50 frames, in which the tracker has long answered any true overrun.
const MEAN_WEIGHT: f64 = 0.02;
/// Derived: the tracker keeps true times under this share of the period.
const DISTRUST_SHARE: f64 = 0.982;
/// Fitted: times under this share are not the frame's.
const TRUST_SHARE: f64 = 0.955;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TimerCheck {
    mean_share: f64,
    samples: u32,
    distrusted: bool,
}

fields! { TimerCheck => mean_share in 0.0..=2.0; samples, distrusted in COUNTS }

impl TimerCheck {
    /// Takes a GPU time as a share of the period, while frames are on time.
    pub fn measure(&mut self, share: f64, at_floor: bool) {
        self.samples = self.samples.saturating_add(1);
        let gain = f64::from(self.samples).recip().max(MEAN_WEIGHT);
        self.mean_share += (share.min(2.0) - self.mean_share) * gain;
        // At the floor, doing without a true timer costs only a probe now and then.
        let limit = if self.distrusted || at_floor {
            TRUST_SHARE
        } else {
            DISTRUST_SHARE
        };
        self.distrusted = self.samples >= MIN_FRAMES && self.mean_share > limit;
    }

    pub fn is_trusted(&self) -> bool {
        !self.distrusted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn feed(check: &mut TimerCheck, frames: u32, share: f64, at_floor: bool) -> bool {
        (0..frames).for_each(|_| check.measure(share, at_floor));
        check.is_trusted()
    }

    #[test]
    fn times_that_fill_the_period_lose_trust_after_twenty_frames() {
        let trusted =
            |frames, share, at_floor| feed(&mut TimerCheck::default(), frames, share, at_floor);
        assert_eq!(
            [
                trusted(19, 1.0, false),
                trusted(99, 0.98, false),
                trusted(99, 0.95, true)
            ],
            [true; 3]
        );
        assert_eq!(
            [trusted(20, 0.985, false), trusted(20, 0.96, true)],
            [false; 2]
        );
    }

    #[test]
    fn trust_returns_only_with_plainly_shorter_times() {
        let mut check = TimerCheck::default();
        assert!(!feed(&mut check, 99, 1.0, false) && !feed(&mut check, 999, 0.96, false));
        assert!(feed(&mut check, 1, 0.5, false));
    }
}
