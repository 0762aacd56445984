//! The loop's arithmetic, as plain data.

#[cfg(feature = "serde")]
mod saved;
mod settings;
mod steps;

use core::time::Duration;

pub(crate) use settings::{builders, time_scale_in_millionths};
pub use steps::{Step, Steps};

use crate::ledger::Books;
use crate::smoothing::{Frame, Smoother};
use crate::timeline::Timeline;
use crate::{Ledger, Overload, Rate, Smoothing, TimeSpan, time};

/// A time scale of 1.
const MILLION: u32 = 1_000_000;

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
    /// In millionths.
    time_scale: u32,
    smoothing: Option<Smoothing>,
    smoother: Smoother,
    paused: bool,
    last_skip: Duration,
    books: Books,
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
            time_scale: MILLION,
            smoothing: None,
            smoother: Smoother::default(),
            paused: false,
            last_skip: Duration::ZERO,
            books: Books::default(),
        }
    }

    /// Takes one frame's time and gives the steps that it paid for.
    ///
    /// A step counts as run when the iterator yields it. Those left over after a `break` stay due,
    /// and meet the overload policy again with the next frame.
    pub fn advance(&mut self, frame_time: impl TimeSpan) -> Steps<'_> {
        self.feed(frame_time);
        Steps::new(self)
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
            self.let_pass(frame_time);
            return 0;
        }
        let wall = time::sample(frame_time);
        let scaled =
            (wall * i128::from(self.time_scale) + i128::from(MILLION - 1)) / i128::from(MILLION);
        let granted = self.smooth(wall, scaled);
        self.books.fed += wall;
        self.books.scaled += scaled - wall;
        self.books.borrowed += granted - scaled;

        let rate = self.rate();
        let backlog = self.timeline.backlog() + granted * i128::from(rate.numerator());
        let kept = self.overload.keep(backlog, rate);
        self.timeline.set_backlog(kept);
        self.last_skip = Duration::ZERO;
        if kept != backlog {
            let skipped = self.timeline.time_after(backlog) - self.timeline.position();
            self.books.skipped += skipped;
            self.last_skip = time::duration(skipped);
        }
        self.timeline.due
    }

    /// The game time to grant for a frame. The smoother only advises: the bound is kept here, in integers.
    fn smooth(&mut self, wall: i128, scaled: i128) -> i128 {
        if scaled == 0 {
            return 0;
        }
        let owed = scaled - self.books.borrowed;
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
        // A hair inside the bound, so that it also holds when measured through an f32 alpha.
        let bound = (f64::from(smoothing.max_drift()) * step * 0.9999) as i128;
        ((f64::from(advice) * step) as i128)
            .clamp(owed - bound, owed + bound)
            .max(0)
    }

    /// Books a frame in which nothing may run.
    pub(crate) fn let_pass(&mut self, frame_time: impl TimeSpan) {
        let wall = time::sample(frame_time);
        self.books.fed += wall;
        self.books.paused += wall;
        self.last_skip = Duration::ZERO;
    }

    /// Takes the next due step, if there is one.
    #[must_use = "the step is counted as run"]
    pub fn next_step(&mut self) -> Option<Step> {
        self.timeline.due = self.timeline.due.checked_sub(1)?;
        Some(self.count_step())
    }

    /// Takes one step whatever the time, also while paused. The pending time is left alone.
    pub fn step(&mut self) -> Step {
        let before = self.timeline.position();
        let step = self.count_step();
        self.books.stepped += self.timeline.position() - before;
        step
    }

    fn count_step(&mut self) -> Step {
        self.timeline.steps += 1;
        Step::new(self.timeline.steps, self.dt())
    }

    /// Stops time: alpha holds still, and neither the steps still due nor the time that passes is caught up.
    pub fn pause(&mut self) {
        self.paused = true;
        self.last_skip = Duration::ZERO;
        self.call_off_due_steps();
    }

    pub(crate) fn call_off_due_steps(&mut self) {
        let before = self.timeline.position();
        self.timeline.due = 0;
        self.books.paused += before - self.timeline.position();
    }

    /// Lets time count again.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    /// Whether time is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Goes back to step 0 and an empty ledger. The settings stay, and so does a pause.
    pub fn reset(&mut self) {
        self.timeline = Timeline {
            rate: self.rate(),
            ..Timeline::default()
        };
        self.smoother = Smoother::default();
        self.last_skip = Duration::ZERO;
        self.books = Books::default();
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
        self.books
            .ledger(simulated, self.timeline.position() - simulated)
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
        if self.paused || self.time_scale == 0 {
            return None;
        }
        if self.timeline.due > 0 {
            return Some(Duration::ZERO);
        }
        let (step, numerator) = (
            self.rate().step_units(),
            i128::from(self.rate().numerator()),
        );
        let unpaid =
            step - (self.timeline.phase - self.books.borrowed * numerator).rem_euclid(step);
        let units_per_million = (numerator * i128::from(self.time_scale)) as u128;
        Some(time::duration(
            (unpaid as u128 * u128::from(MILLION)).div_ceil(units_per_million) as i128,
        ))
    }
}
