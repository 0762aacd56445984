//! How fast game time passes: the time scale, slow motion and hit-stop.

use crate::time::{MAX_SAMPLE, scale::TimeScale};
use crate::{Rate, TimeSpan};

/// The speed of the game, from the present on. A freeze goes before slow motion, and that before the
/// plain time scale. Both count down together, in real femtoseconds, unless that scale is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tempo {
    pub scale: TimeScale,
    pub freeze_left: i128,
    pub slow: Option<Slow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slow {
    pub speed: TimeScale,
    /// Below zero if it has ended, while steps of that time may still have to be told theirs.
    pub left: i128,
}

impl Slow {
    /// `None` if the speed or the time makes no sense.
    pub(crate) fn new(speed: f64, real_time: impl TimeSpan, rate: Rate) -> Option<Self> {
        let (speed, left) = (TimeScale::new(speed).ok()?, rate.sample(real_time));
        (left > 0).then_some(Self { speed, left })
    }
}

impl Tempo {
    /// Starts a freeze or slow motion.
    pub fn add(&mut self, slow: Slow) {
        match slow.speed {
            TimeScale::ZERO => self.freeze_left = self.freeze_left.max(slow.left),
            _ => self.slow = Some(slow),
        }
    }

    /// The time scale with slow motion, if there is any.
    pub fn slowed(&self) -> TimeScale {
        self.slow
            .map_or(self.scale, |slow| self.scale.times(slow.speed))
    }

    pub fn slow_left(&self) -> i128 {
        self.slow.map_or(0, |slow| slow.left)
    }

    /// Lets `real` time pass. Tells how much of it was frozen, and the game time that the rest paid for.
    pub fn pass(&mut self, real: i128) -> (i128, i128) {
        if self.scale == TimeScale::ZERO {
            return (0, 0);
        }
        let frozen = real.min(self.freeze_left);
        let slow_end = self.slow_left().clamp(frozen, real);
        // An endless freeze outlasts an endless frame.
        if self.freeze_left < MAX_SAMPLE {
            self.freeze_left -= frozen;
        }
        self.rewind(-real);
        let slowed = self.slowed().game_time(slow_end - frozen);
        (frozen, slowed + self.scale.game_time(real - slow_end))
    }

    /// Goes back to the end of a step, which is never inside a freeze.
    pub fn rewind(&mut self, real: i128) {
        if let Some(slow) = &mut self.slow {
            slow.left += real;
        }
    }

    /// The real time in which the latest `game / divisor` femtoseconds were paid for. Both are below
    /// zero for a time that is still to come.
    pub fn real_since(&self, game: i128, divisor: u32) -> i128 {
        if game < 0 {
            return -self.real_until(-game, divisor);
        }
        let speeds = [self.scale, self.slowed()];
        real_time(game, divisor, speeds, -self.slow_left())
    }

    /// The real time in which the next `game / divisor` femtoseconds will be paid for.
    pub fn real_until(&self, game: i128, divisor: u32) -> i128 {
        let speeds = [self.slowed(), self.scale];
        self.freeze_left + real_time(game, divisor, speeds, self.slow_left() - self.freeze_left)
    }
}

/// The real time for `game / divisor` femtoseconds, where the first speed lasts for `span`.
fn real_time(game: i128, divisor: u32, [first, then]: [TimeScale; 2], span: i128) -> i128 {
    let span = span.max(0);
    match game - first.game_time(span) * i128::from(divisor) {
        ..=0 => first.real_time(game, divisor),
        rest => span + then.real_time(rest, divisor),
    }
}
