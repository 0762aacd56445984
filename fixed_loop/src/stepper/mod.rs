//! The loop's arithmetic, as plain data.

pub(crate) mod ledger;
pub(crate) mod overload;
#[cfg(feature = "serde")]
mod saved;
mod settings;
mod slow;
pub(crate) mod smoothing;
mod step;
pub(crate) mod tempo;
mod timeline;
mod timing;

use core::{iter::FusedIterator, mem::take, time::Duration};

pub use step::Step;

use crate::stepper::ledger::Totals;
use crate::stepper::smoothing::{Smoother, cadence::Frame};
use crate::stepper::tempo::Tempo;
use crate::stepper::timeline::Timeline;
use crate::time::scale::TimeScale;
use crate::{Ledger, Overload, Rate, SettingError, Smoothing, TimeSpan, time};

/// The furthest jump. At the slowest rate, its time still fits the saved form.
const MAX_JUMP: u64 = 1 << 53;
/// In femtoseconds. A change of speed rounds by a few, which must not move a step's end by a nanosecond.
const ROUNDING: i128 = 1000;
const JUST_UNDER_ONE: f32 = 1.0 - f32::EPSILON / 2.0;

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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stepper {
    timeline: Timeline,
    overload: Overload,
    tempo: Tempo,
    /// The rate and the time scale that a new game begins with.
    pub(crate) opening: (Rate, TimeScale),
    smoothing: Option<Smoothing>,
    smoother: Smoother,
    paused: bool,
    /// The steps that this frame has taken, until `next_step` has none left.
    taken: u32,
    /// Real femtoseconds since the latest step ended, while that step changes the speed or the rate.
    /// If smoothing ran it early they are below zero, until later frames have paid for them.
    unspent: i128,
    /// How far the picture has run on during a freeze, in steps.
    run_on: f32,
    last_skip: Duration,
    totals: Totals,
}

impl Stepper {
    /// A stepper at `rate`, with [`Overload::Auto`] and no smoothing. The default one runs at 60 Hz.
    pub fn new(rate: Rate) -> Self {
        Self::default().with_rate(rate)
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
        self.end_frame();
        self.last_skip = Duration::ZERO;
        let real = self.rate().sample(frame_time);
        self.totals.fed += real;
        // A step that smoothing holds back may have ended in slow motion.
        if self.timeline.due > 0 || self.backlog_by_the_clock() < self.rate().step_units() {
            self.tempo.slow.take_if(|slow| slow.left <= 0);
        }
        let available = real + self.unspent;
        self.unspent = available.min(0);
        let (unfrozen, game) = self.pass(available.max(0));
        let granted = self.smooth((unfrozen == real).then_some(real), game);
        self.totals.borrowed += granted - game;
        self.grant(granted);
        self.timeline.due
    }

    /// Lets `real` time pass. Tells how much of it was not frozen, and the game time that this pays for.
    fn pass(&mut self, real: i128) -> (i128, i128) {
        let (frozen, game) = self.tempo.pass(real);
        if frozen > 0 {
            let steps = f64::from(time::seconds(frozen)) * self.rate().hz() * self.time_scale();
            self.run_on = (self.run_on + steps as f32).min(1.0);
        }
        self.totals.paused += frozen;
        self.totals.scaled += game - (real - frozen);
        (real - frozen, game)
    }

    /// Adds game time to the backlog, and drops what the overload policy does not keep.
    fn grant(&mut self, game: i128) {
        let (rate, scale) = (self.rate(), self.tempo.scale.max(self.tempo.slowed()));
        let backlog = self.timeline.backlog() + game * i128::from(rate.numerator());
        let kept = self.overload.keep(backlog, rate, scale, self.taken);
        self.timeline.set_backlog(kept);
        if kept != backlog {
            let skipped = self.timeline.time_after(backlog) - self.timeline.position();
            self.totals.skipped += skipped;
            self.last_skip = self.last_skip.saturating_add(time::duration(skipped));
        }
    }

    /// From here on, a change is made between frames and not by a step.
    fn end_frame(&mut self) {
        self.settle();
        self.taken = 0;
    }

