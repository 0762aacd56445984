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
fn a_paced_game_is_soon_probed_only_every_eight_seconds_at_few_late_frames() {
    for pacing in [Pacing::Capped, Pacing::Vsync] {
        let frames = Game::blind(pacing).play(75.0, 22.0);
        let probes: Vec<usize> = (900..frames.len())
            .filter(|&n| frames[n].scale > frames[n - 1].scale)
            .collect();
        let gaps: Vec<usize> = probes.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(
            gaps.len() >= 6 && gaps.iter().all(|gap| (450..540).contains(gap)),
            "{probes:?}"
        );
        assert!(late(&frames[900..]) <= 2 * probes.len(), "{pacing:?}");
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

/// The frames at which the scale leaves 1.
fn dips(scales: &[f64]) -> Vec<usize> {
    let leaves = |&n: &usize| scales[n - 1] == 1.0 && scales[n] < 1.0;
    (1..scales.len()).filter(leaves).collect()
}

fn come_ever_less_often(dips: &[usize]) -> bool {
    let gaps: Vec<usize> = dips.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.len() >= 2 && gaps.is_sorted_by(|a, b| a < b)
}

#[test]
fn a_cap_just_under_the_refresh_rate_brings_few_dips_and_ever_fewer() {
    for (hz, cap) in [(144, 138), (60, 57), (120, 117), (240, 225), (60, 30)] {
        for vsync in [false, true] {
            let mut governor = PredictiveGovernor::new(hz).unwrap().with_vsync(vsync);
            let frame = |_| {
                governor.update(1.0 / f64::from(cap));
                f64::from(governor.scale())
            };
            let scales: Vec<f64> = (0..130 * cap).map(frame).collect();
            let (all, later) = (dips(&scales), &scales[10 * cap as usize..]);
            let reduced = later.iter().filter(|scale| **scale < 1.0).count();
            let few = dips(later).len() <= 3 && reduced < later.len() / 50;
            let fewer = all.len() < 3 || come_ever_less_often(&all[1..]);
            assert!(few && fewer, "{cap} of {hz}, vsync {vsync}: {all:?}");
        }
    }
}

#[test]
fn cuts_that_buy_nothing_are_undone_and_retried_ever_less_often() {
    for pacing in PACINGS {
        let mut game = Game::blind(pacing);
        let frames = game.script(50.0, |n| (12.0, if n < 120 { 6.0 } else { 26.0 }));
        let dips = dips(&frames.iter().map(|frame| frame.scale).collect::<Vec<_>>());
        assert!(come_ever_less_often(&dips), "{dips:?} on {pacing:?}");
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

#[test]
fn a_cap_that_does_not_divide_the_refresh_rate_costs_no_pixels() {
    for display in [65.0, 70.0, 75.0, 90.0, 100.0, 144.0, 165.0] {
        for vsync in [false, true] {
            let mut governor = PredictiveGovernor::default().with_vsync(vsync);
            let shown = |n: u32| (f64::from(n) * display / 60.0).ceil() / display;
            let moved = (0..3600).position(|n| governor.update(shown(n + 1) - shown(n)));
            assert_eq!(moved, None, "{display} Hz, vsync {vsync}");
        }
    }
}
