//! Made-up captures of vsynced games, with the kinds of timer jitter that real ones show.

/// Frame times in seconds: as the game measured them, and as the display showed them.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    pub measured: Vec<f64>,
    pub shown: Vec<f64>,
}

/// How timestamps stray from the refreshes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jitter {
    /// Either way, with heavy tails.
    Symmetric,
    /// Only ever late, now and then by most of a frame.
    Late,
    /// A slow wander with spikes on top.
    Wander,
    /// Calm stretches and stormy ones.
    Bursts,
    /// Sudden shifts that last for a while, as when the game's load changes.
    Shifts,
    /// Slow frames drain a present queue, and quick ones refill it.
    Queue,
    /// As `Symmetric`, on a timer that counts whole milliseconds.
    Coarse,
    /// Errors that never come back, as without vsync under a sloppy frame limiter.
    Walk,
}

impl Jitter {
    pub const ALL: [Self; 8] = [
        Self::Symmetric,
        Self::Late,
        Self::Wander,
        Self::Bursts,
        Self::Shifts,
        Self::Queue,
        Self::Coarse,
        Self::Walk,
    ];

    /// Each frame's offset from its refresh. At strength 1, about one frame time in ten is 2.4 ms off.
    fn offsets(self, strength: f64, random: &mut Random) -> impl FnMut() -> f64 {
        let mut state = 0.0_f64;
        move || {
            let milliseconds = match self {
                Self::Symmetric | Self::Coarse => {
                    0.5 * random.bell() * (0.95 * random.bell()).exp()
                }
                Self::Late => (0.68 * random.bell().exp()).min(15.5),
                Self::Wander => {
                    state = 0.97 * state + 0.45 * random.bell();
                    state + 0.33 * (1.25 * random.bell()).exp().min(36.0)
                }
                Self::Bursts => {
                    if random.chance(if state == 0.0 { 0.01 } else { 0.04 }) {
                        state = 1.0 - state;
                    }
                    (0.45 + 1.9 * state) * random.bell()
                }
                Self::Shifts => {
                    if random.chance(0.02) {
                        state = 9.0 * random.uniform();
                    }
                    state + 0.5 * random.bell() * (0.9 * random.bell()).exp()
                }
                Self::Walk => {
                    state +=
                        (0.95 * random.bell() * (0.85 * random.bell()).exp()).clamp(-12.0, 12.0);
                    state
                }
                Self::Queue => {
                    let overrun = 1.6 * (0.8 * random.bell()).exp() - 3.0;
                    state = (state + overrun).clamp(0.0, 20.0);
                    state + 0.4 * random.bell()
                }
            };
            strength * milliseconds / 1000.0
        }
    }
}

/// A game on a vsynced display.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub refresh_hz: f64,
    pub jitter: Jitter,
    /// 1 for a rough game, 0.07 for a desktop compositor.
    pub strength: f64,
    /// The chance that a frame misses a refresh.
    pub misses: f64,
}

impl Game {
    pub fn capture(self, frames: usize, seed: u64) -> Capture {
        let (mut jitter_random, mut miss_random) = (Random(seed), Random(!seed));
        let mut offset = self.jitter.offsets(self.strength, &mut jitter_random);
        let mut capture = Capture::default();
        let (mut display_time, mut timestamp) = (0.0, offset());
        for _ in 0..frames {
            let shown = if miss_random.chance(self.misses) {
                2.0
            } else {
                1.0
            } / self.refresh_hz;
            display_time += shown;
            let mut next = (display_time + offset()).max(timestamp + 0.0005);
            if self.jitter == Jitter::Coarse {
                next = (next * 1000.0).ceil() / 1000.0;
            }
            capture.measured.push(next - timestamp);
            capture.shown.push(shown);
            timestamp = next;
        }
        capture
    }
}

/// SplitMix64, so that every run sees the same captures.
struct Random(u64);

impl Random {
    fn uniform(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ (z >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.uniform() < probability
    }

    /// Normally distributed.
    fn bell(&mut self) -> f64 {
        (-2.0 * (1.0 - self.uniform()).ln()).sqrt() * (std::f64::consts::TAU * self.uniform()).cos()
    }
}
