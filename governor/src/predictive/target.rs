//! The settings and the scale, as the parts of the model see them. All times there are seconds.

/// Derived: a longer time tells nothing more, and the limit keeps sums and ratios finite.
pub(super) const MAX_TIME: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Target {
    /// One period of the target rate.
    pub budget: f64,
    pub vsync: bool,
    pub frame_latency: Option<u32>,
    pub floor: f64,
    /// What the latest frame was drawn at.
    pub scale: f64,
}

#[cfg(test)]
impl Target {
    /// 100 Hz under vsync, so that a period is 0.01.
    pub const TEST: Self = Self {
        budget: 0.01,
        vsync: true,
        frame_latency: None,
        floor: 0.5,
        scale: 1.0,
    };
}
