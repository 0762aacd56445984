//! A noise-free game for scripted tests. Times here are milliseconds.

use crate::machine::{Machine, Outcome, Pacing, Work};
use acron_governor::PredictiveGovernor;

pub struct Game {
    pub machine: Machine,
    pub governor: PredictiveGovernor,
}

impl Game {
    pub fn new(machine: Machine) -> Self {
        let governor = PredictiveGovernor::new(machine.hz)
            .unwrap()
            .with_vsync(machine.pacing == Pacing::Vsync);
        Self { machine, governor }
    }

    pub fn timed() -> Self {
        Self::new(Machine::default())
    }

    /// With frame times alone.
    pub fn blind(pacing: Pacing) -> Self {
        Self::new(Machine {
            pacing,
            cpu_timer: false,
            gpu_timer: false,
            ..Machine::default()
        })
    }

    /// Plays `seconds` of frames, whose GPU and CPU work `script` gives by frame number.
    pub fn script(&mut self, seconds: f64, script: impl Fn(usize) -> (f64, f64)) -> Vec<Outcome> {
        let frames = (0..(seconds * self.machine.hz) as usize).map(script);
        let frames: Vec<Work> = frames.map(|(full, cpu)| Work { full, cpu }).collect();
        self.machine.play(&frames, &mut self.governor)
    }

    /// Plays `seconds` of a steady GPU load, with little for the CPU to do.
    pub fn play(&mut self, seconds: f64, load: f64) -> Vec<Outcome> {
        self.script(seconds, |_| (load, 3.0))
    }

    pub fn scale(&self) -> f32 {
        self.governor.scale()
    }
}

pub const PACINGS: [Pacing; 3] = [Pacing::Free, Pacing::Capped, Pacing::Vsync];

/// Each pacing with each subset of the timers.
pub fn every_machine() -> impl Iterator<Item = Machine> {
    PACINGS.into_iter().flat_map(|pacing| {
        [(true, true), (true, false), (false, true), (false, false)].map(
            |(cpu_timer, gpu_timer)| Machine {
                pacing,
                cpu_timer,
                gpu_timer,
                ..Machine::default()
            },
        )
    })
}

pub fn late(frames: &[Outcome]) -> usize {
    frames.iter().filter(|frame| frame.late).count()
}

pub fn moves(frames: &[Outcome]) -> usize {
    frames
        .windows(2)
        .filter(|pair| pair[0].scale != pair[1].scale)
        .count()
}

/// The pixels drawn, as a share of the oracle's.
pub fn pixels(frames: &[Outcome]) -> f64 {
    frames
        .iter()
        .map(|frame| (frame.scale / frame.oracle).powi(2))
        .sum::<f64>()
        / frames.len() as f64
}
