//! Draws parts: first into the sun's shadow map, then lit, with the sky behind them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx, view::look_at_mat4};
use glam::{Mat4, Vec3};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::camera::Camera;
use super::gpu::Gpu;
use super::mesh::Shape;
use super::parts::{Instance, Parts};
use super::pipelines::{DEPTH_FORMAT, Pipelines};
use crate::sim::arena::HALF_WIDTH;

const TO_SUN: Vec3 = Vec3::new(-0.6, 0.64, 0.48);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Globals {
    view_projection: Mat4,
    inverse_view_projection: Mat4,
    sun_projection: Mat4,
    eye: Vec3,
    load_rounds: u32,
    to_sun: Vec3,
    shadow_texel: f32,
}

#[derive(Debug)]
struct Batch {
    shape: Shape,
    bytes: Range<u64>,
    count: u32,
}

#[derive(Debug)]
pub struct ScenePass {
    pipelines: Pipelines,
    meshes: [(wgpu::Buffer, u32); Shape::ALL.len()],
    instances: wgpu::Buffer,
    batches: Vec<Batch>,
    globals: wgpu::Buffer,
    globals_group: wgpu::BindGroup,
    shadow_map: wgpu::TextureView,
    shadow_group: wgpu::BindGroup,
    load_rounds: u32,
}

impl ScenePass {
    pub fn new(gpu: &Gpu) -> Self {
        let device = &gpu.device;
        let pipelines = Pipelines::new(device);
        let meshes = Shape::ALL.map(|shape| {
            let vertices = shape.triangles();
            let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(&vertices),
                usage: BufferUsages::VERTEX,
            });
            (buffer, vertices.len() as u32)
        });

        // The shadow map's cost is one that the governor cannot lower.
        let side = if gpu.is_software() { 1024 } else { 2048 };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let shadow_map = gpu
            .texture([side; 2], DEPTH_FORMAT, usage)
            .create_view(&Default::default());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let globals = gpu.buffer(size_of::<Globals>(), BufferUsages::UNIFORM);

        Self {
            globals_group: pipelines.bind_globals(device, &globals),
            shadow_group: pipelines.bind_shadow_map(device, &shadow_map, &sampler),
            instances: gpu.buffer(size_of::<Instance>(), BufferUsages::VERTEX),
            batches: Vec::new(),
            load_rounds: 0,
            pipelines,
            meshes,
            globals,
            shadow_map,
        }
    }

    /// Uploads what the next two passes draw.
    pub fn prepare(&mut self, gpu: &Gpu, parts: &Parts, camera: &Camera, load_rounds: u32) {
        let reach = HALF_WIDTH * 1.5;
        let sun_view = look_at_mat4(TO_SUN * 2.0 * reach, Vec3::ZERO, Vec3::Y);
        let sun_box =
            directx::orthographic(-reach, reach, -0.75 * reach, 0.85 * reach, 0.0, 4.0 * reach);
        let globals = Globals {
            view_projection: camera.view_projection,
            inverse_view_projection: camera.view_projection.inverse(),
            sun_projection: sun_box * sun_view,
            eye: camera.eye,
            load_rounds,
            to_sun: TO_SUN,
            shadow_texel: 1.0 / self.shadow_map.texture().width() as f32,
        };
        gpu.queue
            .write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));
        self.load_rounds = load_rounds;

        let needed: usize = parts
            .batches()
            .map(|(_, instances)| size_of_val(instances))
            .sum();
        if needed as u64 > self.instances.size() {
            self.instances = gpu.buffer(needed.next_power_of_two(), BufferUsages::VERTEX);
        }
        self.batches.clear();
        let mut start = 0;
        for (shape, instances) in parts.batches() {
            let end = start + size_of_val(instances) as u64;
            gpu.queue
                .write_buffer(&self.instances, start, bytemuck::cast_slice(instances));
            self.batches.push(Batch {
                shape,
                bytes: start..end,
                count: instances.len() as u32,
            });
            start = end;
        }
    }

    pub fn draw_shadows(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites<'_>>,
    ) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.shadow_map,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            timestamp_writes,
            ..Default::default()
        });
        pass.set_pipeline(&self.pipelines.shadows);
        pass.set_bind_group(0, &self.globals_group, &[]);
        if let Some((_ground, casters)) = self.batches.split_last() {
            self.draw_batches(&mut pass, casters);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, &self.globals_group, &[]);
        pass.set_bind_group(1, &self.shadow_group, &[]);
        pass.set_pipeline(&self.pipelines.surfaces);
        self.draw_batches(pass, &self.batches);
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
        if self.load_rounds > 0 {
            pass.set_pipeline(&self.pipelines.load);
            pass.draw(0..3, 0..1);
        }
    }

    fn draw_batches(&self, pass: &mut wgpu::RenderPass<'_>, batches: &[Batch]) {
        for batch in batches.iter().filter(|batch| batch.count > 0) {
            let (mesh, vertices) = &self.meshes[batch.shape as usize];
            pass.set_vertex_buffer(0, mesh.slice(..));
            pass.set_vertex_buffer(1, self.instances.slice(batch.bytes.clone()));
            pass.draw(0..*vertices, 0..batch.count);
        }
    }
}
