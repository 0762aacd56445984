//! Cuts that were made on frame times alone are undone if they bought nothing.

use super::curve::Curve;
use super::goal::Goal;

/// Frames at one scale that make a fair mean.
const FRAMES: u32 = 6;
/// A descent is over when the scale has rested for this many seconds.
const REST_TIME: f64 = 2.0;
/// A descent is judged only if it should have saved this share of the time: less is lost in the noise.
const LEAST_PROMISE: f64 = 0.15;
/// It was futile if it saved less than this share of that. The curve is not so far out.
const LEAST_KEPT: f64 = 0.25;
/// The verdict lapses when frame times change by this share,
const CHANGE: f64 = 0.2;
/// or after this many seconds, doubling each time it is found again, since a retrial can be seen.
const FIRST_HOLD: f64 = 4.0;
const LONGEST_HOLD: f64 = 16.0;
/// A mean frame time within this many periods meets the target.
const ON_TIME: f64 = 1.02;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Audit {
    stage: Stage,
    /// The latest frame time, and the mean of the latest few at this scale.
    last: f64,
    mean: f64,
    frames: u32,
    hold: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Stage {
    #[default]
    Idle,
    /// Frames took `frame` at scale `from`, and the scale has only fallen since.
    Descending { from: f64, frame: f64 },
    /// Frames take `frame` at any scale.
    Futile { frame: f64 },
}

impl Audit {
    pub fn is_futile(&self) -> bool {
        matches!(self.stage, Stage::Futile { .. })
    }

    /// Notes a move after a frame that took `frame`. It is `proven` if GPU times called for it.
    pub fn moved(&mut self, from: f64, to: f64, frame: f64, proven: bool) {
        self.stage = match self.stage {
            Stage::Futile { .. } => return,
            _ if to > from || proven => Stage::Idle,
            Stage::Idle => Stage::Descending {
                from,
                frame: frame.min(2.0 * self.last).max(self.mean),
            },
            descending @ Stage::Descending { .. } => descending,
        };
        self.frames = 0;
    }

    /// Takes a frame time, and gives the scale to go back to if the descent has proved futile.
    pub fn step(
        &mut self,
        frame: f64,
        paced: bool,
        scale: f64,
        curve: &Curve,
        goal: Goal,
    ) -> Option<f64> {
        self.frames = self.frames.saturating_add(1);
        // A hitch counts as no more than double.
        self.last = frame.min(2.0 * self.last.max(goal.budget));
        self.mean += (self.last - self.mean) / f64::from(self.frames.min(FRAMES));
        if self.frames < FRAMES {
            return None;
        }
        let waited = f64::from(self.frames) * goal.budget;
        let on_time = paced && self.mean < ON_TIME * goal.budget;
        match self.stage {
            Stage::Descending { from, frame } if scale <= goal.floor => {
                let promised = 1.0 - curve.cost(scale) / curve.cost(from);
                if !on_time
                    && promised > LEAST_PROMISE
                    && 1.0 - self.mean / frame < LEAST_KEPT * promised
                {
                    (self.stage, self.frames) = (Stage::Futile { frame: self.mean }, 0);
                    self.hold = (2.0 * self.hold).clamp(FIRST_HOLD, LONGEST_HOLD);
                    return Some(from);
                }
                self.close();
            }
            Stage::Descending { .. } if waited > REST_TIME => self.close(),
            Stage::Futile { frame } if on_time || (self.mean / frame - 1.0).abs() > CHANGE => {
                self.close()
            }
            Stage::Futile { .. } if waited > self.hold => self.stage = Stage::Idle,
            _ => {}
        }
        None
    }

    fn close(&mut self) {
        (self.stage, self.hold) = (Stage::Idle, 0.0);
    }

    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        use super::goal::within;
        let (from, frame) = match self.stage {
            Stage::Idle => (1.0, 0.0),
            Stage::Descending { from, frame } => (from, frame),
            Stage::Futile { frame } => (1.0, frame),
        };
        within([from], 1.0)
            && within(
                [frame, self.last, self.mean, self.hold],
                super::law::LONGEST,
            )
    }
}
