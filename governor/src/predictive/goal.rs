//! The settings, as the parts of the control law see them. All times there are seconds.

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// One period of the target rate.
    pub budget: f64,
    pub vsync: bool,
    pub floor: f64,
}

impl Goal {
    /// How long a frame lasts anyway when the CPU works on it for `cpu`. The GPU may use all of it.
    pub fn allowed(&self, cpu: f64) -> f64 {
        let periods = (cpu / self.budget).max(1.0);
        self.budget
            * if self.vsync {
                libm::ceil(periods)
            } else {
                periods
            }
    }
}

/// Whether every value is from 0 to `most`, for checking a loaded state.
#[cfg(feature = "serde")]
pub(super) fn within<const N: usize>(values: [f64; N], most: f64) -> bool {
    values.iter().all(|value| (0.0..=most).contains(value))
}
