//! The benchmark: that it is the one described, and that the controller meets its targets.

use crate::machine::Score;
use crate::scenarios::{Player, Scenario, VARIATIONS, blind, blind_with_spikes, score, timed};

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
fn the_oracle_is_never_late_and_has_all_the_pixels() {
    let Score { late, pixels, .. } = score(&timed()[3..5], Player::Oracle, 1..=1);
    assert!(late == 0.0 && (pixels - 100.0).abs() < 1e-9);
}

/// The controller is deterministic, so any change to its law shows here. After a deliberate one,
/// take the new lines from the failure, and the guide's figures from the benchmark program.
#[test]
fn the_same_frames_always_give_the_same_scores() {
    let (timed, blind, spiky) = (timed(), blind(), blind_with_spikes());
    let scenarios = [
        &timed[3], &timed[4], &timed[6], &blind[2], &blind[4], &spiky[0], &spiky[2], &spiky[5],
    ];
    let varied = [
        "as defined",
        "50% of the cost is fixed",
        "a limiter throughout",
        "software rendering",
    ];
    let mut lines = Vec::new();
    for (variation, vary) in VARIATIONS.iter().filter(|(name, _)| varied.contains(name)) {
        for mut scenario in scenarios.map(Clone::clone) {
            vary(&mut scenario);
            let name = scenario.name;
            let Score {
                late,
                pixels,
                changes,
            } = score(&[scenario], Player::Predictive, 1..=1);
            let line = format!("{variation}, {name}: {late:.2} {pixels:.4} {changes:.1}");
            lines.push(line);
        }
    }
    let expected = include_str!("../fixtures/scores.txt").lines();
    assert!(
        expected.eq(&lines),
        "the scores are now:\n{}",
        lines.join("\n")
    );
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
    assert_meets(&blind(), 0.25, 90.0, 15.0);
}

#[test]
fn the_target_for_blind_with_spikes_is_met() {
    assert_meets(&blind_with_spikes(), 0.5, 81.0, f64::INFINITY);
}
