//! Puts egui's output on top of a frame.

use crate::render::{Gpu, Renderer, View};

pub struct Overlay {
    painter: egui_wgpu::Renderer,
    primitives: Vec<egui::ClippedPrimitive>,
    pixels_per_point: f32,
    /// Textures that the current primitives are the last to use.
    retired: Vec<egui::TextureId>,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions {
            dithering: false,
            ..Default::default()
        };
        Self {
            painter: egui_wgpu::Renderer::new(&gpu.device, format, options),
            primitives: Vec::new(),
            pixels_per_point: 1.0,
            retired: Vec::new(),
        }
    }

    /// Takes what a run of egui drew, and gives back what it asks of the window.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        context: &egui::Context,
        mut output: egui::FullOutput,
    ) -> egui::PlatformOutput {
        for id in self.retired.drain(..) {
            self.painter.free_texture(&id);
        }
        self.retired.extend(output.textures_delta.free.drain());
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes {
                self.painter
                    .update_texture(&gpu.device, &gpu.queue, id, &change);
            }
        }
        self.pixels_per_point = output.pixels_per_point;
        self.primitives = context.tessellate(output.shapes, output.pixels_per_point);
        output.platform_output
    }

    /// Records a whole frame: `view`, with this on top.
    pub fn record_over(
        &mut self,
        gpu: &Gpu,
        renderer: &mut Renderer,
        view: &View<'_>,
        output: &wgpu::TextureView,
    ) -> wgpu::CommandBuffer {
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [output.texture().width(), output.texture().height()],
            pixels_per_point: self.pixels_per_point,
        };
        renderer.record(gpu, view, output, |encoder, timestamp_writes| {
            self.painter.update_buffers(
                &gpu.device,
                &gpu.queue,
                encoder,
                &self.primitives,
                &screen,
            );
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("overlay"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: output,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Load,
                        store: wgpu::StoreOp::Store,
                    },
                })],
                timestamp_writes,
                ..Default::default()
            });
            self.painter
                .render(&mut pass.forget_lifetime(), &self.primitives, &screen);
        })
    }
}
