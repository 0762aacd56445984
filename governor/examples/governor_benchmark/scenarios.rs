//! The loads that the controllers are scored on, and the ways in which they are varied.

use super::machine::{Machine, Outcome, Pacing, Random, Score, Work};
use acron_governor::{Governor, PredictiveGovernor};
use std::ops::RangeInclusive;

/// Every run is this many seconds long.
const LENGTH: f64 = 60.0;

/// Milliseconds of work at a time in seconds.
type Script = fn(f64) -> f64;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: &'static str,
    pub machine: Machine,
    load: Script,
    /// Takes the place of `load` and its noise.
    capture: Option<Vec<f64>>,
    pub cpu: Script,
    /// Whether the frame at 20 s takes 250 ms.
    hitch: bool,
    /// The chance that a frame costs the GPU `spike_size` times as much.
    pub spike_chance: f64,
    pub spike_size: f64,
    /// Multiplies the GPU's work on every second frame.
    pub odd_frames: f64,
    /// Adds this share on average: less to most frames, and many times as much to a few.
    pub heavy_tail: f64,
    /// The chance that a burst of costly frames begins. It lasts five frames on average.
    pub burst_chance: f64,
    /// Multiplies the noise and the drift.
    pub noise: f64,
    /// Multiplies the GPU's work.
    pub gpu_factor: f64,
    /// Multiplies all work.
    pub slowness: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    Stepped,
    Predictive,
    Oracle,
}

/// `inside` from 20 s to 40 s, and `outside` for the rest.
pub fn middle(t: f64, outside: f64, inside: f64) -> f64 {
    if (20.0..40.0).contains(&t) {
        inside
    } else {
        outside
    }
}

pub fn ramp(t: f64) -> f64 {
    12.0 + 18.0 * (1.0 - (t - 35.0).abs() / 25.0).max(0.0)
}

fn cpu_stretch(t: f64) -> f64 {
    middle(t, 6.0, 26.0)
}

/// With both timers.
pub fn timed() -> Vec<Scenario> {
    let new = |name, load| Scenario::new(name, Machine::default(), load);
    let fast_display = Machine {
        hz: 144.0,
        pacing: Pacing::Vsync,
        ..Machine::default()
    };
    vec![
        new("steady", |_| 22.0),
        new("step_up", |t| if t < 20.0 { 12.0 } else { 26.0 }),
        new("step_down", |t| if t < 20.0 { 26.0 } else { 12.0 }),
        new("ramp", ramp),
        new("bursts", |t| {
            if t >= 8.0 && t % 4.0 < 0.25 {
                26.0
            } else {
                14.0
            }
        }),
        Scenario {
            hitch: true,
            ..new("hitch", |_| 13.0)
        },
        Scenario {
            cpu: cpu_stretch,
            ..new("cpu_bound", |_| 12.0)
        },
        Scenario {
            cpu: |_| 3.0,
            ..Scenario::new("hz144", fast_display, |t| middle(t, 5.0, 11.0))
        },
        new("overload", |t| middle(t, 12.0, 50.0)),
    ]
}

/// With no GPU timer.
pub fn blind() -> Vec<Scenario> {
    let with_cpu = Machine {
        pacing: Pacing::Vsync,
        gpu_timer: false,
        ..Machine::default()
    };
    let neither = Machine {
        cpu_timer: false,
        ..with_cpu
    };
    let free = Machine {
        pacing: Pacing::Free,
        ..neither
    };
    vec![
        Scenario::new("blind_step", with_cpu, |t| middle(t, 12.0, 26.0)),
        Scenario::new("blind_steady", with_cpu, |_| 22.0),
        Scenario::new("blind_ramp", with_cpu, ramp),
        Scenario {
            hitch: true,
            ..Scenario::new("dt_hitch", neither, |_| 13.0)
        },
        Scenario {
            cpu: cpu_stretch,
            ..Scenario::new("dt_cpu", neither, |_| 12.0)
        },
        Scenario::new("dt_free", free, |t| middle(t, 12.0, 26.0)),
    ]
}

/// The group, with one frame in a hundred costing 1.6 times as much.
pub fn with_spikes(group: Vec<Scenario>) -> Vec<Scenario> {
    group
        .into_iter()
        .map(|scenario| Scenario {
            spike_chance: 0.01,
            ..scenario
        })
        .collect()
}

/// A real game's times as the load, scaled to a median of 20 ms. A short capture is repeated.
pub fn real(times: &[f64]) -> Vec<Scenario> {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    let median = sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2]);
    let capture = Some(times.iter().map(|time| time / median * 20.0).collect());
    vec![Scenario {
        capture,
        ..Scenario::new("capture", Machine::default(), |_| 0.0)
    }]
}

