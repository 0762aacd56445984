//! Draws a round. It reads the simulation and changes nothing in it.

mod camera;
mod gpu;
mod mesh;
mod models;
pub(crate) mod palette;
mod parts;
mod pipelines;
mod scene_pass;
pub mod screenshot;

use acron_governor::wgpu_30::{GpuTimer, SceneTarget, Upscaler};
use acron_governor::{GpuTime, SceneSizer};
use rapier3d::math::Pose;

pub use self::gpu::Gpu;
use self::{camera::Camera, parts::Parts, scene_pass::ScenePass};
use crate::sim::{Look, Round};

/// A larger window draws the scene with about this many pixels, before the governor's scale applies.
const PIXEL_BUDGET: u32 = 2560 * 1440;

/// What one frame shows.
#[derive(Debug)]
pub struct View<'a> {
    pub round: &'a Round,
    pub alpha: f32,
    /// A human's look, which is newer than any step's. Without it, the steps' is blended.
    pub look: Option<Look>,
    /// The governor's scale.
    pub scale: f32,
    pub load: u32,
}

#[derive(Debug)]
pub struct Renderer {
    scene: SceneTarget,
    upscaler: Upscaler,
    timer: GpuTimer,
    pass: ScenePass,
    parts: Parts,
}

impl Renderer {
    pub fn new(gpu: &Gpu, size: [u32; 2], output_format: wgpu::TextureFormat) -> Self {
        let sizer = SceneSizer::new()
            .with_pixel_budget(PIXEL_BUDGET)
            .expect("the budget is above 0");
        Self {
            scene: SceneTarget::new(
                &gpu.device,
                size,
                sizer,
                pipelines::COLOUR_FORMAT,
                pipelines::DEPTH_FORMAT,
            ),
            upscaler: Upscaler::new(&gpu.device, output_format),
            timer: GpuTimer::new(&gpu.device, &gpu.queue),
            pass: ScenePass::new(gpu),
            parts: Parts::default(),
        }
    }

    /// The scene's size in the latest frame.
    pub fn scene_size(&self) -> [u32; 2] {
        self.scene.size()
    }

    /// What an earlier frame cost the GPU, if that has just become known.
    pub fn gpu_time(&mut self) -> Option<GpuTime> {
        self.timer.poll()
    }

    /// Records a frame: the scene at its scale, spread over `output`, and then whatever `on_top` adds
    /// at full resolution. That gets the timestamps for its pass, which is the frame's last.
    pub fn record(
        &mut self,
        gpu: &Gpu,
        view: &View<'_>,
        output: &wgpu::TextureView,
        on_top: impl FnOnce(&mut wgpu::CommandEncoder, Option<wgpu::RenderPassTimestampWrites<'_>>),
    ) -> wgpu::CommandBuffer {
        let size = [output.texture().width(), output.texture().height()];
        self.scene.set_scale(size, view.scale);
        self.prepare(gpu, view, size);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.pass
            .draw_shadows(&mut encoder, self.timer.first_pass(view.scale));
        self.pass.draw(
            &mut self
                .scene
                .begin_pass(&mut encoder, wgpu::Color::BLACK, None),
        );
        self.upscaler.draw(&mut encoder, &self.scene, output, None);
        on_top(&mut encoder, self.timer.last_pass());
        self.timer.end_frame(&mut encoder);
        encoder.finish()
    }

    fn prepare(&mut self, gpu: &Gpu, view: &View<'_>, size: [u32; 2]) {
        let &View { round, alpha, .. } = view;
        let look = view.look.unwrap_or_else(|| round.player.look.at(alpha));
        let body = round.physics.pose(round.player.character.body, alpha);
        let player = body
            .expect("the player's body stays for the round")
            .translation;

        self.parts.clear();
        models::add_round(
            &mut self.parts,
            round,
            Pose::from_parts(player, look.heading()),
            alpha,
        );
        let camera = Camera::behind(player, look, round.physics.world(), size);
        self.pass.prepare(gpu, &self.parts, &camera, view.load);
    }
}
