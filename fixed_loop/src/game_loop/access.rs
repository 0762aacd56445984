//! Reaching objects by handle or by type, the same from outside a step and from inside.

use alloc::boxed::Box;
use core::ops::{Index, IndexMut};

use super::{Context, Directory, FnObject, GameLoop, Handle, LoopObject, Slot};

/// For a type with `directory`, `slot` and their `_mut` forms.
macro_rules! object_access {
    ($owner:ty) => {
        impl<G> $owner {
            /// Adds an object at the end of the order. It can be reached at once, and starts with the next step.
            pub fn register<T: LoopObject<G>>(&mut self, object: T) -> Handle<T> {
                self.directory_mut().insert(object)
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
                self.slot(self.directory().place(handle)?)?
                    .as_ref()?
                    .as_any()
                    .downcast_ref()
            }

            /// As [`get`](Self::get), for changing it.
            pub fn get_mut<T: 'static>(&mut self, handle: Handle<T>) -> Option<&mut T> {
                self.slot_mut(self.directory().place(handle)?)?
                    .as_mut()?
                    .as_any_mut()
                    .downcast_mut()
            }

            /// Takes out an object that `get` finds.
            pub(super) fn take<T: 'static>(&mut self, handle: Handle<T>) -> Option<T> {
                self.get(handle)?;
                let place = self.directory().place(handle)?;
                self.directory_mut().forget(place);
                Some(*self.slot_mut(place)?.take()?.into_any().downcast().ok()?)
            }
        }

        /// # Panics
        /// Where `get` finds nothing.
        impl<G, T: 'static> Index<Handle<T>> for $owner {
            type Output = T;

            #[track_caller]
            fn index(&self, handle: Handle<T>) -> &T {
                self.get(handle).expect(NOT_FOUND)
            }
        }

        impl<G, T: 'static> IndexMut<Handle<T>> for $owner {
            #[track_caller]
            fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
                self.get_mut(handle).expect(NOT_FOUND)
            }
        }
    };
}

const NOT_FOUND: &str = "the handle's object was unregistered, or is the one that is running";

object_access!(GameLoop<G>);
object_access!(Context<'_, G>);

impl<G> GameLoop<G> {
    /// Removes an object and gives it back. The others keep their order.
    pub fn unregister<T: 'static>(&mut self, handle: Handle<T>) -> Option<T> {
        let object = self.take(handle);
        self.directory.tidy(&mut self.slots);
        object
    }

    /// Removes every object.
    pub fn unregister_all(&mut self) {
        self.directory.tidy(&mut self.slots);
        for (place, slot) in self.slots.iter_mut().enumerate() {
            self.directory.remove(place, slot);
        }
    }

    /// Whether the object is still registered.
    pub fn contains<T: 'static>(&self, handle: Handle<T>) -> bool {
        self.get(handle).is_some()
    }

    /// How many objects are registered.
    pub fn object_count(&self) -> usize {
        self.directory.len()
    }

    /// The objects of type `T`, in order. It looks at every object.
    pub fn objects<T: 'static>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.directory
            .of_type(self.slots.iter().map(Option::as_ref))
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
        let slots = self.slots.iter_mut().map(Option::as_mut);
        (self.directory.of_type_mut(slots), &mut self.state)
    }

    fn directory(&self) -> &Directory<G> {
        &self.directory
    }

    fn directory_mut(&mut self) -> &mut Directory<G> {
        &mut self.directory
    }

    fn slot(&self, place: usize) -> Option<&Slot<G>> {
        match place.checked_sub(self.slots.len()) {
            None => self.slots.get(place),
            Some(place) => self.directory.newcomers.get(place),
        }
    }

    fn slot_mut(&mut self, place: usize) -> Option<&mut Slot<G>> {
        match place.checked_sub(self.slots.len()) {
            None => self.slots.get_mut(place),
            Some(place) => self.directory.newcomers.get_mut(place),
        }
    }
}
