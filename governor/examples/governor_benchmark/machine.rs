//! A simulated machine: what each frame costs, what the controller is told, and the score.

use acron_governor::{FrameTimes, GpuTime, ScaleController};

/// The lowest scale in the benchmark, for the controllers and the oracle alike.
pub const FLOOR: f32 = 0.5;
/// Frames before this many seconds are not scored.
const WARM_UP: f64 = 5.0;

/// How a frame's work becomes the time until the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pacing {
    /// The next frame starts at once.
    Free,
    /// A limiter sleeps out the period. A late frame waits for nothing.
    Capped,
    /// Every frame waits for a refresh.
    Vsync,
}

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub hz: f64,
    pub pacing: Pacing,
    pub cpu_timer: bool,
    pub gpu_timer: bool,
    /// The share of the GPU's time that does not depend on the scale.
    pub fixed_share: f64,
    /// The rest goes with the scale to this power.
    pub exponent: f64,
    /// How many frames late a GPU time arrives.
    pub gpu_delay: usize,
    /// One frame in this many is timed.
    pub gpu_every: usize,
    /// How many frames late the frame and CPU times arrive, as behind a queue of frames.
    pub frame_delay: usize,
    /// The error of the clock that takes frame times, as a share of the period.
    pub jitter: f64,
    /// Whether CPU and GPU take turns, as in software rendering, instead of working side by side.
    pub serial: bool,
}

/// One frame's work in milliseconds: the GPU's at scale 1, and the CPU's.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub full: f64,
    pub cpu: f64,
}

/// What became of one frame.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub scale: f64,
    pub oracle: f64,
    /// Late, where the oracle's frame is not.
    pub late: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// Late frames, in percent.
    pub late: f64,
    /// Pixels, in percent of the oracle's. Those beyond the oracle's do not count.
    pub pixels: f64,
    /// Moves of the scale by 0.02 or more, a minute.
    pub changes: f64,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            hz: 60.0,
            pacing: Pacing::Free,
            cpu_timer: true,
            gpu_timer: true,
            fixed_share: 0.3,
            exponent: 2.0,
            gpu_delay: 2,
            gpu_every: 1,
            frame_delay: 0,
            jitter: 0.0,
            serial: false,
        }
    }
}

impl Machine {
    pub fn budget(&self) -> f64 {
        1000.0 / self.hz
    }

    pub fn gpu(&self, work: Work, scale: f64) -> f64 {
        work.full * (self.fixed_share + (1.0 - self.fixed_share) * scale.powf(self.exponent))
    }

    /// Whether a GPU time arrives after frame `n`.
    pub fn is_timed(&self, n: usize) -> bool {
        self.gpu_timer && n % self.gpu_every == 0
    }

    fn busy(&self, work: Work, scale: f64) -> f64 {
        let gpu = self.gpu(work, scale);
        if self.serial {
            work.cpu + gpu
        } else {
            work.cpu.max(gpu)
        }
    }

    fn shown(&self, busy: f64) -> f64 {
        match self.pacing {
            Pacing::Free => busy,
            Pacing::Capped => busy.max(self.budget()),
            Pacing::Vsync => self.budget() * (busy / self.budget() - 1e-9).ceil(),
        }
    }

    /// The largest scale that costs this frame no time, for one who knows its work in advance.
    pub fn oracle(&self, work: Work) -> f64 {
        let allowed = if self.serial {
            self.budget() - work.cpu
        } else {
            self.shown(self.budget().max(work.cpu))
        };
        self.scale_within(work, allowed)
    }

    /// The largest scale at which the GPU takes no longer than `allowed`, or else the floor.
    pub fn scale_within(&self, work: Work, allowed: f64) -> f64 {
        let scaled = (allowed / work.full - self.fixed_share) / (1.0 - self.fixed_share);
        scaled
            .max(0.0)
            .powf(self.exponent.recip())
            .clamp(FLOOR.into(), 1.0)
    }

