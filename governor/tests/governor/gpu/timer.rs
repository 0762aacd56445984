//! The GPU timer.

use super::busy_scene::BusyScene;
use super::device::Gpu;
use acron_governor::wgpu_30::{GpuTimer, SceneTarget};
use std::time::{Duration, Instant};
use wgpu_30 as wgpu;
use wgpu_30::TextureFormat::Rgba8Unorm;

super::on_each_backend!(
    a_time_spans_its_passes_and_comes_with_its_scale,
    the_newest_time_is_given_and_a_full_timer_skips_frames,
    frames_that_are_never_submitted_or_ended_use_nothing_up,
    without_the_feature_times_are_absent,
);

/// Records one empty pass, timed if the timer can.
fn record(gpu: &Gpu, timer: &mut GpuTimer, scene: &SceneTarget, scale: f32) -> wgpu::CommandBuffer {
    let mut encoder = gpu.encoder();
    drop(scene.begin_pass(&mut encoder, wgpu::Color::RED, timer.first_pass(scale)));
    timer.end_frame(&mut encoder);
    encoder.finish()
}

fn a_time_spans_its_passes_and_comes_with_its_scale(gpu: &Gpu) {
    let mut timer = GpuTimer::new(&gpu.device, &gpu.queue);
    assert!(timer.is_supported() && timer.poll().is_none());
    let (scene, busy) = (
        gpu.scene([256, 256], Rgba8Unorm),
        BusyScene::new(&gpu.device, Rgba8Unorm),
    );
    // The work lies in the first, a middle or the last pass. The first round compiles the shader.
    for (busy_pass, scale) in [(0, 0.6), (0, 0.7), (1, 0.8), (2, 0.9)] {
        let start = Instant::now();
        let mut encoder = gpu.encoder();
        for pass in 0..3 {
            let writes = match pass {
                0 => timer.first_pass(scale),
                1 => None,
                _ => timer.last_pass(),
            };
            busy.draw(
                scene.begin_pass(&mut encoder, wgpu::Color::RED, writes),
                if pass == busy_pass { 2000 } else { 0 },
            );
        }
        timer.end_frame(&mut encoder);
        gpu.queue.submit([encoder.finish()]);
        gpu.wait();
        let (wall, measured) = (start.elapsed(), timer.poll().expect("a time"));
        assert_eq!((measured.scale(), timer.poll()), (scale, None));
        let least = if scale == 0.6 {
            Duration::ZERO
        } else {
            wall / 4
        };
        assert!(
            (least..wall).contains(&measured.time()),
            "{measured:?} of {wall:?}"
        );
    }
}

fn the_newest_time_is_given_and_a_full_timer_skips_frames(gpu: &Gpu) {
    let (mut timer, scene) = (
        GpuTimer::new(&gpu.device, &gpu.queue),
        gpu.scene([8, 8], Rgba8Unorm),
    );
    let frames = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]
        .map(|scale| record(gpu, &mut timer, &scene, scale));
    assert_eq!(
        timer.poll(),
        None,
        "it does not wait for frames that are yet to run"
    );
    let mut frames = frames.into_iter();
    gpu.queue.submit(frames.next());
    gpu.wait();
    assert_eq!(timer.poll().unwrap().scale(), 1.0);

    // This frame takes the first one's place, ahead of older frames.
    gpu.queue
        .submit(frames.chain([record(gpu, &mut timer, &scene, 9.0)]));
    gpu.wait();
    assert_eq!((timer.poll().unwrap().scale(), timer.poll()), (9.0, None));
}

fn frames_that_are_never_submitted_or_ended_use_nothing_up(gpu: &Gpu) {
    let (mut timer, scene) = (
        GpuTimer::new(&gpu.device, &gpu.queue),
        gpu.scene([8, 8], Rgba8Unorm),
    );
    for _ in 0..20 {
        assert!(timer.first_pass(0.4).is_some());
        drop(record(gpu, &mut timer, &scene, 0.5));
        assert_eq!(timer.poll(), None);
    }
    gpu.queue.submit([record(gpu, &mut timer, &scene, 0.6)]);
    gpu.wait();
    assert_eq!(timer.poll().unwrap().scale(), 0.6);
}

fn without_the_feature_times_are_absent(gpu: &Gpu) {
    let (device, queue) =
        pollster::block_on(gpu.adapter.request_device(&Default::default())).unwrap();
    let mut timer = GpuTimer::new(&device, &queue);
    assert!(
        !timer.is_supported() && timer.first_pass(1.0).is_none() && timer.last_pass().is_none()
    );
    let mut encoder = device.create_command_encoder(&Default::default());
    timer.end_frame(&mut encoder);
    queue.submit([encoder.finish()]);
    assert_eq!(timer.poll(), None);
}
