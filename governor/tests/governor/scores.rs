//! The benchmark: that it is the one described, and that the controller meets its targets.

use crate::machine::{Machine, Work};
use crate::population::{Member, is_served_badly};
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
    assert_meets(&timed(), 0.35, 93.5, 15.0);
}

#[test]
fn the_blind_target_is_met() {
    assert_meets(&blind(), 0.45, 89.0, 30.0);
}

#[test]
fn the_target_for_blind_with_spikes_is_met() {
    assert_meets(&with_spikes(blind()), 0.95, 86.0, f64::INFINITY);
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
        let (late, pixels) = match *name {
            "software rendering" => (4.0, 84.0),
            // No scale would hide these frames, and the oracle knows each in advance.
            "heavy-tailed noise" | "bursty noise" => (4.0, 55.0),
            _ => (1.0, 88.0),
        };
        assert!(
            score.late < late && score.pixels > pixels && score.changes < 60.0,
            "{name}: {score:?}"
        );
    }
}

#[test]
fn on_uneven_gpu_times_the_scale_moves_under_sixty_times_a_minute() {
    for (heavy_tail, burst_chance) in [(0.1, 0.0), (0.3, 0.0), (0.0, 0.02), (0.1, 0.05)] {
        for mut scenario in [timed(), blind()].concat() {
            (scenario.heavy_tail, scenario.burst_chance) = (heavy_tail, burst_chance);
            let name = scenario.name;
            let score = score(&[scenario], Player::Predictive, 1..=1);
            assert!(
                score.changes < 60.0,
                "{name} with {heavy_tail} and {burst_chance}: {score:?}"
            );
        }
    }
}

/// The benchmark plays a thousand. These are as many as an unoptimised build plays in a few seconds.
#[test]
fn a_hundred_random_machines_are_served_well_and_no_worse_for_their_timers() {
    let mut badly = 0;
    for member in (100_001..=100_100).map(Member::draw) {
        let [own, bare] = member.scores();
        badly += usize::from(is_served_badly(&own));
        let fair = own.frames >= 96.0 && own.pixels >= 65.0 && !own.is_much_worse_than(&bare);
        assert!(fair, "{own:?}, or {bare:?} with no timers, on {member:?}");
    }
    assert!(badly <= 3, "{badly} were served badly");
}
