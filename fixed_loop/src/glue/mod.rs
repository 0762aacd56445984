//! Other crates' types, each behind a feature.

#[cfg(any(feature = "rapier2d_036", feature = "rapier3d_036"))]
pub(crate) mod rapier;
#[cfg(feature = "winit_030")]
pub mod winit_030;
