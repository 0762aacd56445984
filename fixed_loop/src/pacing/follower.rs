//! Keeps a stepper in time with another machine's step count.

use alloc::collections::VecDeque;

use crate::error::within;
use crate::{SettingError, Smoothing, Stepper, TimeSpan, time};

/// How many observations count.
const WINDOW: usize = 40;
/// How many of the worst are left out, but never more than half.
const STRAYS: usize = 4;
/// The median of this many of the latest tells where the remote count is now.
const LATEST: usize = 2 * STRAYS + 1;
/// An observation this far from that median is a stray, or from before the count stalled or restarted.
const OUTDATED_SECONDS: f64 = 1.0;
/// A remote count that is seen at one step for this long stands still, as on a paused server.
const STANDING_SECONDS: f64 = 0.15;
/// Observations that are this close were read in one go.
const SAME_TIME_SECONDS: f64 = 0.001;
/// The time scale for waiting. At 0, a loop's input would drop the presses made meanwhile.
const WAITING: f64 = 1e-6;
/// Beyond this, an `f64` holds a step number to worse than a sixteenth of a step.
const MAX_STEP: f64 = (1_u64 << 48) as f64;
/// The time in which a small error would be gone, if the correction did not ease off.
const RESPONSE_SECONDS: f64 = 0.25;
const MAX_SLEW: f64 = 0.05;
const FAR_OFF_SECONDS: f64 = 0.1;
/// A jump keeps alpha, so it cannot mend an error of much less than this.
const MIN_FAR_OFF_STEPS: f64 = 2.0;
/// A tight bound keeps smoothing's drift out of the margin.
const SMOOTHING: Smoothing = Smoothing { max_drift: 0.25 };

