//! The upscale pass.

use super::device::{Gpu, Pixel};
use super::glue::{Filter, Upscaler};
use super::wgpu;
use super::wgpu::TextureFormat::{
    self, Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float,
};

on_each_backend!(
    nothing_bleeds_in_from_outside_the_viewport,
    scale_one_is_pixel_exact_in_every_format,
    every_format_gives_the_same_picture_blended_in_linear_light,
    the_sharp_filter_has_steeper_edges_and_no_halo,
    the_picture_is_the_right_way_up_also_after_a_resize,
);

const FILTERS: [Filter; 2] = [Filter::Bilinear, Filter::Sharp];

fn nothing_bleeds_in_from_outside_the_viewport(gpu: &Gpu) {
    let mut scene = gpu.scene([1920, 1080], Rgba8UnormSrgb);
    assert_eq!(scene.set_scale([1920, 1080], 0.5), Some([960, 540]));
    gpu.paint(&scene, "0.0, 1.0, 0.0");
    let output = gpu.output([1920, 1080], Rgba8UnormSrgb);
    for filter in FILTERS {
        let pixels = gpu.upscale(
            &mut Upscaler::new(&gpu.device, Rgba8UnormSrgb).with_filter(filter),
            &scene,
            &output,
        );
        assert_eq!(
            pixels.iter().position(|pixel| *pixel != [0, 255, 0, 255]),
            None,
            "{filter:?}"
        );
    }
}

fn scale_one_is_pixel_exact_in_every_format(gpu: &Gpu) {
    for scene_format in [Rgba8Unorm, Rgba8UnormSrgb] {
        let scene = gpu.scene([1366, 7], scene_format);
        gpu.paint(&scene, "pow(vec3f(x % 256.0, (x * 37.0 + y * 101.0) % 256.0, (x + y) % 2.0 * 255.0) / 255.0, vec3f(1.5))");
        let drawn = gpu.read(scene.color_view());
        for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb] {
            let mut upscaler = Upscaler::new(&gpu.device, format).with_filter(Filter::Sharp);
            let pixels = gpu.upscale(&mut upscaler, &scene, &gpu.output([1366, 7], format));
            assert!(pixels == drawn, "{scene_format:?} to {format:?}");
        }
    }
}

/// The red channel along the top row, for a scene of 4 x 1 stretched to `width`.
fn stretched(
    gpu: &Gpu,
    upscaler: &mut Upscaler,
    formats: [TextureFormat; 2],
    color: &str,
    width: u32,
) -> Vec<u8> {
    let scene = gpu.scene([4, 1], formats[0]);
    gpu.paint(&scene, color);
    gpu.upscale(upscaler, &scene, &gpu.output([width, 1], formats[1]))
        .iter()
        .map(|pixel| pixel[0])
        .collect()
}

fn every_format_gives_the_same_picture_blended_in_linear_light(gpu: &Gpu) {
    for format in [Rgba8Unorm, Rgba8UnormSrgb] {
        let mut upscaler = Upscaler::new(&gpu.device, format);
        // Black, then a linear 0.5, which a format that holds encoded values stores as 0.7354.
        for (scene_format, grey) in [
            (Rgba8UnormSrgb, 0.5),
            (Rgba16Float, 0.5),
            (Rgba8Unorm, 0.7354),
        ] {
            let row = stretched(
                gpu,
                &mut upscaler,
                [scene_format, format],
                &format!("vec3f(step(2.0, x) * {grey})"),
                8,
            );
            // Linear 0.125 and 0.375 lie between them.
            let close = row
                .iter()
                .zip([0, 0, 0, 99, 165, 188, 188, 188])
                .all(|(got, right)| got.abs_diff(right) <= 1);
            assert!(close, "{scene_format:?} to {format:?}: {row:?}");
        }
    }
}

fn the_sharp_filter_has_steeper_edges_and_no_halo(gpu: &Gpu) {
    let mut upscaler = Upscaler::new(&gpu.device, Rgba8Unorm);
    let [soft, sharp] = FILTERS.map(|filter| {
        upscaler.set_filter(filter);
        assert_eq!(upscaler.filter(), filter);
        stretched(
            gpu,
            &mut upscaler,
            [Rgba8Unorm; 2],
            "vec3f(0.2 + 0.6 * step(2.0, x))",
            16,
        )
    });
    assert!(
        sharp[8] - sharp[7] > soft[8] - soft[7],
        "{sharp:?} against {soft:?}"
    );
    assert!(
        sharp.is_sorted() && (sharp[0], sharp[15]) == (51, 204),
        "{sharp:?}"
    );
}

fn the_picture_is_the_right_way_up_also_after_a_resize(gpu: &Gpu) {
    for filter in FILTERS {
        let mut scene = gpu.scene([16, 8], Rgba8Unorm);
        let mut upscaler = Upscaler::new(&gpu.device, Rgba8Unorm).with_filter(filter);
        for window @ [width, height] in [[16, 8], [40, 24]] {
            scene.set_scale(window, 0.5);
            gpu.paint(
                &scene,
                &format!("step({}.0, x), step({}.0, y), 0.0", width / 4, height / 4),
            );
            let pixels = gpu.upscale(&mut upscaler, &scene, &gpu.output(window, Rgba8Unorm));
            let at = |(x, y): (u32, u32)| -> Pixel { pixels[(y * width + x) as usize] };
            let [left, right, top, bottom] =
                [width / 2 - 2, width / 2 + 1, height / 2 - 2, height / 2 + 1];
            let quarters = [(left, top), (right, top), (left, bottom), (right, bottom)].map(at);
            assert_eq!(
                quarters,
                [
                    [0, 0, 0, 255],
                    [255, 0, 0, 255],
                    [0, 255, 0, 255],
                    [255, 255, 0, 255]
                ]
            );
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_filter_opens() {
    let saved = include_str!("../../fixtures/filters.json");
    let filters: [Filter; 2] = serde_json::from_str(saved).unwrap();
    assert_eq!(filters, [Filter::Bilinear, Filter::Sharp]);
}
