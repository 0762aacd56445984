//! From frame times to misses: the time lost is summed, and early frames pay it back.
//!
//! So a jittery clock, or a cap that does not divide the refresh rate, makes no misses.

/// A sum this large, in periods, is a missed refresh less a clock's jitter.
pub(super) const WHOLE_REFRESH: f64 = 0.85;
/// A clock's jitter loses up to this many times the most that one frame came early.
const DEBT_PER_EARLINESS: f64 = 2.2;
/// Frames this early fit a faster display, where a whole refresh is lost at once and paid back slowly.
const FAST_DISPLAY: f64 = 0.06;
/// The largest earliness is remembered for about 50 frames, which spans any such cycle.
const EARLINESS_DECAY: f64 = 0.98;
/// A lone frame that loses over this many periods is a hitch, which no scale would hide.
const HITCH: f64 = 1.5;
/// With more spare time than this on average, frames are not held to the period.
const UNPACED_SPARE: f64 = 0.04;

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
    /// Whether the frame before was on time.
    pub fn is_lone(&self) -> bool {
        self.overrun < FAST_DISPLAY || self.gap > 2
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Lateness {
    pub debt: f64,
    last_overrun: f64,
    earliness: f64,
    /// The mean share of the period that frames leave over.
    spare: f64,
    pub since_miss: u32,
}

impl Lateness {
    /// Whether nothing holds frames back to the period.
    pub fn is_unpaced(&self) -> bool {
        self.spare > UNPACED_SPARE
    }

    /// Takes the share of its period by which a frame overran, which is below 0 if it was early.
    /// Of that, a share is `forgiven`, and a sum under `least` is never a miss.
    pub fn measure(&mut self, overrun: f64, forgiven: f64, least: f64) -> Option<Miss> {
        self.spare += (-overrun.min(1.0) - self.spare) * (1.0 - EARLINESS_DECAY) * 2.0;
        self.earliness =
            (self.earliness * EARLINESS_DECAY).max(-overrun) * f64::from(!self.is_unpaced());
        self.since_miss = self.since_miss.saturating_add(1);
        let before = core::mem::replace(&mut self.last_overrun, overrun);
        self.debt = (self.debt + overrun - forgiven).max(0.0);
        let limit = if self.earliness > FAST_DISPLAY {
            WHOLE_REFRESH
        } else {
            least.max(DEBT_PER_EARLINESS * self.earliness)
        };
        let miss = (self.debt >= limit).then(|| Miss {
            lost: core::mem::take(&mut self.debt) + forgiven,
            overrun: overrun.min(before).max(0.0),
            gap: core::mem::take(&mut self.since_miss),
        });
        miss.filter(|miss| !miss.is_lone() || overrun < HITCH)
    }
}
