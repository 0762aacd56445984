//! The GPU timer.

use super::busy_scene::BusyScene;
use super::device::Gpu;
use super::glue::{GpuTimer, SceneTarget};
use super::wgpu;
use super::wgpu::TextureFormat::Rgba8Unorm;
use acron_governor::GpuTime;
use std::time::{Duration, Instant};

on_each_backend!(
    a_time_spans_its_passes_and_comes_with_its_scale,
    the_newest_time_is_given_and_a_full_timer_skips_frames,
    frames_that_are_never_submitted_or_ended_use_nothing_up,
    without_the_feature_times_are_absent,
    a_caller_that_only_polls_gets_its_time,
    a_device_that_is_lost_at_any_stage_gives_no_more_times,
);

/// Records one empty pass, timed if the timer can.
fn record(gpu: &Gpu, timer: &mut GpuTimer, scene: &SceneTarget, scale: f32) -> wgpu::CommandBuffer {
    let mut encoder = gpu.encoder();
    drop(scene.begin_pass(&mut encoder, wgpu::Color::RED, timer.first_pass(scale)));
    timer.end_frame(&mut encoder);
    encoder.finish()
}

/// Waits for the frames, and then for the submission in which the timer resolves their times.
fn arrived(gpu: &Gpu, timer: &mut GpuTimer) -> Option<GpuTime> {
    gpu.wait();
    timer.poll().or_else(|| {
        gpu.wait();
        timer.poll()
    })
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
        let (wall, measured) = (start.elapsed(), arrived(gpu, &mut timer).expect("a time"));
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
    assert_eq!(arrived(gpu, &mut timer).unwrap().scale(), 1.0);

    // This frame takes the first one's place, ahead of older frames.
    gpu.queue
        .submit(frames.chain([record(gpu, &mut timer, &scene, 9.0)]));
    let newest = arrived(gpu, &mut timer).unwrap();
    assert_eq!((newest.scale(), timer.poll()), (9.0, None));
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
    assert_eq!(arrived(gpu, &mut timer).unwrap().scale(), 0.6);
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

fn a_caller_that_only_polls_gets_its_time(gpu: &Gpu) {
    let mut timer = GpuTimer::new(&gpu.device, &gpu.queue);
    let scene = gpu.scene([8, 8], Rgba8Unorm);
    gpu.queue.submit([record(gpu, &mut timer, &scene, 0.6)]);
    let time = (0..10_000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(1));
        timer.poll()
    });
    assert_eq!(time.unwrap().scale(), 0.6);
}

fn a_device_that_is_lost_at_any_stage_gives_no_more_times(gpu: &Gpu) {
    for (stages, cleans_up) in (0..6).flat_map(|stages| [(stages, false), (stages, true)]) {
        let wanted = wgpu::DeviceDescriptor {
            required_features: GpuTimer::features(&gpu.adapter),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(gpu.adapter.request_device(&wanted)).unwrap();
        let mut timer = GpuTimer::new(&device, &queue);
        let scene = SceneTarget::new(&device, [8, 8], Default::default(), Rgba8Unorm, None);
        let wait = || _ = device.poll(wgpu::PollType::wait_indefinitely());
        let draw = |timer: &mut GpuTimer| {
            let mut encoder = device.create_command_encoder(&Default::default());
            drop(scene.begin_pass(&mut encoder, wgpu::Color::RED, timer.first_pass(1.0)));
            timer.end_frame(&mut encoder);
            queue.submit([encoder.finish()]);
        };
        for stage in 0..stages {
            match stage {
                0 => draw(&mut timer),
                1 | 3 => wait(),
                _ => _ = timer.poll(),
            }
        }
        device.destroy();
        if cleans_up {
            wait();
        }
        // A time that had already come back may still be given.
        timer.poll();
        for _ in 0..8 {
            draw(&mut timer);
            assert_eq!(timer.poll(), None, "{stages} stages");
        }
    }
}
