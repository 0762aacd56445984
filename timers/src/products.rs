//! Recognises a wait that was written as `n * dt`.
//!
//! The product is rounded twice, so it can be slightly longer than `n` ticks and fire one late. The
//! wait alone does not say which rate it was meant for. So when it is about to run out, the same
//! multiplication is done with the tick's `dt`, to see whether that gives the same wait.

use crate::time_span::RawTime;
use crate::units::{MILLISECOND, SECOND, Units};

/// The largest rounding error that is looked for. It covers `f32` waits of up to 20 minutes.
pub(crate) const MAX_ERROR: Units = MILLISECOND / 4;

/// Beyond this many ticks, a product can round to a wait that somebody typed, such as 784.1 s at
/// 60000/1001 Hz. A wait of whole milliseconds is then taken as it is.
const MAX_UNAMBIGUOUS_TICKS: u32 = 4096;

/// `n * dt`, for some whole `n`.
#[derive(Clone, Copy)]
pub(crate) struct Product {
    /// The wait that the rounded product is read as.
    pub rounded: Units,
    /// The time that `n` ticks add up to.
    pub exact: Units,
}

/// Whether `error` is small enough to be the rounding of a product that is about `wait` long.
#[inline]
pub(crate) fn may_be_rounding(error: Units, wait: Units) -> bool {
    // The coarsest `dt` that is covered is a `Duration` at 10 kHz, which is off by 1 in 100,000.
    error != 0 && error.abs() <= MAX_ERROR.min(wait >> 16)
}

/// The multiple of `dt` that is nearest to `wait`, multiplied out in `f32` and in `dt`'s own type.
pub(crate) fn nearest_products(wait: Units, dt: RawTime) -> impl Iterator<Item = Product> {
    let step = dt.tick();
    let ticks = (wait + step / 2).checked_div(step).unwrap_or(0);
    let n = u32::try_from(ticks).unwrap_or(0);

    let in_f32 = |dt: f32| RawTime::F32((n as f32 * dt).to_bits());
    // Only an `f32` that stands for the very same step counts, so a tick that is really a
    // nanosecond short stays short.
    let converted = || {
        let dt = (step as f64 / SECOND as f64) as f32;
        (RawTime::F32(dt.to_bits()).tick() == step).then(|| in_f32(dt))
    };
    let products = match dt {
        RawTime::F32(bits) => [Some(in_f32(f32::from_bits(bits))), None],
        RawTime::F64(bits) => {
            let product = f64::from(n) * f64::from_bits(bits);
            [Some(RawTime::F64(product.to_bits())), converted()]
        }
        RawTime::Duration(dt) => [dt.checked_mul(n).map(RawTime::Duration), converted()],
        RawTime::Exact(_) => [converted(), None],
    };
    products.into_iter().filter_map(move |product| {
        let rounded = product?.seconds().ok()?.as_wait();
        let exact = Units::from(n) * step;
        (n <= MAX_UNAMBIGUOUS_TICKS || rounded % MILLISECOND != 0)
            .then_some(Product { rounded, exact })
    })
}
