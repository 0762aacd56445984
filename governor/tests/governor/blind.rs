//! The predictive controller with no GPU times.

use crate::game::{Game, PACINGS, late, moves, pixels};
use crate::machine::{Machine, Pacing};
use acron_governor::{PredictiveGovernor, Status};

#[test]
fn a_jump_in_load_costs_two_late_frames() {
    for pacing in PACINGS {
        let frames = Game::blind(pacing).script(2.5, |n| (if n < 120 { 12.0 } else { 23.0 }, 6.0));
        assert_eq!(late(&frames), 2, "{pacing:?}");
    }
}

#[test]
fn a_paced_game_is_probed_every_eight_seconds_at_one_late_frame_each() {
    for pacing in [Pacing::Capped, Pacing::Vsync] {
        let frames = Game::blind(pacing).play(60.0, 22.0);
        let failures: Vec<usize> = (60..frames.len()).filter(|&n| frames[n].late).collect();
        let gaps: Vec<usize> = failures.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(
            gaps.len() >= 6 && gaps.iter().all(|gap| (450..540).contains(gap)),
            "{failures:?}"
        );
        assert!(pixels(&frames[60..]) > 0.75, "{pacing:?}");
    }
}

#[test]
fn a_probe_is_named_while_it_is_on_trial() {
    let mut governor = PredictiveGovernor::default().with_vsync(true);
    governor.set_scale(0.6).unwrap();
    assert!((0..600).any(|_| governor.update(1.0 / 60.0)));
    assert!(governor.scale() > 0.6 && governor.status() == Status::Probing);
    assert!(governor.update(2.0 / 60.0));
    assert_eq!(
        (governor.scale(), governor.status()),
        (0.6, Status::GpuBound)
    );
    (0..600).for_each(|_| _ = governor.update(1.0 / 60.0));
    assert_eq!((governor.scale(), governor.status()), (1.0, Status::Steady));
}

#[test]
fn cuts_that_buy_nothing_are_undone_and_retried_ever_less_often() {
    for pacing in PACINGS {
        let mut game = Game::blind(pacing);
        let frames = game.script(50.0, |n| (12.0, if n < 120 { 6.0 } else { 26.0 }));
        let trials: Vec<usize> = (1..frames.len())
            .filter(|&n| frames[n - 1].scale == 1.0 && frames[n].scale < 1.0)
            .collect();
        let gaps: Vec<usize> = trials
            .windows(2)
            .map(|pair| (pair[1] - pair[0]) / 60)
            .collect();
        assert_eq!(gaps, [4, 8, 16, 16], "{pacing:?}");
        assert!(pixels(&frames) > 0.97, "{pacing:?}");
        assert_eq!(
            (game.scale(), game.governor.status()),
            (1.0, Status::CpuBound)
        );

        game.play(0.5, 12.0);
        assert_eq!(
            (game.scale(), game.governor.status()),
            (1.0, Status::Steady)
        );
    }
}

#[test]
fn a_limiter_that_oversleeps_or_a_display_that_runs_slow_costs_no_pixels() {
    for (vsync, period) in [(false, 0.0170), (false, 1.0 / 59.94), (true, 1.0 / 59.0)] {
        let mut governor = PredictiveGovernor::default().with_vsync(vsync);
        assert!((0..1200).all(|_| !governor.update(period)), "{period}");
        assert_eq!(governor.status(), Status::Steady);
    }
}

#[test]
fn a_jittery_clock_costs_no_pixels() {
    for (pacing, jitter) in [(Pacing::Capped, 0.01), (Pacing::Vsync, 0.05)] {
        let mut game = Game::new(Machine {
            jitter,
            ..Game::blind(pacing).machine
        });
        assert_eq!(moves(&game.play(20.0, 12.0)[180..]), 0, "{pacing:?}");
        assert_eq!(game.scale(), 1.0);
    }
}

#[test]
fn a_capped_game_at_15_hz_regains_its_rate_and_then_its_pixels() {
    let software = Machine {
        hz: 15.0,
        serial: true,
        fixed_share: 0.45,
        ..Game::blind(Pacing::Capped).machine
    };
    let mut game = Game::new(software);
    let frames = game.script(30.0, |_| (70.0, 12.0));
    assert!(late(&frames[45..]) <= 5 && pixels(&frames[45..]) > 0.6);
    game.script(10.0, |_| (30.0, 12.0));
    assert_eq!(game.scale(), 1.0);
}

#[test]
fn under_vsync_a_ceiling_is_tried_against_spikes_and_kept_only_if_it_helps() {
    let play = |size: f64| {
        Game::blind(Pacing::Vsync).script(25.0, |n| (if n % 60 == 40 { size } else { 12.0 }, 6.0))
    };
    let helped = play(19.0);
    assert!(late(&helped[600..]) == 0 && pixels(&helped[600..]) > 0.7);
    let not_helped = play(30.0);
    assert!(moves(&not_helped) > 0 && not_helped[1200..].iter().all(|frame| frame.scale == 1.0));
}

#[test]
fn the_ceiling_is_lifted_when_the_spikes_have_stopped() {
    let mut game = Game::blind(Pacing::Vsync);
    game.script(8.0, |n| (if n % 60 == 40 { 19.0 } else { 12.0 }, 6.0));
    assert!(game.scale() < 0.9);
    game.play(75.0, 12.0);
    assert_eq!(game.scale(), 1.0);
}

#[test]
fn a_failed_probe_from_the_floor_is_not_taken_for_a_futile_cut() {
    let mut governor = PredictiveGovernor::default().with_vsync(true);
    governor.set_scale(0.5).unwrap();
    assert!((0..600).any(|_| governor.update(1.0 / 60.0)));
    // The probe misses, and so does one frame in four at the floor.
    for n in 0..60 {
        governor.update(if n % 4 == 0 { 2.0 } else { 1.0 } / 60.0);
        assert_eq!(governor.scale(), 0.5);
    }
}
