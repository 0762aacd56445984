//! What the loop calls, and how. An object is lent a `Context`, which holds the other objects, so
//! the two are defined together.

use alloc::boxed::Box;
use core::{any::Any, fmt, slice::IterMut};

use super::{registry::Registry, requests::Requests};
use crate::Stepper;

/// Something that takes part in each step of a [`GameLoop<G>`](crate::GameLoop).
///
/// An object holds no pointers into the game. Each call hands it the game's `state`, and a
/// [`Context`] for the other objects and the loop itself. Objects run in registration order.
///
/// ```
/// use acron_fixed_loop::{Context, GameLoop, LoopObject};
///
/// struct Fuse { steps_left: u32 }
///
/// impl LoopObject<Vec<u64>> for Fuse {
///     fn physics_process(&mut self, bangs: &mut Vec<u64>, ctx: &mut Context<Vec<u64>>, _dt: f32) {
///         self.steps_left -= 1;
///         if self.steps_left == 0 {
///             bangs.push(ctx.step_count());
///             ctx.unregister_self();
///         }
///     }
/// }
///
/// let mut game = GameLoop::new(Vec::new());
/// let fuse = game.register(Fuse { steps_left: 3 });
/// game.step(10);
/// assert_eq!(game.state(), &[3]);
/// assert!(!game.contains(fuse));
/// ```
#[allow(unused_variables)]
pub trait LoopObject<G>: 'static {
    /// The first call of a step, before the physics: read input, set velocities.
    fn physics_process(&mut self, state: &mut G, ctx: &mut Context<'_, G>, dt: f32);

    /// Called after the physics, in the same step: react to its contacts and positions.
    fn after_physics(&mut self, state: &mut G, ctx: &mut Context<'_, G>, dt: f32) {}

    /// Called last in each step, when transforms are final, and once a frame as well, since `alpha`
    /// moves between steps. It depends on the frame rate, so keep the simulation out of it.
    fn update_visuals(&mut self, state: &mut G, ctx: &mut Context<'_, G>, alpha: f32) {}

    /// Called once a frame, also while paused. `dt` is the frame's real time, without the time scale,
    /// and 0.25 s at most, so that a menu does not race after a stall.
    fn process(&mut self, state: &mut G, ctx: &mut Context<'_, G>, dt: f32) {}
}

type StepFn<G> = dyn FnMut(&mut G, &mut Context<'_, G>, f32);

/// A closure as a [`LoopObject`], from [`GameLoop::register_fn`](crate::GameLoop::register_fn).
pub struct FnObject<G>(pub(super) Box<StepFn<G>>);

impl<G: 'static> LoopObject<G> for FnObject<G> {
    fn physics_process(&mut self, state: &mut G, ctx: &mut Context<'_, G>, dt: f32) {
        (self.0)(state, ctx, dt);
    }
}

impl<G> fmt::Debug for FnObject<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnObject").finish_non_exhaustive()
    }
}

/// An object's way to the other objects and to the loop.
///
/// Changes to objects happen at once. Changes to the loop (rate, speed, pause, stop) wait until the step
/// is complete, or outside a step until every object has had this call. The last one asked for wins, or
/// the longest freeze.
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
    pub(super) before: &'a mut [Slot<G>],
    pub(super) after: &'a mut [Slot<G>],
    pub(super) shared: Shared<'a, G>,
    pub(super) removed: bool,
}

/// The parts of the loop that every object's `Context` holds.
pub(super) struct Shared<'a, G> {
    pub registry: &'a mut Registry<dyn AnyObject<G>>,
    pub stepper: &'a Stepper,
    pub requests: &'a mut Requests,
}

impl<G> Shared<'_, G> {
    #[inline]
    pub(super) fn reborrow(&mut self) -> Shared<'_, G> {
        Shared {
            registry: self.registry,
            stepper: self.stepper,
            requests: self.requests,
        }
    }
}

/// What stays the same from one object's call to the next.
pub(super) struct Round<'a, G> {
    pub state: &'a mut G,
    pub shared: Shared<'a, G>,
}

pub(super) type Slot<G> = Option<Box<dyn AnyObject<G>>>;

/// The slots before or after an object. As two pointers, these cost less to pass than a slice does.
type Neighbours<'a, G> = IterMut<'a, Slot<G>>;

/// Calls one method of an object, and tells whether the object unregistered itself.
type Hook<G> = fn(
    &mut (dyn AnyObject<G> + 'static),
    Neighbours<'_, G>,
    Neighbours<'_, G>,
    &mut Round<'_, G>,
    f32,
) -> bool;

macro_rules! any_object {
    ($($hook:ident),*) => {
        /// A `LoopObject` of any type. The `Context` is built on this side of the dynamic call, where
        /// it costs nothing if the object ignores it.
        pub(super) trait AnyObject<G> {
            $(fn $hook(&mut self, before: Neighbours<'_, G>, after: Neighbours<'_, G>, round: &mut Round<'_, G>, value: f32) -> bool;)*
            fn as_any(&self) -> &dyn Any;
            fn as_any_mut(&mut self) -> &mut dyn Any;
            fn into_any(self: Box<Self>) -> Box<dyn Any>;
        }

        impl<G, T: LoopObject<G>> AnyObject<G> for T {
            $(fn $hook(&mut self, before: Neighbours<'_, G>, after: Neighbours<'_, G>, round: &mut Round<'_, G>, value: f32) -> bool {
                let (before, after) = (before.into_slice(), after.into_slice());
                let mut ctx = Context { before, after, shared: round.shared.reborrow(), removed: false };
                LoopObject::$hook(self, round.state, &mut ctx, value);
                ctx.removed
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

any_object!(physics_process, after_physics, update_visuals, process);

impl<G> dyn AnyObject<G> {
    pub(super) fn downcast_ref<T: 'static>(&self) -> Option<&T> {
        self.as_any().downcast_ref()
    }

    pub(super) fn downcast_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.as_any_mut().downcast_mut()
    }
}

/// When dropped, removes an object that unregistered itself and then panicked.
pub(super) struct Sweep<'a, G> {
    pub slots: &'a mut [Slot<G>],
    pub round: Round<'a, G>,
}

impl<G> Drop for Sweep<'_, G> {
    fn drop(&mut self) {
        let registry = &mut *self.round.shared.registry;
        if let Some(index) = registry.leaving {
            registry.remove(index, &mut self.slots[index]);
        }
    }
}

/// Calls `hook` on each object in order. Nothing is taken out of its slot meanwhile, so a panic loses none.
// Inlined so that `hook` is a constant in the loop.
#[inline(always)]
pub(super) fn call_each<G>(
    slots: &mut [Slot<G>],
    round: &mut Round<'_, G>,
    value: f32,
    hook: Hook<G>,
) {
    for index in 0..slots.len() {
        let (before, rest) = slots.split_at_mut(index);
        let Some((slot, after)) = rest.split_first_mut() else {
            break;
        };
        let Some(object) = slot else { continue };
        let (before, after) = (before.iter_mut(), after.iter_mut());
        if hook(&mut **object, before, after, round, value) {
            round.shared.registry.remove(index, slot);
        }
    }
}