    /// The game time to grant for a frame. The smoother only advises: the bound is kept here, in integers.
    /// A part of a frame tells it nothing of the display, and has no `wall` time.
    fn smooth(&mut self, wall: Option<i128>, scaled: i128) -> i128 {
        if scaled == 0 {
            return 0;
        }
        let owed = scaled - self.totals.borrowed;
        let Some((smoothing, wall)) = self.smoothing.zip(wall) else {
            return owed.max(0);
        };
        let step = self.rate().femtos(1, 0) as f64;
        let advice = self.smoother.advise(Frame {
            seconds: time::seconds(wall),
            steps_per_second: (self.rate().hz() * self.tempo.slowed().get()) as f32,
            alpha: (self.timeline.fraction() as f32).min(JUST_UNDER_ONE),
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

    /// Takes the next due step, if there is one. Until the next call or a pause you are in that step, and a change
    /// of the rate or the speed counts from its end, so that it is the same at any frame rate.
    #[must_use = "the step is counted as run"]
    pub fn next_step(&mut self) -> Option<Step> {
        self.settle();
        if self.timeline.due == 0 {
            self.taken = 0;
            return None;
        }
        self.timeline.due -= 1;
        self.taken = self.taken.saturating_add(1);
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
        self.run_on = 0.0;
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
        self.end_frame();
        let before = self.timeline.position();
        self.timeline.jump_to(step, due);
        let stepped = self.totals.stepped + self.timeline.position() - before;
        self.totals.stepped = stepped.max(0);
        self.totals.skipped -= stepped.min(0);
        Ok(())
    }

    /// Stops time: alpha holds still, and neither the steps still due nor the time that passes is caught up.
    pub fn pause(&mut self) {
        self.paused = true;
        self.drop_due_steps();
        self.last_skip = Duration::ZERO;
    }

    /// The time that paid for them counts as paused, so it costs slow motion and a freeze nothing.
    pub(crate) fn drop_due_steps(&mut self) {
        if self.unspent > 0 {
            self.totals.paused += take(&mut self.unspent);
        }
        self.taken = 0;
        let (before, paid) = (self.timeline.position(), self.backlog_by_the_clock());
        if take(&mut self.timeline.due) > 0 {
            let (kept, divisor) = (self.backlog_by_the_clock(), self.rate().numerator());
            self.tempo.rewind(self.tempo.real_since(paid, divisor));
            self.tempo.rewind(-self.tempo.real_until(kept, divisor));
        }
        self.totals.paused += before - self.timeline.position();
    }

    /// Lets time count again.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        if paused { self.pause() } else { self.resume() }
    }

    /// Whether time is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether no step will come until the game says so: paused, or at a time scale of 0.
    pub(crate) fn stands_still(&self) -> bool {
        self.paused || self.tempo.scale == TimeScale::ZERO
    }

    /// For a new game: goes back to step 0 and an empty ledger, and ends slow motion and a freeze. The
    /// time scale is again the one that it was built with, and a rate that a step set is undone.
    /// The other settings stay, and so does a pause.
    pub fn reset(&mut self) {
        let (rate, scale) = self.opening;
        *self = Self {
            overload: self.overload,
            smoothing: self.smoothing,
            paused: self.paused,
            ..Self::new(rate).starting_at(scale)
        };
    }

    /// Goes on from `saved`, but keeps the pause, and the time scale that a new game begins with. A save
    /// that was made in a step has the rest of that frame's steps due, and those are dropped.
    pub(crate) fn load(&mut self, mut saved: Self) {
        if saved.tempo.scale == TimeScale::ZERO {
            saved.change_time_scale(self.tempo.scale);
        }
        let (paused, opening) = (self.paused, (saved.opening.0, self.opening.1));
        *self = Self { opening, ..saved };
        self.drop_due_steps();
        self.set_paused(paused);
    }

    /// The length of a step in seconds. The time scale never alters it.
    pub fn dt(&self) -> f32 {
        self.rate().dt()
    }

    /// The blend weight for drawing, in [0, 1): the part of the next step that is paid for. In a
    /// freeze it runs on, to show the latest step.
    pub fn alpha(&self) -> f32 {
        (self.timeline.fraction() as f32 + self.run_on).min(JUST_UNDER_ONE)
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
        let pending = self.timeline.position() - simulated + self.unspent.max(0);
        let mut totals = self.totals;
        totals.borrowed -= self.unspent.min(0);
        totals.ledger(simulated, pending)
    }
}

/// The due steps, from [`Stepper::advance`].
#[derive(Debug)]
#[must_use = "a step is taken only when the iterator yields it"]
pub struct Steps<'a>(&'a mut Stepper);

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = self.0.next_step();
        // These steps cannot reach the stepper, so a change comes after them.
        self.0.taken = 0;
        step
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let due = self.0.due_steps() as usize;
        (due, Some(due))
    }
}

impl ExactSizeIterator for Steps<'_> {}

impl FusedIterator for Steps<'_> {}
