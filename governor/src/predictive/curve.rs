//! How a frame's cost goes with the scale.
//!
//! The curve is assumed, not learned. It is close to that of a renderer with 30% of its cost fixed.
//! Where it is wrong, the next measurement or miss corrects the move.

/// The cost at `scale`, as a share of the cost at scale 1: the scale to the power 1.25.
pub(super) fn cost_at(scale: f64) -> f64 {
    scale * libm::sqrt(libm::sqrt(scale))
}

/// The inverse of [`cost_at`].
pub(super) fn scale_for(cost: f64) -> f64 {
    libm::pow(cost, 0.8)
}
