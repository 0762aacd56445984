//! Glue to other crates, each behind its feature.

#[cfg(any(
    feature = "miniquad_04",
    all(feature = "sdl3_022", not(target_os = "unknown"))
))]
mod batch;

#[cfg(feature = "gilrs_011")]
pub mod gilrs_011;
#[cfg(feature = "miniquad_04")]
pub mod miniquad_04;
#[cfg(any(feature = "miniquad_04", feature = "winit_030"))]
mod platform;
#[cfg(all(feature = "sdl3_022", not(target_os = "unknown")))]
pub mod sdl3_022;
#[cfg(all(
    test,
    feature = "gilrs_011",
    feature = "miniquad_04",
    feature = "sdl3_022",
    feature = "winit_030"
))]
mod tests;
#[cfg(feature = "winit_030")]
pub(crate) mod winit_030;
