#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "serde")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(any(doc, doctest))]
#[doc = include_str!("../GUIDE.md")]
pub mod guide {}

mod controller;
mod error;
mod frame;
mod predictive;
#[cfg(feature = "serde")]
mod saved;
mod size;
mod stepped;
mod time_span;
#[cfg(feature = "wgpu_30")]
pub mod wgpu_30;

pub use controller::{ScaleController, Status};
pub use error::SettingError;
pub use frame::{FrameTimes, GpuTime, Pacing};
pub use predictive::PredictiveGovernor;
pub use size::{ScalableTarget, SceneSizer, force_scene_scale, pixel_scale};
pub use stepped::Governor;
pub use time_span::TimeSpan;
