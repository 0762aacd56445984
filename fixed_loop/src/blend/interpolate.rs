//! Blending between two steps, for drawing.

use core::f32::consts::TAU;
use core::ops::AddAssign;

/// What can be blended between two steps.
///
/// It is implemented for floats, [`Angle`], and arrays, pairs and triples of what implements it.
/// Features add glam's vectors and rotations, and Rapier's poses.
pub trait Interpolate {
    /// The value `alpha` of the way from `self` to `current`.
    #[must_use]
    fn interpolate(&self, current: &Self, alpha: f32) -> Self;
}

/// `previous + (current - previous) * alpha`, or the shortest turn for a rotation.
///
/// ```
/// use acron_fixed_loop::interpolated;
///
/// assert_eq!(interpolated(2.0, 4.0, 0.25), 2.5);
/// assert_eq!(interpolated([0.0, 8.0], [1.0, 0.0], 0.5), [0.5, 4.0]);
/// ```
#[must_use]
pub fn interpolated<T: Interpolate>(previous: T, current: T, alpha: f32) -> T {
    previous.interpolate(&current, alpha)
}

impl Interpolate for f32 {
    #[inline]
    fn interpolate(&self, current: &Self, alpha: f32) -> Self {
        self + (current - self) * alpha
    }
}

impl Interpolate for f64 {
    #[inline]
    fn interpolate(&self, current: &Self, alpha: f32) -> Self {
        self + (current - self) * f64::from(alpha)
    }
}

impl<T: Interpolate, const N: usize> Interpolate for [T; N] {
    fn interpolate(&self, current: &Self, alpha: f32) -> Self {
        core::array::from_fn(|i| self[i].interpolate(&current[i], alpha))
    }
}

impl<A: Interpolate, B: Interpolate> Interpolate for (A, B) {
    fn interpolate(&self, current: &Self, alpha: f32) -> Self {
        (
            self.0.interpolate(&current.0, alpha),
            self.1.interpolate(&current.1, alpha),
        )
    }
}

impl<A: Interpolate, B: Interpolate, C: Interpolate> Interpolate for (A, B, C) {
    fn interpolate(&self, current: &Self, alpha: f32) -> Self {
        (
            self.0.interpolate(&current.0, alpha),
            self.1.interpolate(&current.1, alpha),
            self.2.interpolate(&current.2, alpha),
        )
    }
}

#[cfg(any(feature = "glam_033", feature = "glam_034"))]
macro_rules! interpolate_glam {
    ($glam:ident) => {
        interpolate_glam!($glam, lerp: Vec2, Vec3, Vec3A, Vec4, DVec2, DVec3, DVec4);
        interpolate_glam!($glam, slerp: Quat, DQuat);
    };
    ($glam:ident, $blend:ident: $($name:ident),*) => {$(
        impl Interpolate for $glam::$name {
            #[inline]
            fn interpolate(&self, current: &Self, alpha: f32) -> Self {
                // glam's blends can be a bit off between equal values, and a body at rest must not shimmer.
                if self == current { *self } else { self.$blend(*current, alpha.into()) }
            }
        }
    )*};
}

#[cfg(feature = "glam_033")]
interpolate_glam!(glam_033);
#[cfg(feature = "glam_034")]
interpolate_glam!(glam_034);

/// A rotation in a plane, which blends the short way round.
///
/// ```
/// use acron_fixed_loop::{Angle, interpolated};
///
/// let halfway = interpolated(Angle::from_degrees(179.0), Angle::from_degrees(-179.0), 0.5);
/// assert!((halfway.degrees() - 180.0).abs() < 1e-3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(f32);

impl Angle {
    /// An angle of any size, in radians.
    pub const fn from_radians(radians: f32) -> Self {
        Self(radians)
    }

    /// An angle of any size, in degrees.
    pub const fn from_degrees(degrees: f32) -> Self {
        Self(degrees.to_radians())
    }

    /// The angle in radians, not wrapped into any range.
    pub const fn radians(self) -> f32 {
        self.0
    }

    /// The angle in degrees, not wrapped into any range.
    pub const fn degrees(self) -> f32 {
        self.0.to_degrees()
    }
}

impl Interpolate for Angle {
    fn interpolate(&self, current: &Self, alpha: f32) -> Self {
        Self(self.0 + libm::remainderf(current.0 - self.0, TAU) * alpha)
    }
}

/// A value's last two steps, to draw between.
///
/// [`push`](Self::push) it in every step, also when it has not changed.
///
/// ```
/// use acron_fixed_loop::Interpolated;
///
/// let mut x = Interpolated::new(0.0);
/// x.push(1.0);
/// assert_eq!(x.at(0.5), 0.5);
/// x.shift(100.0);
/// assert_eq!(x.at(0.5), 100.5);
/// x.teleport(7.0);
/// assert_eq!(x.at(0.5), 7.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Interpolated<T> {
    previous: T,
    current: T,
}

impl<T> Interpolated<T> {
    /// At rest at `value`.
    pub fn new(value: T) -> Self
    where
        T: Clone,
    {
        Self {
            previous: value.clone(),
            current: value,
        }
    }

    /// Records this step's value. The current one becomes the previous.
    pub fn push(&mut self, value: T) {
        self.previous = core::mem::replace(&mut self.current, value);
    }

    /// Jumps to `value`, with nothing drawn in between.
    pub fn teleport(&mut self, value: T)
    where
        T: Clone,
    {
        *self = Self::new(value);
    }

    /// Adds `offset` to both values, as when the world's origin moves. The motion is kept.
    pub fn shift<O: Clone>(&mut self, offset: O)
    where
        T: AddAssign<O>,
    {
        self.shift_with(|value| *value += offset.clone());
    }

    /// [`shift`](Self::shift) for a type without `+=`, such as an array or a pose.
    pub fn shift_with(&mut self, mut change: impl FnMut(&mut T)) {
        change(&mut self.previous);
        change(&mut self.current);
    }

    /// The value to draw. An alpha above 1 extrapolates.
    pub fn at(&self, alpha: f32) -> T
    where
        T: Interpolate,
    {
        self.previous.interpolate(&self.current, alpha)
    }

    /// The value one step ago.
    pub const fn previous(&self) -> &T {
        &self.previous
    }

    /// The latest value: the one to simulate with.
    pub const fn current(&self) -> &T {
        &self.current
    }
}
