//! What the loop calls, and the handles that find it again.

use alloc::boxed::Box;
use core::hash::{Hash, Hasher};
use core::{cmp::Ordering, fmt, marker::PhantomData};

use slotmap::{DefaultKey, Key};

use super::Context;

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

    /// Called once a frame, also while paused. `dt` is the frame's real time, without the time scale.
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

/// Names a registered object of type `T`, in the loop that issued it.
///
/// Once the object has gone the handle finds nothing, even after its place is reused.
pub struct Handle<T> {
    pub(super) key: DefaultKey,
    object: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    pub(super) fn new(key: DefaultKey) -> Self {
        Self {
            key,
            object: PhantomData,
        }
    }
}

// Written out because the derives would ask the same of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({:?})", self.key.data())
    }
}
