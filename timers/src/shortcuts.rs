//! Reads the usual ticks without the search for a fraction, which takes longer than a tick does.
//!
//! A lone timer has no room to remember its last `dt`, and a measured `dt` is new in each frame.
//! Each function gives what the search would, or `None`.

use core::time::Duration;

use crate::units::{MAX_UNITS, NANOSECOND, SECOND, Units};

/// A tick at each whole rate up to 255 Hz. At 0 Hz it is infinite, which counts as the longest.
static STEPS: [Units; 256] = {
    let (mut steps, mut rate) = ([MAX_UNITS; 256], 1);
    while rate < steps.len() {
        steps[rate] = (SECOND as u128).div_ceil(rate as u128) as Units;
        rate += 1;
    }
    steps
};

#[inline]
pub(crate) fn of_f32(dt: f32) -> Option<Units> {
    let rate = (1.0 / dt + 0.5) as u8;
    ((1.0 / f32::from(rate)).to_bits() == dt.to_bits()).then_some(STEPS[usize::from(rate)])
}

#[inline]
pub(crate) fn of_f64(dt: f64) -> Option<Units> {
    let rate = (1.0 / dt + 0.5) as u8;
    ((1.0 / f64::from(rate)).to_bits() == dt.to_bits()).then_some(STEPS[usize::from(rate)])
}

#[inline]
pub(crate) fn of_duration(dt: Duration) -> Option<Units> {
    let rate = (1e9 / dt.subsec_nanos() as f32 + 0.5) as u8;
    let error = (dt.as_nanos() * u128::from(rate)).abs_diff(1_000_000_000);
    if error < rate.into() {
        Some(STEPS[usize::from(rate)])
    } else {
        measured_frame(dt)
    }
}

/// A frame time of 2 to 40 ms as it stands, if it is plainly no simple fraction.
///
/// If `dt` is `p / q` seconds, then `p` times its rate is the whole number `q`. So short a simple
/// fraction has a `p` of 100, of 1001, or of at most 40, which has a multiple from 21 to 40.
#[inline]
fn measured_frame(dt: Duration) -> Option<Units> {
    let nanos = dt.subsec_nanos();
    if dt.as_secs() > 0 || !(2_000_000..40_000_000).contains(&nanos) {
        return None;
    }
    // This has 32 bits after the point, so a `u32` keeps only those.
    let rate = (1_000_000_000 << 32) / u64::from(nanos);
    // The most that a nanosecond, and the rounding of these two divisions, can change the rate.
    let error = (rate / u64::from(nanos - 1)) as u32 + 2;
    let highest = (rate as u32).wrapping_add(error);
    let may_be_whole = |p: u32| highest.wrapping_mul(p) <= 2 * error * p;
    let may_be_simple = may_be_whole(100) || may_be_whole(1001) || (21..41).any(may_be_whole);
    (!may_be_simple).then(|| Units::from(nanos) * NANOSECOND)
}
