//! A capsule on Rapier's character controller. The code is the same in 2D and in 3D.

use acron_fixed_loop::{Context, LoopObject};

use super::RapierPhysics;
use super::rapier::{control::KinematicCharacterController, prelude::*};

const HALF_HEIGHT: f32 = 0.5;
const RADIUS: f32 = 0.3;

pub struct Character {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    vertical_speed: f32,
    on_floor: bool,
    drawn_feet: f32,
}

impl Character {
    pub fn spawn(physics: &mut RapierPhysics, feet: f32) -> Self {
        let centre = Vector::Y * (feet + HALF_HEIGHT + RADIUS);
        let (body, collider) = physics.world_mut().insert(
            RigidBodyBuilder::kinematic_position_based().translation(centre),
            ColliderBuilder::capsule_y(HALF_HEIGHT, RADIUS),
        );
        Self {
            body,
            collider,
            vertical_speed: 0.0,
            on_floor: false,
            drawn_feet: feet,
        }
    }

    pub fn is_on_floor(&self) -> bool {
        self.on_floor
    }

    pub fn drawn_feet(&self) -> f32 {
        self.drawn_feet
    }
}

impl LoopObject<RapierPhysics> for Character {
    fn physics_process(
        &mut self,
        physics: &mut RapierPhysics,
        _: &mut Context<RapierPhysics>,
        dt: f32,
    ) {
        let world = physics.world_mut();
        // Gravity on a grounded controller stalls it now and then, which looks like bad interpolation.
        self.vertical_speed = if self.on_floor {
            0.0
        } else {
            self.vertical_speed + world.gravity.y * dt
        };

        let pose = *world.bodies[self.body].position();
        let movement = KinematicCharacterController::default().move_shape(
            dt,
            &world.query_pipeline_with_filter(QueryFilter::default().exclude_rigid_body(self.body)),
            world.colliders[self.collider].shape(),
            &pose,
            Vector::Y * self.vertical_speed * dt,
            |_| {},
        );
        self.on_floor = movement.grounded;
        world.bodies[self.body]
            .set_next_kinematic_translation(pose.translation + movement.translation);
    }

    fn update_visuals(
        &mut self,
        physics: &mut RapierPhysics,
        _: &mut Context<RapierPhysics>,
        alpha: f32,
    ) {
        if let Some(pose) = physics.pose(self.body, alpha) {
            self.drawn_feet = pose.translation.y - HALF_HEIGHT - RADIUS;
        }
    }
}
