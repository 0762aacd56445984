//! Values stamped by step, to draw between.

use alloc::collections::VecDeque;

use crate::{Interpolate, SettingError};

/// The newest few values of something, each stamped with its step. Plain data.
///
/// It is for values that come seldom, unevenly and in any order, such as another player's position
/// from a server. For a value that you compute in every step, use [`Interpolated`](crate::Interpolated).
///
/// ```
/// use acron_fixed_loop::History;
///
/// let mut x = History::new(32)?;
/// x.insert(106, 8.0);
/// x.insert(102, 0.0);
/// assert_eq!(x.at(103, 0.5), Some(3.0));
/// assert_eq!(x.at(200, 0.0), Some(8.0)); // It holds at the ends.
/// # Ok::<(), acron_fixed_loop::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct History<T> {
    capacity: usize,
    /// By rising step, with no step twice.
    values: VecDeque<(u64, T)>,
}

impl<T> Default for History<T> {
    /// An empty history that keeps 32 values.
    fn default() -> Self {
        Self {
            capacity: 32,
            values: VecDeque::new(),
        }
    }
}

impl<T> History<T> {
    /// An empty history that keeps the `capacity` values with the highest steps.
    ///
    /// # Errors
    /// If `capacity` is below 2.
    pub fn new(capacity: usize) -> Result<Self, SettingError> {
        if capacity < 2 {
            return Err(SettingError::OutOfRange {
                setting: "capacity",
                value: capacity as f64,
                allowed: "2 or more",
            });
        }
        let values = VecDeque::new();
        Ok(Self { capacity, values })
    }

    /// Stores the value at the end of `step`, in place of any that it had. A full history drops its
    /// oldest value, which may be this one.
    pub fn insert(&mut self, step: u64, value: T) {
        match self.values.binary_search_by_key(&step, |(step, _)| *step) {
            Ok(place) => self.values[place].1 = value,
            Err(place) if self.values.len() < self.capacity => {
                self.values.insert(place, (step, value));
            }
            Err(0) => {}
            Err(place) => {
                self.values.pop_front();
                self.values.insert(place - 1, (step, value));
            }
        }
    }

    /// The value `alpha` of the way from `step` to the next, or `None` if the history is empty.
    ///
    /// Before the oldest stamp and after the newest it gives that value, and never extrapolates.
    /// `alpha` is clamped to [0, 1], and NaN counts as 0.
    pub fn at(&self, step: u64, alpha: f32) -> Option<T>
    where
        T: Interpolate,
    {
        let next = self.values.partition_point(|(stamp, _)| *stamp <= step);
        let (start, from) = self.values.get(next.saturating_sub(1))?;
        Some(match self.values.get(next).filter(|_| next > 0) {
            Some((end, to)) => {
                let alpha = if alpha > 0.0 { alpha.min(1.0) } else { 0.0 };
                let passed = (step - start) as f64 + f64::from(alpha);
                from.interpolate(to, (passed / (end - start) as f64) as f32)
            }
            // A copy, since what is `Interpolate` need not be `Clone`.
            None => from.interpolate(from, 0.0),
        })
    }

    /// Each step with its value, from the oldest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, &T)> + ExactSizeIterator {
        self.values.iter().map(|(step, value)| (*step, value))
    }

    /// Forgets all values, as after a teleport.
    pub fn clear(&mut self) {
        self.values.clear();
    }
}
