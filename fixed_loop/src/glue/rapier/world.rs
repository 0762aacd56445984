//! Rapier's world as the loop's physics.

use std::{fmt, mem, vec::Vec};

use super::events::Events;
use super::rapier::dynamics::SoftBodyTearEvent;
use super::rapier::prelude::{
    ColliderHandle, CollisionEvent, ContactForceEvent, PhysicsHooks, PhysicsWorld, Pose,
    RigidBodyHandle, Vector,
};
use super::sleepers::Sleepers;
use crate::{Interpolate, Interpolated, Physics};

/// A Rapier 0.36 world that steps at the loop's rate, keeps each step's events, and gives poses to draw.
///
/// Bodies are added, moved and removed through [`world_mut`](Self::world_mut) as usual, with no
/// bookkeeping. What a step moves is interpolated, including a kinematic body given its next position.
/// A body whose position is set directly has teleported, and is drawn there at once.
///
/// A clone continues bit for bit like the original, so a rollback game saves it by cloning, and calls
/// [`do_physics`](Physics::do_physics) for each step of a [`Stepper`](crate::Stepper).
///
/// # Saving
///
/// With the `serde` feature, a saved copy goes on bit for bit too, with the same poses to draw and the
/// same latest events. The world in it has Rapier's own layout, and Rapier sets these limits:
///
/// - It does not check what it loads, so a damaged save can panic in a later step.
/// - It leaves out some edits made since the last step: a removed joint, a changed multibody, and a
///   changed soft body. The first two can change when the bodies fall asleep. A clone has them all.
///
/// # Example
///
/// ```
#[doc = example_imports!()]
///
/// let mut physics = RapierPhysics::default();
/// let (ball, _) = physics.world_mut().insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5));
/// let mut game = GameLoop::new(physics).with_physics(|physics| physics);
///
/// game.advance(0.025);
/// let drawn = game.state().pose(ball, game.alpha()).unwrap().translation.y;
/// let simulated = game.state().world().bodies[ball].translation().y;
/// assert!(simulated < drawn && drawn < 0.0);
/// ```
#[derive(Default)]
pub struct RapierPhysics {
    pub(super) world: PhysicsWorld,
    /// What the latest step did to each body, by the index of its handle.
    pub(super) motions: Vec<Option<Motion>>,
    pub(super) events: Events,
    pub(super) sleepers: Sleepers,
}

#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// Tells this body from a later one with the same index.
    pub(super) body: RigidBodyHandle,
    pub(super) pose: Interpolated<Pose>,
}

impl RapierPhysics {
    /// Takes over `world`. Each step overwrites its `integration_parameters.dt`.
    pub fn new(world: PhysicsWorld) -> Self {
        Self {
            world,
            ..Self::default()
        }
    }

    /// The world, for queries.
    pub fn world(&self) -> &PhysicsWorld {
        &self.world
    }

