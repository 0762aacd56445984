//! The integer unit that timers count in.

use core::time::Duration;

/// A time in units of about 10^-27 s. Signed, because a timer can be overdue.
pub(crate) type Units = i128;

/// The factors make ordinary steps whole numbers of units: 1/60, 1/144, 1/165, 1/59.94 and so on.
/// Saved timers depend on this number.
pub(crate) const NANOSECOND: Units = (81 * 5 * 7 * 11 * 13 * 37) << 36;
pub(crate) const MICROSECOND: Units = NANOSECOND * 1000;
pub(crate) const MILLISECOND: Units = MICROSECOND * 1000;
pub(crate) const SECOND: Units = MILLISECOND * 1000;

pub(crate) const MAX_SECONDS: u32 = u32::MAX;
pub(crate) const MAX_DURATION: Duration = Duration::from_secs(MAX_SECONDS as u64);
/// The longest wait or tick. It is below 2^122, so a sum of a few cannot overflow.
pub(crate) const MAX_UNITS: Units = SECOND * MAX_SECONDS as Units;

/// The nearest `Duration`, or zero for a negative time.
pub(crate) fn to_duration(units: Units) -> Duration {
    Duration::from_nanos(((units.max(0) + NANOSECOND / 2) / NANOSECOND) as u64)
}
