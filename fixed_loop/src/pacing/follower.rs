//! Keeps a stepper in time with another machine's step count.

use alloc::collections::VecDeque;

use crate::error::within;
use crate::{SettingError, Stepper, TimeSpan, time};

/// How many observations count.
const WINDOW: usize = 40;
/// Beyond this, an `f64` holds a step number to worse than a sixteenth of a step.
const MAX_STEP: f64 = (1_u64 << 48) as f64;
/// The time in which a small error would be gone, if the correction did not ease off.
const RESPONSE_SECONDS: f64 = 0.25;
const MAX_SLEW: f64 = 0.05;
const FAR_OFF_SECONDS: f64 = 0.1;
/// A jump keeps alpha, so it cannot mend an error of much less than this.
const MIN_FAR_OFF_STEPS: f64 = 2.0;

/// Keeps a [`Stepper`] a margin ahead of a remote step count, or behind it. Plain data.
///
/// Tell it what you [`observe`](Self::observe) of the remote count, and let it [`steer`](Self::steer)
/// once a frame. It counts the margin from the worst of the latest 40 observations, leaving out the
/// worst tenth, so the distance grows with the link's jitter and one stray packet changes nothing.
///
/// It moves the time scale by up to 5%. A stepper is far off at a tenth of a second, or at two steps
/// if that is more. Far behind it jumps, and far ahead it runs at half speed.
///
/// ```
/// use acron_fixed_loop::{Follower, Stepper};
///
/// let (mut stepper, mut follower) = (Stepper::default(), Follower::ahead(3.0)?);
/// for frame in 1..=300 {
///     let now = f64::from(frame) / 100.0;
///     follower.observe(now, 216_000.0 + now * 60.0); // The server is an hour old.
///     stepper.feed(0.01);
///     follower.steer(&mut stepper, now);
///     while let Some(_step) = stepper.next_step() {}
/// }
/// let position = stepper.step_count() as f64 + f64::from(stepper.alpha());
/// assert!((position - (216_180.0 + 3.0)).abs() < 0.01);
/// # Ok::<(), acron_fixed_loop::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Follower {
    side: Side,
    margin: f64,
    jump_back: f64,
    /// In the order that they came.
    observations: VecDeque<Observation>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Ahead,
    Behind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Observation {
    seconds: f64,
    step: f64,
}

/// What a [`Follower`] does to a stepper.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Correction {
    /// Runs at this time scale.
    Slew(f64),
    /// Jumps to this step, and runs at a time scale of 1.
    Jump(u64),
}

impl Follower {
    /// Stays `margin` steps ahead, as a client must so that its input reaches the server in time.
    /// Observe when each input was sent, with the server's step when it arrived.
    ///
    /// # Errors
    /// If `margin` is not from 0 to 1,000,000.
    pub fn ahead(margin: f64) -> Result<Self, SettingError> {
        Self::new(Side::Ahead, margin)
    }

    /// Stays `margin` steps behind, as a view of others must so that it has states to draw between.
    /// Observe when each state arrived, with the step that it was stamped with.
    ///
    /// # Errors
    /// If `margin` is not from 0 to 1,000,000.
    pub fn behind(margin: f64) -> Result<Self, SettingError> {
        Self::new(Side::Behind, margin)
    }

    fn new(side: Side, margin: f64) -> Result<Self, SettingError> {
        let mut follower = Self {
            side,
            margin: 0.0,
            jump_back: 120.0,
            observations: VecDeque::new(),
        };
        follower.set_margin(margin)?;
        Ok(follower)
    }

    /// Changes the margin, for instance with the frame rate.
    ///
    /// # Errors
    /// If `steps` is not from 0 to 1,000,000.
    pub fn set_margin(&mut self, steps: f64) -> Result<(), SettingError> {
        self.margin = within("margin", steps, 0.0..=1e6, "from 0 to 1000000 steps")?;
        Ok(())
    }

    /// Sets how many steps ahead a stepper must be to jump back. The default is 120. Pass infinity
    /// where no step number may come twice, as when input is stamped with it.
    ///
    /// # Errors
    /// If `steps` is below 1.
    pub fn with_jump_back(mut self, steps: f64) -> Result<Self, SettingError> {
        self.jump_back = within("jump_back", steps, 1.0..=f64::INFINITY, "1 step or more")?;
        Ok(self)
    }

