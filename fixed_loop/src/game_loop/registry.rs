//! The objects in registration order, and the way from a handle to one.

use alloc::{boxed::Box, vec::Vec};
use core::any::Any;

use slotmap::{DefaultKey, SlotMap};

use super::context::{Context, Shared};
use super::{Handle, LoopObject};

/// A removed object leaves a gap, so that removal takes constant time and keeps the order.
pub(super) type Slot<G> = Option<Box<dyn Erased<G>>>;

/// The slots to one side of an object. As two pointers, these cost less to pass than a slice does.
type Side<'a, G> = core::slice::IterMut<'a, Slot<G>>;

/// Calls one method of an object, given the slots before and after it. Tells whether it asked to go.
pub(super) trait Hook<G>:
    Fn(&mut dyn Erased<G>, Side<'_, G>, Side<'_, G>, &mut Pass<'_, G>, f32) -> bool
{
}

impl<G, F> Hook<G> for F where
    F: Fn(&mut dyn Erased<G>, Side<'_, G>, Side<'_, G>, &mut Pass<'_, G>, f32) -> bool
{
}

/// What stays the same from one object's call to the next.
pub(super) struct Pass<'a, G> {
    pub state: &'a mut G,
    pub shared: Shared<'a, G>,
}

macro_rules! erased {
    ($($hook:ident),*) => {
        /// A `LoopObject` of any type. The `Context` is built on this side of the dynamic call, where
        /// it costs nothing if the object ignores it.
        pub(super) trait Erased<G> {
            $(fn $hook(&mut self, before: Side<'_, G>, after: Side<'_, G>, pass: &mut Pass<'_, G>, value: f32) -> bool;)*
            fn as_any(&self) -> &dyn Any;
            fn as_any_mut(&mut self) -> &mut dyn Any;
            fn into_any(self: Box<Self>) -> Box<dyn Any>;
        }

        impl<G, T: LoopObject<G>> Erased<G> for T {
            $(fn $hook(&mut self, before: Side<'_, G>, after: Side<'_, G>, pass: &mut Pass<'_, G>, value: f32) -> bool {
                let mut ctx = Context::new(before.into_slice(), after.into_slice(), pass.shared.reborrow());
                LoopObject::$hook(self, pass.state, &mut ctx, value);
                ctx.is_leaving()
            })*

            fn as_any(&self) -> &dyn Any {
                self
            }

            fn as_any_mut(&mut self) -> &mut dyn Any {
                self
            }

            fn into_any(self: Box<Self>) -> Box<dyn Any> {
                self
            }
        }
    };
}

erased!(physics_process, after_physics, update_visuals, process);

/// All about the objects that may change while one of them runs.
///
/// An object's place counts through the loop's slots and on into `newcomers`.
pub(super) struct Directory<G> {
    places: SlotMap<DefaultKey, usize>,
    /// The key for each place, gaps included.
    keys: Vec<DefaultKey>,
    /// Registered, and waiting for the next step or frame to join the slots.
    pub newcomers: Vec<Slot<G>>,
}

impl<G> Directory<G> {
    pub(super) fn new() -> Self {
        Self {
            places: SlotMap::new(),
            keys: Vec::new(),
            newcomers: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn insert<T: LoopObject<G>>(&mut self, object: T) -> Handle<T> {
        let key = self.places.insert(self.keys.len());
        self.keys.push(key);
        self.newcomers.push(Some(Box::new(object)));
        Handle::new(key)
    }

    pub(super) fn place<T>(&self, handle: Handle<T>) -> Option<usize> {
        self.places.get(handle.key).copied()
    }

    pub(super) fn handle<T>(&self, place: usize) -> Handle<T> {
        Handle::new(self.keys[place])
    }

    /// Makes the handle to `place` stale. The caller empties the slot.
    pub(super) fn forget(&mut self, place: usize) {
        self.places.remove(self.keys[place]);
    }

    /// Forgets and drops the object in `slot`. Out of line, to keep the loop over objects tight.
    #[cold]
    pub(super) fn remove(&mut self, place: usize, slot: &mut Slot<G>) {
        self.forget(place);
        drop(slot.take());
    }

    /// Admits the newcomers, and closes the gaps once they are over a quarter of the slots.
    pub(super) fn tidy(&mut self, slots: &mut Vec<Slot<G>>) {
        slots.append(&mut self.newcomers);
        if (slots.len() - self.len()) * 4 > slots.len() {
            let mut filled = slots.iter().map(Option::is_some);
            self.keys.retain(|_| filled.next() == Some(true));
            slots.retain(Option::is_some);
            for (place, &key) in self.keys.iter().enumerate() {
                self.places[key] = place;
            }
        }
    }

    /// The objects of type `T` among `slots`, which start at place 0, and the newcomers after them.
    pub(super) fn of_type<'a, T: 'static>(
        &'a self,
        slots: impl Iterator<Item = Option<&'a Box<dyn Erased<G>>>>,
    ) -> impl Iterator<Item = (Handle<T>, &'a T)> {
        let all = slots.chain(self.newcomers.iter().map(Option::as_ref));
        all.zip(&self.keys)
            .filter_map(|(object, &key)| Some((Handle::new(key), object?.as_any().downcast_ref()?)))
    }

    /// As `of_type`, for changing them.
    pub(super) fn of_type_mut<'a, T: 'static>(
        &'a mut self,
        slots: impl Iterator<Item = Option<&'a mut Box<dyn Erased<G>>>>,
    ) -> impl Iterator<Item = (Handle<T>, &'a mut T)> {
        let all = slots.chain(self.newcomers.iter_mut().map(Option::as_mut));
        all.zip(&self.keys).filter_map(|(object, &key)| {
            Some((Handle::new(key), object?.as_any_mut().downcast_mut()?))
        })
    }
}

/// Calls `hook` on each object in order. Nothing is taken out of its slot meanwhile, so a panic loses none.
#[inline]
pub(super) fn call_each<G>(
    slots: &mut [Slot<G>],
    pass: &mut Pass<'_, G>,
    value: f32,
    hook: impl Hook<G>,
) {
    for place in 0..slots.len() {
        let (before, rest) = slots.split_at_mut(place);
        let Some((slot, after)) = rest.split_first_mut() else {
            break;
        };
        let Some(object) = slot else { continue };
        if hook(
            &mut **object,
            before.iter_mut(),
            after.iter_mut(),
            pass,
            value,
        ) {
            pass.shared.directory.remove(place, slot);
        }
    }
}
