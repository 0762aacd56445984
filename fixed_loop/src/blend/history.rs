//! Values stamped by step, to draw between.

use alloc::collections::VecDeque;

use crate::error::within;
use crate::{Interpolate, SettingError};

/// The newest few values of something, each stamped with its step. Plain data.
///
/// It is for values that come seldom, unevenly and in any order, such as another player's position
/// from a server. When the steps start again from a lower number, as after a server's restart or a
/// quick-load, the new values take over. For a value that you compute in every step, use [`Interpolated`](crate::Interpolated).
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
    values: VecDeque<Stamped<T>>,
    /// The same steps, in the order that they came.
    arrivals: VecDeque<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stamped<T> {
    step: u64,
    value: T,
    /// Nothing is drawn between the value before and this one.
    is_jump: bool,
}

/// So many values in a row from before the whole history are a new count, and no stragglers.
const NEW_COUNT_AFTER: usize = 3;

impl<T> Default for History<T> {
    /// An empty history that keeps 32 values.
    fn default() -> Self {
        Self {
            capacity: 32,
            values: VecDeque::new(),
            arrivals: VecDeque::new(),
        }
    }
}

impl<T> History<T> {
    /// An empty history that keeps the `capacity` values that came last.
    ///
    /// # Errors
    /// If `capacity` is below 2.
    pub fn new(capacity: usize) -> Result<Self, SettingError> {
        within("capacity", capacity as f64, 2.0..=f64::MAX, "2 or more")?;
        Ok(Self {
            capacity,
            ..Self::default()
        })
    }

    /// Stores the value at the end of `step`, in place of any that it had. A full history drops the
    /// value that came first.
    pub fn insert(&mut self, step: u64, value: T) {
        self.store(step, value, false);
    }

    /// [`insert`](Self::insert) for a jump, such as a respawn: the value before it is held until `step`.
    /// It stays a jump whatever comes later, also another value for this step.
    ///
    /// ```
    /// let mut x = acron_fixed_loop::History::default();
    /// x.insert(10, 0.0);
    /// x.teleport(16, 100.0);
    /// x.insert(12, 2.0); // This one came late.
    /// assert_eq!([11, 15, 16].map(|step| x.at(step, 0.0)), [1.0, 2.0, 100.0].map(Some));
    /// ```
    pub fn teleport(&mut self, step: u64, value: T) {
        self.store(step, value, true);
    }

    fn store(&mut self, step: u64, value: T, is_jump: bool) {
        let place = self.place_of(step);
        if let Some(old) = self.values.get_mut(place).filter(|old| old.step == step) {
            (old.value, old.is_jump) = (value, old.is_jump || is_jump);
            return;
        }
        self.values.insert(
            place,
            Stamped {
                step,
                value,
                is_jump,
            },
        );
        self.arrivals.push_back(step);
        if self.values.len() > self.capacity {
            self.drop_first_arrival();
        }
    }

    fn drop_first_arrival(&mut self) {
        let Some(first) = self.arrivals.pop_front() else {
            return;
        };
        let place = self.place_of(first);
        let was_jump = self.values.remove(place).is_some_and(|gone| gone.is_jump);
        // A value from before the jump that came late must not slide into the next.
        if let Some(next) = self.values.get_mut(place).filter(|_| place > 0) {
            next.is_jump |= was_jump;
        }
        let recent = self.arrivals.iter().rev().take(NEW_COUNT_AFTER);
        if let Some(&newest) = recent.max().filter(|&&newest| newest < first) {
            self.values.retain(|stamped| stamped.step <= newest);
            self.arrivals.retain(|&step| step <= newest);
        }
    }

    fn place_of(&self, step: u64) -> usize {
        self.values.partition_point(|stamped| stamped.step < step)
    }

    /// The value `alpha` of the way from `step` to the next, or `None` if the history is empty.
    ///
    /// Before the oldest stamp and after the newest it gives that value, and never extrapolates.
    /// `alpha` is clamped to [0, 1], and NaN counts as 0.
    pub fn at(&self, step: u64, alpha: f32) -> Option<T>
    where
        T: Interpolate,
    {
        let next = self.values.partition_point(|stamped| stamped.step <= step);
        let from = self.values.get(next.saturating_sub(1))?;
        let Some(to) = self.values.get(next).filter(|to| next > 0 && !to.is_jump) else {
            // A copy, since what is `Interpolate` need not be `Clone`.
            return Some(from.value.interpolate(&from.value, 0.0));
        };
        let alpha = if alpha > 0.0 { alpha.min(1.0) } else { 0.0 };
        let passed = (step - from.step) as f64 + f64::from(alpha);
        let share = passed / (to.step - from.step) as f64;
        Some(from.value.interpolate(&to.value, share as f32))
    }

    /// Each step with its value, from the oldest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, &T)> + ExactSizeIterator {
        self.values
            .iter()
            .map(|stamped| (stamped.step, &stamped.value))
    }

    /// Forgets all values.
    pub fn clear(&mut self) {
        self.values.clear();
        self.arrivals.clear();
    }
}
