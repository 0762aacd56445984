//! Queries and sleeping bodies, straight after a shift of the origin or a teleport.

use acron_fixed_loop::Physics;

use super::rapier::{control::KinematicCharacterController, prelude::*};
use super::{RapierPhysics, block, point};
use crate::assert_near;

const DT: f32 = 1.0 / 60.0;
const FAR: Vector = point(1000.0, 0.0, 0.0);

pub fn cube(physics: &mut RapierPhysics, at: Vector) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(at);
    physics.world_mut().insert(body, block(0.5, 0.5)).0
}

/// A floor at height 0, on a body or on none, under a sleeping stack of two cubes.
pub fn scene(floor_has_body: bool) -> (RapierPhysics, ColliderHandle, [RigidBodyHandle; 2]) {
    let mut physics = RapierPhysics::default();
    let world = physics.world_mut();
    let parent = floor_has_body.then(|| world.insert_body(RigidBodyBuilder::fixed()));
    let slab = block(100.0, 0.5).translation(Vector::Y * -0.5);
    let floor = world.insert_collider(slab, parent);
    let stack = [0.5, 1.5].map(|y| cube(&mut physics, Vector::Y * y));
    (0..200).for_each(|_| physics.do_physics(DT));
    assert!(
        stack
            .iter()
            .all(|&body| physics.world().bodies[body].is_sleeping())
    );
    (physics, floor, stack)
}

/// The height of what a ray from above meets.
fn height_at(physics: &RapierPhysics, at: Vector) -> Option<f32> {
    let ray = Ray::new(at + Vector::Y * 10.0, -Vector::Y);
    let (_, distance) = physics
        .world()
        .cast_ray(&ray, 100.0, true, QueryFilter::default())?;
    Some((10.0 - distance).round())
}

#[test]
fn rays_and_characters_meet_the_moved_world_in_the_same_step() {
    for floor_has_body in [false, true] {
        let (mut physics, ..) = scene(floor_has_body);
        physics.shift(FAR);
        let heights = [Vector::ZERO, FAR, FAR + Vector::X * 5.0].map(|at| height_at(&physics, at));
        assert_eq!(heights, [None, Some(2.0), Some(0.0)]);

        let movement = KinematicCharacterController::default().move_shape(
            DT,
            &physics.world().query_pipeline(),
            &Ball::new(0.5),
            &Pose::from_translation(FAR + point(5.0, 1.0, 0.0)),
            Vector::Y * -3.0,
            |_| {},
        );
        assert!(movement.grounded);
        assert_near(movement.translation.y, -0.5, 0.05);
    }
}

#[test]
fn a_ray_meets_a_teleported_body_at_once() {
    let (mut physics, _, [_, top]) = scene(false);
    physics.teleport(top, Pose::from_translation(point(5.0, 3.5, 0.0)));
    let heights = [0.0, 5.0].map(|x| height_at(&physics, Vector::X * x));
    assert_eq!(heights, [Some(1.0), Some(4.0)]);
}

#[test]
fn sleepers_sleep_on_and_can_still_be_woken() {
    for floor_has_body in [false, true] {
        let (mut physics, _, stack) = scene(floor_has_body);
        physics.shift(FAR);
        let mut physics = physics.clone();
        for _ in 0..5 {
            physics.do_physics(DT);
            assert!(
                stack
                    .iter()
                    .all(|&body| physics.world().bodies[body].is_sleeping())
            );
        }
        assert_eq!(physics.world().active_bodies().count(), 0);
        physics.world_mut().bodies[stack[1]].set_linvel(Vector::Y * 5.0, true);
        (0..20).for_each(|_| physics.do_physics(DT));
        assert_eq!(height_at(&physics, FAR), Some(3.0));
    }
}

#[test]
fn what_disturbs_a_sleeper_in_the_step_of_a_shift_still_wakes_it() {
    let disturbances: [fn(&mut PhysicsWorld, ColliderHandle, RigidBodyHandle); 3] = [
        |world, floor, _| drop(world.remove_collider(floor)),
        |world, _, bottom| drop(world.remove_body(bottom)),
        |world, _, bottom| world.wake_up(bottom, true),
    ];
    for disturb in disturbances {
        let (mut physics, floor, [bottom, top]) = scene(true);
        physics.shift(FAR);
        disturb(physics.world_mut(), floor, bottom);
        (0..3).for_each(|_| physics.do_physics(0.001));
        assert!(!physics.world().bodies[top].is_sleeping());
    }
}

