//! The benchmark: that it is the one described, and that the controller meets its targets.

use crate::machine::{Machine, Work};
use crate::scenarios::{Player, Scenario, VARIATIONS, blind, score, timed, with_spikes};

#[test]
fn the_generator_gives_the_reference_frames() {
    let steady = &timed()[0];
    let frames = steady.frames(101);
    let text = |n: usize| {
        let (work, oracle) = (frames[n], steady.machine.oracle(frames[n]));
        format!("{:.6} {:.6} {oracle:.6}", work.full, work.cpu)
    };
    assert_eq!(
        [0, 1, 2].map(text),
        [
            "22.120260 5.709376 0.804858",
            "21.490318 5.962432 0.824225",
            "23.631073 5.506369 0.760907"
        ]
    );
}

#[test]
fn the_score_of_known_scales_is_what_the_definitions_give() {
    // The oracle draws half the pixels: 0.3 + 0.7 / 2 of the load is one period.
    let (machine, full) = (Machine::default(), 1000.0 / 60.0 / 0.65);
    let scale = |n| if n < 1800 { 1.0 } else { 0.5 };
    let frames = (0..3300).map(|n| machine.outcome(Work { full, cpu: 6.0 }, scale(n)));
    // Of the 3,000 scored frames, half are late with all of its pixels, and half have half of them.
    let score = machine.score(&frames.collect::<Vec<_>>());
    let text = format!("{:.3} {:.3} {:.3}", score.late, score.pixels, score.changes);
    assert_eq!(text, "50.000 75.000 1.200");
}

fn assert_meets(group: &[Scenario], late: f64, pixels: f64, changes: f64) {
    let score = score(group, Player::Predictive, 101..=110);
    assert!(
        score.late <= late && score.pixels >= pixels && score.changes <= changes,
        "{score:?}"
    );
}

#[test]
fn the_timed_target_is_met() {
    assert_meets(&timed(), 0.25, 94.5, 12.0);
}

#[test]
fn the_blind_target_is_met() {
    assert_meets(&blind(), 0.35, 90.0, 30.0);
}

#[test]
fn the_target_for_blind_with_spikes_is_met() {
    assert_meets(&with_spikes(blind()), 0.85, 87.0, f64::INFINITY);
}

#[test]
fn with_gpu_times_spikes_cost_few_pixels() {
    assert_meets(&with_spikes(timed()), 1.0, 93.0, f64::INFINITY);
}

#[test]
fn under_other_conditions_few_frames_are_late_and_most_pixels_are_kept() {
    for (name, change) in VARIATIONS {
        let mut group = [timed(), blind()].concat();
        group.iter_mut().for_each(change);
        let score = score(&group, Player::Predictive, 1..=1);
        let hard = *name == "software rendering";
        let (late, pixels) = if hard { (4.0, 84.0) } else { (1.0, 88.0) };
        assert!(
            score.late < late && score.pixels > pixels,
            "{name}: {score:?}"
        );
    }
}
