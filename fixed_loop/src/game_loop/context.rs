//! The loop as an object sees it.

use core::{fmt, time::Duration};

use super::{Directory, Handle, Slot};
use crate::stepper::time_scale_in_millionths;
use crate::{Rate, SettingError, Stepper};

/// Changes to the loop that wait for the step boundary.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Requests {
    pub rate: Option<Rate>,
    pub time_scale: Option<f64>,
    pub paused: Option<bool>,
    pub stop: bool,
}

pub(super) struct Shared<'a, G> {
    pub directory: &'a mut Directory<G>,
    pub stepper: &'a Stepper,
    pub requests: &'a mut Requests,
}

impl<G> Shared<'_, G> {
    #[inline]
    pub(super) fn reborrow(&mut self) -> Shared<'_, G> {
        Shared {
            directory: self.directory,
            stepper: self.stepper,
            requests: self.requests,
        }
    }
}

/// An object's way to the other objects and to the loop.
///
/// Changes to objects happen at once. Changes to the loop (rate, time scale, pause, stop) wait until
/// the step is complete, or outside a step until every object has had this call. The last one asked for wins.
///
/// ```
/// use acron_fixed_loop::{GameLoop, Rate};
///
/// let mut game = GameLoop::new(Vec::new());
/// game.register_fn(|dts, ctx, dt| {
///     dts.push(dt);
///     match ctx.step_count() {
///         1 => ctx.set_rate(Rate::from_hz(10).unwrap()),
///         _ => ctx.stop(),
///     }
/// });
/// assert_eq!(game.step(100), 2);
/// assert_eq!(game.state(), &[1.0 / 60.0, 0.1]);
/// ```
pub struct Context<'a, G> {
    before: &'a mut [Slot<G>],
    after: &'a mut [Slot<G>],
    shared: Shared<'a, G>,
    leaving: bool,
}

/// Where a place lies, seen from the running object.
enum Side {
    Before(usize),
    Running,
    After(usize),
    Newcomer(usize),
}

impl<'a, G> Context<'a, G> {
    #[inline]
    pub(super) fn new(
        before: &'a mut [Slot<G>],
        after: &'a mut [Slot<G>],
        shared: Shared<'a, G>,
    ) -> Self {
        Self {
            before,
            after,
            shared,
            leaving: false,
        }
    }

    pub(super) fn is_leaving(&self) -> bool {
        self.leaving
    }

    /// The running object's own handle, to give to others: `ctx.handle::<Self>()`.
    pub fn handle<T>(&self) -> Handle<T> {
        self.directory().handle(self.before.len())
    }

    /// Removes an object, which gets no further call, and tells whether it was there. It may be the
    /// running one, which is dropped when this call of it returns.
    pub fn unregister<T: 'static>(&mut self, handle: Handle<T>) -> bool {
        if handle == self.handle() {
            return !core::mem::replace(&mut self.leaving, true);
        }
        self.take(handle).is_some()
    }

    /// Removes the running object when this call of it returns.
    pub fn unregister_self(&mut self) {
        self.leaving = true;
    }

    /// Removes every object but the running one, as when it starts a new round.
    pub fn unregister_others(&mut self) {
        let places = self.before.len() + 1 + self.after.len() + self.directory().newcomers.len();
        for place in 0..places {
            if let Some(object) = self.slot_mut(place).and_then(Option::take) {
                self.directory_mut().forget(place);
                drop(object);
            }
        }
    }

    /// Whether the object is still registered. It may be the running one.
    pub fn contains<T: 'static>(&self, handle: Handle<T>) -> bool {
        if handle == self.handle() {
            !self.leaving
        } else {
            self.get(handle).is_some()
        }
    }

    /// The other objects of type `T`, in order. It looks at every object.
    pub fn objects<T: 'static>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        let before = self.before.iter().map(Option::as_ref);
        let after = self.after.iter().map(Option::as_ref);
        self.directory().of_type(before.chain([None]).chain(after))
    }

    /// As [`objects`](Self::objects), for changing them.
    pub fn objects_mut<T: 'static>(&mut self) -> impl Iterator<Item = (Handle<T>, &mut T)> {
        let before = self.before.iter_mut().map(Option::as_mut);
        let after = self.after.iter_mut().map(Option::as_mut);
        self.shared
            .directory
            .of_type_mut(before.chain([None]).chain(after))
    }

    /// Pauses the loop. Steps still due in this frame do not run, now or on resume.
    pub fn pause(&mut self) {
        self.shared.requests.paused = Some(true);
    }

    /// Resumes the loop. While it is paused, [`process`](crate::LoopObject::process) is still called.
    pub fn resume(&mut self) {
        self.shared.requests.paused = Some(false);
    }

    /// Stops the loop, as [`GameLoop::stop`](crate::GameLoop::stop) does. This step is its last.
    pub fn stop(&mut self) {
        self.shared.requests.stop = true;
    }

    /// Changes the rate from the next step on, so a replay can change it at a given step.
    pub fn set_rate(&mut self, rate: Rate) {
        self.shared.requests.rate = Some(rate);
    }

    /// Changes the time scale from the next frame on.
    ///
    /// # Errors
    /// If `scale` is not from 0 to 1000.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), SettingError> {
        time_scale_in_millionths(scale)?;
        self.shared.requests.time_scale = Some(scale);
        Ok(())
    }

    /// The loop's stepper, for all that it can tell. It does not show the changes that are waiting.
    pub fn stepper(&self) -> &Stepper {
        self.shared.stepper
    }

    /// The steps so far. Inside a step this counts that step, so it is 1 in the first.
    pub fn step_count(&self) -> u64 {
        self.stepper().step_count()
    }

    /// The game time so far. Inside a step, it is the time at that step's end.
    pub fn elapsed(&self) -> Duration {
        self.stepper().elapsed()
    }

    /// The rate of this step.
    pub fn rate(&self) -> Rate {
        self.stepper().rate()
    }

    /// The blend weight for drawing this frame.
    pub fn alpha(&self) -> f32 {
        self.stepper().alpha()
    }

    /// Whether the loop is paused.
    pub fn is_paused(&self) -> bool {
        self.stepper().is_paused()
    }

    pub(super) fn directory(&self) -> &Directory<G> {
        self.shared.directory
    }

    pub(super) fn directory_mut(&mut self) -> &mut Directory<G> {
        self.shared.directory
    }

    fn side(&self, place: usize) -> Side {
        match place.checked_sub(self.before.len()) {
            None => Side::Before(place),
            Some(0) => Side::Running,
            Some(beyond) if beyond <= self.after.len() => Side::After(beyond - 1),
            Some(beyond) => Side::Newcomer(beyond - 1 - self.after.len()),
        }
    }

    pub(super) fn slot(&self, place: usize) -> Option<&Slot<G>> {
        match self.side(place) {
            Side::Before(index) => self.before.get(index),
            Side::Running => None,
            Side::After(index) => self.after.get(index),
            Side::Newcomer(index) => self.shared.directory.newcomers.get(index),
        }
    }

    pub(super) fn slot_mut(&mut self, place: usize) -> Option<&mut Slot<G>> {
        match self.side(place) {
            Side::Before(index) => self.before.get_mut(index),
            Side::Running => None,
            Side::After(index) => self.after.get_mut(index),
            Side::Newcomer(index) => self.shared.directory.newcomers.get_mut(index),
        }
    }
}

impl<G> fmt::Debug for Context<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("stepper", self.stepper())
            .finish_non_exhaustive()
    }
}