    /// The world, for changes. Leave stepping it to [`do_physics`](Physics::do_physics).
    pub fn world_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.world
    }

    /// Gives the world back.
    pub fn into_world(self) -> PhysicsWorld {
        self.world
    }

    /// Where to draw `body`, or `None` if it has been removed.
    pub fn pose(&self, body: RigidBodyHandle, alpha: f32) -> Option<Pose> {
        Some(self.blend(body, self.world.bodies.get(body)?.position(), alpha))
    }

    /// Where to draw every body.
    pub fn poses(&self, alpha: f32) -> impl Iterator<Item = (RigidBodyHandle, Pose)> {
        let bodies = self.world.bodies.iter();
        bodies.map(move |(handle, body)| (handle, self.blend(handle, body.position(), alpha)))
    }

    fn blend(&self, body: RigidBodyHandle, now: &Pose, alpha: f32) -> Pose {
        match self.motions.get(index(body)) {
            Some(Some(motion)) if motion.body == body && motion.pose.current() == now => {
                motion.pose.at(alpha)
            }
            // New, or put somewhere else since the step.
            _ => *now,
        }
    }

    /// Puts `body` at `pose` and wakes it, with nothing drawn in between. Its velocity is kept,
    /// and queries find it there at once. Tells whether the body exists.
    pub fn teleport(&mut self, body: RigidBodyHandle, pose: Pose) -> bool {
        let Some(found) = self.world.bodies.get_mut(body) else {
            return false;
        };
        found.set_position(pose, true);
        if let Some(motion) = self.motions.get_mut(index(body)) {
            *motion = None;
        }
        for index in 0..found.colliders().len() {
            self.update_queries(self.world.bodies[body].colliders()[index]);
        }
        true
    }

    /// Adds `offset` to every rigid body and free collider, as when the world's origin moves. Motion is
    /// still interpolated, queries meet the moved world at once, and sleeping bodies sleep on. Soft
    /// bodies are not moved. If anything wakes a body in the same step, the other sleepers wake too.
    pub fn shift(&mut self, offset: Vector) {
        self.sleepers = Sleepers::of(&self.world);
        let shifted = |pose: &Pose| Pose::from_parts(pose.translation + offset, pose.rotation);
        for (_, body) in self.world.bodies.iter_mut() {
            let next = shifted(body.next_position());
            body.set_position(shifted(body.position()), false);
            body.set_next_kinematic_position(next);
        }
        for motion in self.motions.iter_mut().flatten() {
            motion.pose.shift_with(|pose| *pose = shifted(pose));
        }
        let handles = self.world.colliders.iter().map(|(handle, _)| handle);
        for handle in handles.collect::<Vec<_>>() {
            let collider = &mut self.world.colliders[handle];
            if collider.parent().is_none() {
                collider.set_position(shifted(collider.position()));
            }
            self.update_queries(handle);
        }
    }

    /// Brings a collider to its body, and shows queries where it is, as the next step would.
    // Rapier's `detect_collisions` does that too, but leaves a body that was just inserted with no island.
    fn update_queries(&mut self, handle: ColliderHandle) {
        let world = &mut self.world;
        let collider = &mut world.colliders[handle];
        if let (Some(parent), Some(offset)) = (collider.parent(), collider.position_wrt_parent()) {
            collider.set_position(world.bodies[parent].position() * offset);
        }
        if collider.is_enabled() {
            let params = &world.integration_parameters;
            let aabb = collider.compute_broad_phase_aabb(params, &world.bodies);
            world.broad_phase.set_aabb(params, handle, aabb);
        }
    }

    /// The contacts that began or ended in the latest step, ordered by their colliders. As ever in Rapier,
    /// one of the two needs `ActiveEvents::COLLISION_EVENTS`.
    pub fn collision_events(&self) -> &[CollisionEvent] {
        &self.events.collisions
    }

    /// The latest step's contact forces, for colliders with `ActiveEvents::CONTACT_FORCE_EVENTS`.
    pub fn contact_force_events(&self) -> &[ContactForceEvent] {
        &self.events.forces
    }

    /// The soft bodies that tore in the latest step.
    pub fn tear_events(&self) -> &[SoftBodyTearEvent] {
        &self.events.tears
    }

    /// [`do_physics`](Physics::do_physics) with contact filters, to call from a [`Physics`] of your own.
    pub fn do_physics_with_hooks(&mut self, dt: f32, hooks: &dyn PhysicsHooks) {
        self.motions.clear();
        for (body, found) in self.world.bodies.iter() {
            if self.motions.len() <= index(body) {
                self.motions.resize(index(body) + 1, None);
            }
            self.motions[index(body)] = Some(Motion {
                body,
                pose: Interpolated::new(*found.position()),
            });
        }

        self.world.integration_parameters.dt = dt;
        mem::take(&mut self.sleepers).sleep_through(&mut self.world, |world| {
            (self.events).collect(|handler| world.step_with_events(hooks, handler));
        });

        for motion in self.motions.iter_mut().flatten() {
            if let Some(body) = self.world.bodies.get(motion.body) {
                motion.pose.push(*body.position());
            }
        }
    }
}

fn index(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

impl Physics for RapierPhysics {
    fn do_physics(&mut self, dt: f32) {
        self.do_physics_with_hooks(dt, &());
    }
}

impl From<PhysicsWorld> for RapierPhysics {
    fn from(world: PhysicsWorld) -> Self {
        Self::new(world)
    }
}

impl Clone for RapierPhysics {
    fn clone(&self) -> Self {
        let from = &self.world;
        let world = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            multibody_joints: from.multibody_joints.clone(),
            soft_bodies: from.soft_bodies.clone(),
            ccd_solver: from.ccd_solver.clone(),
            // The two pipelines hold scratch space only.
            ..PhysicsWorld::default()
        };
        Self {
            world,
            motions: self.motions.clone(),
            events: self.events.clone(),
            sleepers: self.sleepers.clone(),
        }
    }
}

impl fmt::Debug for RapierPhysics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RapierPhysics")
            .field("bodies", &self.world.bodies.len())
            .field("colliders", &self.world.colliders.len())
            .finish_non_exhaustive()
    }
}

impl Interpolate for Pose {
    fn interpolate(&self, current: &Self, alpha: f32) -> Self {
        Self::from_parts(
            self.translation.interpolate(&current.translation, alpha),
            self.rotation.interpolate(&current.rotation, alpha),
        )
    }
}
