//! Keeps bodies asleep through a shift of the origin.
//!
//! Rapier takes a moved collider for a disturbance, and its next step wakes all that touches it.

use std::vec::Vec;

use super::rapier::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};

/// The dynamic bodies that were asleep at a shift, each with the number of colliders that it touched.
#[derive(Clone, Default)]
pub(super) struct Sleepers(pub(super) Vec<(RigidBodyHandle, usize)>);

impl Sleepers {
    pub(super) fn of(world: &PhysicsWorld) -> Self {
        let bodies = world.bodies.iter();
        let asleep = bodies.filter(|(_, body)| body.is_dynamic() && body.is_sleeping());
        let counted = asleep.map(|(handle, body)| (handle, contacts(world, body)));
        Self(counted.collect())
    }

    /// Calls `step`, and puts the bodies back to sleep unless something else has disturbed one. Then
    /// all stay awake until Rapier lets them sleep, since they may rest on each other.
    pub(super) fn sleep_through(
        self,
        world: &mut PhysicsWorld,
        step: impl FnOnce(&mut PhysicsWorld),
    ) {
        let were_left_asleep = self.all(world, |body, _| body.is_sleeping());
        step(world);
        let is_undisturbed =
            |body: &RigidBody, before| contacts(world, body) == before && is_at_rest(world, body);
        if were_left_asleep && self.all(world, is_undisturbed) {
            for (body, _) in self.0 {
                world.bodies[body].sleep();
            }
        }
    }

    fn all(&self, world: &PhysicsWorld, test: impl Fn(&RigidBody, usize) -> bool) -> bool {
        self.0.iter().all(|&(body, contacts)| {
            let body = world.bodies.get(body);
            body.is_some_and(|body| test(body, contacts))
        })
    }
}

fn contacts(world: &PhysicsWorld, body: &RigidBody) -> usize {
    let colliders = body.colliders().iter();
    let pairs = colliders.flat_map(|&collider| world.contact_pairs_with(collider));
    pairs.filter(|pair| pair.has_any_active_contact()).count()
}

fn is_at_rest(world: &PhysicsWorld, body: &RigidBody) -> bool {
    let (params, speed) = (&world.integration_parameters, body.linvel().length());
    // At a high rate, one step of free fall is slower than Rapier's threshold.
    let free_fall = (world.gravity * body.gravity_scale()).length() * params.dt;
    speed < body.activation().normalized_linear_threshold * params.length_unit
        && (free_fall == 0.0 || speed < free_fall / 2.0)
}