    pub fn outcome(&self, work: Work, scale: f64) -> Outcome {
        let oracle = self.oracle(work);
        let is_late = |scale| self.busy(work, scale) > self.budget() + 1e-9;
        Outcome {
            scale,
            oracle,
            late: is_late(scale) && !is_late(oracle),
        }
    }

    /// Plays `frames` under `controller`, whose answer to each frame applies to the next.
    pub fn play(&self, frames: &[Work], controller: &mut dyn ScaleController) -> Vec<Outcome> {
        let mut outcomes: Vec<Outcome> = Vec::with_capacity(frames.len());
        let mut clock = Random::new(frames.len() as u64);
        let mut clock_error = 0.0;
        for (n, &work) in frames.iter().enumerate() {
            outcomes.push(self.outcome(work, controller.scale().into()));
            let past = |delay| n.checked_sub(delay).map(|n| (frames[n], outcomes[n].scale));
            let Some((work, scale)) = past(self.frame_delay) else {
                continue;
            };

            // A late reading of the clock lengthens one frame and shortens the next.
            let earlier_error =
                std::mem::replace(&mut clock_error, self.jitter * self.budget() * clock.bell());
            let frame = self.shown(self.busy(work, scale)) + clock_error - earlier_error;
            let cpu = if self.cpu_timer { work.cpu } else { f64::NAN };
            let gpu = past(self.gpu_delay).filter(|_| self.is_timed(n));
            let gpu =
                gpu.map(|(work, scale)| GpuTime::new(self.gpu(work, scale) / 1e3, scale as f32));
            controller.update(
                FrameTimes::new(frame / 1e3)
                    .with_cpu(cpu / 1e3)
                    .with_gpu(gpu),
            );
        }
        outcomes
    }

    /// How many frames at the start are not scored.
    pub fn warm_up(&self) -> usize {
        (WARM_UP * self.hz) as usize
    }

    pub fn score(&self, outcomes: &[Outcome]) -> Score {
        let scored = &outcomes[self.warm_up()..];
        let sum = |term: fn(&Outcome) -> f64| scored.iter().map(term).sum::<f64>();
        let (mut counted, mut changes) = (scored[0].scale, 0.0);
        for frame in scored {
            if (frame.scale - counted).abs() >= 0.02 {
                (counted, changes) = (frame.scale, changes + 1.0);
            }
        }
        Score {
            late: 100.0 * sum(|frame| frame.late.into()) / scored.len() as f64,
            pixels: 100.0 * sum(|frame| frame.scale.min(frame.oracle).powi(2))
                / sum(|frame| frame.oracle.powi(2)),
            changes: changes * 60.0 * self.hz / scored.len() as f64,
        }
    }
}

impl Score {
    pub fn mean(scores: impl IntoIterator<Item = Self>) -> Self {
        let scores: Vec<Self> = scores.into_iter().collect();
        Self {
            late: mean(&scores, |score| score.late),
            pixels: mean(&scores, |score| score.pixels),
            changes: mean(&scores, |score| score.changes),
        }
    }
}

pub fn mean<T>(items: &[T], part: fn(&T) -> f64) -> f64 {
    items.iter().map(part).sum::<f64>() / items.len() as f64
}

/// SplitMix64, so that the benchmark can be ported to any language and give the same frames.
#[derive(Debug)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn uniform(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn within(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.uniform()
    }

    /// For a `share` of calls, a number in that range. For the rest, 0.
    pub fn sometimes(&mut self, share: f64, least: f64, most: f64) -> f64 {
        f64::from(self.uniform() < share) * self.within(least, most)
    }

    /// Nearly normal, with mean 0 and deviation 1.
    pub fn bell(&mut self) -> f64 {
        ((0..4).map(|_| self.uniform()).sum::<f64>() - 2.0) * 3f64.sqrt()
    }
}
