use acron_fixed_loop::{Context, GameLoop, LoopObject, Physics, interpolated};

use super::character::Character;
use super::rapier::prelude::*;
use super::{PivotBuilder, RapierPhysics, block, point, turn};
use crate::{assert_near, hz};

const DT: f32 = 0.1;

/// A world with a floor at height 0.
fn floor() -> RapierPhysics {
    let mut physics = RapierPhysics::default();
    let slab = block(20.0, 0.5).translation(Vector::Y * -0.5);
    physics.world_mut().insert_collider(slab, None);
    physics
}

fn weightless() -> RapierPhysics {
    PhysicsWorld {
        gravity: Vector::ZERO,
        ..PhysicsWorld::default()
    }
    .into()
}

/// A ball that moves 1 m along x in each step.
fn runner(physics: &mut RapierPhysics, x: f32) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic()
        .translation(Vector::X * x)
        .linvel(Vector::X * 10.0);
    physics
        .world_mut()
        .insert(body, ColliderBuilder::ball(0.1))
        .0
}

fn dropped_ball(physics: &mut RapierPhysics, at: Vector) -> (RigidBodyHandle, ColliderHandle) {
    let events = ActiveEvents::COLLISION_EVENTS | ActiveEvents::CONTACT_FORCE_EVENTS;
    let ball = ColliderBuilder::ball(0.5)
        .active_events(events)
        .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    physics
        .world_mut()
        .insert(RigidBodyBuilder::dynamic().translation(at), ball)
}

#[track_caller]
fn assert_drawn_at(physics: &RapierPhysics, body: RigidBodyHandle, x: f64) {
    assert_near(physics.pose(body, 0.5).unwrap().translation.x, x, 1e-4);
}

#[test]
fn a_character_above_a_floor_stands_on_it_after_60_steps() {
    let mut game = GameLoop::new(floor()).with_physics(|physics| physics);
    let character = Character::spawn(game.state_mut(), 2.0);
    let player = game.register(character);
    game.step(10);
    assert!(!game[player].is_on_floor());
    game.step(50);
    assert!(game[player].is_on_floor());
    assert_near(game[player].drawn_feet(), 0.0, 0.08);
}

#[test]
fn rapier_s_dt_follows_the_loop_s_rate() {
    let mut game = GameLoop::new(weightless()).with_physics(|physics| physics);
    let ball = runner(game.state_mut(), 0.0);
    game.step(6);
    game.set_rate(hz(20));
    game.step(2);
    assert_eq!(
        format!("{:?}", game.state()),
        "RapierPhysics { bodies: 1, colliders: 1, .. }"
    );
    let world = game.into_state().into_world();
    assert_eq!(
        (world.integration_parameters.dt, world.gravity),
        (0.05, Vector::ZERO)
    );
    assert_near(world.bodies[ball].translation().x, 2.0, 1e-4);
}

#[test]
fn dynamic_and_kinematic_bodies_are_drawn_between_steps() {
    let mut physics = weightless();
    let ball = runner(&mut physics, 0.0);
    let lift = physics
        .world_mut()
        .insert_body(RigidBodyBuilder::kinematic_position_based());
    let next = Pose::from_parts(Vector::X * 4.0, turn(1.0));
    physics.world_mut().bodies[lift].set_next_kinematic_position(next);
    physics.do_physics(DT);
    assert_drawn_at(&physics, ball, 0.5);
    assert_drawn_at(&physics, lift, 2.0);
    let drawn = physics.pose(lift, 0.5).unwrap().rotation;
    assert!((drawn * Vector::X).abs_diff_eq(turn(0.5) * Vector::X, 1e-4));
    let each = [ball, lift].map(|body| (body, physics.pose(body, 0.3).unwrap()));
    assert_eq!(physics.poses(0.3).collect::<Vec<_>>(), each);
}

#[test]
fn a_rotation_is_blended_the_short_way_round() {
    let halfway = interpolated(turn(3.0), turn(-3.0), 0.5);
    assert!((halfway * Vector::X).abs_diff_eq(-Vector::X, 1e-4));
}

#[test]
fn a_removed_body_is_not_drawn_and_a_new_one_in_its_place_starts_afresh() {
    let mut physics = weightless();
    let [old, other] = [0.0, 20.0].map(|x| runner(&mut physics, x));
    physics.do_physics(DT);
    let last_x = physics
        .world_mut()
        .remove_body(old)
        .unwrap()
        .translation()
        .x;
    let new = runner(&mut physics, last_x);
    assert_eq!(
        (
            physics.pose(old, 0.5),
            physics.teleport(old, Pose::IDENTITY)
        ),
        (None, false)
    );
    assert_drawn_at(&physics, new, 1.0);
    physics.world_mut().remove_body(new);
    physics.do_physics(DT);
    assert_drawn_at(&physics, other, 21.5);
}

#[test]
fn a_teleported_body_is_drawn_at_its_new_place_at_once() {
    let mut physics = weightless();
    let [told, moved, held] = [0.0, 10.0, 20.0].map(|x| runner(&mut physics, x));
    physics.do_physics(DT);
    assert!(physics.teleport(told, Pose::from_translation(Vector::X * 100.0)));
    physics.world_mut().bodies[moved].set_translation(Vector::X * 200.0, true);
    physics.teleport(held, *physics.world().bodies[held].position());
    for offset in [0.0, 0.5] {
        for (body, x) in [(told, 100.0), (moved, 200.0), (held, 21.0)] {
            assert_drawn_at(&physics, body, x + offset);
        }
        physics.do_physics(DT);
    }
}

