//! The seam between the loop and an input map.

use alloc::vec::Vec;
use core::time::Duration;

/// Input whose "just pressed" lasts one step, and which must know about pauses.
///
/// Slices, arrays and `Vec`s of inputs are inputs too, for local multiplayer. A type that wraps
/// another input should pass on every method.
///
/// ```
/// use acron_fixed_loop::StepInput;
///
/// struct Jump { just_pressed: bool }
///
/// impl StepInput for Jump {
///     fn end_step(&mut self) { self.just_pressed = false; }
/// }
///
/// let mut players = [Jump { just_pressed: true }, Jump { just_pressed: true }];
/// players.end_step();
/// assert!(players.iter().all(|jump| !jump.just_pressed));
/// ```
#[allow(unused_variables)]
pub trait StepInput {
    /// The first call of every step, before any object runs.
    fn begin_step(&mut self) {}

    /// Called in place of `begin_step` when the loop reads a clock, for input with timestamps.
    /// `now` is the frame's reading, and `step_end` is [`Stepper::step_end`](crate::Stepper::step_end).
    fn begin_step_at(&mut self, step_end: Duration, now: Duration) {
        self.begin_step();
    }

    /// Clears just-pressed and just-released. The last call of every step, also of one that runs
    /// while paused.
    fn end_step(&mut self);

    /// Called in place of `end_step` when the step panics. Clear here the presses that the step has
    /// acted on, or the next step sees them again.
    fn abort_step(&mut self) {}

    /// The loop has paused. A pause asked for inside a step arrives after that step's `end_step`.
    fn pause(&mut self) {}

    /// The loop has resumed. `pause` and `resume` alternate, starting with `pause`.
    fn resume(&mut self) {}

    /// Says whether the loop is paused or stopped, for an input that has missed a `pause` or a
    /// `resume`: one that was added to the state, or restored from a clone, in between.
    ///
    /// The loop calls it before and after each step and each round of per-frame calls, and before each
    /// `pause` and `resume`. So `paused` has held for all that the input was fed since it joined.
    fn sync_pause(&mut self, paused: bool) {}

    /// The loop was [`reset`](crate::GameLoop::reset): forget the presses and buffers of the old game.
    fn new_game(&mut self) {}
}

/// Passes each call on to every element.
macro_rules! step_input_for_each {
    ($($header:tt)*) => {
        $($header)* {
            fn begin_step(&mut self) {
                self.iter_mut().for_each(I::begin_step);
            }

            fn begin_step_at(&mut self, step_end: Duration, now: Duration) {
                self.iter_mut().for_each(|input| input.begin_step_at(step_end, now));
            }

            fn end_step(&mut self) {
                self.iter_mut().for_each(I::end_step);
            }

            fn abort_step(&mut self) {
                self.iter_mut().for_each(I::abort_step);
            }

            fn pause(&mut self) {
                self.iter_mut().for_each(I::pause);
            }

            fn resume(&mut self) {
                self.iter_mut().for_each(I::resume);
            }

            fn sync_pause(&mut self, paused: bool) {
                self.iter_mut().for_each(|input| input.sync_pause(paused));
            }

            fn new_game(&mut self) {
                self.iter_mut().for_each(I::new_game);
            }
        }
    };
}

step_input_for_each!(impl<I: StepInput> StepInput for [I]);
step_input_for_each!(impl<I: StepInput, const N: usize> StepInput for [I; N]);
step_input_for_each!(impl<I: StepInput> StepInput for Vec<I>);
