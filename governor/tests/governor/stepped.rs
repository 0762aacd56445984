//! acron's rule.

use acron_governor::{FrameTimes, Governor, ScaleController, Status};
use std::time::Duration;

fn ms(ms: f64) -> Duration {
    Duration::from_secs_f64(ms / 1e3)
}

/// Each scale that `frames` frames of one length lead to.
fn steps(governor: &mut Governor, frame: Duration, frames: usize) -> Vec<f32> {
    (0..frames)
        .map(|_| (governor.update(frame), governor.scale()))
        .filter_map(|(moved, scale)| moved.then_some(scale))
        .collect()
}

#[test]
fn the_defaults_are_acrons() {
    let governor = Governor::default();
    assert_eq!(
        (governor.period(), governor.slow(), governor.fast()),
        (ms(1100.0), ms(23.0), ms(13.5))
    );
    assert_eq!(
        (governor.step_down(), governor.step_up(), governor.floor()),
        (0.08, 0.06, 0.62)
    );
    assert_eq!(
        (governor.scale(), governor.is_adaptive(), governor.status()),
        (1.0, true, Status::Steady)
    );
}

#[test]
fn slow_frames_step_down_to_the_floor_and_fast_ones_up_to_one() {
    let mut governor = Governor::new();
    assert_eq!(
        steps(&mut governor, ms(25.0), 440),
        [0.92, 0.84, 0.76, 0.68, 0.62]
    );
    assert_eq!(governor.status(), Status::AtFloor);
    assert_eq!(
        steps(&mut governor, ms(10.0), 1100),
        [0.68, 0.74, 0.8, 0.86, 0.92, 0.98, 1.0]
    );
}

#[test]
fn it_decides_on_the_very_frame_that_completes_a_period() {
    let mut governor = Governor::new();
    let decisions: Vec<usize> = (1..=140).filter(|_| governor.update(0.025)).collect();
    assert_eq!(decisions, [44, 88, 132]);
}

#[test]
fn the_average_gives_each_frame_a_weight_of_a_tenth() {
    let mut governor = Governor::new();
    assert_eq!(governor.smoothed_frame_time(), None);
    for (frame, average) in [(10.0, 10.0), (20.0, 11.0), (31.0, 13.0)] {
        governor.update(ms(frame));
        assert_eq!(governor.smoothed_frame_time(), Some(ms(average)));
    }
}

#[test]
fn frames_at_or_between_the_thresholds_hold_the_scale() {
    // Among them, 60 Hz vsync never brings the scale back, and 45 frames a second are accepted.
    for frame in [13.5, 1000.0 / 60.0, 22.0, 23.0] {
        let mut governor = Governor::new();
        governor.set_scale(0.8).unwrap();
        assert!(steps(&mut governor, ms(frame), 500).is_empty());
        assert_eq!(governor.status(), Status::GpuBound);
    }
}

#[test]
fn it_gives_up_pixels_even_when_the_cpu_is_the_cause() {
    let mut governor = Governor::new();
    assert!((0..50).any(|_| governor.update(FrameTimes::new(0.026).with_cpu(0.026))));
}

#[test]
fn with_adaptive_off_the_scale_holds() {
    let mut governor = Governor::new().with_adaptive(false);
    governor.set_scale(0.8).unwrap();
    assert!(steps(&mut governor, ms(50.0), 110).is_empty());
    assert!(steps(&mut governor, ms(5.0), 440).is_empty());
    assert_eq!(
        (governor.is_adaptive(), governor.status()),
        (false, Status::Steady)
    );
    governor.set_adaptive(true);
    assert_eq!(steps(&mut governor, ms(50.0), 22), [0.72]);
}

#[test]
fn a_bad_sample_is_no_time_and_an_enormous_one_is_one_step() {
    let mut governor = Governor::new();
    governor.update(0.016);
    let before = governor.clone();
    assert!(
        [f32::NAN, -1.0, 0.0, f32::NEG_INFINITY]
            .iter()
            .all(|&bad| !governor.update(bad))
    );
    assert_eq!(governor, before);

    assert!(governor.update(f64::INFINITY));
    assert_eq!(steps(&mut governor, ms(10.0), 220), [0.98, 1.0]);
    assert!(governor.update(Duration::MAX));
}

#[test]
fn every_setting_takes_effect() -> Result<(), acron_governor::SettingError> {
    let governor = Governor::new()
        .with_period(0.1)?
        .with_thresholds(0.02, 0.04)?
        .with_floor(0.3)?;
    let mut governor = governor.with_step_down(0.5)?.with_step_up(0.25)?;
    assert_eq!(steps(&mut governor, ms(50.0), 4), [0.5, 0.3]);
    assert_eq!(steps(&mut governor, ms(19.0), 100), [0.55, 0.8, 1.0]);
    Ok(())
}

#[test]
fn a_target_rate_stretches_both_thresholds() {
    let mut governor = Governor::new();
    let controller: &mut dyn ScaleController = &mut governor;
    controller.set_target_rate(15.0).unwrap();
    assert!(!controller.update(0.09.into()) && controller.update(2.0.into()));
    assert_eq!(
        (controller.scale(), controller.status()),
        (0.92, Status::GpuBound)
    );
    assert_eq!((governor.fast(), governor.slow()), (ms(54.0), ms(92.0)));
}
