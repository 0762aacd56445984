//! The predictive controller behind a swap chain.

use crate::chain_loads::{CHAIN_VARIATIONS, TIMERS, Timers, loads};
use crate::machine::{Machine, Work};
use crate::scenarios::{blind, timed};
use crate::swap_chain::SwapChain;
use acron_governor::{Governor, PredictiveGovernor};

#[test]
fn the_chain_absorbs_one_slow_frame_but_not_two() {
    let intervals = |slow: &[usize], relaxed| {
        let full = |n| if slow.contains(&n) { 24.0 } else { 8.0 };
        let frames: Vec<Work> = (0..9)
            .map(|n| Work {
                full: full(n),
                cpu: 6.0,
            })
            .collect();
        let chain = SwapChain {
            relaxed,
            ..SwapChain::default()
        };
        let mut held = Governor::new().with_adaptive(false);
        let played = chain.play(Machine::default(), &frames, 1, Some(&mut held));
        played[3..]
            .iter()
            .map(|frame| frame.interval.round())
            .collect::<Vec<_>>()
    };
    assert_eq!(intervals(&[4], false), [17.0; 6]);
    assert_eq!(
        intervals(&[4, 5], false),
        [17.0, 17.0, 17.0, 33.0, 17.0, 17.0]
    );
    assert_eq!(
        intervals(&[4, 5], true),
        [17.0, 17.0, 17.0, 21.0, 13.0, 17.0]
    );
}

fn assert_meets_every_target(hint: fn(&SwapChain) -> Option<u32>) {
    for load in loads() {
        for timers in TIMERS {
            let score = load.score(timers, hint(&load.chain), 101..=103);
            let ([frames, pixels], name) = (load.target, load.scenario.name);
            let calm = name.contains("CPU") || (score.changes <= 50.0 && score.torn <= 45.0);
            let met = calm && score.frames >= frames && score.pixels >= pixels;
            assert!(met, "{name} with {timers:?}: {score:?}");
        }
    }
}

#[test]
fn every_target_is_met_with_no_hint() {
    assert_meets_every_target(|_| None);
}

#[test]
fn every_target_is_met_with_a_wrong_hint() {
    assert_meets_every_target(|_| Some(8));
}

#[test]
fn a_hint_at_a_queue_that_is_not_there_does_little_harm() {
    for scenario in [timed(), blind()].concat() {
        let (machine, frames) = (scenario.machine, scenario.frames(101));
        let vsync = machine.pacing == crate::machine::Pacing::Vsync;
        let plain = PredictiveGovernor::new(machine.hz)
            .unwrap()
            .with_vsync(vsync);
        let [plain, hinted] = [plain.clone(), plain.with_frame_latency(3).unwrap()]
            .map(|mut governor| machine.score(&machine.play(&frames, &mut governor)));
        let close = hinted.late < plain.late + 0.5 && hinted.pixels > plain.pixels - 5.0;
        assert!(close, "{}: {hinted:?}, against {plain:?}", scenario.name);
    }
}

#[test]
fn on_varied_loads_the_timers_never_make_it_much_worse_and_the_scale_is_never_restless() {
    for (variation, change) in CHAIN_VARIATIONS {
        for mut load in loads() {
            change(&mut load);
            let [both, neither] =
                [Timers::Both, Timers::Neither].map(|it| load.score(it, None, 7..=7));
            let name = load.scenario.name;
            // Blind, bursts cost a fifth of the pixels, which buys a point or so of frames.
            let holds = if load.scenario.burst_chance > 0.0 {
                !both.is_much_worse_than(&neither)
            } else {
                both.frames > neither.frames.min(100.0) - 1.0 && both.pixels > neither.pixels - 12.0
            };
            assert!(holds, "{name}, {variation}: {both:?}, against {neither:?}");
            assert!(
                both.changes.max(neither.changes) < 60.0,
                "{name}, {variation}: {both:?}, {neither:?}"
            );
        }
    }
}

#[test]
fn under_a_cap_the_pixels_are_kept_however_the_floor_fits_the_budget() {
    let mut load = loads().pop().unwrap();
    for milliseconds in [30.0, 33.0, 35.0, 38.0, 45.0] {
        load.scenario.gpu_factor = milliseconds / 26.0;
        let score = load.score(Timers::Both, None, 101..=103);
        assert!(
            score.frames > 99.0 && score.pixels > 93.0,
            "{milliseconds}: {score:?}"
        );
    }
}

#[test]
fn a_load_that_never_varies_is_not_learned_as_strays() {
    let machine = Machine {
        gpu_timer: false,
        ..Machine::default()
    };
    for full in [17.5, 19.0, 22.0, 26.0, 30.0] {
        let frames = vec![Work { full, cpu: 6.0 }; 36_000];
        let mut governor = PredictiveGovernor::default();
        let played = SwapChain::default().play(machine, &frames, 1, Some(&mut governor));
        let late = played[18_000..]
            .iter()
            .filter(|frame| frame.outcome.late)
            .count();
        assert!(late < 18_000 / 50, "{late} late frames at {full} ms");
    }
}
