//! Writing a sequence's script.

use alloc::vec::Vec;

use super::player::Sequence;
use super::script::{Kept, Loop, Step, measure_loops};
use crate::error::SettingError;
use crate::seconds::Seconds;
use crate::time_span::TimeSpan;

/// The steps of a [`Sequence`], in order, from [`Sequence::builder`].
#[derive(Clone, Debug)]
#[must_use = "call `build` to get the sequence"]
pub struct SequenceBuilder<E> {
    steps: Vec<Step<E>>,
    /// The first bad wait, which `build` reports.
    error: Option<SettingError>,
}

impl<E> Sequence<E> {
    /// A script with no steps yet.
    pub const fn builder() -> SequenceBuilder<E> {
        SequenceBuilder {
            steps: Vec::new(),
            error: None,
        }
    }
}

impl<E> SequenceBuilder<E> {
    /// Lets `time` pass.
    pub fn wait(mut self, time: impl TimeSpan) -> Self {
        match Seconds::new(time) {
            Ok(time) => self.steps.push(Step::Wait(time.as_wait())),
            Err(error) => self.error = self.error.or(Some(error)),
        }
        self
    }

    /// Delivers `event`, which takes no time.
    pub fn emit(mut self, event: E) -> Self {
        self.steps.push(Step::Emit(event));
        self
    }

    /// Waits until [`Sequence::send`] or [`Sequence::cue`] is given `cue`. A wait after this counts
    /// from that call. If the cue was sent earlier, this takes no time.
    pub fn wait_for(mut self, cue: E) -> Self {
        self.steps.push(Step::WaitFor(cue, Kept::default()));
        self
    }

    /// Runs the steps that `part` adds `count` times in all. Parts can be nested.
    ///
    /// ```
    /// use acron_timers::Sequence;
    ///
    /// let mut burst = Sequence::builder()
    ///     .times(3, |shot| shot.emit("fire").wait(0.1))
    ///     .emit("reload")
    ///     .build()?;
    /// assert!(burst.tick(0.3).eq(["fire", "fire", "fire", "reload"]));
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    pub fn times(mut self, count: u32, part: impl FnOnce(Self) -> Self) -> Self {
        let mut part = part(Sequence::builder());
        self.error = self.error.or(part.error);
        match count {
            0 => part.steps.clear(),
            1 => {}
            _ => part.steps.push(Step::Repeat(Loop::new(0, Some(count)))),
        }
        for step in &mut part.steps {
            if let Step::Repeat(it) = step {
                it.start += self.steps.len();
            }
        }
        self.steps.append(&mut part.steps);
        self
    }

    /// Repeats all the steps so far, for ever. Inside [`times`](Self::times) that is only the part,
    /// so `.times(1, |part| part.….repeat())` loops after an introduction.
    pub fn repeat(mut self) -> Self {
        self.steps.push(Step::Repeat(Loop::new(0, None)));
        self
    }

    /// The sequence, running from its first step.
    ///
    /// # Errors
    /// If a wait is NaN, negative or above [`Timer::MAX_WAIT`](crate::Timer::MAX_WAIT), if a loop
    /// has neither a wait above zero nor a cue, or if a step follows [`repeat`](Self::repeat).
    pub fn build(mut self) -> Result<Sequence<E>, SettingError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        measure_loops(&mut self.steps)?;
        Ok(Sequence::new(self.steps))
    }
}
