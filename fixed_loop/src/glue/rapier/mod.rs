//! Rapier's worlds. The files here are compiled once for each dimension, with that crate as `rapier`.
#![allow(clippy::duplicate_mod)]

/// Rapier 0.36 in two dimensions. It has all that the crate's own `RapierPhysics` has in three.
#[cfg(feature = "rapier2d_036")]
#[path = "."]
pub mod rapier2d_036 {
    use ::rapier2d_036 as rapier;

    macro_rules! example_imports {
        () => {
            "# use rapier2d_036 as rapier2d;
use acron_fixed_loop::{GameLoop, rapier2d_036::RapierPhysics};
use rapier2d::prelude::*;"
        };
    }

    mod events;
    #[cfg(feature = "serde")]
    mod saved;
    mod sleepers;
    mod world;

    pub use world::RapierPhysics;

    impl crate::Interpolate for rapier::math::Rotation {
        fn interpolate(&self, current: &Self, alpha: f32) -> Self {
            // A body at rest must not shimmer.
            if self == current {
                *self
            } else {
                self.slerp(current, alpha)
            }
        }
    }
}

#[cfg(feature = "rapier3d_036")]
#[path = "."]
pub(crate) mod rapier3d_036 {
    use ::rapier3d_036 as rapier;

    macro_rules! example_imports {
        () => {
            "# use rapier3d_036 as rapier3d;
use acron_fixed_loop::{GameLoop, RapierPhysics};
use rapier3d::prelude::*;"
        };
    }

    mod events;
    #[cfg(feature = "serde")]
    mod saved;
    mod sleepers;
    mod world;

    pub use world::RapierPhysics;
}
