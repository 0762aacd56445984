//! A script and the place that it has reached.

use alloc::vec::Vec;
use core::iter::FusedIterator;

use super::script::{Kept, Step, kept_cues};
use crate::products::{MAX_ERROR, nearest_products};
use crate::time_span::{RawTime, TimeSpan};
use crate::timer::Timer;
use crate::units::{MAX_UNITS, Units};

/// A script of waits, events and cues: an attack pattern, a wave or a cutscene.
///
/// Each wait starts at the exact moment that the one before it ended, so nothing drifts. It is
/// plain data whenever `E` is: a clone or a saved copy goes on as the original does.
///
/// Loops make at most 65,536 passes in one tick. Further passes are skipped with their events, and the
/// sequence keeps its phase.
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
/// door.send("switch");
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
    /// From `skip` until the end.
    pub(crate) skipping: bool,
    /// The latest tick, while an event that is not taken keeps its time from the waits that follow.
    pub(crate) unspent_dt: Option<RawTime>,
}

impl<E> Sequence<E> {
    pub(super) fn new(steps: Vec<Step<E>>) -> Self {
        let mut sequence = Self {
            steps,
            position: 0,
            elapsed: 0,
            passes: 0,
            paused: false,
            skipping: false,
            unspent_dt: None,
        };
        sequence.advance();
        sequence
    }

    /// Goes back to the first step and runs, whether it was running, paused or finished. Kept
    /// cues are dropped.
    pub fn restart(&mut self) {
        for step in &mut self.steps {
            if let Step::Repeat(it) = step {
                it.done = 0;
            }
        }
        kept_cues(&mut self.steps).for_each(|kept| *kept = Kept::default());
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

    /// Gives `cue` for something that has happened, such as a press. If the sequence is not waiting
    /// for it yet, it is kept until then. Each send answers one `wait_for`.
    ///
    /// Returns `false`, and keeps nothing, if no step waits for this cue or 65,535 of it are kept.
    ///
    /// ```
    /// use acron_timers::Sequence;
    ///
    /// let mut talk = Sequence::builder().wait(1.0).wait_for("next").emit("bye").build()?;
    /// talk.send("next"); // The line is still being typed.
    /// assert!(talk.tick(1.0).eq(["bye"]));
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    pub fn send(&mut self, cue: E) -> bool
    where
        E: PartialEq,
    {
        let mut first = None;
        for (index, step) in self.steps.iter_mut().enumerate() {
            match step {
                Step::WaitFor(it, kept) if *it == cue && kept.count < u16::MAX => {
                    kept.cue = *first.get_or_insert(index);
                    kept.count += 1;
                }
                _ => {}
            }
        }
        self.advance();
        first.is_some()
    }

    /// Gives `cue` for a condition, such as a cleared room, in each step while it holds. The
    /// sequence goes on if it is waiting for that cue now, and this tells whether it was.
    pub fn cue(&mut self, cue: E) -> bool
    where
        E: PartialEq,
    {
        let awaited =
            matches!(self.steps.get(self.position), Some(Step::WaitFor(it, _)) if *it == cue);
        if awaited {
            self.position += 1;
            self.advance();
        }
        awaited
    }

    /// Moves on as far as the next event, or the next wait that is not over.
    fn advance(&mut self) {
        loop {
            let has_due_pass = self.skipping && self.is_next_pass_due();
            match self.steps.get_mut(self.position) {
                Some(&mut Step::Wait(wait)) => {
                    let wait = self.exact_length(wait);
                    if wait > self.elapsed && !self.skipping {
                        break;
                    }
                    self.elapsed -= wait.min(self.elapsed);
                    self.position += 1;
                }
                Some(&mut Step::WaitFor(_, kept)) if kept.count > 0 => {
                    kept.use_one(&mut self.steps);
                    self.position += 1;
                }
                Some(Step::WaitFor(..)) => {
                    self.elapsed = 0;
                    if !self.skipping {
                        break;
                    }
                    self.position += 1;
                }
                Some(Step::Repeat(it)) => {
                    let within_limit = self.passes + 1 < Timer::MAX_TIMEOUTS_PER_TICK;
                    self.passes += u32::from(within_limit);
                    // A skip leaves an endless loop once the passes that had something due are over.
                    let more_to_skip = within_limit && (it.times.is_some() || has_due_pass);
                    if self.skipping && !more_to_skip {
                        it.done = 0;
                        self.position += 1;
                        continue;
                    } else if !within_limit {
                        self.elapsed -= it.skip_passes(self.elapsed);
                    }
                    let again = it.finish_pass();
                    self.position = if again { it.start } else { self.position + 1 };
                }
                Some(Step::Emit(_)) if self.elapsed > 0 => return,
                Some(Step::Emit(_)) => break,
                None => {
                    (self.elapsed, self.skipping) = (0, false);
                    break;
                }
            }
        }
        self.unspent_dt = None;
    }

    /// Whether a loop ends here, and the time that is left over reaches past its first waits.
    fn is_next_pass_due(&self) -> bool {
        let Some(Step::Repeat(it)) = self.steps.get(self.position) else {
            return false;
        };
        let waits = self.steps[it.start..].iter().map_while(|step| match step {
            Step::Wait(wait) => Some(*wait),
            _ => None,
        });
        self.elapsed >= waits.fold(0, Units::saturating_add).max(1)
    }

    /// Exactly `n` ticks, if `wait` was written as `n * dt` and is over. Otherwise `wait`.
    fn exact_length(&self, wait: Units) -> Units {
        (self.unspent_dt.filter(|_| wait - self.elapsed <= MAX_ERROR))
            .and_then(|dt| nearest_products(wait, dt).find(|product| product.rounded == wait))
            .filter(|product| product.exact <= self.elapsed)
            .map_or(wait, |product| product.exact)
    }
}

impl<E: Clone> Sequence<E> {
    /// Lets `dt` pass, and returns the events that are due, as far as the next cue.
    ///
    /// Events that you do not take from the iterator are kept. So where handling an event needs the
    /// sequence, or the struct that holds it, ignore the iterator and [`poll`](Self::poll).
    pub fn tick(&mut self, dt: impl TimeSpan) -> SequenceEvents<'_, E> {
        if !self.paused && !self.skipping {
            self.passes = 0;
            // Events that are never taken must not let the time grow until it overflows.
            let tick = dt.as_tick();
            self.elapsed = (self.elapsed + tick).min(MAX_UNITS);
            if tick > 0 {
                self.unspent_dt = Some(dt.raw());
            }
            self.advance();
        }
        SequenceEvents(self)
    }

