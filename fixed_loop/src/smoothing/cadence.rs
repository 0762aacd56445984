//! Keeps the steps in each frame regular, where the display and the step rate are in a whole ratio.
//!
//! Even a well-filtered clock wanders, and near a step boundary each wander costs a 0-step and a 2-step
//! frame. So alpha waits at the boundary until the crossing is certain. Motion stays even meanwhile,
//! and the crossing itself does not show: 0 steps at alpha 0.999 draws the same as 1 step at alpha 0.

use super::{Frame, refresh::Shown};

/// How long a ratio outlives the last frame that fitted it.
const GRACE_FRAMES: u8 = 48;
/// The change in frame time, in tolerances, that ends a ratio at once.
const PLAINLY_ANOTHER_RATIO: f32 = 6.0;
/// How far inside a boundary alpha waits, in beats: well above the rounding of an `f32`.
const MARGIN: f32 = 1e-4;
/// How far the game may get ahead of the display's clock to keep the ratio, in steps, and behind it,
/// in beats. An early extra step is safe, since there is room to stay ahead until the clock catches up.
const MOST_AHEAD: f32 = 1.5;
const MOST_BEHIND: f32 = 0.5;
/// The lead, in steps, from which a doubtful missed refresh gets no step of its own.
const DROP_BACK_FROM: f32 = 0.45;

/// A beat is a step or a usual frame, whichever is shorter.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cadence {
    /// The ratio: a whole number, or one over a whole number.
    steps_per_frame: f32,
    /// How rough the frames were when they last fitted it.
    tolerance: f32,
    frames_left: u8,
}

impl Cadence {
    /// `advance`, or the nearest advance that keeps the ratio, if that is close enough to `target`.
    pub(super) fn keep(&mut self, advance: f32, target: f32, shown: &Shown, frame: &Frame) -> f32 {
        self.learn(shown, frame.steps_per_second);
        if self.frames_left == 0 {
            return advance;
        }
        let beat = self.steps_per_frame.min(1.0);
        let missed = libm::roundf(shown.missed * frame.steps_per_second / beat) * beat;
        // A missed refresh is the place to drop back with no 0-step frame. From alpha 0 that happens
        // by itself and unseen, when the frame falls a hair short of its extra step. Dropping a whole
        // step may show, but not doing so would leave no room should this miss, too, prove false.
        let drop_back = shown.doubtful && missed > 0.0 && advance - target > DROP_BACK_FROM;
        let advance = if drop_back { advance - beat } else { advance };

        let to_boundary = self.steps_per_frame - libm::fmodf(frame.alpha, beat);
        let least = to_boundary + missed.min(0.0) + MARGIN * beat;
        let most = to_boundary + missed + (1.0 - MARGIN) * beat;
        let kept = advance.max(least).min(most);
        let worth_it = if kept > advance {
            kept - target < MOST_AHEAD
        } else {
            target - kept < MOST_BEHIND * beat
        };
        if worth_it && (kept - frame.owed).abs() < frame.max_drift {
            kept
        } else {
            advance
        }
    }

    /// Takes up the usual frame's ratio if it is a whole one, and otherwise lets the old one lapse.
    fn learn(&mut self, shown: &Shown, steps_per_second: f32) {
        let usual = shown.usual * steps_per_second;
        let ratio = if !shown.filtered {
            // One raw frame time is too little to go on, except for the commonest ratio.
            1.0
        } else if usual < 1.0 {
            1.0 / libm::roundf(1.0 / usual)
        } else {
            libm::roundf(usual)
        };
        if (usual - ratio).abs() < shown.tolerance * ratio {
            *self = Self {
                steps_per_frame: ratio,
                tolerance: if shown.filtered { shown.tolerance } else { 0.0 },
                frames_left: GRACE_FRAMES,
            };
        } else if shown.filtered
            && (usual / self.steps_per_frame - 1.0).abs()
                > PLAINLY_ANOTHER_RATIO * shown.tolerance.max(self.tolerance)
        {
            self.frames_left = 0;
        } else {
            self.frames_left = self.frames_left.saturating_sub(1);
        }
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self) -> bool {
        self.tolerance.is_finite()
            && self.steps_per_frame.is_finite()
            && (self.frames_left == 0 || self.steps_per_frame > 0.0)
    }
}

#[cfg(test)]
mod tests;