    /// Notes that `time` on the local clock goes with the remote `step`, which may have a fraction.
    ///
    /// Observations in a row with the same time count as one, with the highest step, so the packets
    /// that piled up during a stall do not read as a slow link. A time or a step that is NaN or
    /// negative is ignored, and so is a step above 2^48.
    pub fn observe(&mut self, time: impl TimeSpan, step: f64) {
        let Some(seconds) = seconds(time).filter(|_| (0.0..=MAX_STEP).contains(&step)) else {
            return;
        };
        match self.observations.back_mut() {
            Some(last) if last.seconds == seconds => last.step = last.step.max(step),
            _ => {
                if self.observations.len() == WINDOW {
                    self.observations.pop_front();
                }
                self.observations.push_back(Observation { seconds, step });
            }
        }
    }

    /// How many steps `stepper` is ahead of where it should be at `now`, or below zero if it is
    /// behind. It is `None` until something has been observed, or if `now` is no time.
    ///
    /// The stepper must have been fed the time up to `now`. Its due steps count as run.
    pub fn error(&self, stepper: &Stepper, now: impl TimeSpan) -> Option<f64> {
        let hz = stepper.rate().hz();
        let target = self.target(seconds(now)?, hz)?;
        // Smoothing repays its own drift. Correcting that too would set the two against each other.
        let ledger = stepper.ledger();
        let drift = (ledger.borrowed().as_secs_f64() - ledger.withheld().as_secs_f64()) * hz;
        let steps = stepper.step_count() as f64 + f64::from(stepper.due_steps());
        Some(steps + f64::from(stepper.alpha()) - drift - target)
    }

    fn target(&self, now: f64, hz: f64) -> Option<f64> {
        let count = self.observations.len();
        let last = count.checked_sub(1)?;
        let mut remote_now = [0.0; WINDOW];
        for (remote, seen) in remote_now.iter_mut().zip(&self.observations) {
            *remote = seen.step + (now - seen.seconds) * hz;
        }
        let (rank, margin) = match self.side {
            Side::Ahead => (last - count / 10, self.margin),
            Side::Behind => (count / 10, -self.margin),
        };
        let (_, remote, _) = remote_now[..count].select_nth_unstable_by(rank, f64::total_cmp);
        Some((*remote + margin).clamp(0.0, MAX_STEP))
    }

    /// What [`steer`](Self::steer) would do, to apply yourself, as to a [`GameLoop`](crate::GameLoop).
    /// It is `None` when [`error`](Self::error) is, and while the stepper is paused.
    pub fn correction(&self, stepper: &Stepper, now: impl TimeSpan) -> Option<Correction> {
        let error = self.error(stepper, now).filter(|_| !stepper.is_paused())?;
        let hz = stepper.rate().hz();
        let far_off = (FAR_OFF_SECONDS * hz).max(MIN_FAR_OFF_STEPS);
        Some(if error < -far_off || error > self.jump_back {
            let steps = stepper.step_count() as f64 + f64::from(stepper.due_steps());
            Correction::Jump(libm::round(steps - error) as u64)
        } else if error > far_off {
            Correction::Slew(0.5)
        } else {
            let slew = error / hz / RESPONSE_SECONDS;
            Correction::Slew(1.0 - slew.clamp(-MAX_SLEW, MAX_SLEW))
        })
    }

    /// Sets the stepper's time scale, or makes it jump, and tells which.
    ///
    /// Call it after [`Stepper::feed`] and before the steps run, with the time at which that frame
    /// began. Then, after a stall, no step runs under a number that is already out of date.
    /// If steps were due, a jump leaves one to run, so a machine that jumps in every frame still plays.
    pub fn steer(&self, stepper: &mut Stepper, now: impl TimeSpan) -> Option<Correction> {
        let correction = self.correction(stepper, now)?;
        let scale = match correction {
            Correction::Slew(scale) => scale,
            Correction::Jump(step) => {
                let due = step > 0 && stepper.due_steps() > 0;
                let before = step - u64::from(due);
                stepper.jump_with_due_steps(before, due.into()).ok()?;
                1.0
            }
        };
        stepper.set_time_scale(scale).ok()?;
        Some(correction)
    }
}

fn seconds(time: impl TimeSpan) -> Option<f64> {
    Some(time.femtos().ok()? as f64 / time::FEMTOS_PER_SECOND as f64)
}
