//! A machine whose frames queue in a swap chain, as under wgpu, in a browser or behind a compositor.

use super::machine::{Machine, Outcome, Random, Work, mean};
use acron_governor::{FrameTimes, GpuTime, ScaleController};

/// Times are milliseconds, and each refresh is one period of the target rate.
#[derive(Clone, Copy, Debug)]
pub struct SwapChain {
    pub images: usize,
    /// Whether a late frame is shown at once, torn, and does not wait for the next refresh.
    pub relaxed: bool,
    /// The chance that the compositor misses a refresh by itself.
    pub strays: f64,
    /// The period of a limiter outside the game, such as a battery saver, and the seconds when it is on.
    pub cap: f64,
    pub capped: (f64, f64),
}

/// What became of one frame behind the chain.
#[derive(Clone, Copy, Debug)]
pub struct Presented {
    /// It is late if it missed its refresh.
    pub outcome: Outcome,
    pub interval: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ChainScore {
    /// The frame rate and the pixels, in percent of the oracle's.
    pub frames: f64,
    pub pixels: f64,
    /// Moves of the scale by 0.02 or more, a minute.
    pub changes: f64,
    /// Torn frames, in percent.
    pub torn: f64,
}

impl Default for SwapChain {
    fn default() -> Self {
        Self {
            images: 3,
            relaxed: false,
            strays: 0.0,
            cap: 0.0,
            capped: (0.0, f64::INFINITY),
        }
    }
}

impl SwapChain {
    /// Plays `frames` under `controller`, or without one at the oracle's scales.
    pub fn play(
        &self,
        machine: Machine,
        frames: &[Work],
        seed: u64,
        mut controller: Option<&mut dyn ScaleController>,
    ) -> Vec<Presented> {
        let refresh = machine.budget();
        let mut random = Random::new(!seed);
        let (mut start, mut done, mut clock_error) = (0.0f64, 0.0f64, 0.0);
        // The first images are free from the start.
        let mut shown = vec![0.0f64; self.images];
        let mut presented: Vec<Presented> = Vec::with_capacity(frames.len());
        for (n, &work) in frames.iter().enumerate() {
            let is_capped = (self.capped.0..self.capped.1).contains(&(n as f64 / machine.hz));
            let least = work.cpu.max(if is_capped { self.cap } else { 0.0 });
            let oracle = machine.scale_within(work, least.max(refresh));
            let scale = controller.as_ref().map_or(oracle, |it| it.scale().into());

            done = done.max(start + work.cpu) + machine.gpu(work, scale);
            let stray = f64::from(random.uniform() < self.strays);
            let slot = refresh * ((shown[shown.len() - 1] / refresh + 1e-9).floor() + 1.0 + stray);
            let late = done > slot + 1e-9;
            shown.push(match (late, self.relaxed) {
                (false, _) => slot,
                (true, true) => done,
                (true, false) => refresh * (done / refresh - 1e-9).ceil(),
            });
            let interval = least.max(shown[n + 2] - start);
            start += interval;
            let outcome = Outcome {
                scale,
                oracle,
                late,
            };
            presented.push(Presented { outcome, interval });

            let Some(controller) = &mut controller else {
                continue;
            };
            let mut frame = interval - clock_error;
            if machine.jitter > 0.0 {
                clock_error = machine.jitter * refresh * Random::new(start.to_bits()).bell();
                frame += clock_error;
            }
            let timed = n
                .checked_sub(machine.gpu_delay)
                .filter(|_| machine.is_timed(n));
            let gpu = timed.map(|n| {
                let scale = presented[n].outcome.scale;
                GpuTime::new(machine.gpu(frames[n], scale) / 1e3, scale as f32)
            });
            let cpu = if machine.cpu_timer { work.cpu } else { 0.0 };
            controller.update(
                FrameTimes::new(frame / 1e3)
                    .with_cpu(cpu / 1e3)
                    .with_gpu(gpu),
            );
        }
        presented
    }

    pub fn score(
        &self,
        machine: Machine,
        played: &[Presented],
        oracle: &[Presented],
    ) -> ChainScore {
        let outcomes: Vec<Outcome> = played.iter().map(|frame| frame.outcome).collect();
        let score = machine.score(&outcomes);
        let time = |frames: &[Presented]| -> f64 {
            frames[machine.warm_up()..]
                .iter()
                .map(|frame| frame.interval)
                .sum()
        };
        ChainScore {
            frames: 100.0 * time(oracle) / time(played),
            pixels: score.pixels,
            changes: score.changes,
            torn: if self.relaxed { score.late } else { 0.0 },
        }
    }
}

impl ChainScore {
    /// Whether this has over 1 point fewer frames or 12 fewer pixels, with no such gain in the other to show for it.
    pub fn is_much_worse_than(&self, other: &Self) -> bool {
        let pixels = (self.pixels - other.pixels) / 12.0;
        let slower = self.frames < other.frames.min(100.0) - 1.0;
        (slower && pixels < 1.0) || (pixels < -1.0 && self.frames < other.frames + 1.0)
    }

    pub fn mean(scores: impl IntoIterator<Item = Self>) -> Self {
        let scores: Vec<Self> = scores.into_iter().collect();
        Self {
            frames: mean(&scores, |score| score.frames),
            pixels: mean(&scores, |score| score.pixels),
            changes: mean(&scores, |score| score.changes),
            torn: mean(&scores, |score| score.torn),
        }
    }
}