/// Keeps a [`Stepper`] a margin ahead of a remote step count, or behind it. Plain data.
///
/// Tell it what you [`observe`](Self::observe) of the remote count, and let it [`steer`](Self::steer)
/// once a frame, or give it to a [`GameLoop`](crate::GameLoop::follow). It counts the margin from the worst
/// of the latest 40 observations but four, so the distance grows with the link's jitter and a stray
/// packet changes nothing.
///
/// | The stepper is | It |
/// |---|---|
/// | Within a tenth of a second, or two steps | Runs up to 5% faster or slower |
/// | Further behind | Jumps forwards |
/// | Further ahead | Runs at half speed, so that no step number comes twice, or waits if the remote count stands still |
/// | Over 4 s ahead (1 s for [`behind`](Self::behind)), further ahead than it has been followed for, or the remote count went back by over a second | [Restarts](Correction::Restart) |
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
    /// In the order that they came.
    observations: VecDeque<Observation>,
    /// When the latest observation's step was first seen.
    step_seen_at: f64,
    /// The time of the first observation.
    since: f64,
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
    /// Jumps forwards to this step.
    Jump(u64),
    /// Goes back to this step, so step numbers start afresh: forget what you have stamped with the old
    /// ones. No step runs in this frame.
    Restart(u64),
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
            observations: VecDeque::new(),
            step_seen_at: 0.0,
            since: 0.0,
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

    /// Notes that `time` on the local clock goes with the remote `step`, which may have a fraction.
    ///
    /// Observations in a row within a millisecond count as one, with the highest step, so the packets
    /// that piled up during a stall do not read as a slow link. A time or a step that is NaN or
    /// negative is ignored, and so is a step above 2^48.
    pub fn observe(&mut self, time: impl TimeSpan, step: f64) {
        let Some(seconds) = seconds(time).filter(|_| (0.0..=MAX_STEP).contains(&step)) else {
            return;
        };
        if self.observations.is_empty() {
            self.since = seconds;
        }
        if self
            .observations
            .back()
            .is_none_or(|last| last.step != step)
        {
            self.step_seen_at = seconds;
        } else if seconds - self.step_seen_at > STANDING_SECONDS {
            // The earlier ones tell where the count would be, had it gone on.
            self.observations.clear();
        }
        match self.observations.back_mut() {
            Some(last) if (seconds - last.seconds).abs() < SAME_TIME_SECONDS => {
                last.step = last.step.max(step);
            }
            _ => {
                if self.observations.len() == WINDOW {
                    self.observations.pop_front();
                }
                self.observations.push_back(Observation { seconds, step });
            }
        }
    }

    pub(crate) fn forget(&mut self) {
        self.observations.clear();
    }

    /// How many steps `stepper` is ahead of where it should be at `now`, or below zero if it is
    /// behind. It is `None` until something has been observed, or if `now` is no time.
    ///
    /// The stepper must have been fed the time up to `now`. Its due steps count as run.
    pub fn steps_ahead(&self, stepper: &Stepper, now: impl TimeSpan) -> Option<f64> {
        Some(self.offset(stepper, seconds(now)?)?.ahead)
    }

    fn offset(&self, stepper: &Stepper, now: f64) -> Option<Offset> {
        let hz = stepper.rate().hz();
        let remote_now = |seen: &Observation| seen.step + (now - seen.seconds) * hz;
        // The worst sorts first.
        let sign = match self.side {
            Side::Ahead => -1.0,
            Side::Behind => 1.0,
        };
        let score = |seen: &Observation| sign * remote_now(seen);
        let latest = self.observations.iter().rev().take(LATEST);
        let anchor = ranked(latest, score)?;
        let is_current =
            |seen: &&Observation| (score(seen) - score(anchor)).abs() <= OUTDATED_SECONDS * hz;
        let worst = ranked(self.observations.iter().filter(is_current), score)?;
        let mut earlier = self.observations.iter().take_while(|&seen| seen != anchor);
        let target = (remote_now(worst) - sign * self.margin).clamp(0.0, MAX_STEP);
        Some(Offset {
            // Smoothing repays its own drift. Correcting that too would set the two against each other.
            ahead: stepper.steps_by_the_clock() - target,
            went_back: earlier.any(|seen| !is_current(&seen) && seen.step > anchor.step),
        })
    }

    fn correction(&self, stepper: &Stepper, now: f64) -> Option<Correction> {
        let hz = stepper.rate().hz();
        let Offset { ahead, went_back } = self.offset(stepper, now)?;
        let far_off = (FAR_OFF_SECONDS * hz).max(MIN_FAR_OFF_STEPS);
        // Going back costs a client the input that it has sent, and a view nothing.
        let patience = match self.side {
            _ if went_back => 0.0,
            Side::Ahead => 4.0,
            Side::Behind => 1.0,
        };
        // No stall explains more, so the stepper ran before there was a count to follow.
        let patience = (now - self.since).min(patience) * hz;
        let steps = stepper.step_count() as f64 + f64::from(stepper.due_steps());
        let step = libm::round(steps - ahead) as u64;
        Some(if ahead < -far_off {
            Correction::Jump(step)
        } else if ahead <= far_off {
            let slew = ahead / hz / RESPONSE_SECONDS;
            Correction::Slew(1.0 - slew.clamp(-MAX_SLEW, MAX_SLEW))
        } else if ahead <= patience {
            let stands = self.observations.back()?.seconds - self.step_seen_at > STANDING_SECONDS;
            Correction::Slew(if stands { WAITING } else { 0.5 })
        } else {
            Correction::Restart(step)
        })
    }

    /// Sets the stepper's time scale, or makes it jump, and tells which. It does nothing while the
    /// stepper is paused, or where [`steps_ahead`](Self::steps_ahead) is `None`.
    ///
    /// Call it after [`Stepper::feed`] and before the steps run, with the time at which that frame
    /// began. Then, after a stall, no step runs under a number that is already out of date.
    /// If steps were due, a jump forwards leaves one to run, so a machine that jumps in every frame still plays.
    ///
    /// A stepper with no [`Smoothing`] gets some. It may be held at a step's boundary, where its frames
    /// would otherwise run 0 and 2 steps by turns.
    pub fn steer(&self, stepper: &mut Stepper, now: impl TimeSpan) -> Option<Correction> {
        let now = seconds(now).filter(|_| !stepper.is_paused())?;
        let correction = self.correction(stepper, now)?;
        let scale = match correction {
            Correction::Slew(scale) => scale,
            Correction::Jump(step) => {
                let due = step > 0 && stepper.due_steps() > 0;
                let before = step - u64::from(due);
                stepper.jump_with_due_steps(before, due.into()).ok()?;
                1.0
            }
            Correction::Restart(step) => stepper.jump_to(step).ok().map(|()| 1.0)?,
        };
        stepper.set_time_scale(scale).ok()?;
        stepper.set_smoothing(stepper.smoothing().unwrap_or(SMOOTHING));
        Some(correction)
    }
}

/// How a stepper stands to where it should be.
struct Offset {
    /// In steps.
    ahead: f64,
    /// The remote count is below what it was, so it has not merely stalled.
    went_back: bool,
}

/// The observation with the lowest score, once the strays are left out.
fn ranked<'a>(
    observations: impl Iterator<Item = &'a Observation>,
    score: impl Fn(&Observation) -> f64,
) -> Option<&'a Observation> {
    let (mut scored, mut count) = ([(0.0, None); WINDOW], 0);
    for (place, seen) in scored.iter_mut().zip(observations) {
        (*place, count) = ((score(seen), Some(seen)), count + 1);
    }
    let rank = STRAYS.min(count / 2);
    let by_score = |a: &(f64, _), b: &(f64, _)| a.0.total_cmp(&b.0);
    scored[..count.max(1)]
        .select_nth_unstable_by(rank, by_score)
        .1
        .1
}

fn seconds(time: impl TimeSpan) -> Option<f64> {
    Some(time.femtos().ok()? as f64 / time::FEMTOS_PER_SECOND as f64)
}
