//! A capsule that walks and jumps on Rapier's character controller.

use acron_input_map::InputState;
use glam::Vec3;
use rapier3d::control::KinematicCharacterController;
use rapier3d::prelude::*;

use super::actions::Act;
use super::layer;
use super::look::Look;

pub const RADIUS: f32 = 0.4;
/// From the feet to the centre.
pub const HALF_HEIGHT: f32 = 0.8;
const WALK_SPEED: f32 = 6.5;
const JUMP_SPEED: f32 = 8.5;
/// Stronger than the world's, since a true-to-life jump feels like floating.
const GRAVITY: f32 = 24.0;
const MASS: f32 = 40.0;

#[derive(Debug, Clone)]
pub struct Character {
    pub body: RigidBodyHandle,
    pub vertical_speed: f32,
    pub on_floor: bool,
}

fn capsule() -> Capsule {
    Capsule::new_y(HALF_HEIGHT - RADIUS, RADIUS)
}

impl Character {
    pub fn spawn(world: &mut PhysicsWorld, feet: Vec3) -> Self {
        let (body, _) = world.insert(
            RigidBodyBuilder::kinematic_position_based()
                .translation(feet + Vec3::Y * (HALF_HEIGHT + 0.05)),
            ColliderBuilder::new(SharedShape::new(capsule()))
                .collision_groups(layer::groups(layer::PLAYER, layer::CRATE | layer::ENEMY)),
        );
        Self {
            body,
            vertical_speed: 0.0,
            // Queries miss the floor until a step has run, and one long step could fall through it.
            on_floor: true,
        }
    }

    pub fn position(&self, world: &PhysicsWorld) -> Vec3 {
        world.bodies[self.body].translation()
    }

    /// Asks for a press only on the floor, so the buffer keeps one from just before the landing.
    pub fn jump_if(&mut self, take_press: impl FnOnce() -> bool) {
        if self.on_floor && take_press() {
            self.vertical_speed = JUMP_SPEED;
            self.on_floor = false;
        }
    }

    pub fn walk(&mut self, world: &mut PhysicsWorld, input: &InputState<Act>, dt: f32) {
        // Gravity on a grounded controller stalls it now and then, which looks like a stutter.
        let next_speed = if self.on_floor {
            0.0
        } else {
            self.vertical_speed - GRAVITY * dt
        };
        // With the mean speed, a jump is as high at 10 Hz as at 240 Hz.
        let climb = (self.vertical_speed + next_speed) / 2.0;
        let tilt = input.axis2(Act::Move);
        let stride = Look::read(input).heading() * Vec3::new(tilt.x(), 0.0, -tilt.y()) * WALK_SPEED;

        let grounded = self.slide(world, (stride + Vec3::Y * climb) * dt, dt);
        self.on_floor = grounded && next_speed <= 0.0;
        self.vertical_speed = if self.on_floor { 0.0 } else { next_speed };
    }

    /// Moves as far as the level allows, shoving crates. Tells whether it ends on the ground.
    fn slide(&self, world: &mut PhysicsWorld, wanted: Vec3, dt: f32) -> bool {
        let controller = KinematicCharacterController::default();
        let (shape, pose) = (capsule(), *world.bodies[self.body].position());
        let mut solids = world.broad_phase.as_query_pipeline_mut(
            world.narrow_phase.query_dispatcher(),
            &mut world.bodies,
            &mut world.colliders,
            layer::only(layer::SCENERY | layer::FENCE | layer::CRATE),
        );
        let mut collisions = Vec::new();
        let moved =
            controller.move_shape(dt, &solids.as_ref(), &shape, &pose, wanted, |collision| {
                collisions.push(collision)
            });
        controller.solve_character_collision_impulses(dt, &mut solids, &shape, MASS, &collisions);
        world.bodies[self.body]
            .set_next_kinematic_translation(pose.translation + moved.translation);
        moved.grounded
    }
}