/// A name, and a change to make to every scenario.
pub type Variation = (&'static str, fn(&mut Scenario));

pub const VARIATIONS: &[Variation] = &[
    ("as defined", |_| ()),
    ("10% of the cost is fixed", |s| s.machine.fixed_share = 0.1),
    ("50% of the cost is fixed", |s| s.machine.fixed_share = 0.5),
    ("cost goes with scale^1.5", |s| s.machine.exponent = 1.5),
    ("loads x 0.85", |s| s.gpu_factor = 0.85),
    ("loads x 1.15", |s| s.gpu_factor = 1.15),
    ("a third of the noise", |s| s.noise = 1.0 / 3.0),
    ("twice the noise", |s| s.noise = 2.0),
    ("spikes of x 1.3", |s| s.spike_size = 1.3),
    ("spikes of x 3", |s| s.spike_size = 3.0),
    ("heavy-tailed noise", |s| s.heavy_tail = 0.1),
    ("bursty noise", |s| s.burst_chance = 0.02),
    ("a GPU time every 15 frames", |s| s.machine.gpu_every = 15),
    ("GPU times at once", |s| s.machine.gpu_delay = 0),
    ("GPU times 5 frames late", |s| s.machine.gpu_delay = 5),
    ("all times 2 frames later", |s| {
        (s.machine.frame_delay, s.machine.gpu_delay) = (2, 4)
    }),
    ("frame clock off by 3%", |s| s.machine.jitter = 0.03),
    ("vsync throughout", |s| s.machine.pacing = Pacing::Vsync),
    ("a limiter throughout", |s| {
        (s.machine.pacing, s.machine.jitter) = (Pacing::Capped, 0.003)
    }),
    ("half the rate", |s| {
        (s.machine.hz, s.slowness) = (s.machine.hz / 2.0, 2.0)
    }),
    ("software rendering", software_rendering),
];

/// A quarter of the rate under a limiter, noisy, with a large fixed cost, and CPU and GPU in turn.
pub fn software_rendering(scenario: &mut Scenario) {
    let hz = scenario.machine.hz / 4.0;
    let pacing = Pacing::Capped;
    scenario.machine = Machine {
        hz,
        pacing,
        fixed_share: 0.45,
        jitter: 0.003,
        serial: true,
        ..scenario.machine
    };
    (scenario.slowness, scenario.gpu_factor, scenario.noise) = (2.0, 1.4, 2.5);
}

impl Scenario {
    pub fn new(name: &'static str, machine: Machine, load: Script) -> Self {
        Self {
            name,
            machine,
            load,
            capture: None,
            cpu: |_| 6.0,
            hitch: false,
            spike_chance: 0.0,
            spike_size: 1.6,
            odd_frames: 1.0,
            heavy_tail: 0.0,
            burst_chance: 0.0,
            noise: 1.0,
            gpu_factor: 1.0,
            slowness: 1.0,
        }
    }

    pub fn frames(&self, seed: u64) -> Vec<Work> {
        let hz = self.machine.hz;
        let mut random = Random::new(seed);
        // A stream of its own leaves the plain loads as they are defined.
        let mut uneven = Random::new(seed << 32);
        let (mut drift, mut burst) = (0.0, 1.0);
        let frame = |n: usize| {
            let t = n as f64 / hz;
            let [a, b, c] = [(); 3].map(|()| self.noise * random.bell());
            let spike = if random.uniform() < self.spike_chance {
                self.spike_size
            } else {
                1.0
            };
            drift = 0.98 * drift + (1.0 - 0.98f64.powi(2)).sqrt() * 0.02 * a;
            let (full, cpu) = match &self.capture {
                Some(times) => (times[n % times.len()], (self.cpu)(t)),
                None if self.hitch && t == 20.0 => (250.0, 250.0),
                None => (
                    (self.load)(t) * (1.0 + drift) * (1.0 + 0.03 * b) * spike,
                    (self.cpu)(t) * (1.0 + 0.05 * c),
                ),
            };
            let alternation = if n % 2 == 1 { self.odd_frames } else { 1.0 };
            if uneven.uniform() < self.burst_chance {
                burst = uneven.within(1.2, 2.0);
            } else if uneven.uniform() < 0.2 {
                burst = 1.0;
            }
            // Pareto's distribution, with no finite variance.
            let tail = 1.0 + self.heavy_tail * ((1.0 - uneven.uniform()).sqrt().recip() - 1.0);
            Work {
                full: full * alternation * burst * tail * self.gpu_factor * self.slowness,
                cpu: cpu * self.slowness,
            }
        };
        (0..(LENGTH * hz) as usize).map(frame).collect()
    }

    pub fn play(&self, player: Player, seed: u64) -> Vec<Outcome> {
        let (machine, frames) = (self.machine, self.frames(seed));
        match player {
            Player::Stepped => {
                let mut governor = Governor::new();
                governor.set_target_rate(machine.hz).expect("a valid rate");
                machine.play(&frames, &mut governor)
            }
            Player::Predictive => {
                let governor = PredictiveGovernor::new(machine.hz).expect("a valid rate");
                machine.play(
                    &frames,
                    &mut governor.with_vsync(machine.pacing == Pacing::Vsync),
                )
            }
            Player::Oracle => frames
                .iter()
                .map(|&work| machine.outcome(work, machine.oracle(work)))
                .collect(),
        }
    }
}

/// The mean over scenarios and seeds.
pub fn score(group: &[Scenario], player: Player, seeds: RangeInclusive<u64>) -> Score {
    let runs = group
        .iter()
        .flat_map(|scenario| seeds.clone().map(move |seed| (scenario, seed)));
    Score::mean(runs.map(|(scenario, seed)| scenario.machine.score(&scenario.play(player, seed))))
}
