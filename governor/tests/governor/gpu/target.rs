//! The scene target.

use super::device::Gpu;
use super::glue::SceneTarget;
use super::wgpu;
use super::wgpu::TextureFormat::{Depth24PlusStencil8, Depth32Float, Rgba8Unorm};
use acron_governor::{SceneSizer, force_scene_scale};

on_each_backend!(
    a_hundred_scale_changes_are_one_allocation,
    a_resize_allocates_once_and_an_empty_window_changes_nothing,
    the_sizer_and_the_device_decide_the_largest_scale,
    drawing_stays_within_the_viewport,
);

fn a_hundred_scale_changes_are_one_allocation(gpu: &Gpu) {
    let mut scene = SceneTarget::new(
        &gpu.device,
        [400, 200],
        SceneSizer::new(),
        Rgba8Unorm,
        Depth32Float,
    );
    let views = |scene: &SceneTarget| {
        (
            scene.color_view().clone(),
            scene.depth_view().unwrap().clone(),
        )
    };
    let first = views(&scene);
    for n in 100..200 {
        let scale = n as f32 / 200.0;
        let size = if n % 2 == 0 {
            scene.set_scale([400, 200], scale)
        } else {
            let current = scene.size();
            force_scene_scale(&mut scene, [400, 200], scale, current)
        };
        assert_eq!((size, scene.size()), (Some([2 * n, n]), [2 * n, n]));
    }
    assert_eq!(
        (scene.allocations(), scene.capacity(), views(&scene)),
        (1, [400, 200], first)
    );
}

fn a_resize_allocates_once_and_an_empty_window_changes_nothing(gpu: &Gpu) {
    let mut scene = SceneTarget::new(
        &gpu.device,
        [0, 0],
        SceneSizer::new(),
        Rgba8Unorm,
        Depth24PlusStencil8,
    );
    assert_eq!(scene.set_scale([1, 1], 0.5), Some([1, 1]));
    assert_eq!(scene.set_scale([64, 32], 0.5), Some([32, 16]));
    assert_eq!(
        (scene.set_scale([0, 0], 0.9), scene.size()),
        (None, [32, 16])
    );
    assert_eq!(scene.set_scale([64, 32], 0.5), Some([32, 16]));
    assert_eq!(
        (
            scene.allocations(),
            scene.depth_view().unwrap().texture().width()
        ),
        (2, 64)
    );

    let mut encoder = gpu.encoder();
    drop(scene.begin_pass(&mut encoder, wgpu::Color::RED, None));
    gpu.queue.submit([encoder.finish()]);
    assert_eq!(gpu.read(scene.color_view())[0], [255, 0, 0, 255]);
}

fn the_sizer_and_the_device_decide_the_largest_scale(gpu: &Gpu) {
    let mut scene = gpu.scene([64, 32], Rgba8Unorm);
    assert_eq!(
        force_scene_scale(&mut scene, [64, 32], 3.0, None),
        Some([64, 32])
    );

    let doubled = SceneSizer::new().with_render_scale(2.0).unwrap();
    scene.set_sizer(doubled);
    assert_eq!(
        (scene.set_scale([64, 32], 0.75), scene.capacity()),
        (Some([96, 48]), [128, 64])
    );
    assert_eq!((scene.sizer(), scene.depth_view()), (doubled, None));

    let limit = gpu.device.limits().max_texture_dimension_2d;
    assert_eq!(scene.set_scale([limit, 4], 1.0), Some([limit, 4]));
    scene.set_sizer(doubled.with_texture_limit(100).unwrap());
    assert_eq!(scene.set_scale([64, 32], 1.0), Some([100, 50]));
}

fn drawing_stays_within_the_viewport(gpu: &Gpu) {
    let mut scene = gpu.scene([8, 4], Rgba8Unorm);
    scene.set_scale([8, 4], 0.5);
    gpu.paint(&scene, "0.0, 1.0, 0.0");
    let pixels = gpu.read(scene.color_view());
    let green: Vec<usize> = (0..32).filter(|&n| pixels[n] == [0, 255, 0, 255]).collect();
    assert_eq!(
        (green, pixels[4]),
        (vec![0, 1, 2, 3, 8, 9, 10, 11], [255, 0, 255, 255])
    );
}
