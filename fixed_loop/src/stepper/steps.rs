//! One step, and the iterator over those that are due.

use core::iter::FusedIterator;

use super::Stepper;

/// One fixed step to simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    number: u64,
    dt: f32,
}

impl Step {
    pub(super) fn new(number: u64, dt: f32) -> Self {
        Self { number, dt }
    }

    /// Which step this is. The first is number 1.
    pub fn number(self) -> u64 {
        self.number
    }

    /// Its length in seconds.
    pub fn dt(self) -> f32 {
        self.dt
    }
}

/// The due steps, from [`Stepper::advance`].
#[derive(Debug)]
#[must_use = "a step is taken only when the iterator yields it"]
pub struct Steps<'a>(&'a mut Stepper);

impl<'a> Steps<'a> {
    pub(super) fn new(stepper: &'a mut Stepper) -> Self {
        Self(stepper)
    }
}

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
