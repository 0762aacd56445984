//! Dynamic resolution on wgpu, with a texture in place of a window.
//!
//! The scene is light, then too heavy for the target rate, then light again. The scale follows.
//!
//! ```text
//! cargo run -p acron_governor --example wgpu_offscreen --features wgpu_30,wgpu_30/vulkan,wgpu_30/gles
//! ```
//!
//! On macOS the backend is `wgpu_30/metal`.

mod scene;

use acron_governor::wgpu_30::{GpuTimer, SceneTarget, Upscaler};
use acron_governor::{FrameTimes, PredictiveGovernor, SceneSizer};
use scene::BusyScene;
use std::error::Error;
use std::io::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use wgpu_30 as wgpu;

const WINDOW: [u32; 2] = [640, 360];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const RATE: u32 = 15;

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<(), Box<dyn Error>> {
    if wgpu::Instance::enabled_backend_features().is_empty() {
        return Err("wgpu has no backend: add one to --features, such as wgpu_30/vulkan".into());
    }
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let wanted = wgpu::DeviceDescriptor {
        required_features: GpuTimer::features(&adapter),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
    let window = SceneTarget::new(&device, WINDOW, SceneSizer::new(), FORMAT, None);
    let busy = BusyScene::new(&device, FORMAT);
    let period = Duration::from_secs(1) / RATE;

    let mut governor = PredictiveGovernor::new(RATE)?.with_vsync(false);
    let mut scene = SceneTarget::new(&device, WINDOW, SceneSizer::new(), FORMAT, None);
    let mut upscaler = Upscaler::new(&device, FORMAT);
    let mut timer = GpuTimer::new(&device, &queue);

    // Draws one frame, and gives what was measured.
    let mut draw = |scale: f32, rounds: u32| -> Result<FrameTimes, wgpu::PollError> {
        let start = Instant::now();
        let mut encoder = device.create_command_encoder(&Default::default());
        scene.set_scale(WINDOW, scale);
        busy.draw(
            scene.begin_pass(&mut encoder, wgpu::Color::BLACK, timer.first_pass(scale)),
            rounds,
        );
        upscaler.draw(&mut encoder, &scene, window.color_view(), timer.last_pass());
        timer.end_frame(&mut encoder);
        let commands = encoder.finish();
        let cpu = start.elapsed();
        queue.submit([commands]);

        // A window's surface would do this waiting.
        device.poll(wgpu::PollType::wait_indefinitely())?;
        std::thread::sleep(period.saturating_sub(start.elapsed()));
        Ok(FrameTimes::new(start.elapsed())
            .with_cpu(cpu)
            .with_gpu(timer.poll()))
    };

    // Find a load that this machine cannot carry at full size. The first frame compiles shaders.
    let _ = draw(1.0, 0)?;
    let mut heavy = 16;
    while draw(1.0, heavy)?.frame().min(draw(1.0, heavy)?.frame()) < period.mul_f32(1.4) {
        heavy += heavy / 3;
    }

    let mut out = std::io::stdout();
    writeln!(
        out,
        "{}, aiming at {period:.1?} a frame",
        adapter.get_info().name
    )?;
    for rounds in [0, heavy, heavy, heavy, heavy, 0, 0] {
        let mut total = Duration::ZERO;
        for _ in 0..RATE {
            let times = draw(governor.scale(), rounds)?;
            governor.update(times);
            total += times.frame();
        }
        let (mean, scale, status) = (total / RATE, governor.scale(), governor.status());
        writeln!(
            out,
            "load {rounds:5}: {mean:6.1?} a frame, scale {scale:.2}, {status}"
        )?;
    }
    Ok(())
}
