//! A device, and ways to put pixels in and get them out.

use super::glue::{GpuTimer, SceneTarget, Upscaler};
use super::wgpu;
use acron_governor::SceneSizer;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub type Pixel = [u8; 4];

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: wgpu::Adapter,
    /// GL instances share one display, and the end of one would take it from the others.
    _turn: MutexGuard<'static, ()>,
}

impl Gpu {
    pub fn new(backends: wgpu::Backends) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter =
            pollster::block_on(instance.request_adapter(&Default::default())).expect("an adapter");
        let wanted = wgpu::DeviceDescriptor {
            required_features: GpuTimer::features(&adapter),
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).expect("a device");
        Self {
            device,
            queue,
            adapter,
            _turn,
        }
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn wait(&self) {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .unwrap();
    }

    pub fn scene(&self, window: [u32; 2], format: wgpu::TextureFormat) -> SceneTarget {
        SceneTarget::new(&self.device, window, SceneSizer::new(), format, None)
    }

    pub fn output(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        self.scene([width, height], format).color_view().clone()
    }

    /// Clears the whole texture to magenta, and fills the viewport with a WGSL expression in the
    /// pixel's `x` and `y`, which gives a linear colour if the format is linear to a shader.
    pub fn paint(&self, scene: &SceneTarget, color: &str) {
        let shader = format!(
            "@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {{
                let x = floor(at.x); let y = floor(at.y); return vec4f({color}, 1.0);
            }}"
        );
        let pipeline = super::busy_scene::pipeline(
            &self.device,
            scene.color_view().texture().format(),
            &shader,
        );
        let mut encoder = self.encoder();
        let mut pass = scene.begin_pass(
            &mut encoder,
            wgpu::Color {
                r: 1.0,
                g: 0.0,
                b: 1.0,
                a: 1.0,
            },
            None,
        );
        pass.set_pipeline(&pipeline);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    pub fn upscale(
        &self,
        upscaler: &mut Upscaler,
        scene: &SceneTarget,
        output: &wgpu::TextureView,
    ) -> Vec<Pixel> {
        let mut encoder = self.encoder();
        upscaler.draw(&mut encoder, scene, output, None);
        self.queue.submit([encoder.finish()]);
        self.read(output)
    }

    /// The pixels of a texture with four 8-bit channels, as RGBA, row by row.
    pub fn read(&self, view: &wgpu::TextureView) -> Vec<Pixel> {
        let texture = view.texture();
        let row = texture.width() as usize * 4;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: stride as u64 * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(stride as u32),
            ..Default::default()
        };
        let mut encoder = self.encoder();
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |result| result.unwrap());
        self.queue.submit([encoder.finish()]);
        self.wait();

        let is_bgra = texture.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
        let (red, blue) = if is_bgra { (2, 0) } else { (0, 2) };
        let bytes = buffer.get_mapped_range(..).unwrap();
        let pixels = bytes.chunks(stride).flat_map(|line| line[..row].chunks(4));
        pixels
            .map(|pixel| [pixel[red], pixel[1], pixel[blue], pixel[3]])
            .collect()
    }
}
