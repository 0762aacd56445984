//! Settings, their errors, and the plain values.

use crate::game::Game;
use acron_governor::{
    FrameTimes, Governor, GpuTime, PredictiveGovernor, ScaleController, SceneSizer, SettingError,
    Status,
};
use std::time::Duration;

fn message<T>(result: Result<T, SettingError>) -> String {
    result.err().expect("an error").to_string()
}

#[test]
fn a_bad_setting_is_an_error_that_names_the_value_and_the_limit() {
    let (stepped, predictive, sizer) = (
        Governor::new,
        PredictiveGovernor::default,
        SceneSizer::new(),
    );
    let messages = [
        (
            message(PredictiveGovernor::new(f64::NAN)),
            "the target rate must be from 1 to 10000 Hz, not NaN",
        ),
        (
            message(stepped().set_target_rate(-1)),
            "the target rate must be from 1 to 10000 Hz, not -1",
        ),
        (
            message(predictive().with_floor(1.1)),
            "the floor must be from 0.01 to 1, not 1.1",
        ),
        (
            message(predictive().set_scale(0.4)),
            "the scale must be from 0.5 to 1, not 0.4",
        ),
        (
            message(stepped().with_floor(0.0)),
            "the floor must be from 0.01 to 1, not 0",
        ),
        (
            message(stepped().set_scale(1.5)),
            "the scale must be from 0.62 to 1, not 1.5",
        ),
        (
            message(stepped().with_period(-0.123456789012)),
            "the period must be from 0.001 to 3600 s, not -0.123456789012",
        ),
        (
            message(stepped().with_thresholds(13.5, 23.0)),
            "the slow threshold must be from 0 to 10 s, not 23",
        ),
        (
            message(stepped().with_thresholds(0.03, 0.02)),
            "the fast threshold must be from 0 to 0.02 s, not 0.03",
        ),
        (
            message(stepped().with_step_down(-0.1)),
            "the step down must be from 0 to 1, not -0.1",
        ),
        (
            message(stepped().with_step_up(f32::INFINITY)),
            "the step up must be from 0 to 1, not inf",
        ),
        (
            message(sizer.with_pixel_budget(0)),
            "the pixel budget must be from 1 to 4294967295, not 0",
        ),
        (
            message(sizer.with_render_scale(17.0)),
            "the render scale must be from 0.01 to 16, not 17",
        ),
        (
            message(sizer.with_floor(2.0)),
            "the floor must be from 0 to 1, not 2",
        ),
        (
            message(sizer.with_alignment(0)),
            "the alignment must be from 1 to 1024 pixels, not 0",
        ),
        (
            message(sizer.with_texture_limit(0)),
            "the texture limit must be from 1 to 4294967295 pixels, not 0",
        ),
    ];
    for (message, expected) in messages {
        assert_eq!(message, expected);
    }
}

#[test]
fn a_refused_or_unchanged_setting_leaves_the_controller_as_it_was() {
    let mut game = Game::timed();
    game.play(1.0, 22.0);
    let (governor, before) = (&mut game.governor.clone(), game.governor);
    assert!(governor.set_target_rate(0).is_err() && governor.set_floor(f32::NAN).is_err());
    governor.set_target_rate(60).unwrap();
    governor.set_vsync(false);
    assert_eq!(*governor, before);
}

#[test]
fn the_predictive_settings_read_back() {
    let read = |governor: PredictiveGovernor| {
        (
            governor.target_rate(),
            governor.vsync(),
            governor.floor(),
            governor.is_adaptive(),
        )
    };
    assert_eq!(read(PredictiveGovernor::default()), (60.0, true, 0.5, true));
    let governor = PredictiveGovernor::new(59.94)
        .unwrap()
        .with_vsync(false)
        .with_adaptive(false);
    assert_eq!(
        read(governor.with_floor(0.25).unwrap()),
        (59.94, false, 0.25, false)
    );
}

#[test]
fn a_higher_floor_lifts_the_scale() {
    let (mut stepped, mut predictive) = (Governor::new(), PredictiveGovernor::default());
    stepped.set_scale(0.7).and(stepped.set_floor(0.8)).unwrap();
    predictive
        .set_scale(0.7)
        .and(predictive.set_floor(0.8))
        .unwrap();
    assert_eq!((stepped.scale(), predictive.scale()), (0.8, 0.8));
}

