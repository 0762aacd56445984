//! Dynamic resolution on wgpu 30: a [`SceneTarget`], an [`Upscaler`] and a [`GpuTimer`].
//!
//! ```no_run
//! # use wgpu_30 as wgpu;
//! use acron_governor::wgpu_30::{GpuTimer, SceneTarget, Upscaler};
//! use acron_governor::{FrameTimes, PredictiveGovernor, SceneSizer};
//! # fn game(device: wgpu::Device, queue: wgpu::Queue, surface_view: wgpu::TextureView, dt: f32)
//! # -> Result<(), acron_governor::SettingError> {
//! # let (window, format) = ([1920, 1080], wgpu::TextureFormat::Bgra8UnormSrgb);
//! # let depth = wgpu::TextureFormat::Depth32Float;
//! # fn draw_scene(_: wgpu::RenderPass<'_>) {}
//!
//! // Once. Ask for `GpuTimer::features(&adapter)` when you request the device.
//! let mut governor = PredictiveGovernor::new(60)?.with_vsync(true);
//! let mut scene = SceneTarget::new(&device, window, SceneSizer::new(), format, depth);
//! let mut upscaler = Upscaler::new(&device, format);
//! let mut timer = GpuTimer::new(&device, &queue);
//!
//! // Each frame.
//! # let mut encoder = device.create_command_encoder(&Default::default());
//! governor.update(FrameTimes::new(dt).with_gpu(timer.poll()));
//! if scene.set_scale(window, governor.scale()).is_none() { return Ok(()) } // minimised
//! draw_scene(scene.begin_pass(&mut encoder, wgpu::Color::BLACK, timer.first_pass(governor.scale())));
//! upscaler.draw(&mut encoder, &scene, &surface_view, timer.last_pass());
//! timer.end_frame(&mut encoder);
//! queue.submit([encoder.finish()]);
//! # Ok(()) }
//! ```
//!
//! This feature turns on no wgpu backend. The game's own wgpu dependency chooses them.

mod target;
mod timer;
mod upscale;

pub use target::SceneTarget;
pub use timer::GpuTimer;
pub use upscale::{Filter, Upscaler};
