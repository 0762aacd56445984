//! A script and the place that it has reached.

use alloc::vec::Vec;
use core::iter::FusedIterator;

use super::script::Step;
use crate::products::{MAX_ERROR, nearest_products};
use crate::time_span::{RawTime, TimeSpan};
use crate::timer::Timer;
use crate::units::{MAX_UNITS, Units};

/// A script of waits, events and cues: an attack pattern, a wave or a cutscene.
///
/// Each wait starts at the exact moment that the one before it ended, so nothing drifts. It is
/// plain data whenever `E` is: a clone or a saved copy goes on as the original does. The
/// [guide](crate::guide#sequences) has the rules.
///
/// ```
/// use acron_timers::Sequence;
///
/// let mut door = Sequence::builder()
///     .wait_for("switch")
///     .wait(0.5)
///     .emit("open")
///     .build()?;
///
/// assert_eq!(door.tick(60.0).next(), None);
/// door.cue("switch");
/// assert_eq!((1..).find(|_| door.tick(1.0 / 60.0).eq(["open"])), Some(30));
/// assert!(door.is_finished());
/// # Ok::<(), acron_timers::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sequence<E> {
    pub(crate) steps: Vec<Step<E>>,
    /// Between calls it is at a wait that is not over, an event that is due, a cue, or the end.
    pub(crate) position: usize,
    /// The time since `position` was reached. Zero at a cue and at the end.
    pub(crate) elapsed: Units,
    /// How many passes of loops have ended since the latest tick began, up to the limit.
    pub(crate) passes: u32,
    pub(crate) paused: bool,
}

impl<E> Sequence<E> {
    pub(super) fn new(steps: Vec<Step<E>>) -> Self {
        let mut sequence = Self {
            steps,
            position: 0,
            elapsed: 0,
            passes: 0,
            paused: false,
        };
        sequence.advance();
        sequence
    }

    /// Goes back to the first step and runs, whether it was running, paused or finished.
    pub fn restart(&mut self) {
        for step in &mut self.steps {
            if let Step::Repeat(it) = step {
                it.done = 0;
            }
        }
        *self = Self::new(core::mem::take(&mut self.steps));
    }

    /// Holds the sequence where it is, until [`resume`](Self::resume). It still takes a cue.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Lets a paused sequence go on.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether the sequence is held by [`pause`](Self::pause).
    #[must_use]
    pub const fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether the last step is over, and every event has been taken.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.position == self.steps.len()
    }

    /// Lets the sequence go on if it is waiting for `cue`, and tells whether it was.
    /// An early cue is ignored.
    pub fn cue(&mut self, cue: E) -> bool
    where
        E: PartialEq,
    {
        let awaited =
            matches!(self.steps.get(self.position), Some(Step::WaitFor(it)) if *it == cue);
        if awaited {
            self.position += 1;
            self.advance();
        }
        awaited
    }

    /// Moves past the waits that `elapsed` covers, as far as the next event or cue.
    fn advance(&mut self) {
        loop {
            match self.steps.get_mut(self.position) {
                Some(Step::Wait(wait)) if *wait <= self.elapsed => {
                    self.elapsed -= *wait;
                    self.position += 1;
                }
                Some(Step::Repeat(it)) => {
                    if self.passes + 1 < Timer::MAX_TIMEOUTS_PER_TICK {
                        self.passes += 1;
                    } else {
                        self.elapsed -= it.skip_passes(self.elapsed);
                    }
                    let again = it.finish_pass();
                    self.position = if again { it.start } else { self.position + 1 };
                }
                Some(Step::Wait(_) | Step::Emit(_)) => return,
                Some(Step::WaitFor(_)) | None => {
                    self.elapsed = 0;
                    return;
                }
            }
        }
    }

    /// If the current wait was written as `n * dt` and is over, charges it exactly `n` ticks.
    fn correct_rounding(&mut self, dt: RawTime) {
        let Some(&Step::Wait(wait)) = self.steps.get(self.position) else {
            return;
        };
        if wait - self.elapsed <= MAX_ERROR {
            let product = nearest_products(wait, dt)
                .find(|product| product.rounded == wait && product.exact <= self.elapsed);
            self.elapsed += product.map_or(0, |product| wait - product.exact);
        }
    }
}

impl<E: Clone> Sequence<E> {
    /// Lets `dt` pass, and returns the events that are due, as far as the next cue.
    ///
    /// Events that you do not take from the iterator are kept. So where handling an event needs the
    /// sequence, or the struct that holds it, ignore the iterator and [`poll`](Self::poll).
    pub fn tick(&mut self, dt: impl TimeSpan) -> SequenceEvents<'_, E> {
        if !self.paused {
            self.passes = 0;
            self.elapsed += dt.as_tick();
            self.correct_rounding(dt.raw());
            // Events that are never taken must not let the time grow until it overflows.
            self.elapsed = self.elapsed.min(MAX_UNITS);
            self.advance();
        }
        SequenceEvents(self)
    }

    /// The next event that is due, if any. Between polls, you may cue, pause or restart.
    ///
    /// ```
    /// use acron_timers::Sequence;
    ///
    /// let mut talk = Sequence::builder().emit("ask").wait_for("yes").emit("thank").build()?;
    /// assert_eq!(talk.poll(), Some("ask"));
    /// talk.cue("yes");
    /// assert_eq!(talk.poll(), Some("thank"));
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    pub fn poll(&mut self) -> Option<E> {
        let event = match self.steps.get(self.position) {
            Some(Step::Emit(event)) if !self.paused => event.clone(),
            _ => return None,
        };
        self.position += 1;
        self.advance();
        Some(event)
    }
}

/// The events that are due, from [`Sequence::tick`].
#[derive(Debug)]
pub struct SequenceEvents<'a, E>(&'a mut Sequence<E>);

impl<E: Clone> Iterator for SequenceEvents<'_, E> {
    type Item = E;

    fn next(&mut self) -> Option<E> {
        self.0.poll()
    }
}

impl<E: Clone> FusedIterator for SequenceEvents<'_, E> {}
