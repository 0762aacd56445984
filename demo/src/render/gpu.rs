//! Opens a graphics device, and turns its failures into errors.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use acron_governor::wgpu_30::GpuTimer;
use anyhow::{Context, Result, bail, ensure};

/// A device and what it was made from.
#[derive(Debug, Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub backend: wgpu::Backend,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first error or loss that the driver reported. Later ones follow from it.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens a device that draws into textures only.
    pub async fn without_window() -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::open(wgpu::Instance::new(descriptor), None).await
    }

    /// Opens a device, which can present to `surface` if there is one.
    pub async fn open(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance
            .request_adapter(&options)
            .await
            .ok()
            .context("no graphics driver was found")?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: GpuTimer::features(&adapter),
            // wgpu's default limits are above what WebGL2 has.
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .context("the graphics driver gave no device")?;
        Ok(Self {
            backend: adapter.get_info().backend,
            failure: record_failures(&device),
            instance,
            adapter,
            device,
            queue,
        })
    }

    /// Fails if the driver has reported an error, or the device is lost.
    pub fn check(&self) -> Result<()> {
        match self.failure.get() {
            Some(cause) => bail!("the graphics driver failed: {cause}"),
            None => Ok(()),
        }
    }

    /// Runs `work` on the device, and fails if the driver does. wgpu's `poll` and egui's uploads
    /// panic on a lost device, so such a panic becomes the driver's error. Any other propagates.
    pub fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check()?;
        let result = panic::catch_unwind(AssertUnwindSafe(work));
        self.check()?;
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    /// Whether the "GPU" is the CPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The longest side that a texture may have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Refuses a picture that the device cannot hold.
    pub fn check_size(&self, [width, height]: [u32; 2]) -> Result<()> {
        let limit = self.max_side();
        ensure!(
            width.max(height) <= limit,
            "{width}x{height} is beyond this graphics driver's limit of {limit} pixels a side"
        );
        Ok(())
    }

    /// A two-dimensional texture with no mipmaps.
    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// An empty buffer that is filled by copies.
    pub fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }
}

/// Replaces wgpu's default for a driver's error, which is to panic.
fn record_failures(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let failure = Arc::<OnceLock<String>>::default();
    let (slot, watched) = (Arc::clone(&failure), Arc::downgrade(&failure));
    let record = move |cause: String| {
        // wgpu spreads a cause over several indented lines.
        slot.get_or_init(|| cause.split_whitespace().collect::<Vec<_>>().join(" "));
    };
    let on_error = record.clone();
    device.on_uncaptured_error(Arc::new(move |error| on_error(error.to_string())));
    device.set_device_lost_callback(move |_, cause| record(format!("the device is lost. {cause}")));

    // `Gpu::run` reports a panic that follows a failure, so it is not printed as well. A browser
    // cannot catch a panic, and needs the message.
    if cfg!(panic = "unwind") {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if watched
                .upgrade()
                .is_none_or(|failure| failure.get().is_none())
            {
                print(info);
            }
        }));
    }
    failure
}