#[test]
fn a_sleeper_whose_joint_goes_in_the_step_of_a_shift_falls() {
    for (gravity_scale, dt) in [(1.0, 0.001), (0.25, DT), (-0.25, DT)] {
        let mut physics = RapierPhysics::default();
        let hook = physics.world_mut().insert_body(RigidBodyBuilder::fixed());
        let lamp = cube(&mut physics, Vector::ZERO);
        physics.world_mut().bodies[lamp].set_gravity_scale(gravity_scale, true);
        let joint = physics
            .world_mut()
            .insert_impulse_joint(hook, lamp, FixedJointBuilder::new());
        (0..200).for_each(|_| physics.do_physics(DT));
        assert!(physics.world().bodies[lamp].is_sleeping());
        physics.shift(FAR);
        physics.world_mut().remove_impulse_joint(joint);
        physics.do_physics(dt);
        let lamp = &physics.world().bodies[lamp];
        assert!(!lamp.is_sleeping(), "gravity scale {gravity_scale}");
    }
}

#[test]
fn a_body_that_moves_elsewhere_wakes_no_sleeper() {
    let (mut physics, _, [_, top]) = scene(true);
    let falling = cube(&mut physics, point(5.0, 9.0, 0.0));
    physics.do_physics(DT);
    physics.shift(FAR);
    physics.do_physics(DT);
    let asleep = [top, falling].map(|body| physics.world().bodies[body].is_sleeping());
    assert_eq!(asleep, [true, false]);
}

#[test]
fn a_new_contact_in_the_step_of_a_shift_wakes_a_sleeper() {
    let (mut physics, _, [bottom, _]) = scene(true);
    physics.shift(FAR);
    let beside = physics.world().bodies[bottom].translation() + Vector::X * 0.75;
    let wall = block(0.25, 0.25).translation(beside);
    physics.world_mut().insert_collider(wall, None);
    physics.do_physics(DT);
    assert!(!physics.world().bodies[bottom].is_sleeping());
}

#[test]
fn without_gravity_a_sleeper_wakes_at_rapiers_threshold_in_any_length_unit() {
    for (unit, share, sleeps) in [(1.0, 2.0, false), (100.0, 2.0, false), (100.0, 0.5, true)] {
        let mut physics = RapierPhysics::default();
        physics.world_mut().gravity = Vector::ZERO;
        physics.world_mut().integration_parameters.length_unit = unit;
        // The shift disturbs only a sleeper that touches something.
        let floor = block(20.0, 0.5);
        physics.world_mut().insert_collider(floor, None);
        let rock = cube(&mut physics, Vector::Y);
        (0..200).for_each(|_| physics.do_physics(DT));
        physics.shift(FAR);
        let body = &mut physics.world_mut().bodies[rock];
        let threshold = body.activation().normalized_linear_threshold * unit;
        body.set_linvel(Vector::X * threshold * share, false);
        physics.do_physics(DT);
        let rock = &physics.world().bodies[rock];
        assert_eq!(rock.is_sleeping(), sleeps, "{share} of {threshold}");
    }
}

#[test]
fn bodies_added_or_disabled_just_before_a_shift_behave_as_usual() {
    let (mut physics, ..) = scene(true);
    let new = cube(&mut physics, point(5.0, 2.0, 0.0));
    let disabled = cube(&mut physics, point(-5.0, 2.5, 0.0));
    physics.world_mut().bodies[disabled].set_enabled(false);
    physics.shift(FAR);
    (0..100).for_each(|_| physics.do_physics(DT));
    assert_near(physics.world().bodies[new].translation().y, 0.5, 0.01);
    assert_eq!(height_at(&physics, FAR - Vector::X * 5.0), Some(0.0));
}

#[test]
fn a_heap_and_a_body_put_to_sleep_in_the_air_sleep_on() {
    let (mut physics, ..) = scene(true);
    for n in 0..40 {
        let n = n as f32;
        cube(
            &mut physics,
            point(
                5.0 + (n * 2.4).sin() * 2.0,
                1.0 + n * 1.1,
                (n * 2.4).cos() * 2.0,
            ),
        );
    }
    (0..900).for_each(|_| physics.do_physics(DT));
    let hovering = cube(&mut physics, point(-10.0, 5.0, 0.0));
    physics.do_physics(DT);
    physics.world_mut().bodies[hovering].sleep();
    physics.do_physics(DT);
    assert_eq!(physics.world().active_bodies().count(), 0);
    let height = physics.world().bodies[hovering].translation().y;

    physics.shift(FAR);
    (0..3).for_each(|_| physics.do_physics(DT));
    assert_eq!(physics.world().active_bodies().count(), 0);
    assert_eq!(physics.world().bodies[hovering].translation().y, height);
}
