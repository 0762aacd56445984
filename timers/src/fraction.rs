//! Finds the simple fraction that a rounded value stands for.

use crate::seconds::Seconds;

/// The nominal rates that video runs 1000/1001 times as fast as.
const NTSC_RATES: [u128; 11] = [24, 30, 48, 60, 72, 90, 96, 120, 144, 240, 360];

/// The value `count / scale`, which may be off by anything less than `1 / scale`.
#[derive(Clone, Copy)]
pub(crate) struct Rounded {
    pub count: u128,
    pub scale: u128,
}

impl Rounded {
    /// The value as `numerator / q`, for a `q` that `allowed` accepts. `count` must not be zero.
    pub fn over(self, numerator: u64, allowed: impl Fn(u128) -> bool) -> Option<Seconds> {
        let target = u128::from(numerator) * self.scale;
        let q = (target + self.count / 2) / self.count;
        (allowed(q) && target.abs_diff(q * self.count) < q)
            .then(|| Seconds::of_fraction(numerator, q as u64))
    }

    /// The value as a step at an NTSC rate. Most are too intricate to be the simplest fraction
    /// near their own `f32`.
    pub fn ntsc_step(self) -> Option<Seconds> {
        self.over(1001, |q| NTSC_RATES.iter().any(|rate| q == rate * 1000))
    }

    /// The simplest fraction `p / q` that the value can stand for, unless `simple` refuses it.
    ///
    /// This walks the continued fraction. Every bound in use is tight enough that a fraction
    /// within it, and within the rounding error, is one of the convergents (Legendre's theorem).
    pub fn simplest(self, simple: impl Fn(u128, u128) -> bool) -> Option<Seconds> {
        let (mut dividend, mut divisor) = (self.count, self.scale);
        let (mut older, mut newer) = ((0, 1), (1, 0));
        loop {
            let term = dividend / divisor;
            let (p, q) = (term * newer.0 + older.0, term * newer.1 + older.1);
            if !simple(p, q) {
                return None;
            }
            // Euclid's remainder is |q * count - p * scale|: the error, times q * scale.
            let remainder = dividend - term * divisor;
            if remainder < q {
                return Some(Seconds::of_fraction(p as u64, q as u64));
            }
            (dividend, divisor) = (divisor, remainder);
            (older, newer) = (newer, (p, q));
        }
    }
}