    /// Returns the rest of the events, past every wait and cue, as when the player skips a cutscene.
    ///
    /// The sequence is then finished, even if it was paused. One that repeats for ever ends with its
    /// present pass. As with [`tick`](Self::tick), events that you do not take are kept for
    /// [`poll`](Self::poll).
    ///
    /// ```
    /// use acron_timers::Sequence;
    ///
    /// let mut scene = Sequence::builder().wait(9.0).emit("ask").wait_for("yes").emit("give").build()?;
    /// assert!(scene.skip().eq(["ask", "give"]));
    /// assert!(scene.is_finished());
    /// # Ok::<(), acron_timers::SettingError>(())
    /// ```
    pub fn skip(&mut self) -> SequenceEvents<'_, E> {
        (self.paused, self.skipping, self.passes) = (false, true, 0);
        self.advance();
        SequenceEvents(self)
    }

    /// The next event that is due, if any. Between polls, you may give a cue, pause, skip or restart.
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

/// The events that are due, from [`Sequence::tick`] or [`Sequence::skip`].
#[derive(Debug)]
pub struct SequenceEvents<'a, E>(&'a mut Sequence<E>);

impl<E: Clone> Iterator for SequenceEvents<'_, E> {
    type Item = E;

    fn next(&mut self) -> Option<E> {
        self.0.poll()
    }
}

impl<E: Clone> FusedIterator for SequenceEvents<'_, E> {}
