//! Faults that other engines' governors have had.

use crate::game::{Game, every_machine, late, moves, pixels};
use crate::machine::{Machine, Pacing, Random};
use acron_governor::{FrameTimes, GpuTime, PredictiveGovernor, Status};

#[test]
fn under_vsync_without_gpu_times_the_pixels_return_within_ten_seconds() {
    // The load may go at any point between two probes.
    for heavy in (0..14).map(|n| 3.0 + 1.7 * f64::from(n)) {
        let mut game = Game::blind(Pacing::Vsync);
        game.play(heavy, 26.0);
        assert!(game.scale() < 0.85);
        game.play(10.0, 12.0);
        assert!(
            game.scale().powi(2) >= 0.9,
            "{} after {heavy} s",
            game.scale()
        );
    }
}

#[test]
fn a_steady_load_that_can_be_measured_brings_no_change_once_settled() {
    for machine in
        every_machine().filter(|machine| machine.gpu_timer || machine.pacing == Pacing::Free)
    {
        let mut game = Game::new(machine);
        let frames = game.play(20.0, 22.0);
        let settled = &frames[180..];
        assert_eq!((moves(settled), late(settled)), (0, 0), "{machine:?}");
        assert!(pixels(settled) > 0.87, "{} on {machine:?}", pixels(settled));
        assert_eq!(game.governor.status(), Status::GpuBound);
    }
}

#[test]
fn a_slow_cpu_costs_no_pixels_and_is_named() {
    for machine in every_machine().filter(|machine| machine.cpu_timer || machine.gpu_timer) {
        let mut game = Game::new(machine);
        let frames = game.script(5.0, |n| (12.0, if n < 100 { 6.0 } else { 26.0 }));
        assert!(frames.iter().all(|frame| frame.scale == 1.0), "{machine:?}");
        assert_eq!(game.governor.status(), Status::CpuBound, "{machine:?}");
        game.play(1.0, 12.0);
        assert_eq!(game.governor.status(), Status::Steady, "{machine:?}");
    }
}

#[test]
fn one_long_frame_changes_nothing() {
    for machine in every_machine() {
        for (hitch, at) in [
            ((250.0, 250.0), 100),
            ((30_000.0, 6.0), 100),
            ((30.0, 6.0), 100),
            ((250.0, 6.0), 0),
        ] {
            let frames =
                Game::new(machine).script(3.0, |n| if n == at { hitch } else { (13.0, 6.0) });
            assert_eq!(moves(&frames), 0, "{hitch:?} at {at} on {machine:?}");
        }
    }
}

#[test]
fn unusable_gpu_times_are_ignored() {
    let times = [0.0, f32::NAN, -0.01].map(|time| GpuTime::new(time, 1.0));
    let scales = [0.0, f32::NAN, -1.0, f32::INFINITY].map(|scale| GpuTime::new(0.05, scale));
    for bad in times.into_iter().chain(scales) {
        let mut game = Game::timed();
        game.play(2.0, 22.0);
        let mut twin = game.governor.clone();
        for _ in 0..5 {
            assert!(!game.governor.update(FrameTimes::new(0.016).with_gpu(bad)));
            twin.update(0.016);
        }
        assert_eq!(game.governor, twin);
    }
}

#[test]
fn a_lasting_gap_in_gpu_times_falls_back_to_frame_times_until_they_return() {
    let mut game = Game::new(Machine {
        pacing: Pacing::Vsync,
        ..Machine::default()
    });
    game.play(2.0, 12.0);
    game.machine.gpu_timer = false;
    assert!(late(&game.play(1.0, 26.0)) < 16);
    assert!(game.scale() < 0.7);
    game.machine.gpu_timer = true;
    game.play(0.25, 12.0);
    assert_eq!(game.scale(), 1.0);
}

#[test]
fn the_target_can_go_from_60_to_144_hz_and_back() {
    for machine in every_machine() {
        let mut game = Game::new(machine);
        let mut play_at = |hz| {
            game.machine.hz = hz;
            game.governor.set_target_rate(hz).unwrap();
            let frames = game.play(4.0, 10.0);
            assert!(late(&frames[60..]) <= 2, "{hz} Hz on {machine:?}");
            game.scale()
        };
        assert_eq!(play_at(60.0), 1.0);
        assert!((0.6..0.76).contains(&play_at(144.0)), "{machine:?}");
        assert_eq!(play_at(60.0), 1.0, "{machine:?}");
    }
}

#[test]
fn a_load_that_the_floor_cannot_carry_is_named() {
    for machine in every_machine() {
        let mut game = Game::new(machine);
        game.play(4.0, 60.0);
        assert_eq!(
            (game.scale(), game.governor.status()),
            (0.5, Status::AtFloor),
            "{machine:?}"
        );
    }
}

#[test]
fn a_gpu_that_fills_a_slower_rate_is_not_taken_for_the_cpu() {
    use acron_governor::{FrameTimes, GpuTime, PredictiveGovernor};
    for refreshes in [2.2, 3.0] {
        let mut governor = PredictiveGovernor::default();
        for frame in 0..3600 {
            let scale = governor.scale();
            let gpu = refreshes * (0.3 + 0.7 * scale * scale);
            let times = FrameTimes::new(gpu.ceil() / 60.0).with_cpu(0.005);
            governor.update(times.with_gpu(GpuTime::new(gpu / 60.0, scale)));
            let is_named = matches!(governor.status(), Status::AtFloor | Status::Probing);
            assert!(is_named || frame < 120, "{refreshes} at frame {frame}");
        }
        assert!(governor.scale() > 0.6);
    }
}

fn vsync_with_a_gpu_time_every(gpu_every: usize) -> Game {
    Game::new(Machine {
        pacing: Pacing::Vsync,
        gpu_every,
        ..Machine::default()
    })
}

#[test]
fn the_rate_returns_after_an_overload_that_fades() {
    for every in [1, 4, 30] {
        let mut game = vsync_with_a_gpu_time_every(every);
        game.script(20.0, |n| {
            (50.0 - 25.0 * (n as f64 / 900.0 - 0.3).max(0.0), 4.0)
        });
        game.play(20.0, 24.0);
        assert!(late(&game.play(10.0, 24.0)) < 6, "every {every}");
    }
}

#[test]
fn with_no_queue_few_gpu_times_still_leave_a_margin_for_noise() {
    for every in [2, 4, 30] {
        let (mut game, mut random) = (vsync_with_a_gpu_time_every(every), Random::new(1));
        let loads: Vec<_> = (0..7200)
            .map(|_| 25.0 * (1.0 + 0.03 * random.bell()))
            .collect();
        let frames = game.script(120.0, |n| (loads[n], 4.0));
        assert!(
            late(&frames) < frames.len() / 50,
            "every {every}: {}",
            late(&frames)
        );
    }
}

#[test]
fn with_a_floor_of_one_an_overload_is_still_named() {
    let mut game = Game::timed();
    game.governor.set_floor(1.0).unwrap();
    game.play(1.0, 12.0);
    assert_eq!(game.governor.status(), Status::Steady);
    game.play(1.0, 30.0);
    assert_eq!(
        (game.scale(), game.governor.status()),
        (1.0, Status::AtFloor)
    );
}

#[test]
fn frames_about_which_nothing_is_known_move_nothing() {
    let mut governor = PredictiveGovernor::default();
    governor.set_scale(0.7).unwrap();
    assert!((0..1000).all(|_| !governor.update(f32::NAN)));
}
