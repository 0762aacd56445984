//! What holds for any input.

use crate::game::{Game, every_machine, late};
use acron_governor::{
    FrameTimes, Governor, GpuTime, PredictiveGovernor, ScaleController, SceneSizer,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    }
}

fn any_seconds() -> impl Strategy<Value = f64> {
    let absurd = prop::sample::select(&[f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-9, 1e12][..]);
    prop_oneof![4 => 0.001..0.06, 1 => Just(1.0 / 60.0), 1 => 0.0..40.0, 2 => absurd]
}

/// Runs of one frame each, so that lasting nonsense occurs as well as passing nonsense.
fn any_frames() -> impl Strategy<Value = Vec<FrameTimes>> {
    let scale = prop_oneof![0.0..1.5f32, prop::num::f32::ANY];
    let run = (
        any_seconds(),
        any_seconds(),
        prop::option::of((any_seconds(), scale)),
        1..25usize,
    )
        .prop_map(|(frame, cpu, gpu, length)| {
            let gpu = gpu.map(|(time, scale)| GpuTime::new(time, scale));
            vec![FrameTimes::new(frame).with_cpu(cpu).with_gpu(gpu); length]
        });
    prop::collection::vec(run, 1..30).prop_map(|runs| runs.concat())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_scale_stays_in_range_and_update_tells_when_it_moved(frames in any_frames(), vsync: bool, floor in 0.01..1.0f32) {
        let mut predictive = PredictiveGovernor::default().with_vsync(vsync).with_floor(floor)?;
        let mut stepped = Governor::new().with_floor(floor)?;
        for controller in [&mut predictive as &mut dyn ScaleController, &mut stepped] {
            for &times in &frames {
                let before = controller.scale();
                prop_assert_eq!(controller.update(times), controller.scale() != before);
                prop_assert!((floor..=1.0).contains(&controller.scale()));
            }
        }
    }

    #[test]
    fn no_nonsense_keeps_the_controller_from_working_afterwards(frames in any_frames(), machine in 0..12usize) {
        let mut game = Game::new(every_machine().nth(machine).unwrap());
        frames.iter().for_each(|&times| _ = game.governor.update(times));
        game.play(12.0, 8.0);
        prop_assert_eq!(game.scale(), 1.0);
        prop_assert!(late(&game.play(3.0, 24.0)[60..]) <= 4);
    }

    #[cfg(feature = "serde")]
    #[test]
    fn any_state_that_frames_lead_to_can_be_saved_and_loaded(frames in any_frames(), vsync: bool) {
        let mut both = (Governor::new(), PredictiveGovernor::default().with_vsync(vsync));
        for chunk in frames.chunks(37) {
            chunk.iter().for_each(|&times| _ = (both.0.update(times), both.1.update(times)));
            let loaded: (Governor, PredictiveGovernor) = serde_json::from_str(&serde_json::to_string(&both)?)?;
            prop_assert_eq!((&loaded.0, loaded.1.scale(), loaded.1.vsync()), (&both.0, both.1.scale(), vsync));
        }
    }

    #[test]
    fn the_stepped_governor_follows_a_plain_model_of_its_rule(runs in prop::collection::vec((5..40u32, 1..150usize), 1..12)) {
        let mut governor = Governor::new();
        let (mut average, mut elapsed, mut percent) = (f64::from(runs[0].0), 0, 100);
        for ms in runs.into_iter().flat_map(|(ms, length)| std::iter::repeat_n(ms, length)) {
            // Clear of the slow threshold, where rounding would decide.
            let ms = if ms == 23 { 24 } else { ms };
            average = if governor.smoothed_frame_time().is_none() { ms.into() } else { 0.9 * average + 0.1 * f64::from(ms) };
            elapsed += ms;
            if elapsed >= 1100 {
                elapsed = 0;
                percent = (percent + if average > 23.0 { -8 } else if average < 13.5 { 6 } else { 0 }).clamp(62, 100);
            }
            governor.update(f64::from(ms) / 1e3);
            prop_assert_eq!(governor.scale(), percent as f32 / 100.0);
        }
    }

    #[test]
    fn a_size_is_never_empty_over_the_limit_or_larger_for_a_smaller_scale(
        window in [1..9000u32, 1..9000u32],
        scales in [0.0..1.0f32, 0.0..1.0f32],
        (budget, render_scale) in (1..9_000_000u32, 0.01..4.0f32),
        (alignment, limit) in (1..70u32, 1..9000u32),
    ) {
        let sizer = SceneSizer::new().with_pixel_budget(budget)?.with_render_scale(render_scale)?;
        let sizer = sizer.with_alignment(alignment)?.with_texture_limit(limit)?;
        let sizes = [scales[0].min(scales[1]), scales[0].max(scales[1]), 1.0].map(|scale| sizer.size(window, scale).unwrap());
        for axis in 0..2 {
            prop_assert!([1, sizes[0][axis], sizes[1][axis], sizes[2][axis], limit].is_sorted());
            prop_assert!(render_scale > 1.0 || sizes[2][axis] <= window[axis]);
        }
    }
}
