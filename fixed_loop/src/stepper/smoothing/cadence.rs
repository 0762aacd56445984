//! Keeps the steps in each frame regular, where the display and the step rate are in a whole ratio.
//!
//! Even a well-filtered clock wanders, and near a step boundary each wander costs a 0-step and a 2-step
//! frame. So alpha waits at the boundary until the crossing is certain. Motion stays even meanwhile,
//! and the crossing itself does not show: 0 steps at alpha 0.999 draws the same as 1 step at alpha 0.

use super::refresh::DisplayEstimate;

/// For how many frames a ratio is kept after the last frame that fitted it.
const GRACE_FRAMES: u8 = 48;
/// The change in frame time, in tolerances, that ends a ratio at once.
const RATIO_CHANGE_THRESHOLD: f32 = 6.0;
/// How far inside a boundary alpha waits, in beats: well above the rounding of an `f32`.
const MARGIN: f32 = 1e-4;
/// How far the game may get ahead of the display's clock to keep the ratio, in steps, and behind it,
/// in beats. An early extra step is safe, since there is room to stay ahead until the clock catches up.
const MAX_AHEAD: f32 = 1.5;
const MAX_BEHIND: f32 = 0.5;
/// The lead, in steps, from which an uncertain missed refresh gets no step of its own.
const DROP_BACK_FROM: f32 = 0.45;

/// What the smoother is told of a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The measured frame time.
    pub seconds: f32,
    /// The rate times the time scale.
    pub steps_per_second: f32,
    /// Alpha before the frame.
    pub alpha: f32,
    /// The advance, in steps, that would put the game exactly on the clock.
    pub owed: f32,
    pub max_drift: f32,
}

/// The ratio of steps to frames that is being kept. A *beat* is a step or a usual frame, whichever
/// is shorter.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cadence {
    /// The ratio: a whole number, or one over a whole number.
    pub steps_per_frame: f32,
    /// The relative uncertainty of the frame time when it last fitted the ratio.
    pub tolerance: f32,
    pub frames_left: u8,
}

impl Cadence {
    /// `advance`, or the nearest advance that keeps the ratio, if that is close enough to `target`.
    pub(super) fn keep(
        &mut self,
        advance: f32,
        target: f32,
        display: &DisplayEstimate,
        frame: &Frame,
    ) -> f32 {
        self.learn(display, frame.steps_per_second);
        if self.frames_left == 0 {
            return advance;
        }
        let beat = self.steps_per_frame.min(1.0);
        let missed = libm::roundf(display.missed * frame.steps_per_second / beat) * beat;
        // A game that is ahead can lose a step at a missed refresh without a 0-step frame. That may
        // show, but staying ahead would leave no drift to spare should the miss be a late timestamp.
        let drop_back = display.miss_uncertain && missed > 0.0 && advance - target > DROP_BACK_FROM;
        let advance = if drop_back { advance - beat } else { advance };

        let to_boundary = self.steps_per_frame - libm::fmodf(frame.alpha, beat);
        let least = to_boundary + missed.min(0.0) + MARGIN * beat;
        let most = to_boundary + missed + (1.0 - MARGIN) * beat;
        let kept = advance.max(least).min(most);
        let within_limits = if kept > advance {
            kept - target < MAX_AHEAD
        } else {
            target - kept < MAX_BEHIND * beat
        };
        if within_limits && (kept - frame.owed).abs() < frame.max_drift {
            kept
        } else {
            advance
        }
    }

    /// Adopts the usual frame's ratio if it is a whole one, and otherwise counts down the old one's grace.
    fn learn(&mut self, display: &DisplayEstimate, steps_per_second: f32) {
        let usual = display.usual * steps_per_second;
        let ratio = if !display.filtered {
            // One raw frame time is too little to go on, except for the commonest ratio.
            1.0
        } else if usual < 1.0 {
            1.0 / libm::roundf(1.0 / usual)
        } else {
            libm::roundf(usual)
        };
        if (usual - ratio).abs() < display.tolerance * ratio {
            *self = Self {
                steps_per_frame: ratio,
                tolerance: if display.filtered {
                    display.tolerance
                } else {
                    0.0
                },
                frames_left: GRACE_FRAMES,
            };
        } else if display.filtered
            && (usual / self.steps_per_frame - 1.0).abs()
                > RATIO_CHANGE_THRESHOLD * display.tolerance.max(self.tolerance)
        {
            self.frames_left = 0;
        } else {
            self.frames_left = self.frames_left.saturating_sub(1);
        }
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_valid(&self) -> bool {
        self.tolerance.is_finite()
            && self.steps_per_frame.is_finite()
            && (self.frames_left == 0 || self.steps_per_frame > 0.0)
    }
}

#[cfg(test)]
mod tests;
