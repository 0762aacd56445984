//! A stick read as one of four ways, so that a menu moves once for each push.

use crate::{Direction, Tilt};

/// A stick keeps its direction while it is pushed this far that way...
const KEEP_PUSH: f32 = 0.3;
/// ...and this share of how far it is pushed across.
const KEEP_SHARE: f32 = 0.8;

/// Whether a tilt that pointed `way` still does, though it trembles.
pub(super) fn keeps_to(tilt: Tilt, way: Direction) -> bool {
    let [x, y] = way.to_vector();
    let (along, across) = (tilt.x() * x + tilt.y() * y, tilt.x() * y + tilt.y() * x);
    along >= KEEP_PUSH.max(across.abs() * KEEP_SHARE)
}

/// Follows the sticks of one 2D axis through every event, so that it misses no flick within a frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StickPushes {
    tilt: Tilt,
    /// The way that it points, unless it is at rest.
    way: Option<Direction>,
    /// How often it has left its rest in this frame, and the farthest that it went the last time.
    count: u16,
    peak: Tilt,
}

impl StickPushes {
    pub(super) fn note(&mut self, tilt: Tilt) {
        if tilt == core::mem::replace(&mut self.tilt, tilt) {
            return;
        }
        // A fast flick across may have no sample near the centre.
        let has_crossed = self.way.is_some_and(|way| keeps_to(-tilt, way));
        if has_crossed || tilt.x().abs().max(tilt.y().abs()) < KEEP_PUSH {
            self.way = None;
        }
        if self.way.is_none() && tilt.four_way().is_some() {
            (self.way, self.peak) = (tilt.four_way(), tilt);
            self.count = self.count.saturating_add(1);
        } else if tilt.length() > self.peak.length() && tilt.four_way().is_some() {
            self.peak = tilt;
        }
    }

    /// The way that it was pushed or turned in this frame, and how often.
    ///
    /// A stick reports x and y one after the other, so its way is judged only here.
    pub(super) fn take(&mut self) -> Option<(Direction, u32)> {
        let count = core::mem::take(&mut self.count);
        if count == 0 && self.way.is_none_or(|way| keeps_to(self.tilt, way)) {
            return None;
        }
        self.way = self.tilt.four_way().or(self.way.filter(|_| count > 0));
        let flicked = self.peak.four_way().filter(|_| count > 0);
        Some((self.way.or(flicked)?, count.max(1).into()))
    }
}
