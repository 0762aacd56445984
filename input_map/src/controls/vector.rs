//! The two kinds of 2D value, which differ in whether time is part of them.

use core::ops::{Add, AddAssign, Mul, Neg, Sub};
use core::time::Duration;

use crate::Direction;

mod sealed {
    pub trait Sealed {
        fn seconds(self) -> f32;
        fn seconds_f64(self) -> f64;
    }
}

/// A length of time: a [`Duration`], or seconds as `f32` or `f64`.
pub trait TimeSpan: sealed::Sealed + Copy {}

impl TimeSpan for Duration {}
impl TimeSpan for f32 {}
impl TimeSpan for f64 {}

impl sealed::Sealed for Duration {
    fn seconds(self) -> f32 {
        self.as_secs_f32()
    }

    fn seconds_f64(self) -> f64 {
        self.as_secs_f64()
    }
}

impl sealed::Sealed for f32 {
    fn seconds(self) -> f32 {
        self
    }

    fn seconds_f64(self) -> f64 {
        self.into()
    }
}

impl sealed::Sealed for f64 {
    fn seconds(self) -> f32 {
        self as f32
    }

    fn seconds_f64(self) -> f64 {
        self
    }
}

/// The nearest whole nanoseconds. A negative, infinite or NaN time counts as none.
pub(crate) fn nanoseconds(seconds: f64) -> u64 {
    if seconds.is_finite() {
        libm::round(seconds * 1e9) as u64
    } else {
        0
    }
}

/// How far a stick or a set of keys is pushed. It is a speed: it moves things only
/// [`over`](Self::over) some time. Positive is right and up.
///
/// ```
/// use acron_input_map::{Distance, Tilt};
///
/// let (mouse, stick) = (Distance::new(3.0, 0.0), Tilt::new(1.0, -0.5));
/// assert_eq!(mouse + stick.over(0.5), Distance::new(3.5, -0.25));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tilt([f32; 2]);

/// How far the mouse or the wheel went. Time is in it already: never multiply it by `dt`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Distance([f32; 2]);

macro_rules! vector {
    ($($vector:ident),*) => {$(
        impl $vector {
            /// From its two parts.
            pub const fn new(x: f32, y: f32) -> Self {
                Self([x, y])
            }

            /// The horizontal part.
            pub const fn x(self) -> f32 {
                self.0[0]
            }

            /// The vertical part.
            pub const fn y(self) -> f32 {
                self.0[1]
            }

            /// `[x, y]`, which every maths library's vector converts from.
            pub const fn to_array(self) -> [f32; 2] {
                self.0
            }

            /// Its length.
            pub fn length(self) -> f32 {
                libm::sqrtf(self.x() * self.x() + self.y() * self.y())
            }
        }

        impl Add for $vector {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self::new(self.x() + other.x(), self.y() + other.y())
            }
        }

        impl AddAssign for $vector {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Neg for $vector {
            type Output = Self;

            fn neg(self) -> Self {
                Self::new(-self.x(), -self.y())
            }
        }

        impl Sub for $vector {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self::new(self.x() - other.x(), self.y() - other.y())
            }
        }

        impl Mul<f32> for $vector {
            type Output = Self;

            fn mul(self, factor: f32) -> Self {
                Self::new(self.x() * factor, self.y() * factor)
            }
        }

        impl From<[f32; 2]> for $vector {
            fn from(parts: [f32; 2]) -> Self {
                Self(parts)
            }
        }

        impl From<$vector> for [f32; 2] {
            fn from(vector: $vector) -> Self {
                vector.0
            }
        }
    )*};
}
vector!(Tilt, Distance);

impl Tilt {
    /// The one way that it mostly points, once it goes at least 0.4 that way: for menus and grids.
    /// An exact diagonal counts as up or down.
    ///
    /// ```
    /// use acron_input_map::{Direction, Tilt};
    ///
    /// assert_eq!(Tilt::new(0.52, -0.86).four_way(), Some(Direction::Down));
    /// assert_eq!(Tilt::new(0.2, 0.0).four_way(), None);
    /// ```
    pub fn four_way(self) -> Option<Direction> {
        let (push, ways) = if self.x().abs() > self.y().abs() {
            (self.x(), [Direction::Left, Direction::Right])
        } else {
            (self.y(), [Direction::Down, Direction::Up])
        };
        (push.abs() >= 0.4).then_some(ways[usize::from(push > 0.0)])
    }

    /// The distance covered in `time`. A negative, infinite or NaN time counts as none.
    pub fn over(self, time: impl TimeSpan) -> Distance {
        let seconds = time.seconds();
        Distance(self.0)
            * if seconds.is_finite() {
                seconds.max(0.0)
            } else {
                0.0
            }
    }
}
