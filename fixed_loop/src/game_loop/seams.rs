//! The two seams: to a physics engine, and to an input map.

use alloc::vec::Vec;
use core::time::Duration;

use crate::{Rate, Step};

/// A physics engine, stepped after the objects' `physics_process` and before their `after_physics`.
///
/// ```
/// use acron_fixed_loop::{GameLoop, Physics};
///
/// struct Falling { speed: f32 }
///
/// impl Physics for Falling {
///     fn do_physics(&mut self, dt: f32) { self.speed += 10.0 * dt; }
/// }
///
/// let mut game = GameLoop::new(Falling { speed: 0.0 }).with_physics(|state| state);
/// game.step(60);
/// assert!((game.state().speed - 10.0).abs() < 1e-4);
/// ```
pub trait Physics {
    /// Simulates one step of `dt` seconds.
    fn do_physics(&mut self, dt: f32);
}

/// Input whose "just pressed" lasts one step. Only [`end_step`](Self::end_step) is required.
///
/// Slices, arrays and `Vec`s of inputs are inputs too.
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
    fn begin_step(&mut self, start: StepStart) {}

    /// Clears just-pressed and just-released. The last call of every step, also of one that panics.
    fn end_step(&mut self);

    /// Says whether game time stands still: the loop is paused or stopped, or its time scale is 0.
    /// A freeze is no pause.
    ///
    /// The loop says so in every frame and step, and both before and after a change. So if the first
    /// thing that an input hears is `true`, it was put into a loop that stood still already.
    fn set_paused(&mut self, paused: bool) {}

    /// Tells of something else that happened to the loop.
    fn notify(&mut self, event: LoopEvent) {}
}

/// What an input is told when a step begins. Under a bare [`Stepper`](crate::Stepper), make one
/// from the step: `input.begin_step(step.into())`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepStart {
    rate: Rate,
    times: Option<(Duration, Duration)>,
}

impl StepStart {
    /// Adds the times: the step's [end](crate::Stepper::step_end), and the frame's reading of the clock.
    #[must_use]
    pub fn with_times(self, step_end: Duration, now: Duration) -> Self {
        let times = Some((step_end, now));
        Self { times, ..self }
    }

    /// The rate at which the step runs.
    pub fn rate(self) -> Rate {
        self.rate
    }

    /// The step's end and the frame's reading, if the loop reads a clock. An event with a timestamp
    /// belongs to the first step that ends at or after it.
    pub fn times(self) -> Option<(Duration, Duration)> {
        self.times
    }
}

impl From<Step> for StepStart {
    fn from(step: Step) -> Self {
        let (rate, times) = (step.rate(), None);
        Self { rate, times }
    }
}

/// What happens to a loop between its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoopEvent {
    /// A frame begins, paused or not. Its steps follow, if it has any.
    Frame,
    /// A new game begins. No press of the old one should reach it.
    NewGame,
    /// A saved game was loaded. No press or charge from before should reach it.
    Loaded,
}

/// Passes each call on to every element.
macro_rules! step_input_for_each {
    ($($header:tt)*) => {
        $($header)* {
            fn begin_step(&mut self, start: StepStart) {
                self.iter_mut().for_each(|input| input.begin_step(start));
            }

            fn end_step(&mut self) {
                self.iter_mut().for_each(I::end_step);
            }

            fn set_paused(&mut self, paused: bool) {
                self.iter_mut().for_each(|input| input.set_paused(paused));
            }

            fn notify(&mut self, event: LoopEvent) {
                self.iter_mut().for_each(|input| input.notify(event));
            }
        }
    };
}

step_input_for_each!(impl<I: StepInput> StepInput for [I]);
step_input_for_each!(impl<I: StepInput, const N: usize> StepInput for [I; N]);
step_input_for_each!(impl<I: StepInput> StepInput for Vec<I>);