#[test]
fn a_sleeping_body_is_drawn_perfectly_still() {
    let mut physics = floor();
    let (ball, _) = dropped_ball(&mut physics, Vector::Y * 0.7);
    (0..60).for_each(|_| physics.do_physics(DT));
    let body = &physics.world().bodies[ball];
    assert!(body.is_sleeping());
    assert!(
        [0.0, 0.3, 0.9]
            .iter()
            .all(|&alpha| physics.pose(ball, alpha) == Some(*body.position()))
    );
}

#[test]
fn an_origin_shift_moves_the_whole_world_and_keeps_the_motion() {
    let mut physics = weightless();
    let ball = runner(&mut physics, 0.0);
    let wall = physics.world_mut().insert_collider(
        ColliderBuilder::ball(1.0).translation(Vector::Y * 9.0),
        None,
    );
    let lift = physics
        .world_mut()
        .insert_body(RigidBodyBuilder::kinematic_position_based());
    physics.do_physics(DT);
    physics.world_mut().bodies[lift].set_next_kinematic_translation(Vector::X * 2.0);
    physics.shift(Vector::X * 100.0);
    assert_drawn_at(&physics, ball, 100.5);
    assert_eq!(
        physics.world().colliders[wall].translation(),
        point(100.0, 9.0, 0.0)
    );
    physics.do_physics(DT);
    assert_drawn_at(&physics, ball, 101.5);
    assert_drawn_at(&physics, lift, 101.0);
}

#[test]
fn contacts_are_seen_once_in_the_step_that_made_them() {
    #[derive(Default)]
    struct Listener {
        landings: Vec<Vec<ColliderHandle>>,
        felt_force: bool,
    }
    impl LoopObject<RapierPhysics> for Listener {
        fn physics_process(
            &mut self,
            _: &mut RapierPhysics,
            _: &mut Context<RapierPhysics>,
            _: f32,
        ) {
        }

        fn after_physics(
            &mut self,
            physics: &mut RapierPhysics,
            _: &mut Context<RapierPhysics>,
            _: f32,
        ) {
            if !physics.collision_events().is_empty() {
                self.landings.push(
                    physics
                        .collision_events()
                        .iter()
                        .map(|event| event.collider2())
                        .collect(),
                );
            }
            self.felt_force |= !physics.contact_force_events().is_empty();
            assert!(physics.contact_force_events().len() <= 3 && physics.tear_events().is_empty());
        }
    }
    let mut game = GameLoop::new(floor()).with_physics(|physics| physics);
    let balls = [5.0, -5.0, 0.0].map(|x| dropped_ball(game.state_mut(), point(x, 0.6, 0.0)).1);
    let listener = game.register(Listener::default());
    game.step(30);
    assert_eq!(game[listener].landings, [balls]);
    assert!(game[listener].felt_force);
}

#[test]
fn hooks_can_filter_contacts() {
    struct Ghostly;
    impl PhysicsHooks for Ghostly {
        fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
            None
        }
    }
    let mut physics = floor();
    let (ball, _) = dropped_ball(&mut physics, Vector::Y * 0.6);
    (0..60).for_each(|_| physics.do_physics_with_hooks(1.0 / 60.0, &Ghostly));
    assert!(physics.world().bodies[ball].translation().y < -2.0);
}

/// Balls that fall on each other, some of them on joints of either kind.
pub fn tumble() -> (RapierPhysics, [RigidBodyHandle; 5]) {
    let mut physics = floor();
    physics.world_mut().gravity = point(0.5, -20.0, 0.0);
    physics
        .world_mut()
        .integration_parameters
        .num_solver_iterations = 2;
    let balls = [0.0, 1.0, 2.0, 3.0, 4.0]
        .map(|i| dropped_ball(&mut physics, point(0.1 * i, 0.6 + 1.1 * i, 0.03 * i * i)).0);
    physics
        .world_mut()
        .insert_impulse_joint(balls[0], balls[1], RopeJointBuilder::new(1.2));
    physics.world_mut().insert_multibody_joint(
        balls[3],
        balls[4],
        PivotBuilder::new().local_anchor1(Vector::Y * 1.1),
    );
    (physics, balls)
}

/// All that a game reads after a step.
pub fn seen(physics: &RapierPhysics) -> String {
    let poses = Vec::from_iter(physics.poses(0.5));
    let (collisions, forces) = (physics.collision_events(), physics.contact_force_events());
    let (tears, awake) = (
        physics.tear_events(),
        physics.world().active_bodies().count(),
    );
    format!("{poses:?} {collisions:?} {forces:?} {tears:?} {awake}")
}

#[test]
fn a_clone_replays_bit_for_bit() {
    let (mut physics, _) = tumble();
    let mut restored = physics.clone();
    for step in 0..80 {
        physics.do_physics(1.0 / 60.0);
        restored.do_physics(1.0 / 60.0);
        restored = restored.clone();
        assert_eq!(seen(&restored), seen(&physics), "step {step}");
    }
}

/// A rope that tears in the next step.
pub fn fraying() -> RapierPhysics {
    let mut physics = weightless();
    let rope = physics.world_mut().insert_soft_body(SoftBodyBuilder::rope(
        Vector::ZERO,
        Vector::X * 4.0,
        12,
    ));
    physics.world_mut().soft_bodies[rope].tear_edge(5);
    physics
}

#[test]
fn a_soft_body_tears_in_a_clone_too_and_is_reported_once() {
    let mut physics = fraying().clone();
    let tears = [(); 3].map(|()| {
        physics.do_physics(1.0 / 60.0);
        physics.tear_events().len()
    });
    assert_eq!(tears, [1, 0, 0]);
}
