//! When enemies come. The schedule is a timer group of plain events.

use std::hash::{Hash, Hasher};

use acron_timers::{EventTimers, TimerId};
use glam::Vec3;

use super::arena::GATES;
use super::enemy::EnemyKind;
use super::util::one_shot;

/// From the arena being clear to the next wave.
const BREAK_SECONDS: f64 = 3.0;
/// After this long the next wave comes, even if enemies remain.
const MAX_WAVE_SECONDS: f64 = 25.0;
/// A wave's enemies spawn evenly over this time.
const SPAWN_SECONDS: f64 = 6.0;
const MAX_WAVE_SIZE: u32 = 36;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum WaveEvent {
    NextWave,
    Spawn { kind: EnemyKind, gate: u8 },
}

#[derive(Debug)]
pub struct Waves {
    /// 0 before the first.
    pub number: u32,
    pub between_waves: bool,
    timers: EventTimers<WaveEvent>,
    next_wave: TimerId,
}

impl Default for Waves {
    fn default() -> Self {
        let mut timers = EventTimers::new();
        let next_wave = timers.add(
            one_shot(BREAK_SECONDS).with_autostart(true),
            WaveEvent::NextWave,
        );
        Self {
            number: 0,
            between_waves: true,
            timers,
            next_wave,
        }
    }
}

impl Hash for Waves {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.number, self.between_waves).hash(hasher);
        for id in self.timers.ids() {
            (self.timers.event(id), self.timers.time_left(id)).hash(hasher);
        }
    }
}

impl Waves {
    /// Lets `dt` pass, and calls `spawn` for each enemy that is due.
    pub fn step(&mut self, dt: f32, mut spawn: impl FnMut(EnemyKind, Vec3)) {
        let _ = self.timers.tick(dt);
        while let Some(event) = self.timers.poll() {
            match event {
                WaveEvent::NextWave => self.begin_wave(),
                WaveEvent::Spawn { kind, gate } => spawn(kind, GATES[usize::from(gate)]),
            }
        }
    }

    fn begin_wave(&mut self) {
        self.number += 1;
        self.between_waves = false;
        self.next_wave_in(MAX_WAVE_SECONDS);
        let size = MAX_WAVE_SIZE.min(2 + 3 * self.number);
        for (index, gate) in (0..size).zip((0..GATES.len() as u8).cycle()) {
            let kind = if index % 7 == 6 {
                EnemyKind::Brute
            } else {
                EnemyKind::Runner
            };
            let wait = SPAWN_SECONDS * f64::from(index) / f64::from(size);
            self.timers
                .after(wait, WaveEvent::Spawn { kind, gate })
                .expect("a wait of a few seconds");
        }
    }

    /// To be called while no enemy is alive. Tells whether that just ended a wave.
    pub fn arena_is_clear(&mut self) -> bool {
        let more_to_come = self.timers.len() > 1;
        if self.between_waves || more_to_come {
            return false;
        }
        self.between_waves = true;
        self.next_wave_in(BREAK_SECONDS);
        true
    }

    fn next_wave_in(&mut self, seconds: f64) {
        self.timers
            .start_with(self.next_wave, seconds)
            .expect("a wait of a few seconds");
    }
}
