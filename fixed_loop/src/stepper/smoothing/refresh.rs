//! Recovers the display's clock from jittery timestamps.
//!
//! Under vsync, frames lie on a grid of refreshes. This fits that grid with an alpha-beta filter whose
//! memory grows while the fit holds and shrinks when it does not. So input that is on no grid needs no
//! mode of its own: the memory stays short, and the filter follows the clock.

/// The frames that show a new refresh rate. Until there are this many, time passes unfiltered.
const RECENT: usize = 7;
/// The range of the filter's memory, in frames.
const MIN_MEMORY: f32 = 6.0;
const MAX_MEMORY: f32 = 300.0;
/// A frame time within this share of another may be the same one, measured badly.
const MAX_TOLERANCE: f32 = 0.03;

/// The estimate of one frame. Times are in seconds.
pub(super) struct DisplayEstimate {
    /// How far the display's clock moved.
    pub seconds: f32,
    /// How long after the display's clock the timestamp came.
    pub lateness: f32,
    /// The share of any gap to the display's clock that can be closed in a frame without showing.
    pub correction_gain: f32,
    /// The time of an ordinary frame, and its relative uncertainty.
    pub usual: f32,
    pub tolerance: f32,
    /// How much longer than usual the frame was shown, in whole refreshes. Below zero if it was shorter.
    pub missed: f32,
    /// Whether the jitter is such that a missed refresh may have been only a late timestamp.
    pub miss_uncertain: bool,
    /// False while there is no grid, and `usual` is just this frame's time.
    pub filtered: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Refresh {
    /// Frame times, newest first; zero where there has been none yet.
    pub recent: [f32; RECENT],
    /// Seconds a refresh; zero until `recent` is full.
    pub period: f32,
    pub lateness: f32,
    /// The typical size of the lateness.
    pub jitter: f32,
    /// The recent mean of the lateness, in jitters. It is near zero while the grid fits.
    pub bias: f32,
    pub memory: f32,
}

impl Refresh {
    pub(super) fn observe(&mut self, seconds: f32) -> DisplayEstimate {
        self.recent.rotate_right(1);
        self.recent[0] = seconds;
        let Some(usual) = self.usual_refreshes() else {
            let scatter = if self.recent[1] == 0.0 {
                0.0
            } else {
                (self.recent[1] / seconds - 1.0).abs()
            };
            let tolerance = MAX_TOLERANCE + scatter.min(0.1);
            return DisplayEstimate {
                seconds,
                lateness: 0.0,
                correction_gain: 1.0,
                usual: seconds,
                tolerance,
                missed: 0.0,
                miss_uncertain: false,
                filtered: false,
            };
        };

        let counted = self.count_refreshes(seconds);
        self.lateness += seconds - counted * self.period;
        // A count of zero undoes a refresh that was wrongly counted as missed. The game still advances.
        let refreshes = counted.max(1.0);
        let (period, lateness) = (self.period, self.lateness);
        let gain = self.fit();
        let jitter = self.jitter / period;
        DisplayEstimate {
            seconds: refreshes * period + (lateness - self.lateness),
            lateness: self.lateness,
            correction_gain: (gain / 2.0).min(0.12),
            usual: usual * period,
            tolerance: (0.0025 + jitter * (0.25 + 2.0 / self.memory)).min(MAX_TOLERANCE),
            missed: (refreshes - usual) * period,
            miss_uncertain: jitter > 0.02,
            filtered: true,
        }
    }

    /// How many refreshes the usual frame takes. With no grid that fits, it starts one and gives `None`.
    fn usual_refreshes(&mut self) -> Option<f32> {
        let mut sorted = self.recent;
        sorted.sort_unstable_by(f32::total_cmp);
        let [shortest, low, .., high, _] = sorted;
        if shortest == 0.0 {
            return None;
        }
        // A game that falls to half rate keeps its grid, if the jitter lets refreshes be counted.
        let countable = self.jitter * 12.0 < self.period;
        let refreshes = if countable {
            libm::roundf(low / self.period).clamp(1.0, 4.0)
        } else {
            1.0
        };
        let slack = MAX_TOLERANCE * self.period + (2.0 * self.jitter).min(0.15 * self.period);
        if (low - slack..high + slack).contains(&(refreshes * self.period)) {
            return Some(refreshes);
        }
        // The four frames that agree best, since the others may be hitches of any length.
        let spread = |frames: &[f32]| frames[3] - frames[0];
        let alike = sorted
            .windows(4)
            .min_by(|a, b| spread(a).total_cmp(&spread(b)))?;
        *self = Self {
            recent: self.recent,
            period: alike.iter().sum::<f32>() / 4.0,
            jitter: spread(alike) / 2.0,
            memory: MIN_MEMORY,
            ..Self::default()
        };
        None
    }

    /// Tells a missed refresh from a late timestamp, which the next frame will make up for.
    fn count_refreshes(&self, seconds: f32) -> f32 {
        let (period, jitter) = (self.period, self.jitter);
        let late = self.lateness + seconds - period;
        let miss_threshold = (0.6 * period).max(4.0 * jitter);
        // Lateness that grew gradually is not a missed refresh. Counting it as one would let a wrong
        // period fit for ever.
        let jumped = |frame_time: f32| (frame_time - period).abs() > 0.45 * period;
        if !jumped(seconds) && !jumped(self.recent[1]) {
            1.0
        } else if late < -miss_threshold {
            0.0
        } else if late.min(self.lateness) > miss_threshold {
            // Late twice running: the time is not coming back.
            1.0 + libm::roundf(late / period)
        } else if late > 4.0 * jitter {
            // Counted at once only if it is as close to a later refresh as jitter explains.
            let slack = (8.0 * jitter).clamp(0.08 * period, 0.3 * period);
            1.0 + libm::floorf((late + slack) / period)
        } else {
            1.0
        }
    }

    /// Moves the grid towards the latest timestamp, and gives the gain that it used.
    fn fit(&mut self) -> f32 {
        let jitter = self.jitter.max(0.001 * self.period).min(0.25 * self.period);
        // Clipped, so that one wild timestamp counts for little.
        let error = self.lateness.clamp(-3.0 * jitter, 3.0 * jitter);
        self.jitter = jitter + (error.abs() - jitter) / self.memory.min(48.0);
        self.bias += (error / jitter - self.bias) / 16.0;
        let memory = if self.bias.abs() > 0.85 {
            self.memory * 0.8
        } else {
            self.memory + 1.0
        };
        self.memory = memory.clamp(MIN_MEMORY, MAX_MEMORY);

        // The gains of a least-squares line through the last `memory` points.
        let n = self.memory;
        let gain = (4.0 * n - 2.0) / (n * (n + 1.0));
        self.lateness -= gain * error;
        self.period += 6.0 / (n * (n + 1.0)) * error;
        gain
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_valid(&self) -> bool {
        let sizes = [
            self.period,
            self.jitter,
            self.lateness.abs(),
            self.bias.abs(),
            self.memory,
        ];
        sizes
            .iter()
            .chain(&self.recent)
            .all(|size| (0.0..1e15).contains(size))
            && (self.period == 0.0 || self.memory >= MIN_MEMORY)
    }
}

#[cfg(test)]
mod tests;
