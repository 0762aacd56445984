//! Machines and loads drawn at random, each played for five minutes behind a swap chain.
//!
//! A law can be fitted to a few loads. It cannot be fitted to these, since any seed gives new ones.

use super::machine::{Machine, Pacing, Random, Work};
use super::swap_chain::{ChainScore, SwapChain};
use acron_governor::PredictiveGovernor;

const SECONDS: f64 = 300.0;

/// One machine, and what it plays.
#[derive(Clone, Debug)]
pub struct Member {
    pub seed: u64,
    pub machine: Machine,
    pub chain: SwapChain,
    /// The deviations of the GPU's noise and drift, and the chance of a spike.
    pub noise: f64,
    pub drift: f64,
    pub spikes: f64,
    /// The CPU's work, in refreshes.
    pub cpu: f64,
    /// Each scene's GPU load at scale 1, in refreshes, and the second at which it ends.
    pub scenes: Vec<(f64, f64)>,
}

impl Member {
    pub fn draw(seed: u64) -> Self {
        // Hashed, so that these numbers are not those of the frames' noise.
        let mut random = Random::new(Random::new(seed).uniform().to_bits());
        let timers = random.uniform();
        let every = random.within(2.0, 41.0) as usize;
        let machine = Machine {
            hz: [60.0, 60.0, 120.0, 144.0][random.within(0.0, 4.0) as usize],
            pacing: Pacing::Vsync,
            fixed_share: random.within(0.1, 0.45),
            gpu_timer: timers < 0.5,
            gpu_every: if timers < 0.35 { 1 } else { every },
            cpu_timer: timers < 0.75,
            ..Machine::default()
        };
        let chain = SwapChain {
            images: if random.uniform() < 0.75 { 3 } else { 4 },
            relaxed: random.uniform() < 0.25,
            strays: random.sometimes(0.4, 0.0, 0.02),
            cap: random.sometimes(0.15, 1.04, 2.0) * machine.budget(),
            ..SwapChain::default()
        };
        let (mut scenes, mut end) = (Vec::new(), 0.0);
        while end < SECONDS {
            end += random.within(10.0, 120.0);
            scenes.push((random.within(0.4, 1.7), end));
        }
        Self {
            seed,
            machine,
            chain,
            noise: random.within(0.0, 0.08),
            drift: random.sometimes(0.5, 0.0, 0.03),
            spikes: random.sometimes(0.3, 0.0, 0.01),
            cpu: random.within(0.1, 0.8),
            scenes,
        }
    }

    pub fn frames(&self) -> Vec<Work> {
        let (hz, refresh) = (self.machine.hz, self.machine.budget());
        let mut random = Random::new(self.seed);
        let mut drift = 0.0;
        let frame = |n: usize| {
            let [a, b, c] = [(); 3].map(|()| random.bell());
            let spike = if random.uniform() < self.spikes {
                1.6
            } else {
                1.0
            };
            drift = 0.98 * drift + (1.0 - 0.98f64.powi(2)).sqrt() * self.drift * a;
            let scene = self.scenes.iter().find(|(_, end)| n as f64 / hz < *end);
            let (load, _) = scene.expect("the scenes outlast the run");
            Work {
                full: refresh * load * (1.0 + drift) * (1.0 + self.noise * b) * spike,
                cpu: refresh * self.cpu * (1.0 + 0.05 * c),
            }
        };
        (0..(SECONDS * hz) as usize).map(frame).collect()
    }

    /// The score with the machine's own timers, and the score with none.
    pub fn scores(&self) -> [ChainScore; 2] {
        let (frames, seed) = (self.frames(), self.seed);
        let oracle = self.chain.play(self.machine, &frames, seed, None);
        let score = |machine: Machine| {
            let mut governor = PredictiveGovernor::new(machine.hz).expect("a valid rate");
            governor.set_vsync(true);
            let played = self.chain.play(machine, &frames, seed, Some(&mut governor));
            self.chain.score(machine, &played, &oracle)
        };
        let own = score(self.machine);
        let bare = Machine {
            cpu_timer: false,
            gpu_timer: false,
            ..self.machine
        };
        [
            own,
            if self.machine.cpu_timer {
                score(bare)
            } else {
                own
            },
        ]
    }
}

pub fn is_served_badly(score: &ChainScore) -> bool {
    score.frames < 98.0 || score.pixels < 85.0 || score.changes > 40.0
}
