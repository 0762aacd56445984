//! The one way in which time enters this crate.

use core::time::Duration;

/// A length of time: a [`Duration`], or seconds as `f32` or `f64`.
///
/// A NaN or negative sample counts as no time. As a setting it is an error.
///
/// ```
/// use acron_governor::FrameTimes;
/// use std::time::Duration;
///
/// assert_eq!(FrameTimes::new(0.02), FrameTimes::new(Duration::from_millis(20)));
/// assert_eq!(FrameTimes::new(f32::NAN).frame(), Duration::ZERO);
/// ```
pub trait TimeSpan: Copy + sealed::Sealed {}

impl TimeSpan for Duration {}
impl TimeSpan for f32 {}
impl TimeSpan for f64 {}

mod sealed {
    use core::time::Duration;

    pub trait Sealed: Sized {
        /// The value as given, which may be NaN, negative or infinite.
        fn seconds(self) -> f64;

        /// The nearest `Duration`: zero for NaN, and saturated at both ends.
        fn duration(self) -> Duration {
            Duration::try_from_secs_f64(self.seconds().max(0.0)).unwrap_or(Duration::MAX)
        }
    }

    impl Sealed for Duration {
        fn seconds(self) -> f64 {
            self.as_secs_f64()
        }

        fn duration(self) -> Duration {
            self
        }
    }

    impl Sealed for f32 {
        fn seconds(self) -> f64 {
            self.into()
        }
    }

    impl Sealed for f64 {
        fn seconds(self) -> f64 {
            self
        }
    }
}
