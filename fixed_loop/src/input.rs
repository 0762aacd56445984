//! The seam between the loop and an input map.

use alloc::vec::Vec;

/// Input whose "just pressed" lasts one step, and which must know about pauses.
///
/// Slices, arrays and `Vec`s of inputs are inputs too, for local multiplayer.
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
pub trait StepInput {
    /// Ends the step: its edges are spent. The last call of every step, also of one run while paused.
    fn end_step(&mut self);

    /// The loop has paused. A pause asked for inside a step arrives after that step's `end_step`.
    fn pause(&mut self) {}

    /// The loop has resumed. `pause` and `resume` alternate, starting with `pause`.
    fn resume(&mut self) {}
}

impl<I: StepInput> StepInput for [I] {
    fn end_step(&mut self) {
        self.iter_mut().for_each(I::end_step);
    }

    fn pause(&mut self) {
        self.iter_mut().for_each(I::pause);
    }

    fn resume(&mut self) {
        self.iter_mut().for_each(I::resume);
    }
}

macro_rules! step_input_through_slice {
    ($($header:tt)*) => {
        $($header)* {
            fn end_step(&mut self) {
                self.as_mut_slice().end_step();
            }

            fn pause(&mut self) {
                self.as_mut_slice().pause();
            }

            fn resume(&mut self) {
                self.as_mut_slice().resume();
            }
        }
    };
}

step_input_through_slice!(impl<I: StepInput, const N: usize> StepInput for [I; N]);
step_input_through_slice!(impl<I: StepInput> StepInput for Vec<I>);
