//! The saved layout of a time.

use serde::{Deserialize, Serialize};

use crate::units::{NANOSECOND, SECOND, Units};

/// Whole seconds, nanoseconds and units. Many formats have no 128-bit integers.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Time(i64, u32, u64);

impl Time {
    pub fn of(units: Units) -> Self {
        let part = units.rem_euclid(SECOND);
        Self(
            units.div_euclid(SECOND) as i64,
            (part / NANOSECOND) as u32,
            (part % NANOSECOND) as u64,
        )
    }

    /// The time, if it is well formed and within `low..=high`.
    pub fn within(self, low: Units, high: Units) -> Option<Units> {
        let (seconds, nanos, units) = (
            Units::from(self.0),
            Units::from(self.1),
            Units::from(self.2),
        );
        let part = nanos * NANOSECOND + units;
        let time = seconds.checked_mul(SECOND)?.checked_add(part)?;
        (units < NANOSECOND && part < SECOND && (low..=high).contains(&time)).then_some(time)
    }
}
