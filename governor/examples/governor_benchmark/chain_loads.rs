//! The loads that are played behind a swap chain, with their targets.

use super::machine::{Machine, Pacing};
use super::scenarios::{Scenario, middle, ramp};
use super::swap_chain::{ChainScore, SwapChain};
use acron_governor::PredictiveGovernor;
use std::ops::RangeInclusive;

/// Which of the CPU and GPU timers the game has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timers {
    Both,
    Cpu,
    Neither,
}

pub const TIMERS: [Timers; 3] = [Timers::Both, Timers::Cpu, Timers::Neither];

#[derive(Clone, Debug)]
pub struct ChainLoad {
    pub scenario: Scenario,
    pub chain: SwapChain,
    /// The least frames and pixels, in percent of the oracle's.
    #[allow(dead_code, reason = "only the tests read it")]
    pub target: [f64; 2],
}

/// Each name starts with the GPU's milliseconds at scale 1.
pub fn loads() -> Vec<ChainLoad> {
    let machine = Machine {
        pacing: Pacing::Vsync,
        ..Machine::default()
    };
    let load = |name, script, target, change: fn(&mut ChainLoad)| {
        let (scenario, chain) = (Scenario::new(name, machine, script), SwapChain::default());
        let mut load = ChainLoad {
            scenario,
            chain,
            target,
        };
        change(&mut load);
        load
    };
    let relax = |load: &mut ChainLoad| load.chain.relaxed = true;
    vec![
        load("22", |_| 22.0, [99.0, 87.0], |_| ()),
        load("22, relaxed", |_| 22.0, [99.0, 87.0], relax),
        load(
            "22, four images",
            |_| 22.0,
            [98.5, 87.0],
            |it| it.chain.images = 4,
        ),
        load(
            "22, with spikes",
            |_| 22.0,
            [98.5, 86.0],
            |it| it.scenario.spike_chance = 0.01,
        ),
        load("17", |_| 17.0, [97.5, 87.0], |_| ()),
        load(
            "12, then 26, then 12",
            |t| middle(t, 12.0, 26.0),
            [99.0, 87.0],
            |_| (),
        ),
        load("12 to 30 and back, relaxed", ramp, [99.0, 87.0], relax),
        load(
            "28, CPU of 18, relaxed",
            |_| 28.0,
            [99.0, 79.0],
            |it| {
                (it.scenario.cpu, it.chain.relaxed) = (|_| 18.0, true);
            },
        ),
        load(
            "22 and 13 in turn",
            |_| 22.0,
            [99.0, 84.0],
            |it| it.scenario.odd_frames = 13.0 / 22.0,
        ),
        load(
            "10, with 1% strays",
            |_| 10.0,
            [99.0, 96.0],
            |it| it.chain.strays = 0.01,
        ),
        load(
            "8, capped at 25",
            |_| 8.0,
            [99.0, 96.0],
            |it| it.chain.cap = 25.0,
        ),
        load(
            "12, capped at 33.4 for 1 s",
            |_| 12.0,
            [99.0, 96.0],
            |it| {
                (it.chain.cap, it.chain.capped) = (33.4, (10.0, 11.0));
            },
        ),
        load(
            "26, capped at 33.4",
            |_| 26.0,
            [99.0, 95.0],
            |it| it.chain.cap = 33.4,
        ),
    ]
}

/// A name, and a change to make to every load.
pub type ChainVariation = (&'static str, fn(&mut ChainLoad));

pub const CHAIN_VARIATIONS: &[ChainVariation] = &[
    ("as defined", |_| ()),
    ("loads x 0.9", |it| it.scenario.gpu_factor = 0.9),
    ("loads x 1.15", |it| it.scenario.gpu_factor = 1.15),
    ("one more image", |it| it.chain.images += 1),
    ("30 Hz", |it| it.set_rate(30.0)),
    ("144 Hz", |it| it.set_rate(144.0)),
    ("10% of the cost is fixed", |it| {
        it.scenario.machine.fixed_share = 0.1
    }),
    ("45% of the cost is fixed", |it| {
        it.scenario.machine.fixed_share = 0.45
    }),
    ("twice the noise", |it| it.scenario.noise = 2.0),
    ("heavy-tailed noise", |it| it.scenario.heavy_tail = 0.1),
    ("bursty noise", |it| it.scenario.burst_chance = 0.02),
    ("twice the strays", |it| it.chain.strays *= 2.0),
    ("1% strays throughout", |it| it.chain.strays = 0.01),
    ("GPU times 5 frames late", |it| {
        it.scenario.machine.gpu_delay = 5
    }),
    ("frame clock off by 3%", |it| {
        it.scenario.machine.jitter = 0.03
    }),
];

impl ChainLoad {
    /// Keeps all work the same share of a refresh.
    fn set_rate(&mut self, hz: f64) {
        let slowness = self.scenario.machine.hz / hz;
        (self.scenario.machine.hz, self.scenario.slowness) = (hz, slowness);
        self.chain.cap *= slowness;
    }

    /// The predictive controller's mean score, when it is given the frame latency `hint`.
    pub fn score(
        &self,
        timers: Timers,
        hint: Option<u32>,
        seeds: RangeInclusive<u64>,
    ) -> ChainScore {
        let mut machine = self.scenario.machine;
        (machine.gpu_timer, machine.cpu_timer) =
            (timers == Timers::Both, timers != Timers::Neither);
        let mut governor = PredictiveGovernor::new(machine.hz).expect("a valid rate");
        governor.set_vsync(true);
        if let Some(frames) = hint {
            governor.set_frame_latency(frames).expect("a valid latency");
        }
        ChainScore::mean(seeds.map(|seed| {
            let frames = self.scenario.frames(seed);
            let played = self
                .chain
                .play(machine, &frames, seed, Some(&mut governor.clone()));
            let oracle = self.chain.play(machine, &frames, seed, None);
            self.chain.score(machine, &played, &oracle)
        }))
    }
}
