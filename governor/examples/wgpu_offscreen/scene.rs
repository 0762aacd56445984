//! A stand-in for a game's scene: one triangle over the viewport, with a shader as costly as asked.

use super::wgpu;

const COVER: &str = "
struct Point { @builtin(position) at: vec4f, @location(0) @interpolate(flat, either) rounds: u32 }

@vertex fn cover(@builtin(vertex_index) n: u32, @builtin(instance_index) rounds: u32) -> Point {
    return Point(vec4f(f32(n & 1u) * 4.0 - 1.0, f32(n >> 1u) * 4.0 - 1.0, 0.0, 1.0), rounds);
}";

const BUSY: &str = "
@fragment fn shade(point: Point) -> @location(0) vec4f {
    var color = point.at.xyx * 0.01;
    for (var round = 0u; round < point.rounds; round++) { color = sin(color.yzx * 3.0 + 1.0); }
    return vec4f(abs(color), 1.0);
}";

pub struct BusyScene(wgpu::RenderPipeline);

impl BusyScene {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self(pipeline(device, format, BUSY))
    }

    /// Does `rounds` rounds of work for each pixel, and ends the pass.
    pub fn draw(&self, mut pass: wgpu::RenderPass<'_>, rounds: u32) {
        pass.set_pipeline(&self.0);
        pass.draw(0..3, rounds..rounds + 1);
    }
}

/// A pipeline that runs one WGSL fragment function over the viewport.
pub fn pipeline(
    device: &wgpu::Device,
    format: wgpu::TextureFormat,
    fragment: &str,
) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl([COVER, fragment].concat().into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source,
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
