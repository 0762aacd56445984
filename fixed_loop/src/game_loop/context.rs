//! The loop as an object sees it.

use alloc::boxed::Box;
use core::ops::{Index, IndexMut};
use core::{fmt, time::Duration};

use super::handle::{Handle, NOT_FOUND};
use super::object::{Context, FnObject, LoopObject, Slot};
use crate::stepper::tempo::Slow;
use crate::time::scale::TimeScale;
use crate::{Rate, SettingError, Stepper, TimeSpan};

impl<G> Context<'_, G> {
    /// Adds an object at the end of the order. It can be reached at once, and starts with the next step.
    pub fn register<T: LoopObject<G>>(&mut self, object: T) -> Handle<T> {
        self.shared.registry.insert(Box::new(object))
    }

    /// Registers a closure, to be called as an object's [`physics_process`](LoopObject::physics_process) is.
    pub fn register_fn(
        &mut self,
        physics_process: impl FnMut(&mut G, &mut Context<'_, G>, f32) + 'static,
    ) -> Handle<FnObject<G>>
    where
        G: 'static,
    {
        self.register(FnObject(Box::new(physics_process)))
    }

    /// The object, unless it has gone or is the one that is running.
    pub fn get<T: 'static>(&self, handle: Handle<T>) -> Option<&T> {
        self.slot(self.shared.registry.index(handle)?)?
            .as_ref()?
            .downcast_ref()
    }

    /// As [`get`](Self::get), for changing it.
    pub fn get_mut<T: 'static>(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.slot_mut(self.shared.registry.index(handle)?)?
            .as_mut()?
            .downcast_mut()
    }

    /// The running object's own handle, to give to others: `ctx.handle::<Self>()`.
    pub fn handle<T>(&self) -> Handle<T> {
        self.shared.registry.handle(self.before.len())
    }

    /// Removes an object, which gets no further call, and tells whether it was there. It may be the
    /// running one, which is dropped when this call of it returns.
    pub fn unregister<T: 'static>(&mut self, handle: Handle<T>) -> bool {
        if handle == self.handle() {
            let was_there = !self.removed;
            self.unregister_self();
            return was_there;
        }
        let found = self.get(handle).and(self.shared.registry.index(handle));
        found.map(|index| self.remove(index)).is_some()
    }

    /// Removes the running object when this call of it ends.
    pub fn unregister_self(&mut self) {
        self.removed = true;
        self.shared.registry.leaving = Some(self.before.len());
    }

    /// Removes every object but the running one, as when it starts a new round.
    pub fn unregister_others(&mut self) {
        let pending = self.shared.registry.pending.len();
        (0..self.before.len() + 1 + self.after.len() + pending)
            .for_each(|index| self.remove(index));
    }

    fn remove(&mut self, index: usize) {
        if let Some(object) = self.slot_mut(index).and_then(Option::take) {
            self.shared.registry.forget(index);
            drop(object);
        }
    }

    /// Whether the object is still registered. It may be the running one.
    pub fn contains<T: 'static>(&self, handle: Handle<T>) -> bool {
        if handle == self.handle() {
            !self.removed
        } else {
            self.get(handle).is_some()
        }
    }

    /// The other objects of type `T`, in order. It looks at every object.
    pub fn objects<T: 'static>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        let before = self.before.iter().map(Option::as_deref);
        let after = self.after.iter().map(Option::as_deref);
        self.shared
            .registry
            .of_type(before.chain([None]).chain(after), |object| {
                object.downcast_ref()
            })
    }

    /// As [`objects`](Self::objects), for changing them.
    pub fn objects_mut<T: 'static>(&mut self) -> impl Iterator<Item = (Handle<T>, &mut T)> {
        let before = self.before.iter_mut().map(Option::as_deref_mut);
        let after = self.after.iter_mut().map(Option::as_deref_mut);
        self.shared
            .registry
            .of_type_mut(before.chain([None]).chain(after), |object| {
                object.downcast_mut()
            })
    }

    /// Pauses the loop. Steps still due in this frame do not run, now or on resume.
    pub fn pause(&mut self) {
        self.shared.requests.paused = Some(true);
    }

    /// Resumes the loop. While it is paused, [`process`](crate::LoopObject::process) is still called.
    pub fn resume(&mut self) {
        self.shared.requests.paused = Some(false);
    }

    /// Hit-stop: after this step, none runs for `real_time`. Frames go on, and presses made meanwhile
    /// reach the next step. See [`Stepper::freeze`].
    pub fn freeze(&mut self, real_time: impl TimeSpan) {
        self.slow(0.0, real_time);
    }

    /// Slow motion: after this step the game runs at `speed` for `real_time`, and then goes on as
    /// before. See [`Stepper::slow`].
    pub fn slow(&mut self, speed: f64, real_time: impl TimeSpan) {
        if let Some(slow) = Slow::new(speed, real_time, self.rate()) {
            self.shared.requests.add_slow(slow);
        }
    }

    /// Ends slow motion and a freeze before their time.
    pub fn end_slow(&mut self) {
        let requests = &mut *self.shared.requests;
        (requests.end_slow, requests.slow, requests.freeze) = (true, None, None);
    }

    /// Ends the run, as [`GameLoop::stop`](crate::GameLoop::stop) does. This step is its last.
    pub fn stop(&mut self) {
        self.shared.requests.stop = true;
    }

    /// Changes the rate from the next step on, so a replay can change it at a given step.
    pub fn set_rate(&mut self, rate: Rate) {
        self.shared.requests.rate = Some(rate);
    }

    /// Changes the time scale from the next step on. See [`Stepper::set_time_scale`].
    ///
    /// # Errors
    /// If `scale` is not from 0 to 1000.
    pub fn set_time_scale(&mut self, scale: f64) -> Result<(), SettingError> {
        self.shared.requests.time_scale = Some(TimeScale::new(scale)?);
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

    /// The position of slot `index` among the other objects' slots, unless it is the running one.
    fn among_others(&self, index: usize) -> Option<usize> {
        let running = self.before.len();
        (index != running).then(|| index - usize::from(index > running))
    }

    fn slot(&self, index: usize) -> Option<&Slot<G>> {
        let others = self.before.iter().chain(&*self.after);
        let pending = &self.shared.registry.pending;
        others.chain(pending).nth(self.among_others(index)?)
    }

    fn slot_mut(&mut self, index: usize) -> Option<&mut Slot<G>> {
        let index = self.among_others(index)?;
        let others = self.before.iter_mut().chain(&mut *self.after);
        others.chain(&mut self.shared.registry.pending).nth(index)
    }
}

impl<G> fmt::Debug for Context<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("stepper", self.stepper())
            .finish_non_exhaustive()
    }
}

/// # Panics
/// Where `get` finds nothing.
impl<G, T: 'static> Index<Handle<T>> for Context<'_, G> {
    type Output = T;

    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        self.get(handle).expect(NOT_FOUND)
    }
}

impl<G, T: 'static> IndexMut<Handle<T>> for Context<'_, G> {
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        self.get_mut(handle).expect(NOT_FOUND)
    }
}
