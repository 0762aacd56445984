//! The textures that the scene is drawn to.

use super::wgpu;
use crate::{ScalableTarget, SceneSizer};

/// Colour and depth for the scene, allocated for the window at the largest scale.
///
/// The scene is drawn to the top left corner through a viewport, so a change of scale costs
/// nothing. Only a change of window size or of the [`SceneSizer`] allocates anew.
///
/// Build the projection from the window's aspect ratio, since the scene's is rounded to pixels.
/// A shader of your own that samples these textures scales its coordinates by `size() / capacity()`.
#[derive(Debug)]
pub struct SceneTarget {
    device: wgpu::Device,
    sizer: SceneSizer,
    color: wgpu::TextureView,
    depth: Option<wgpu::TextureView>,
    size: [u32; 2],
    allocations: u64,
}

impl SceneTarget {
    /// A target at scale 1, which is the largest: the size that `sizer` gives the window, within
    /// the device's texture limit. For an empty window it is 1 x 1.
    ///
    /// `color` is any format that can be drawn to and read as floats; `depth` is a depth format or
    /// `None`. Both textures can be bound in a shader, and the colour can be copied from.
    pub fn new(
        device: &wgpu::Device,
        window: impl Into<[u32; 2]>,
        sizer: SceneSizer,
        color: wgpu::TextureFormat,
        depth: impl Into<Option<wgpu::TextureFormat>>,
    ) -> Self {
        let size = on_device(sizer, device).size(window, 1.0).unwrap_or([1, 1]);
        Self {
            device: device.clone(),
            sizer,
            color: allocate(device, size, color),
            depth: depth.into().map(|format| allocate(device, size, format)),
            size,
            allocations: 1,
        }
    }

    /// Sizes the scene for this frame from the window's size and a controller's scale, and gives
    /// its size. Call it every frame: it does nothing costly unless the window has changed.
    ///
    /// An empty window gives `None` and changes nothing. Skip that frame.
    pub fn set_scale(&mut self, window: impl Into<[u32; 2]>, scale: f32) -> Option<[u32; 2]> {
        let window = window.into();
        let size = on_device(self.sizer, &self.device).size(window, scale)?;
        Some(self.resize(window, size))
    }

    /// Changes the budget, the render scale or the alignment, from the next [`set_scale`](Self::set_scale).
    pub fn set_sizer(&mut self, sizer: SceneSizer) {
        self.sizer = sizer;
    }

    /// Begins a pass that draws the scene, with the viewport set. It clears the colour to `clear`,
    /// the depth to 1 and any stencil to 0.
    ///
    /// For any other pass, attach the two views yourself and call [`set_viewport`](Self::set_viewport).
    #[must_use]
    pub fn begin_pass<'encoder>(
        &self,
        encoder: &'encoder mut wgpu::CommandEncoder,
        clear: wgpu::Color,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites<'_>>,
    ) -> wgpu::RenderPass<'encoder> {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("scene"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: None,
                ops: cleared_to(clear),
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|view| {
                let format = view.texture().format();
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: format.has_depth_aspect().then_some(cleared_to(1.0)),
                    stencil_ops: format.has_stencil_aspect().then_some(cleared_to(0)),
                }
            }),
            timestamp_writes,
            ..Default::default()
        });
        self.set_viewport(&mut pass);
        pass
    }

    /// Confines a pass on these textures to the scene's corner of them.
    pub fn set_viewport(&self, pass: &mut wgpu::RenderPass<'_>) {
        let [width, height] = self.size;
        pass.set_viewport(0.0, 0.0, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(0, 0, width, height);
    }

    /// The scene's `[width, height]` in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The textures' `[width, height]`, which is the scene's at scale 1.
    pub fn capacity(&self) -> [u32; 2] {
        let texture = self.color.texture();
        [texture.width(), texture.height()]
    }

    /// How the scene is sized.
    pub fn sizer(&self) -> SceneSizer {
        self.sizer
    }

    /// The whole colour texture.
    pub fn color_view(&self) -> &wgpu::TextureView {
        &self.color
    }

    /// The whole depth texture, if there is one.
    pub fn depth_view(&self) -> Option<&wgpu::TextureView> {
        self.depth.as_ref()
    }

    /// How many times the textures were allocated. When it changes, make your bind groups on them anew.
    pub fn allocations(&self) -> u64 {
        self.allocations
    }
}

impl ScalableTarget for SceneTarget {
    /// Gives the scene `size`, or as much of it as the largest scale allows.
    fn resize(&mut self, window: [u32; 2], [width, height]: [u32; 2]) -> [u32; 2] {
        let Some(capacity) = on_device(self.sizer, &self.device).size(window, 1.0) else {
            return self.size;
        };
        if capacity != self.capacity() {
            for view in core::iter::once(&mut self.color).chain(&mut self.depth) {
                *view = allocate(&self.device, capacity, view.texture().format());
            }
            self.allocations += 1;
        }
        self.size = [width.clamp(1, capacity[0]), height.clamp(1, capacity[1])];
        self.size
    }
}

fn on_device(sizer: SceneSizer, device: &wgpu::Device) -> SceneSizer {
    sizer.within(device.limits().max_texture_dimension_2d)
}

fn cleared_to<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(value),
        store: wgpu::StoreOp::Store,
    }
}

fn allocate(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    let mut usage =
        wgpu::TextureUsages::RENDER_ATTACHMENT.union(wgpu::TextureUsages::TEXTURE_BINDING);
    usage.set(wgpu::TextureUsages::COPY_SRC, format.has_color_aspect());
    // Its fields differ between versions of wgpu.
    let texture = device.create_texture(&texture_descriptor! {
        label: Some("scene"),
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
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}
