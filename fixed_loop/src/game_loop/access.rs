//! Reaching objects by handle or by type, from outside a step.

use alloc::boxed::Box;
use core::ops::{Index, IndexMut};

use super::GameLoop;
use super::handle::{Handle, NOT_FOUND};
use super::object::{Context, FnObject, LoopObject, Slot};

impl<G> GameLoop<G> {
    /// Adds an object at the end of the order. It can be reached at once, and starts with the next step.
    pub fn register<T: LoopObject<G>>(&mut self, object: T) -> Handle<T> {
        self.registry.insert(Box::new(object))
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

    /// The object, unless it has gone.
    pub fn get<T: 'static>(&self, handle: Handle<T>) -> Option<&T> {
        self.slot(self.registry.index(handle)?)?
            .as_ref()?
            .downcast_ref()
    }

    /// As [`get`](Self::get), for changing it.
    pub fn get_mut<T: 'static>(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.slot_mut(self.registry.index(handle)?)?
            .as_mut()?
            .downcast_mut()
    }

    /// Removes an object and gives it back. The others keep their order.
    pub fn unregister<T: 'static>(&mut self, handle: Handle<T>) -> Option<T> {
        self.get(handle)?;
        let index = self.registry.index(handle)?;
        let object = self.slot_mut(index)?.take()?;
        self.registry.forget(index);
        self.registry.compact(&mut self.slots);
        Some(*object.into_any().downcast().ok()?)
    }

    /// Removes every object.
    pub fn unregister_all(&mut self) {
        self.registry.compact(&mut self.slots);
        for (index, slot) in self.slots.iter_mut().enumerate() {
            self.registry.remove(index, slot);
        }
    }

    /// Whether the object is still registered.
    pub fn contains<T: 'static>(&self, handle: Handle<T>) -> bool {
        self.get(handle).is_some()
    }

    /// How many objects are registered.
    pub fn object_count(&self) -> usize {
        self.registry.len()
    }

    /// The objects of type `T`, in order. It looks at every object.
    pub fn objects<T: 'static>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.registry
            .of_type(self.slots.iter().map(Option::as_deref), |object| {
                object.downcast_ref()
            })
    }

    /// As [`objects`](Self::objects), for changing them.
    pub fn objects_mut<T: 'static>(&mut self) -> impl Iterator<Item = (Handle<T>, &mut T)> {
        self.objects_and_state().0
    }

    /// [`objects_mut`](Self::objects_mut) and the state at once, as for drawing with a renderer that the state holds.
    ///
    /// ```
    /// use acron_fixed_loop::{Context, GameLoop, LoopObject};
    ///
    /// struct Coin(u32);
    /// impl LoopObject<u32> for Coin {
    ///     fn physics_process(&mut self, _: &mut u32, _: &mut Context<u32>, _: f32) {}
    /// }
    ///
    /// let mut game = GameLoop::new(0);
    /// game.register(Coin(5));
    /// let (coins, purse) = game.objects_and_state::<Coin>();
    /// coins.for_each(|(_, coin)| *purse += coin.0);
    /// assert_eq!(*game.state(), 5);
    /// ```
    pub fn objects_and_state<T: 'static>(
        &mut self,
    ) -> (impl Iterator<Item = (Handle<T>, &mut T)>, &mut G) {
        let slots = self.slots.iter_mut().map(Option::as_deref_mut);
        (
            self.registry
                .of_type_mut(slots, |object| object.downcast_mut()),
            &mut self.state,
        )
    }

    fn slot(&self, index: usize) -> Option<&Slot<G>> {
        match index.checked_sub(self.slots.len()) {
            None => self.slots.get(index),
            Some(index) => self.registry.pending.get(index),
        }
    }

    fn slot_mut(&mut self, index: usize) -> Option<&mut Slot<G>> {
        match index.checked_sub(self.slots.len()) {
            None => self.slots.get_mut(index),
            Some(index) => self.registry.pending.get_mut(index),
        }
    }
}

/// # Panics
/// Where `get` finds nothing.
impl<G, T: 'static> Index<Handle<T>> for GameLoop<G> {
    type Output = T;

    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        self.get(handle).expect(NOT_FOUND)
    }
}

impl<G, T: 'static> IndexMut<Handle<T>> for GameLoop<G> {
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        self.get_mut(handle).expect(NOT_FOUND)
    }
}
