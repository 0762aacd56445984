//! When enemies come. The schedule is a timer group of plain events.

use std::hash::{Hash, Hasher};

use acron_timers::{EventTimers, TimerId};
use glam::Vec3;

use super::{arena::GATES, enemy::Breed, one_shot};

/// Seconds of calm before a wave, once the arena is clear.
const BREAK: f64 = 3.0;
/// Seconds after which the next wave comes, clear or not.
const LONGEST_WAVE: f64 = 25.0;
/// Seconds over which a wave comes in.
const ENTRANCE: f64 = 6.0;
const LARGEST_WAVE: u32 = 36;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cue {
    NextWave,
    Enter { breed: Breed, gate: u8 },
}

#[derive(Debug)]
pub struct Waves {
    /// 0 before the first.
    pub number: u32,
    pub resting: bool,
    cues: EventTimers<Cue>,
    next_wave: TimerId,
}

impl Default for Waves {
    fn default() -> Self {
        let mut cues = EventTimers::new();
        let next_wave = cues.add(one_shot(BREAK).with_autostart(true), Cue::NextWave);
        Self {
            number: 0,
            resting: true,
            cues,
            next_wave,
        }
    }
}

impl Hash for Waves {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.number, self.resting).hash(hasher);
        for id in self.cues.ids() {
            (self.cues.event(id), self.cues.time_left(id)).hash(hasher);
        }
    }
}

impl Waves {
    /// Lets `dt` pass, and calls `enter` for each enemy that is due.
    pub fn step(&mut self, dt: f32, mut enter: impl FnMut(Breed, Vec3)) {
        let _ = self.cues.tick(dt);
        while let Some(cue) = self.cues.poll() {
            match cue {
                Cue::NextWave => self.begin_wave(),
                Cue::Enter { breed, gate } => enter(breed, GATES[usize::from(gate)]),
            }
        }
    }

    fn begin_wave(&mut self) {
        self.number += 1;
        self.resting = false;
        self.next_wave_in(LONGEST_WAVE);
        let size = LARGEST_WAVE.min(2 + 3 * self.number);
        for (index, gate) in (0..size).zip((0..GATES.len() as u8).cycle()) {
            let breed = if index % 7 == 6 {
                Breed::Brute
            } else {
                Breed::Runner
            };
            let wait = ENTRANCE * f64::from(index) / f64::from(size);
            self.cues
                .after(wait, Cue::Enter { breed, gate })
                .expect("a wait of a few seconds");
        }
    }

    /// To be called while no enemy is alive. Tells whether that just ended a wave.
    pub fn arena_is_clear(&mut self) -> bool {
        let more_to_come = self.cues.len() > 1;
        if self.resting || more_to_come {
            return false;
        }
        self.resting = true;
        self.next_wave_in(BREAK);
        true
    }

    fn next_wave_in(&mut self, seconds: f64) {
        self.cues
            .start_with(self.next_wave, seconds)
            .expect("a wait of a few seconds");
    }
}
