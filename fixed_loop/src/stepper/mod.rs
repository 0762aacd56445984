//! The loop's arithmetic, as plain data.

mod freeze;
pub(crate) mod ledger;
pub(crate) mod overload;
#[cfg(feature = "serde")]
mod saved;
mod settings;
pub(crate) mod smoothing;
mod step;
mod timeline;

use core::{iter::FusedIterator, time::Duration};

pub use step::Step;

use crate::stepper::ledger::Totals;
use crate::stepper::smoothing::{Smoother, cadence::Frame};
use crate::stepper::timeline::Timeline;
use crate::time::scale::TimeScale;
use crate::{Ledger, Overload, Rate, SettingError, Smoothing, TimeSpan, time};

/// The furthest jump. At the slowest rate, its time still fits the saved form.
const MAX_JUMP: u64 = 1 << 53;

/// Turns uneven frame times into steps of one fixed length. Plain data, with no callbacks.
///
/// With smoothing off and nothing skipped, the step count depends on the total time alone, never on
/// how it was sliced into frames.
///
/// ```
/// use acron_fixed_loop::Stepper;
///
/// let mut stepper = Stepper::default(); // 60 Hz
/// let mut distance = 0.0;
/// for _frame in 0..100 {
///     for step in stepper.advance(0.01) {
///         distance += 3.0 * step.dt();
///     }
/// }
/// assert_eq!((stepper.step_count(), stepper.alpha()), (60, 0.0));
/// assert!((distance - 3.0).abs() < 1e-5);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Stepper {
    timeline: Timeline,
    overload: Overload,
    time_scale: TimeScale,
    smoothing: Option<Smoothing>,
    smoother: Smoother,
    paused: bool,
    /// In real femtoseconds, counted from the latest step while steps are due.
    freeze_left: i128,
    last_skip: Duration,
    totals: Totals,
}

impl Default for Stepper {
    fn default() -> Self {
        Self::new(Rate::default())
    }
}

impl Stepper {
    /// A stepper at `rate`, with a cap of 5 steps a frame and no smoothing.
    pub fn new(rate: Rate) -> Self {
        Self {
            timeline: Timeline {
                rate,
                ..Timeline::default()
            },
            overload: Overload::default(),
            time_scale: TimeScale::ONE,
            smoothing: None,
            smoother: Smoother::default(),
            paused: false,
            freeze_left: 0,
            last_skip: Duration::ZERO,
            totals: Totals::default(),
        }
    }

