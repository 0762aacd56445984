//! The steps of a sequence, as a flat list.
//!
//! A loop is a `Repeat` after its last step, which jumps back to its first:
//!
//! ```text
//! wait(1.0).times(3, |it| it.emit(Fire).wait(0.2)).repeat()
//!
//!   0: Wait 1.0   1: Emit Fire   2: Wait 0.2   3: Repeat from 1, 3 times   4: Repeat from 0
//! ```

use alloc::vec::Vec;

use crate::error::SettingError;
use crate::units::Units;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step<E> {
    Wait(Units),
    Emit(E),
    WaitFor(E, Kept),
    Repeat(Loop),
}

/// The sends of a cue that no step has used yet. All the steps that wait for that cue hold the same
/// value, so keeping a cue takes no memory, and using one needs no `E: PartialEq`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Kept {
    /// The index of the first of those steps, which tells the cues apart. Zero while `count` is.
    pub cue: usize,
    pub count: u16,
}

impl Kept {
    /// Uses up one send. `count` must not be zero.
    pub fn use_one<E>(self, steps: &mut [Step<E>]) {
        let rest = match self.count - 1 {
            0 => Self::default(),
            count => Self { count, ..self },
        };
        (kept_cues(steps).filter(|kept| **kept == self)).for_each(|kept| *kept = rest);
    }
}

pub(crate) fn kept_cues<E>(steps: &mut [Step<E>]) -> impl Iterator<Item = &mut Kept> {
    steps.iter_mut().filter_map(|step| match step {
        Step::WaitFor(_, kept) => Some(kept),
        _ => None,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Loop {
    /// The index of its first step.
    pub start: usize,
    /// How many passes it makes, or `None` for ever.
    pub times: Option<u32>,
    /// The passes finished so far, of `times`. Zero while the sequence is outside the loop.
    pub done: u32,
    /// How long a pass takes, or `None` if it waits for a cue. Set by [`measure_loops`].
    pub period: Option<Units>,
}

impl Loop {
    pub fn new(start: usize, times: Option<u32>) -> Self {
        Self {
            start,
            times,
            done: 0,
            period: None,
        }
    }

    /// Counts a finished pass, and tells whether another follows.
    pub fn finish_pass(&mut self) -> bool {
        let Some(times) = self.times else { return true };
        self.done = (self.done + 1) % times;
        self.done != 0
    }

    /// At the end of a pass, skips the further passes that fit in `time`. Returns their length.
    pub fn skip_passes(&mut self, time: Units) -> Units {
        let Some(period) = self.period else { return 0 };
        let mut passes = time / period;
        if let Some(times) = self.times {
            passes = passes.min((times - self.done - 1).into());
            self.done += passes as u32;
        }
        passes * period
    }
}

/// Sets each loop's `period`, and refuses a script that could not run.
pub(crate) fn measure_loops<E>(steps: &mut [Step<E>]) -> Result<(), SettingError> {
    let count = steps.len();
    // The first index and the length of each step or loop that no loop has enclosed yet.
    let mut parts: Vec<(usize, Option<Units>)> = Vec::new();
    for (index, step) in steps.iter_mut().enumerate() {
        let part = match step {
            Step::Wait(wait) => (index, Some(*wait)),
            Step::Emit(_) => (index, Some(0)),
            Step::WaitFor(..) => (index, None),
            Step::Repeat(it) => {
                let first = parts.partition_point(|&(start, _)| start < it.start);
                it.period = (parts.drain(first..))
                    .try_fold(0, |sum: Units, (_, part)| Some(sum.saturating_add(part?)));
                if it.period == Some(0) {
                    return Err(SettingError::ZeroLengthLoop);
                } else if it.times.is_none() && index + 1 < count {
                    return Err(SettingError::StepAfterRepeat);
                }
                let times = it.times.unwrap_or(1).into();
                (it.start, it.period.map(|it| it.saturating_mul(times)))
            }
        };
        parts.push(part);
    }
    Ok(())
}
