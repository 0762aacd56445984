//! A saved world goes on as the original does.

use acron_fixed_loop::Physics;

use super::rapier::{math::DIM, prelude::*};
use super::shift::{cube, scene};
use super::world::{fraying, seen, tumble};
use super::{RapierPhysics, point};

const DT: f32 = 1.0 / 60.0;

fn reloaded(physics: &RapierPhysics) -> RapierPhysics {
    bincode::deserialize(&bincode::serialize(physics).unwrap()).unwrap()
}

#[track_caller]
fn assert_goes_on_alike(mut physics: RapierPhysics, steps: u32) {
    let mut loaded = reloaded(&physics);
    for step in 0..=steps {
        assert_eq!(seen(&loaded), seen(&physics), "step {step}");
        physics.do_physics(DT);
        loaded.do_physics(DT);
    }
}

#[test]
fn a_save_from_any_step_goes_on_bit_for_bit() {
    let (mut physics, _) = tumble();
    for _ in 0..80 {
        assert_goes_on_alike(physics.clone(), 20);
        physics.do_physics(DT);
    }
}

#[test]
fn what_was_changed_since_the_last_step_is_saved() {
    let changes: [fn(&mut RapierPhysics, [RigidBodyHandle; 5]); 5] = [
        |physics, _| _ = cube(physics, point(0.3, 4.0, 0.1)),
        |physics, balls| drop(physics.world_mut().remove_body(balls[1])),
        |physics, balls| physics.world_mut().bodies[balls[2]].add_force(Vector::X, true),
        |physics, balls| _ = physics.teleport(balls[2], Pose::from_translation(Vector::Y * 6.0)),
        |physics, _| physics.shift(Vector::X * 100.0),
    ];
    for change in changes {
        let (mut physics, balls) = tumble();
        (0..30).for_each(|_| physics.do_physics(DT));
        change(&mut physics, balls);
        assert_goes_on_alike(physics, 100);
    }
}

#[test]
fn a_new_joint_keeps_its_bodies_awake_together_after_a_load() {
    let (mut physics, _, [_, top]) = scene(true);
    let falling = cube(&mut physics, point(5.0, 50.0, 0.0));
    physics.do_physics(DT);
    let slack_rope = RopeJointBuilder::new(100.0);
    (physics.world_mut()).insert_impulse_joint(top, falling, slack_rope);
    assert_goes_on_alike(physics, 300);
}

#[test]
fn sleepers_sleep_on_after_a_shift_and_a_load() {
    let (mut physics, _, [_, top]) = scene(true);
    physics.shift(Vector::X * 1000.0);
    let mut loaded = reloaded(&physics);
    loaded.do_physics(DT);
    assert!(loaded.world().bodies[top].is_sleeping());
    assert_goes_on_alike(physics, 5);
}

#[test]
fn a_tear_is_still_reported_after_a_load() {
    let mut physics = fraying();
    physics.do_physics(DT);
    assert_eq!(physics.tear_events().len(), 1);
    assert_goes_on_alike(physics, 3);
}

#[test]
fn the_fixtures_open_and_go_on() {
    let (mut physics, _) = tumble();
    (0..30).for_each(|_| physics.do_physics(DT));
    let path = format!(
        "{}/tests/fixtures/rapier{DIM}d_1",
        env!("CARGO_MANIFEST_DIR")
    );
    let read = |format| std::fs::read(format!("{path}.{format}")).unwrap();
    let mut loaded: [RapierPhysics; 2] = [
        bincode::deserialize(&read("bincode")).unwrap(),
        serde_json::from_slice(&read("json")).unwrap(),
    ];
    for _ in 0..10 {
        assert_eq!(seen(&loaded[0]), seen(&loaded[1]));
        // Without `enhanced-determinism`, another machine's last bits can differ.
        for (body, pose) in physics.poses(0.5) {
            let found = loaded[0].pose(body, 0.5).unwrap().translation;
            assert!(
                found.abs_diff_eq(pose.translation, 1e-2),
                "{found} {pose:?}"
            );
        }
        physics.do_physics(DT);
        loaded.iter_mut().for_each(|it| it.do_physics(DT));
    }
}
