//! The render pipelines for `scene.wgsl`, and their bindings.

use wgpu::{BindingResource, BindingType, CompareFunction};

use super::mesh::Vertex;
use super::parts::Instance;

pub const COLOUR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const MESH_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &[
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            2 => Float32x4, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Uint32
        ],
    }),
];

#[derive(Debug)]
pub struct Pipelines {
    pub shadows: wgpu::RenderPipeline,
    pub surfaces: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    pub load: wgpu::RenderPipeline,
    globals_layout: wgpu::BindGroupLayout,
    shadow_layout: wgpu::BindGroupLayout,
}

/// What differs between the pipelines.
struct PipelineSpec {
    vertex: &'static str,
    buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    fragment: Option<&'static str>,
    depth_compare: CompareFunction,
    blend: Option<wgpu::BlendState>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let globals_layout = group_layout(
            device,
            [BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            }],
        );
        let shadow_layout = group_layout(
            device,
            [
                BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Depth,
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            ],
        );
        let groups = [Some(&globals_layout), Some(&shadow_layout)];

        let surfaces = PipelineSpec {
            vertex: "surface_vertex",
            buffers: MESH_BUFFERS,
            fragment: Some("surface_fragment"),
            depth_compare: CompareFunction::LessEqual,
            blend: None,
        };
        let shadows = PipelineSpec {
            vertex: "shadow_vertex",
            fragment: None,
            ..surfaces
        };
        let sky = PipelineSpec {
            vertex: "screen_vertex",
            buffers: &[],
            fragment: Some("sky_fragment"),
            ..surfaces
        };
        let load = PipelineSpec {
            fragment: Some("load_fragment"),
            depth_compare: CompareFunction::Always,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..sky
        };
        Self {
            shadows: shadows.build(device, &module, &groups[..1]),
            surfaces: surfaces.build(device, &module, &groups),
            sky: sky.build(device, &module, &groups),
            load: load.build(device, &module, &groups),
            globals_layout,
            shadow_layout,
        }
    }

    pub fn bind_globals(&self, device: &wgpu::Device, globals: &wgpu::Buffer) -> wgpu::BindGroup {
        group(device, &self.globals_layout, [globals.as_entire_binding()])
    }

    pub fn bind_shadow_map(
        &self,
        device: &wgpu::Device,
        map: &wgpu::TextureView,
        sampler: &wgpu::Sampler,
    ) -> wgpu::BindGroup {
        let resources = [
            BindingResource::TextureView(map),
            BindingResource::Sampler(sampler),
        ];
        group(device, &self.shadow_layout, resources)
    }
}

impl PipelineSpec {
    fn build(
        &self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    ) -> wgpu::RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        });
        let targets = [Some(wgpu::ColorTargetState {
            blend: self.blend,
            ..COLOUR_FORMAT.into()
        })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment.unwrap_or(self.vertex)),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|entry_point| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: Some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(self.depth_compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn group_layout<const N: usize>(
    device: &wgpu::Device,
    types: [BindingType; N],
) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

fn group<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}
