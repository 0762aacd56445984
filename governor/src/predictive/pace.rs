//! A pace set by something that fewer pixels do not help, such as a battery saver or an untimed CPU.
//!
//! If frames are late even at the floor, their time there becomes the period to hold, and the pixels
//! that fit in it come back. Ever less often, a short dip to the floor checks that this is still so.
//! Frame times are in periods of the target rate.

/// Frames to a mean. It holds whole cycles of two, three, four or six frames.
const WINDOW: u32 = 12;
/// A 59 Hz display, or a limiter that oversleeps by 0.4 ms, runs at most this slow.
pub(super) const TOLERANCE: f64 = 0.025;
/// Times that differ by more than this factor have different causes.
pub(super) const DISTINCT: f64 = 1.2;
/// Seconds until the first dip. They triple each time, since a dip can be seen.
const FIRST_HOLD: f64 = 4.0;

/// Frame times at one scale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Window {
    frames: u32,
    sum: f64,
    longest: f64,
    second: f64,
}

impl Window {
    /// Takes a frame's time, and gives the window when it is full.
    pub fn push(&mut self, time: f64) -> Option<Self> {
        self.second = self.second.max(time.min(self.longest));
        self.longest = self.longest.max(time);
        (self.frames, self.sum) = (self.frames + 1, self.sum + time);
        (self.frames == WINDOW).then(|| core::mem::take(self))
    }

    /// The longest frame counts as the next longest, which leaves out a hitch or a stray.
    pub fn mean(&self) -> f64 {
        (self.sum - self.longest + self.second) / f64::from(WINDOW)
    }

    /// The share by which the mean may be off. The more uneven the frames, the more that is.
    fn doubt(&self) -> f64 {
        ((self.second / self.mean() - 1.0) / 2.0).min(2.0 * TOLERANCE)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct OutsidePace {
    /// 0 while there is none.
    pub period: f64,
    /// Frames that are faster than this show that the pace has ended.
    least: f64,
    /// The scale from which cuts have lately made no difference, and how long frames took there.
    descent: Option<(f64, f64)>,
    pub dipping: bool,
    /// Whether GPU times showed that not even the floor fits the target rate, so that a dip would tell nothing.
    pub overloaded: bool,
    /// Whether they could explain the late frames when the floor was last tried.
    pub is_gpus: bool,
    /// The seconds between dips, and those since the last.
    hold: f64,
    pub held: f64,
}

impl OutsidePace {
    /// Notes a move of the scale, made while frames took `time`.
    pub fn moved(&mut self, from: f64, to: f64, time: f64) {
        let goes_on =
            |(_, began): &(f64, f64)| (began / DISTINCT..began * DISTINCT).contains(&time);
        let descent = self.descent.filter(goes_on).unwrap_or((from, time));
        self.descent = (to < from).then_some(descent);
    }

    /// Takes a late window at the floor as the pace. If the cuts bought nothing, it gives the scale before them.
    pub fn set(&mut self, window: Window, floor: f64) -> Option<f64> {
        let dipped = core::mem::take(&mut self.dipping);
        if dipped || self.period == 0.0 {
            self.hold = (3.0 * self.hold).max(FIRST_HOLD);
        }
        let (mean, doubt) = (window.mean(), window.doubt());
        (self.period, self.held) = (mean * (1.0 + doubt), 0.0);
        self.least = (mean * (1.0 - TOLERANCE - 2.0 * doubt)).max(1.0 + TOLERANCE);
        let (from, began) = self.descent.take()?;
        // One small cut may have been lost in the rounding to refreshes.
        (began < mean * DISTINCT && (dipped || from > floor * DISTINCT)).then_some(from)
    }

    pub fn has_ended(&self, window: Window) -> bool {
        window.sum < self.least * f64::from(WINDOW)
    }

    /// Starts a dip from `scale`, if one is due.
    pub fn dip(&mut self, scale: f64) -> bool {
        self.dipping = self.period > 0.0 && !self.overloaded && self.held > self.hold;
        if self.dipping {
            self.descent = Some((scale, self.period));
        }
        self.dipping
    }
}
