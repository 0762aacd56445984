//! Saving a frame as a PNG.

use std::path::Path;

use anyhow::{Context, Result, bail};
use wgpu::{TextureFormat, TextureUsages};

use super::gpu::Gpu;

/// Lets `draw` fill a texture of this size and format, and writes that to `path`.
pub fn save(
    gpu: &Gpu,
    size: [u32; 2],
    format: TextureFormat,
    path: &Path,
    draw: impl FnOnce(&wgpu::TextureView),
) -> Result<()> {
    let channels = match format.remove_srgb_suffix() {
        TextureFormat::Rgba8Unorm => [0, 1, 2],
        TextureFormat::Bgra8Unorm => [2, 1, 0],
        _ => bail!("cannot take a screenshot of a window in {format:?}"),
    };
    let pixels = gpu.run(|| {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let texture = gpu.texture(size, format, usage);
        draw(&texture.create_view(&Default::default()));
        read_rgb(gpu, &texture, channels).context("cannot read the screenshot back")
    })?;

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    std::fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))
}

fn read_rgb(gpu: &Gpu, texture: &wgpu::Texture, channels: [usize; 3]) -> Result<Vec<u8>> {
    let stride = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.buffer(
        stride as usize * texture.height() as usize,
        wgpu::BufferUsages::MAP_READ,
    );
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(stride),
        ..Default::default()
    };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo {
        buffer: &buffer,
        layout,
    };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    gpu.queue.submit([encoder.finish()]);

    // A failed mapping shows as the error of `get_mapped_range`.
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = buffer.get_mapped_range(..)?;
    let rows = bytes.chunks(stride as usize);
    let pixels = rows.flat_map(|row| row.chunks(4).take(texture.width() as usize));
    Ok(pixels
        .flat_map(|pixel| channels.map(|channel| pixel[channel]))
        .collect())
}
