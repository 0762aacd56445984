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

/// A step at a whole rate, or a measured frame of 2 to 40 ms that is plainly no simple fraction.
#[inline]
pub(crate) fn of_duration(dt: Duration) -> Option<Units> {
    let nanos = u64::from((dt.as_secs() == 0).then_some(dt.subsec_nanos())?);
    // In Hz, with 32 bits after the point.
    let rate = (1_000_000_000_u64 << 32).checked_div(nanos)?;
    let whole = (rate + (1 << 31)) >> 32;
    if (nanos * whole).abs_diff(1_000_000_000) < whole {
        return STEPS.get(whole as usize).copied();
    } else if !(2_000_000..40_000_000).contains(&nanos) {
        return None;
    }
    // A nanosecond changes the rate by its square over 10^9, and 2^32 / 10^9 is under 5.
    let error = 5 * (whole as u32 + 1).pow(2);
    // If `dt` is `p / q` seconds, then `p` times its rate is the whole number `q`. So short a simple
    // fraction has a `p` of 100, of 1001, or of at most 40, which has a multiple from 21 to 40.
    let may_be_whole = |p: u32, slack: u32| {
        let after_point = (rate as u32).wrapping_mul(p);
        after_point.wrapping_add(slack) <= 2 * slack
    };
    // Without the early exit of `any`, the compiler checks several at once.
    let may_be_simple = (21..41).fold(false, |any, p| any | may_be_whole(p, 40 * error))
        || may_be_whole(100, 100 * error)
        || may_be_whole(1001, 1001 * error);
    (!may_be_simple).then(|| Units::from(nanos) * NANOSECOND)
}
