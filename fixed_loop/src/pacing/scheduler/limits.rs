//! The frame rates that follow from a cap, vsync and a display.

use crate::Rate;

/// How far above the refresh rate frames may go under vsync. Windows reports 59.94 Hz as 59.
const VSYNC_MARGIN_HZ: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Limits {
    pub cap: Option<Rate>,
    pub vsync: bool,
    pub refresh_rate: Option<Rate>,
    pub animation_frames: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cap: None,
            vsync: true,
            refresh_rate: None,
            animation_frames: false,
        }
    }
}

impl Limits {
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
        self.capped(self.refresh_rate.unwrap_or_default())
    }

    pub fn target(self) -> Rate {
        match self.refresh_rate {
            Some(refresh) if self.has_vsync() => self.capped(refresh),
            refresh => self.cap.or(refresh).unwrap_or_default(),
        }
    }

    pub fn is_vsync_paced(self) -> bool {
        let assumed = self.animation_frames.then(Rate::default);
        self.has_vsync() && self.refresh_rate.or(assumed) == Some(self.target())
    }

    fn has_vsync(self) -> bool {
        self.vsync || self.animation_frames
    }

    fn capped(self, rate: Rate) -> Rate {
        self.cap.filter(|cap| cap.hz() < rate.hz()).unwrap_or(rate)
    }
}