#[test]
fn with_adaptive_off_the_predictive_scale_holds() {
    let mut game = Game::timed();
    game.play(1.0, 22.0);
    let held = game.scale();
    game.governor.set_adaptive(false);
    game.play(1.0, 50.0);
    assert_eq!(
        (game.scale(), game.governor.status()),
        (held, Status::Steady)
    );
    game.governor.set_adaptive(true);
    game.play(1.0, 12.0);
    assert_eq!(game.scale(), 1.0);
}

#[test]
fn the_predictive_controller_works_behind_the_trait() {
    let mut controller: Box<dyn ScaleController> = Box::new(PredictiveGovernor::default());
    controller.set_target_rate(200.0).unwrap();
    let times = FrameTimes::new(0.015).with_gpu(GpuTime::new(0.015, 1.0));
    assert_eq!((0..10).filter(|_| controller.update(times)).count(), 1);
    assert_eq!(
        (controller.scale(), controller.status()),
        (0.5, Status::AtFloor)
    );
}

#[test]
fn time_goes_in_as_a_duration_or_as_seconds() {
    let quarter = Duration::from_millis(250);
    assert_eq!(
        [
            FrameTimes::new(0.25f32),
            FrameTimes::new(0.25f64),
            quarter.into()
        ]
        .map(|times| times.frame()),
        [quarter; 3]
    );
    let times = FrameTimes::new(-1.0)
        .with_cpu(f32::NAN)
        .with_gpu(GpuTime::new(quarter, 0.7));
    assert_eq!((times.frame(), times.cpu()), (Duration::ZERO, None));
    assert_eq!(
        times.gpu().map(|gpu| (gpu.time(), gpu.scale())),
        Some((quarter, 0.7))
    );
    assert_eq!(
        Governor::new().with_period(quarter).unwrap().period(),
        quarter
    );
    assert_eq!(
        Governor::new().with_period(0.25f32).unwrap().period(),
        quarter
    );
}

#[test]
fn each_status_has_a_name() {
    let all = [
        Status::Steady,
        Status::GpuBound,
        Status::CpuBound,
        Status::Probing,
        Status::AtFloor,
    ];
    assert_eq!(
        all.map(|status| status.to_string()),
        [
            "steady",
            "GPU-bound",
            "CPU-bound",
            "probing",
            "at the floor"
        ]
    );
}

#[test]
fn the_controllers_are_plain_data_that_own_no_heap() {
    fn is_plain<T: Clone + PartialEq + Send + Sync>() -> bool {
        !std::mem::needs_drop::<T>()
    }
    assert!(is_plain::<Governor>() && is_plain::<PredictiveGovernor>() && is_plain::<SceneSizer>());
}

#[test]
fn the_frame_latency_reads_back_and_has_a_limit() {
    let governor = PredictiveGovernor::default();
    assert_eq!(governor.frame_latency(), None);
    let mut governor = governor.with_frame_latency(16).unwrap();
    let error = governor.set_frame_latency(17).unwrap_err().to_string();
    assert_eq!(
        error,
        "the frame latency must be from 0 to 16 frames, not 17"
    );
    assert_eq!(governor.frame_latency(), Some(16));
}

#[test]
fn following_the_runner_takes_its_rate_and_vsync_and_keeps_the_scale() {
    let (frame, cpu) = (Duration::from_millis(10), Duration::from_millis(2));
    let mut governor = PredictiveGovernor::default();
    governor.set_scale(0.8).unwrap();
    for (hz, vsync) in [(100.0, false), (75.0, true)] {
        assert!(!governor.follow((hz, vsync, frame, cpu), None));
        assert_eq!((governor.target_rate(), governor.vsync()), (hz, vsync));
    }
    governor.follow((f64::NAN, true, Duration::ZERO, Duration::ZERO), None);
    assert_eq!((governor.target_rate(), governor.scale()), (75.0, 0.8));
}

#[test]
fn a_target_rate_that_wavers_does_not_keep_the_controller_from_acting() {
    let mut governor = PredictiveGovernor::default();
    let frame = Duration::from_millis(33);
    let mut pacings = [59.9, 60.1]
        .map(|hz| (hz, true, frame, Duration::ZERO))
        .into_iter()
        .cycle();
    assert!(
        pacings
            .by_ref()
            .take(30)
            .any(|pacing| governor.follow(pacing, None))
    );
}
