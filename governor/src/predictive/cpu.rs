//! How long a frame lasts anyway because of the CPU. The GPU may use all of that time.

use super::fields::{TIMES, fields};
use super::target::Target;

/// Fitted: a frame's weight in the CPU's level.
const GAIN: f64 = 0.25;
/// Fitted: a CPU time leaves out about this share of the frame's work.
const UNTIMED_SHARE: f64 = 0.04;
/// Derived: a frame under this share of its whole refreshes is shorter than a clock's jitter explains.
const ROUNDED_SHARE: f64 = 0.9;

/// An unknown CPU time is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CpuLoad {
    level: f64,
    last: f64,
    /// Whether a slow frame was seen not to wait for a refresh, as behind a queue.
    unrounded: bool,
}

fields! { CpuLoad => level, last, unrounded in TIMES }

impl CpuLoad {
    pub fn measure(&mut self, cpu: f64, frame: f64, target: Target) {
        // The lesser of two in a row leaves out hitches.
        let lasting = cpu.min(core::mem::replace(&mut self.last, cpu));
        self.level += (lasting - self.level) * GAIN;
        let rounded = ROUNDED_SHARE * self.period_at(lasting, target);
        self.unrounded |= lasting > target.budget && frame > 0.0 && frame < rounded;
    }

    pub fn level(&self) -> f64 {
        self.level
    }

    /// The period of frames that the GPU does not delay. It is at least the budget.
    pub fn period(&self, target: Target) -> f64 {
        self.period_at(self.level, target)
    }

    /// The same for the latest frame alone, which took `frame`.
    pub fn last_period(&self, frame: f64, target: Target) -> f64 {
        let period = self.period_at(self.last, target);
        let allows = self.last > target.budget;
        frame.clamp(period, period * (1.0 + f64::from(allows) * UNTIMED_SHARE))
    }

    fn period_at(&self, cpu: f64, target: Target) -> f64 {
        let periods = (cpu / target.budget).max(1.0);
        let rounds = target.vsync && !self.unrounded;
        target.budget * if rounds { libm::ceil(periods) } else { periods }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(frames: usize, cpu: f64, frame: f64) -> CpuLoad {
        let mut load = CpuLoad::default();
        (0..frames).for_each(|_| load.measure(cpu, frame, Target::TEST));
        load
    }

    #[test]
    fn one_slow_frame_is_left_out_of_the_level() {
        assert_eq!(
            [after(1, 0.5, 0.5).level(), after(2, 0.5, 0.5).level()],
            [0.0, 0.125]
        );
    }

    #[test]
    fn a_slow_cpu_takes_whole_refreshes_until_a_frame_shows_that_it_does_not() {
        let period = |cpu, frame| after(99, cpu, frame).period(Target::TEST) as f32;
        assert_eq!(
            [period(0.012, 0.0181), period(0.012, 0.0179)],
            [0.02, 0.012]
        );
        assert_eq!([period(0.012, 0.0), period(0.008, 0.008)], [0.02, 0.01]);
        let free = Target {
            vsync: false,
            ..Target::TEST
        };
        assert_eq!(after(99, 0.012, 0.02).period(free) as f32, 0.012);
    }

    #[test]
    fn only_a_slow_cpu_is_allowed_some_untimed_work() {
        let period = |cpu, frame| after(9, cpu, cpu).last_period(frame, Target::TEST) as f32;
        assert_eq!(
            [0.01, 0.0152, 0.02].map(|frame| period(0.015, frame)),
            [0.015, 0.0152, 0.0156]
        );
        assert_eq!(period(0.01, 0.02), 0.01);
    }
}
