//! The frame rates that follow from a cap, vsync and a display.

use core::time::Duration;

use crate::Rate;

/// How far above the refresh rate frames may go under vsync. Windows reports 59.94 Hz as 59.
const VSYNC_MARGIN_HZ: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Limits {
    pub cap: Option<Rate>,
    pub vsync: bool,
    pub refresh_rate: Option<Rate>,
    pub animation_frames: bool,
    /// The measured rate of animation frames.
    pub beat: Option<Rate>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cap: None,
            vsync: true,
            refresh_rate: None,
            animation_frames: false,
            beat: None,
        }
    }
}

impl Limits {
    /// How far off the time of a refresh may be reported. Some browsers round it to this.
    pub const STAMP_ERROR: Duration = Duration::from_millis(1);

    /// How far ahead of its deadline a redraw is on time, with frames of this period.
    pub fn slack(self, period: Duration) -> Duration {
        if !self.animation_frames {
            return Self::STAMP_ERROR.min(period / 4);
        }
        // Here the deadline comes from stamps too.
        let refresh = self.refresh().unwrap_or_default().time_of(1);
        (2 * Self::STAMP_ERROR).min(period.min(refresh) / 2)
    }

    /// The limit on drawn frames. Under vsync it only matters where a present does not block.
    pub fn drawn(self) -> Option<Rate> {
        if self.animation_frames || !self.vsync {
            return self.cap;
        }
        Some(self.refresh_rate.map_or(self.target(), |refresh| {
            self.capped(Rate::from_hz(refresh.hz() as u32 + VSYNC_MARGIN_HZ).unwrap_or(refresh))
        }))
    }

    /// The rate of a hidden window's frames.
    pub fn undrawn(self) -> Rate {
        self.capped(self.refresh().unwrap_or_default())
    }

    pub fn target(self) -> Rate {
        match self.refresh() {
            Some(refresh) if self.has_vsync() => self.capped(refresh),
            refresh => self.cap.or(refresh).unwrap_or_default(),
        }
    }

    pub fn is_vsync_paced(self) -> bool {
        let assumed = self.animation_frames.then(Rate::default);
        self.has_vsync() && self.refresh().or(assumed) == Some(self.target())
    }

    fn refresh(self) -> Option<Rate> {
        self.refresh_rate.or(self.beat)
    }

    fn has_vsync(self) -> bool {
        self.vsync || self.animation_frames
    }

    fn capped(self, rate: Rate) -> Rate {
        self.cap.filter(|cap| cap.hz() < rate.hz()).unwrap_or(rate)
    }
}
