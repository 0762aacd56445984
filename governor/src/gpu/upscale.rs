//! The pass that stretches the scene over the window.

use super::SceneTarget;
use super::wgpu;

/// How the scene's pixels are spread over the window's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Filter {
    /// Soft and cheap: 4 texels for each pixel.
    #[default]
    Bilinear,
    /// Catmull-Rom, clamped so that edges get no halo: 16 texels for each pixel.
    Sharp,
}

/// Draws a [`SceneTarget`] over the whole of a surface or texture.
///
/// Nothing outside the scene's viewport bleeds in, and a scene of the output's own size is copied
/// pixel for pixel.
///
/// The picture is the same whichever formats the two have. `Srgb` and `Float` formats are taken to
/// be linear to a shader, and the other formats to hold sRGB-encoded values, as a display expects.
/// The pass converts between them, and filters in linear light. It does no tone mapping.
#[derive(Debug)]
pub struct Upscaler {
    device: wgpu::Device,
    output_format: wgpu::TextureFormat,
    filter: Filter,
    layout: wgpu::BindGroupLayout,
    pipelines: Option<Pipelines>,
    binding: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

/// Both are built together, so that the first change of scale does not wait for a compiler.
#[derive(Debug)]
struct Pipelines {
    built_for: (Filter, wgpu::TextureFormat),
    copy: wgpu::RenderPipeline,
    stretch: wgpu::RenderPipeline,
}

impl Upscaler {
    /// A bilinear upscaler for views of `output_format`. Its shaders are compiled by the first draw.
    pub fn new(device: &wgpu::Device, output_format: wgpu::TextureFormat) -> Self {
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("upscale"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: false },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                count: None,
            }],
        });
        Self {
            device: device.clone(),
            output_format,
            filter: Filter::default(),
            layout,
            pipelines: None,
            binding: None,
        }
    }

    /// Chooses the filter.
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.set_filter(filter);
        self
    }

    /// Changes the filter from the next draw on.
    pub fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
    }

    /// The filter in use.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// Records a pass that replaces all of `output` with the scene.
    ///
    /// `output` is a view of a texture's first mip level, in the format given to [`new`](Self::new).
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &SceneTarget,
        output: &wgpu::TextureView,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites<'_>>,
    ) {
        let view = scene.color_view();
        let wanted = (self.filter, view.texture().format());
        let built = self.pipelines.take().filter(|it| it.built_for == wanted);
        let pipelines = built.unwrap_or_else(|| self.build(wanted));
        let binding = self.binding.take().filter(|(bound, _)| bound == view);
        let binding = binding.unwrap_or_else(|| (view.clone(), self.bind(view)));

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("upscale"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: output,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            timestamp_writes,
            ..Default::default()
        });
        let [width, height] = scene.size();
        let same_size = [width, height] == [output.texture().width(), output.texture().height()];
        let Pipelines { copy, stretch, .. } = &pipelines;
        pass.set_pipeline(if same_size { copy } else { stretch });
        pass.set_bind_group(0, &binding.1, &[]);
        // Three vertices and one instance, numbered so that the shader can read the size from them.
        pass.draw(3 * width..3 * width + 3, height..height + 1);

        (self.pipelines, self.binding) = (Some(pipelines), Some(binding));
    }

    fn bind(&self, view: &wgpu::TextureView) -> wgpu::BindGroup {
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("upscale"),
            layout: &self.layout,
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(view),
            }],
        })
    }

    fn build(&self, built_for: (Filter, wgpu::TextureFormat)) -> Pipelines {
        let (filter, scene_format) = built_for;
        let device = &self.device;
        let module = device.create_shader_module(wgpu::include_wgsl!("upscale.wgsl"));
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("upscale"),
            bind_group_layouts: &[Some(&self.layout)],
            immediate_size: 0,
        });
        let options = wgpu::PipelineCompilationOptions {
            constants: &[
                ("scene_is_encoded", is_encoded(scene_format).into()),
                ("output_is_encoded", is_encoded(self.output_format).into()),
            ],
            zero_initialize_workgroup_memory: true,
        };
        let pipeline = |entry_point| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("upscale"),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("cover"),
                    // Safari draws nothing if a stage is given constants that it does not use.
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(entry_point),
                    compilation_options: options.clone(),
                    targets: &[Some(self.output_format.into())],
                }),
                primitive: wgpu::PrimitiveState::default(),
                depth_stencil: None,
                multisample: wgpu::MultisampleState::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let stretch = pipeline(match filter {
            Filter::Bilinear => "bilinear",
            Filter::Sharp => "sharp",
        });
        Pipelines {
            built_for,
            copy: pipeline("copy"),
            stretch,
        }
    }
}

/// Whether a shader sees sRGB-encoded values in `format`, rather than linear light.
fn is_encoded(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::*;
    let float = matches!(
        format,
        R16Float | R32Float | Rg16Float | Rg32Float | Rg11b10Ufloat | Rgba16Float | Rgba32Float
    );
    !float && format == format.remove_srgb_suffix()
}