    /// Takes one frame's time and gives the steps that it paid for.
    ///
    /// A step counts as run when the iterator yields it. Those left over after a `break` stay due,
    /// and meet the overload policy again with the next frame.
    pub fn advance(&mut self, frame_time: impl TimeSpan) -> Steps<'_> {
        self.feed(frame_time);
        Steps(self)
    }

    /// Takes one frame's time and tells how many steps are now due. With
    /// [`next_step`](Self::next_step), this is `advance` for a step that needs the stepper itself.
    ///
    /// ```
    /// let mut stepper = acron_fixed_loop::Stepper::default();
    /// assert_eq!(stepper.feed(0.05), 3);
    /// while let Some(_step) = stepper.next_step() {
    ///     stepper.pause();
    /// }
    /// assert_eq!(stepper.step_count(), 1);
    /// ```
    pub fn feed(&mut self, frame_time: impl TimeSpan) -> u32 {
        if self.paused {
            self.feed_paused(frame_time);
            return 0;
        }
        self.spend_due_steps_on_freeze();
        let mut wall = self.rate().sample(frame_time);
        let frozen = wall.min(self.freeze_left);
        self.freeze_left -= frozen;
        self.totals.fed += wall;
        self.totals.paused += frozen;
        wall -= frozen;

        let scaled = self.time_scale.game_time(wall);
        let granted = self.smooth(wall, scaled);
        self.totals.scaled += scaled - wall;
        self.totals.borrowed += granted - scaled;

        let rate = self.rate();
        let backlog = self.timeline.backlog() + granted * i128::from(rate.numerator());
        let kept = self.overload.keep(backlog, rate);
        self.timeline.set_backlog(kept);
        self.last_skip = Duration::ZERO;
        if kept != backlog {
            let skipped = self.timeline.time_after(backlog) - self.timeline.position();
            self.totals.skipped += skipped;
            self.last_skip = time::duration(skipped);
        }
        self.timeline.due
    }

    /// The game time to grant for a frame. The smoother only advises: the bound is kept here, in integers.
    fn smooth(&mut self, wall: i128, scaled: i128) -> i128 {
        if scaled == 0 {
            return 0;
        }
        let owed = scaled - self.totals.borrowed;
        let Some(smoothing) = self.smoothing else {
            return owed.max(0);
        };
        let step = self.rate().femtos(1, 0) as f64;
        let advice = self.smoother.advise(Frame {
            seconds: time::seconds(wall),
            steps_per_second: (self.rate().hz() * self.time_scale()) as f32,
            alpha: self.alpha(),
            owed: (owed as f64 / step) as f32,
            max_drift: smoothing.max_drift(),
        });
        // Just inside the bound, so that it also holds when measured through an f32 alpha.
        let bound = (f64::from(smoothing.max_drift()) * step * 0.9999) as i128;
        ((f64::from(advice) * step) as i128)
            .clamp(owed - bound, owed + bound)
            .max(0)
    }

    /// Counts a frame's time as paused.
    pub(crate) fn feed_paused(&mut self, frame_time: impl TimeSpan) {
        let wall = self.rate().sample(frame_time);
        self.totals.fed += wall;
        self.totals.paused += wall;
        self.last_skip = Duration::ZERO;
    }

    /// Takes the next due step, if there is one.
    #[must_use = "the step is counted as run"]
    pub fn next_step(&mut self) -> Option<Step> {
        self.spend_due_steps_on_freeze();
        self.timeline.due = self.timeline.due.checked_sub(1)?;
        Some(self.count_step())
    }

    /// Takes one step whatever the time, also while paused or frozen. The pending time is left alone.
    pub fn step(&mut self) -> Step {
        let before = self.timeline.position();
        let step = self.count_step();
        self.totals.stepped += self.timeline.position() - before;
        step
    }

    fn count_step(&mut self) -> Step {
        self.timeline.steps += 1;
        Step::new(self.timeline.steps, self.rate())
    }

    /// Makes `step` the step count, forwards or backwards, in constant time and without running a step:
    /// to join a server's game, or to catch up with it. Alpha stays, and the steps still due are dropped.
    ///
    /// The ledger counts a jump forwards as `stepped`. A jump back takes from that first, and counts
    /// the rest as `skipped`.
    ///
    /// ```
    /// let mut stepper = acron_fixed_loop::Stepper::default();
    /// stepper.jump_to(36_288_000)?;
    /// assert_eq!(stepper.elapsed().as_secs(), 7 * 24 * 3600);
    /// assert_eq!(stepper.step().number(), 36_288_001);
    /// # Ok::<(), acron_fixed_loop::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If `step` is above 2⁵³.
    pub fn jump_to(&mut self, step: u64) -> Result<(), SettingError> {
        self.jump_with_due_steps(step, 0)
    }

    pub(crate) fn jump_with_due_steps(&mut self, step: u64, due: u32) -> Result<(), SettingError> {
        if step > MAX_JUMP {
            return Err(SettingError::OutOfRange {
                setting: "step",
                value: step as f64,
                allowed: "from 0 to 2^53",
            });
        }
        let before = self.timeline.position();
        self.timeline.jump_to(step);
        self.timeline.due = due;
        let stepped = self.totals.stepped + self.timeline.position() - before;
        self.totals.stepped = stepped.max(0);
        self.totals.skipped -= stepped.min(0);
        Ok(())
    }

    /// Stops time: alpha holds still, and neither the steps still due nor the time that passes is caught up.
    pub fn pause(&mut self) {
        self.paused = true;
        self.last_skip = Duration::ZERO;
        self.drop_due_steps();
    }

    pub(crate) fn drop_due_steps(&mut self) {
        self.spend_due_steps_on_freeze();
        let before = self.timeline.position();
        self.timeline.due = 0;
        self.totals.paused += before - self.timeline.position();
    }

    /// Lets time count again.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether time is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Goes back to step 0, an empty ledger and no freeze. The settings stay, and so does a pause.
    pub fn reset(&mut self) {
        self.timeline = Timeline {
            rate: self.rate(),
            ..Timeline::default()
        };
        self.smoother = Smoother::default();
        self.freeze_left = 0;
        self.last_skip = Duration::ZERO;
        self.totals = Totals::default();
    }

    /// The length of a step in seconds. The time scale never alters it.
    pub fn dt(&self) -> f32 {
        self.rate().dt()
    }

    /// The part of the next step that is paid for, in [0, 1): the blend weight for drawing.
    pub fn alpha(&self) -> f32 {
        self.timeline.alpha()
    }

    /// The steps taken so far, which is the number of the latest.
    pub fn step_count(&self) -> u64 {
        self.timeline.steps
    }

    /// The steps that are paid for and not yet taken.
    pub fn due_steps(&self) -> u32 {
        self.timeline.due
    }

    /// The game time of all steps taken, rounded up to a nanosecond.
    pub fn elapsed(&self) -> Duration {
        time::duration(self.timeline.elapsed())
    }

    /// The game time that overload cost the latest frame: zero in a healthy one, and while paused.
    pub fn last_skip(&self) -> Duration {
        self.last_skip
    }

    /// Where all the time went.
    pub fn ledger(&self) -> Ledger {
        let simulated = self.timeline.elapsed();
        self.totals
            .ledger(simulated, self.timeline.position() - simulated)
    }

    /// When the latest step ended, on a clock that read `now` when the latest frame was fed. An event
    /// belongs to the first step that ends at or after it. This allows for the time scale and smoothing.
    ///
    /// ```
    /// # use acron_fixed_loop::{Rate, Stepper};
    /// let (mut stepper, ms) = (Stepper::new(Rate::from_hz(50)?), core::time::Duration::from_millis);
    /// stepper.feed(ms(45));
    /// for end in [ms(1020), ms(1040)] {
    ///     assert!(stepper.next_step().is_some());
    ///     assert_eq!(stepper.step_end(ms(1045)), end);
    /// }
    /// # Ok::<(), acron_fixed_loop::SettingError>(())
    /// ```
    pub fn step_end(&self, now: Duration) -> Duration {
        if self.time_scale == TimeScale::ZERO {
            return now;
        }
        let numerator = self.rate().numerator();
        let since = self.timeline.backlog() - self.totals.borrowed * i128::from(numerator);
        let since = self.time_scale.real_time(since, numerator);
        // Smoothing can run a step before its end, and then `since` is negative.
        now.saturating_sub(time::duration(since))
            .saturating_add(time::duration(-since))
    }

    /// The clock time from the latest frame until it has paid for another step: how long a server may
    /// sleep. It is `None` while paused or at a time scale of 0, and leaves smoothing out of account.
    ///
    /// ```
    /// # use acron_fixed_loop::{Rate, Stepper};
    /// let mut stepper = Stepper::new(Rate::from_hz(50)?);
    /// assert_eq!(stepper.advance(0.025).count(), 1);
    /// assert_eq!(stepper.time_to_next_step(), Some(core::time::Duration::from_millis(15)));
    /// # Ok::<(), acron_fixed_loop::SettingError>(())
    /// ```
    pub fn time_to_next_step(&self) -> Option<Duration> {
        if self.paused || self.time_scale == TimeScale::ZERO {
            return None;
        }
        let (step, numerator) = (self.rate().step_units(), self.rate().numerator());
        let unpaid = match self.timeline.due {
            0 => {
                step - (self.timeline.phase - self.totals.borrowed * i128::from(numerator))
                    .rem_euclid(step)
            }
            // Zero or less, which shortens a freeze.
            _ => step - self.timeline.backlog(),
        };
        let wait = self.time_scale.real_time(unpaid, numerator);
        Some(time::duration(self.freeze_left + wait))
    }
}

/// The due steps, from [`Stepper::advance`].
#[derive(Debug)]
#[must_use = "a step is taken only when the iterator yields it"]
pub struct Steps<'a>(&'a mut Stepper);

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.0.next_step()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let due = self.0.due_steps() as usize;
        (due, Some(due))
    }
}

impl ExactSizeIterator for Steps<'_> {}

impl FusedIterator for Steps<'_> {}
