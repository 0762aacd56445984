//! The rate of a page's animation frames, which no browser tells.
//!
//! Frames that come steadily faster show a faster display. Slower ones may only show a slow game, whose
//! governor must still aim at the display. So a few are left undrawn, and the beat is believed if it holds.

use core::time::Duration;

use super::limits::Limits;
use crate::Rate;

/// How long frames must be steady. Stamps that are rounded to 1 ms then give the rate to 0.4%.
const STEADY_TIME: Duration = Duration::from_millis(500);
/// Rates within this share of each other are the same one.
const TOLERANCE: f64 = 0.03;
/// No display or power saver is slower.
const SLOWEST_HZ: f64 = 23.0;
/// The frames that a trial leaves undrawn: enough for a queue of drawn ones to empty.
const TRIAL_FRAMES: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Beat {
    /// The steady run so far: its first and latest stamps, and the intervals between them.
    first: Duration,
    latest: Duration,
    intervals: u32,
    /// The latest slow rate to be put on trial, which is not tried twice running.
    tried: Option<Rate>,
    trial_frames: u8,
}

impl Beat {
    /// Whether this animation frame must stay undrawn.
    pub fn is_on_trial(&self) -> bool {
        self.trial_frames > 0
    }

    /// Takes an animation frame's stamp, and keeps `limits` up to date.
    pub fn observe(&mut self, stamp: Duration, limits: &mut Limits) {
        let interval = stamp.saturating_sub(self.latest);
        let usual = (self.latest.saturating_sub(self.first)).checked_div(self.intervals);
        let fits =
            |usual: Duration| interval.abs_diff(usual) <= usual / 8 + 2 * Limits::STAMP_ERROR;
        (self.latest, self.intervals) = (stamp, self.intervals.saturating_add(1));
        if !usual.map_or(interval < STEADY_TIME, fits) {
            (self.first, self.intervals, self.trial_frames) = (stamp, 0, 0);
        } else if self.is_on_trial() {
            self.trial_frames -= 1;
            if !self.is_on_trial() {
                limits.beat = self.tried.take();
            }
        } else if stamp.saturating_sub(self.first) >= STEADY_TIME {
            let hz = libm::round(f64::from(self.intervals) / (stamp - self.first).as_secs_f64());
            let (rate, known) = (Rate::checked(hz as u32, 1), limits.beat.unwrap_or_default());
            let share_of = |other: Rate| hz / other.hz() - 1.0;
            let is_new = |other: Rate| share_of(other).abs() > TOLERANCE;
            if share_of(known) >= -TOLERANCE {
                limits.beat = limits.beat.filter(|&beat| !is_new(beat)).or(rate);
            } else if hz >= SLOWEST_HZ
                && share_of(limits.target()) < -TOLERANCE
                && self.tried.is_none_or(is_new)
            {
                (self.tried, self.trial_frames) = (rate, TRIAL_FRAMES);
                return;
            }
            (self.first, self.intervals) = (stamp, 0);
        }
    }
}
