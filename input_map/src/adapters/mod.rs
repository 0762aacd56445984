//! Glue to other crates, each behind its feature.

#[cfg(feature = "fixed_loop")]
mod fixed_loop;
#[cfg(feature = "gilrs_011")]
mod gilrs_011;
#[cfg(feature = "winit_030")]
mod winit_030;
