//! The predictive controller with GPU times.

use crate::game::{Game, PACINGS, late, moves, pixels};
use crate::machine::{Machine, Pacing};
use acron_governor::{FrameTimes, GpuTime, PredictiveGovernor, Status};

#[test]
fn a_jump_in_load_is_answered_as_soon_as_its_first_gpu_time_arrives() {
    for gpu_delay in 1..6 {
        let mut game = Game::new(Machine {
            gpu_delay,
            ..Machine::default()
        });
        let frames = game.script(3.0, |n| (if n < 100 { 12.0 } else { 26.0 }, 6.0));
        assert_eq!((late(&frames), moves(&frames)), (gpu_delay + 1, 1));
    }
}

#[test]
fn the_pixels_return_within_a_few_frames_of_the_load_going() {
    let frames = Game::timed().script(3.0, |n| (if n < 100 { 26.0 } else { 12.0 }, 6.0));
    assert!(frames[100].scale < 0.7 && frames[107].scale == 1.0);
}

#[test]
fn a_slow_ramp_is_followed_with_no_late_frame() {
    let frames = Game::timed().script(20.0, |n| (14.0 + n as f64 / 100.0, 6.0));
    assert_eq!(late(&frames), 0);
    assert!(pixels(&frames) > 0.9);
}

#[test]
fn whatever_share_of_the_cost_is_fixed_a_jump_is_answered_within_half_a_second() {
    for fixed_share in [0.0, 0.3, 0.6] {
        let mut game = Game::new(Machine {
            fixed_share,
            ..Machine::default()
        });
        let frames = game.script(6.0, |n| (if n < 120 { 12.0 } else { 21.0 }, 6.0));
        let settled = &frames[150..];
        assert!(
            late(settled) == 0 && pixels(settled) > 0.75,
            "{fixed_share}"
        );
        assert_eq!(moves(&frames[240..]), 0, "{fixed_share}");
    }
}

#[test]
fn however_few_the_gpu_times_the_pixels_return_when_the_load_goes() {
    for gpu_every in [2, 11, 15, 40, 100, 127, 129, 500] {
        for pacing in PACINGS {
            let mut game = Game::new(Machine {
                gpu_every,
                pacing,
                ..Machine::default()
            });
            game.play(30.0, 30.0);
            assert!(game.scale() < 0.75, "every {gpu_every} on {pacing:?}");
            game.play(12.0, 5.0);
            assert_eq!(game.scale(), 1.0, "every {gpu_every} on {pacing:?}");
        }
    }
}

#[test]
fn the_gpu_may_use_the_time_that_a_slow_cpu_takes_anyway() {
    for (pacing, load) in [(Pacing::Free, 24.0), (Pacing::Vsync, 30.0)] {
        let mut game = Game::new(Machine {
            pacing,
            ..Machine::default()
        });
        game.script(3.0, |_| (load, 26.0));
        assert_eq!(
            (game.scale(), game.governor.status()),
            (1.0, Status::CpuBound)
        );
        game.script(3.0, |_| (1.5 * load, 26.0));
        assert!((0.7..0.8).contains(&game.scale()), "{}", game.scale());
    }
}

#[test]
fn gpu_times_alone_and_only_now_and_then_are_enough() {
    let mut governor = PredictiveGovernor::default();
    let cost = |scale: f32| 0.022 * (0.3 + 0.7 * scale * scale);
    for n in 0..600 {
        let gpu = (n % 8 == 0).then(|| GpuTime::new(cost(governor.scale()), governor.scale()));
        governor.update(FrameTimes::default().with_gpu(gpu));
    }
    assert!((0.015..1.0 / 60.0).contains(&cost(governor.scale())));
}

#[test]
fn time_that_adds_to_the_gpus_is_allowed_for() {
    for pacing in PACINGS {
        let mut game = Game::new(Machine {
            hz: 15.0,
            pacing,
            serial: true,
            fixed_share: 0.45,
            ..Machine::default()
        });
        let frames = game.script(30.0, |_| (65.0, 15.0));
        assert!(
            late(&frames[150..]) <= 20,
            "{} on {pacing:?}",
            late(&frames[150..])
        );
        assert!(pixels(&frames[150..]) > 0.8, "{pacing:?}");
        game.script(1.0, |_| (30.0, 15.0));
        assert_eq!(game.scale(), 1.0, "{pacing:?}");
    }
}

#[test]
fn a_limiter_that_often_wakes_late_costs_a_light_scene_no_pixels() {
    let mut governor = PredictiveGovernor::new(15).unwrap();
    for n in 0..300 {
        let frame = if n % 4 == 0 { 0.08 } else { 1.0 / 15.0 };
        let times = FrameTimes::new(frame).with_cpu(0.005);
        assert!(!governor.update(times.with_gpu(GpuTime::new(0.02, 1.0))));
    }
}

#[test]
fn missed_refreshes_that_the_gpu_time_explains_leave_no_overhead_behind() {
    let [free, vsync] = [Pacing::Free, Pacing::Vsync].map(|pacing| {
        let mut game = Game::new(Machine {
            pacing,
            ..Machine::default()
        });
        // Two frames just over the budget, a while apart.
        game.script(4.0, |n| {
            (if n == 100 || n == 120 { 16.7 } else { 15.9 }, 3.0)
        });
        game.scale()
    });
    assert_eq!(vsync, free);
}

#[test]
fn what_frames_cost_is_kept_when_the_target_changes() {
    let mut game = Game::timed();
    game.script(6.0, |n| (if n / 120 == 1 { 21.0 } else { 12.0 }, 3.0));
    game.governor.set_target_rate(100).unwrap();
    assert!(
        game.governor
            .update(FrameTimes::new(0.012).with_gpu(GpuTime::new(0.012, 1.0)))
    );
    let cost = 12.0 * (0.3 + 0.7 * game.scale().powi(2));
    assert!((9.3..10.0).contains(&cost), "{cost}");
}

#[test]
fn one_late_frame_is_not_called_cpu_bound() {
    let mut game = Game::timed();
    game.play(1.0, 12.0);
    game.governor
        .update(FrameTimes::new(0.03).with_gpu(GpuTime::new(0.012, 1.0)));
    assert_eq!(game.governor.status(), Status::Steady);
}

#[test]
fn lone_spikes_cost_a_light_scene_no_pixels() {
    let frames = Game::timed().script(20.0, |n| (if n % 60 == 40 { 19.0 } else { 14.0 }, 6.0));
    assert_eq!((late(&frames), moves(&frames)), (20, 0));
}

#[test]
fn a_timer_that_returns_the_whole_frames_time_is_done_without() {
    for (vsync, share) in [(true, 1.0), (true, 0.985), (true, 1.01), (false, 1.0)] {
        let mut governor = PredictiveGovernor::default().with_vsync(vsync);
        for n in 0..3600 {
            let gpu = GpuTime::new(share / 60.0, governor.scale());
            governor.update(FrameTimes::new(1.0 / 60.0).with_cpu(0.004).with_gpu(gpu));
            assert!(n < 240 || governor.scale() == 1.0, "frame {n} of {share}");
        }
        assert_eq!(governor.status(), Status::Steady);
    }
}

#[test]
fn an_overload_leaves_no_overhead_behind() {
    let mut game = Game::new(Machine {
        hz: 15.0,
        pacing: Pacing::Capped,
        serial: true,
        ..Machine::default()
    });
    game.script(5.0, |_| (65.0, 15.0));
    game.script(5.0, |_| (400.0, 15.0));
    game.script(1.0, |_| (30.0, 15.0));
    assert_eq!(game.scale(), 1.0);
}
