//! How long a frame lasts anyway because of the CPU. The GPU may use all of that time.

use super::pace::DISTINCT;

/// Times are in periods of the target rate. An unknown CPU time is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CpuLoad {
    pub level: f64,
    last: f64,
    /// Whether a slow frame was seen not to wait for a refresh, as behind a queue.
    unrounded: bool,
}

const GAIN: f64 = 0.25;
/// A CPU time leaves out up to this share of the frame's work.
const UNTIMED: f64 = 0.04;

impl CpuLoad {
    /// Takes a frame, and gives how much of it the CPU accounts for. That is at least 1.
    pub fn measure(&mut self, cpu: f64, frame: f64, vsync: bool) -> f64 {
        // The lesser of two in a row leaves out hitches. Of two that agree it would only be too low.
        let lasting = cpu.min(core::mem::replace(&mut self.last, cpu));
        let agrees = (1.0 / DISTINCT..DISTINCT).contains(&(cpu / self.level));
        let (sample, gain) = if agrees {
            (cpu, GAIN / 8.0)
        } else {
            (lasting, GAIN)
        };
        self.level += (sample - self.level) * gain;
        if cpu <= 1.0 {
            return 1.0;
        }
        let short = frame > 0.0 && frame < libm::ceil(lasting) * (1.0 - 2.0 * UNTIMED);
        self.unrounded |= lasting > 1.0 && short;
        let period = self.period_at(cpu, vsync);
        frame.clamp(period, period * (1.0 + UNTIMED))
    }

    /// The period of frames that the GPU does not delay.
    pub fn period(&self, vsync: bool) -> f64 {
        self.period_at(self.level, vsync)
    }

    fn period_at(&self, cpu: f64, vsync: bool) -> f64 {
        if cpu > 1.0 && vsync && !self.unrounded {
            libm::ceil(cpu)
        } else {
            cpu.max(1.0)
        }
    }
}
