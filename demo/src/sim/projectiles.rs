//! Shots and debris: small bodies that are removed after a fixed time.

use acron_fixed_loop::Interpolated;
use acron_timers::Timer;
use glam::Vec3;
use rapier3d::prelude::*;

use super::enemy::EnemyKind;
use super::layer;
use super::util::{golden_angle_turn, one_shot};

pub const RADIUS: f32 = 0.16;
pub const SHOT_SPEED: f32 = 32.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ProjectileKind {
    PlayerShot,
    TurretShot,
    PlayerDebris,
    EnemyDebris(EnemyKind),
}

#[derive(Debug)]
pub struct Projectile {
    pub body: RigidBodyHandle,
    pub kind: ProjectileKind,
    /// From 1 down to 0 as its time runs out.
    pub size: Interpolated<f32>,
    pub(super) life: Timer,
}

#[derive(Debug, Default)]
pub struct Projectiles {
    pub active: Vec<Projectile>,
}

impl Projectiles {
    /// Fires a shot on the arc that comes down at about `target`.
    pub fn shoot(
        &mut self,
        world: &mut PhysicsWorld,
        kind: ProjectileKind,
        muzzle: Vec3,
        target: Vec3,
    ) {
        let flight_time = muzzle.distance(target) / SHOT_SPEED;
        let velocity =
            (target - muzzle).normalize_or_zero() * SHOT_SPEED - world.gravity * flight_time / 2.0;
        let body = RigidBodyBuilder::dynamic()
            .translation(muzzle)
            .linvel(velocity)
            .ccd_enabled(true);
        let collider = ColliderBuilder::ball(RADIUS)
            .mass(1.5)
            .restitution(0.5)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .collision_groups(layer::groups(
                layer::SHOT,
                layer::SCENERY | layer::CRATE | layer::ENEMY,
            ));
        self.add(world.insert(body, collider).0, kind);
    }

    /// Throws debris outwards from `centre`.
    pub fn burst(&mut self, world: &mut PhysicsWorld, kind: ProjectileKind, centre: Vec3) {
        for index in (0..7_u8).map(f32::from) {
            let outwards = golden_angle_turn(index) * Vec3::X;
            let body = RigidBodyBuilder::dynamic()
                .translation(centre + outwards * 0.2)
                .linvel(outwards * 2.5 + Vec3::Y * (2.0 + 0.6 * index))
                .angvel(outwards * 8.0);
            let collider = ColliderBuilder::cuboid(RADIUS, RADIUS, RADIUS)
                .collision_groups(layer::groups(layer::DEBRIS, layer::SCENERY));
            self.add(world.insert(body, collider).0, kind);
        }
    }

    fn add(&mut self, body: RigidBodyHandle, kind: ProjectileKind) {
        let life = one_shot(1.5).with_autostart(true);
        self.active.push(Projectile {
            body,
            kind,
            size: Interpolated::new(1.0),
            life,
        });
    }

    pub fn step(&mut self, world: &mut PhysicsWorld, dt: f32) {
        self.active.retain_mut(|projectile| {
            let expired = projectile.life.tick(dt) > 0;
            projectile
                .size
                .push((4.0 * (1.0 - projectile.life.fraction_elapsed())).min(1.0));
            if expired {
                world.remove_body(projectile.body);
            }
            !expired
        });
    }

    /// Removes the projectile that has this body, and returns its kind.
    pub fn take(
        &mut self,
        world: &mut PhysicsWorld,
        body: RigidBodyHandle,
    ) -> Option<ProjectileKind> {
        let index = self
            .active
            .iter()
            .position(|projectile| projectile.body == body)?;
        world.remove_body(body);
        Some(self.active.swap_remove(index).kind)
    }
}
