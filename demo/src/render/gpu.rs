//! Finding a graphics device.

use acron_governor::wgpu_30::GpuTimer;
use anyhow::{Context, Result, ensure};

/// A device and what it was made from.
#[derive(Debug, Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens a device that draws into textures only.
    pub fn without_window() -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::open(wgpu::Instance::new(descriptor), None)
    }

    /// Opens a device, which can present to `surface` if there is one.
    pub fn open(instance: wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .ok()
            .context("no graphics driver was found")?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: GpuTimer::features(&adapter),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .context("the graphics driver gave no device")?;
        Ok(Self {
            instance,
            adapter,
            device,
            queue,
        })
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
