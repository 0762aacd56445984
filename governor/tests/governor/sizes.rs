//! From windows to scene sizes.

use acron_governor::{ScalableTarget, SceneSizer, force_scene_scale, pixel_scale};

const FULL_HD: u32 = 1920 * 1080;

#[test]
fn pixel_scale_fits_the_budget_and_stops_at_the_floor() {
    let sizer = SceneSizer::new().with_pixel_budget(FULL_HD).unwrap();
    for (width, height, render_scale, scale) in [
        (1280, 720, 1.0, 1.0),
        (3840, 2160, 1.0, 0.5),
        (3840, 2160, 0.62, 0.31),
        (7680, 4320, 0.62, 0.25),
    ] {
        assert_eq!(
            pixel_scale(width, height, FULL_HD, render_scale, 0.25),
            scale
        );
        let size = [width, height].map(|side| (side as f32 * scale).round() as u32);
        assert_eq!(sizer.size([width, height], render_scale), Some(size));
        assert_eq!(
            sizer
                .with_render_scale(render_scale)
                .unwrap()
                .size((width, height), 1.0),
            Some(size)
        );
    }
}

#[test]
fn an_empty_window_gives_no_size_and_no_nan() {
    for window @ [width, height] in [[0, 0], [0, 720], [1280, 0]] {
        assert_eq!(SceneSizer::default().size(window, 0.5), None);
        assert_eq!(
            [0, FULL_HD].map(|budget| pixel_scale(width, height, budget, 0.5, 0.25)),
            [0.5; 2]
        );
    }
}

#[test]
fn a_bad_scale_gives_the_floor() {
    assert_eq!(pixel_scale(800, 400, FULL_HD, f32::NAN, 0.25), 0.25);
    assert_eq!(
        [f32::NAN, -1.0].map(|scale| SceneSizer::new().size([800, 400], scale)),
        [Some([200, 100]); 2]
    );
}

#[test]
fn a_one_pixel_window_has_a_one_pixel_scene() {
    for alignment in [1, 8] {
        let sizer = SceneSizer::new().with_alignment(alignment).unwrap();
        assert_eq!(
            [0.5, 0.25].map(|scale| sizer.size([1, 1], scale)),
            [Some([1, 1]); 2]
        );
    }
}

#[test]
fn alignment_rounds_to_the_nearest_multiple_but_never_past_the_window() {
    let sizer = SceneSizer::new().with_alignment(8).unwrap();
    assert_eq!(sizer.size([1366, 768], 1.0), Some([1366, 768]));
    assert_eq!(sizer.size([1366, 770], 1.0), Some([1366, 770]));
    assert_eq!(sizer.size([1366, 770], 0.9999), Some([1366, 768]));
    assert_eq!(sizer.size([1366, 770], 1.0001), Some([1368, 770]));
    assert_eq!(sizer.size([1366, 770], 0.5), Some([680, 384]));
}

#[test]
fn the_texture_limit_keeps_the_aspect_ratio_and_leaves_the_controller_its_range() {
    let limited = SceneSizer::new().with_texture_limit(16384).unwrap();
    assert_eq!(limited.size([5120, 1440], 4.0), Some([16384, 4608]));
    let sizer = limited.with_render_scale(4.0).unwrap();
    assert_eq!(sizer.size([5120, 1440], 1.0), Some([16384, 4608]));
    assert_eq!(sizer.size([1440, 5120], 0.875), Some([4032, 14336]));
}

#[test]
fn the_sizers_settings_read_back() -> Result<(), acron_governor::SettingError> {
    let read = |s: SceneSizer| {
        (
            s.pixel_budget(),
            s.render_scale(),
            s.floor(),
            s.alignment(),
            s.texture_limit(),
        )
    };
    assert_eq!(read(SceneSizer::default()), (None, 1.0, 0.25, 1, None));
    let sizer = SceneSizer::new()
        .with_pixel_budget(9)?
        .with_render_scale(2.0)?
        .with_floor(0.5)?;
    assert_eq!(
        read(sizer.with_alignment(4)?.with_texture_limit(64)?),
        (Some(9), 2.0, 0.5, 4, Some(64))
    );
    Ok(())
}

/// Records each size that it is asked for, and can be 1000 wide at most.
#[derive(Default)]
struct Target(Vec<[u32; 2]>);

impl ScalableTarget for Target {
    fn resize(&mut self, _window: [u32; 2], size: [u32; 2]) -> [u32; 2] {
        self.0.push(size);
        [size[0].min(1000), size[1]]
    }
}

#[test]
fn force_scene_scale_touches_the_target_only_for_a_new_size() {
    let mut target = Target::default();
    let size = force_scene_scale(&mut target, [800, 600], 0.1, None);
    assert_eq!(size, Some([80, 60]));
    assert_eq!(force_scene_scale(&mut target, [800, 600], 0.1, size), None);
    assert_eq!(
        force_scene_scale(&mut target, [400, 600], 0.1, size),
        Some([40, 60]),
        "after a resize"
    );
    assert_eq!(target.0, [[80, 60], [40, 60]]);
}

#[test]
fn force_scene_scale_reports_the_size_that_the_target_took() {
    let target: &mut dyn ScalableTarget = &mut Target::default();
    assert_eq!(
        force_scene_scale(target, [2000, 500], 1.0, None),
        Some([1000, 500])
    );
    assert_eq!(
        force_scene_scale(target, [2000, 500], 1.0, [1000, 500]),
        None
    );
}

#[test]
fn force_scene_scale_leaves_the_target_alone_for_an_empty_window_or_a_bad_scale() {
    let mut target = Target::default();
    assert_eq!(force_scene_scale(&mut target, [0, 0], 0.5, None), None);
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(
            force_scene_scale(&mut target, [800, 600], scale, None),
            None
        );
    }
    assert!(target.0.is_empty());
}
