#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "serde")]
extern crate alloc;
#[cfg(any(feature = "wgpu_30", feature = "wgpu_31"))]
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

/// Dynamic resolution on wgpu 30: a [`SceneTarget`](wgpu_30::SceneTarget), an [`Upscaler`](wgpu_30::Upscaler) and a [`GpuTimer`](wgpu_30::GpuTimer).
///
/// ```no_run
/// # use wgpu_30 as wgpu;
/// use acron_governor::wgpu_30::{GpuTimer, SceneTarget, Upscaler};
#[doc = include_str!("gpu/usage.md")]
#[cfg(feature = "wgpu_30")]
#[path = "gpu"]
#[allow(clippy::duplicate_mod, reason = "one source serves each version")]
pub mod wgpu_30 {
    use ::wgpu_30 as wgpu;
    macro_rules! texture_descriptor {
        ($($fields:tt)*) => { wgpu::TextureDescriptor { $($fields)* } };
    }
    mod target;
    mod timer;
    mod upscale;
    pub use target::SceneTarget;
    pub use timer::GpuTimer;
    pub use upscale::{Filter, Upscaler};
}

/// Dynamic resolution on wgpu 31: a [`SceneTarget`](wgpu_31::SceneTarget), an [`Upscaler`](wgpu_31::Upscaler) and a [`GpuTimer`](wgpu_31::GpuTimer).
///
/// ```no_run
/// # use wgpu_31 as wgpu;
/// use acron_governor::wgpu_31::{GpuTimer, SceneTarget, Upscaler};
#[doc = include_str!("gpu/usage.md")]
#[cfg(feature = "wgpu_31")]
#[path = "gpu"]
#[allow(clippy::duplicate_mod, reason = "one source serves each version")]
pub mod wgpu_31 {
    use ::wgpu_31 as wgpu;
    macro_rules! texture_descriptor {
        ($($fields:tt)*) => { wgpu::TextureDescriptor { $($fields)* texture_binding_view_dimension: None } };
    }
    mod target;
    mod timer;
    mod upscale;
    pub use target::SceneTarget;
    pub use timer::GpuTimer;
    pub use upscale::{Filter, Upscaler};
}

pub use controller::{ScaleController, Status};
pub use error::SettingError;
pub use frame::{FrameTimes, GpuTime, Pacing};
pub use predictive::PredictiveGovernor;
pub use size::{ScalableTarget, SceneSizer, force_scene_scale, pixel_scale};
pub use stepped::Governor;
pub use time_span::TimeSpan;
