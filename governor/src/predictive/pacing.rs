//! What a frame time means: whether the frame was late, and whether the time shows its cost.
//!
//! Under vsync or a limiter, every frame that is on time takes one period, whatever it cost.

use super::goal::Goal;

/// A frame's weight in the averages here. They describe the game's pacing, which seldom changes.
const GAIN: f64 = 0.04;
/// The CPU's level follows faster, as it decides how long the GPU may take.
const CPU_GAIN: f64 = 0.25;
/// How much of a period a frame may overrun and be on time: a refresh rate is seldom quite the target,
const SLACK: f64 = 0.003;
/// a missed refresh costs far more than a tenth,
const VSYNC_SLACK: f64 = 0.1;
/// and with no pacing the clock's jitter cannot be told from the load's, so it is given this.
const UNPACED_SLACK: f64 = 0.06;
/// Frames come early only by jitter. This many times their mean earliness is about 3.5 deviations.
const JITTERS: f64 = 8.0;
/// Assumed at first, so that a limiter that oversleeps is not taken for a slow GPU.
const FIRST_JITTER: f64 = 0.004;
/// The most by which the pacing may run slow, and the most by which a frame on time may overrun.
const MOST_BIAS: f64 = 0.03;
const MOST_OVERRUN: f64 = 0.5;
/// Frames that are on average this much shorter than a period are not being held back,
const UNPACED_SPARE: f64 = 0.04;
/// and they count as held back again under this much.
const PACED_SPARE: f64 = 0.008;
/// When the CPU takes more of the period than this, frame times say more about it than about the GPU.
const BUSY_CPU: f64 = 0.8;
/// A CPU time leaves out a little of the frame's work.
const CPU_SLACK: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pacing {
    /// The mean share of the period that frames on time leave over, and their mean earliness beyond it.
    spare: f64,
    jitter: f64,
    /// The share by which the pacing itself runs slow.
    bias: f64,
    late_share: f64,
    unpaced: bool,
    cpu_level: f64,
    last_cpu: f64,
}

impl Default for Pacing {
    fn default() -> Self {
        Self {
            spare: 0.0,
            jitter: FIRST_JITTER,
            bias: 0.0,
            late_share: 0.0,
            unpaced: false,
            cpu_level: 0.0,
            last_cpu: 0.0,
        }
    }
}

impl Pacing {
    /// Takes the CPU time, which is 0 if unknown. The lesser of two in a row leaves out hitches.
    pub fn read_cpu(&mut self, cpu: f64) {
        self.cpu_level += (cpu.min(self.last_cpu) - self.cpu_level) * CPU_GAIN;
        self.last_cpu = cpu;
    }

    /// Takes the frame time, and tells whether it is a miss: late, and not by the CPU's doing.
    pub fn read_frame(&mut self, frame: f64, scale: f64, goal: Goal) -> bool {
        let slack = if goal.vsync { VSYNC_SLACK } else { SLACK };
        let tolerance = if self.unpaced {
            UNPACED_SLACK
        } else {
            (slack + self.bias + JITTERS * self.jitter).min(MOST_OVERRUN)
        };
        let spare = 1.0 - frame / goal.budget;
        let late = -spare > tolerance;
        self.late_share += (f64::from(late) - self.late_share) * GAIN;
        // A small overrun is the pacing's own only where the scale cannot be what causes it.
        let at_limit = scale == 1.0 || scale == goal.floor;
        if -spare < if at_limit { MOST_BIAS } else { self.bias } {
            self.bias += ((-spare).max(0.0) - self.bias) * GAIN;
        }
        if !late {
            // A limiter makes up for a late frame with a very short one, which says nothing.
            let spare = spare.min(self.spare.max(0.0) + tolerance);
            self.jitter += ((spare - self.spare).max(0.0) - self.jitter) * GAIN;
            self.spare += (spare - self.spare) * GAIN;
        }
        let least_spare = if self.unpaced {
            PACED_SPARE
        } else {
            UNPACED_SPARE
        };
        self.unpaced =
            !goal.vsync && self.spare > least_spare && self.cpu_level < BUSY_CPU * goal.budget;
        late && !self.is_cpus_doing(frame, goal)
    }

    /// Whether the latest CPU time is over the budget, and accounts for a frame this long.
    pub fn is_cpus_doing(&self, frame: f64, goal: Goal) -> bool {
        self.last_cpu > goal.budget && frame < goal.allowed(self.last_cpu) * CPU_SLACK
    }

    pub fn shows_cost(&self) -> bool {
        self.unpaced
    }

    pub fn is_mostly_late(&self) -> bool {
        self.late_share > 0.5
    }

    pub fn cpu(&self) -> f64 {
        self.cpu_level
    }

    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        use super::goal::within;
        within(
            [self.spare.abs(), self.jitter, self.bias, self.late_share],
            2.0,
        ) && within([self.cpu_level, self.last_cpu], super::law::LONGEST)
    }
}
