//! Shots and debris: small bodies that remove themselves.

use acron_fixed_loop::Interpolated;
use acron_timers::Timer;
use glam::Vec3;
use rapier3d::prelude::*;

use super::enemy::Breed;
use super::{layer, one_shot, scattered};

pub const RADIUS: f32 = 0.16;
pub const SHOT_SPEED: f32 = 32.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    PlayerShot,
    TurretShot,
    PlayerDebris,
    EnemyDebris(Breed),
}

#[derive(Debug)]
pub struct Piece {
    pub body: RigidBodyHandle,
    pub kind: Kind,
    /// From 1 down to 0 as its time runs out.
    pub size: Interpolated<f32>,
    pub(super) life: Timer,
}

#[derive(Debug, Default)]
pub struct Loose {
    pub pieces: Vec<Piece>,
}

impl Loose {
    /// Fires a shot on the arc that comes down at about `target`.
    pub fn shoot(&mut self, world: &mut PhysicsWorld, kind: Kind, muzzle: Vec3, target: Vec3) {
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

    /// Scatters the remains of something.
    pub fn burst(&mut self, world: &mut PhysicsWorld, kind: Kind, centre: Vec3) {
        for index in (0..7_u8).map(f32::from) {
            let outwards = scattered(index) * Vec3::X;
            let body = RigidBodyBuilder::dynamic()
                .translation(centre + outwards * 0.2)
                .linvel(outwards * 2.5 + Vec3::Y * (2.0 + 0.6 * index))
                .angvel(outwards * 8.0);
            let collider = ColliderBuilder::cuboid(RADIUS, RADIUS, RADIUS)
                .collision_groups(layer::groups(layer::DEBRIS, layer::SCENERY));
            self.add(world.insert(body, collider).0, kind);
        }
    }

    fn add(&mut self, body: RigidBodyHandle, kind: Kind) {
        let life = one_shot(1.5).with_autostart(true);
        self.pieces.push(Piece {
            body,
            kind,
            size: Interpolated::new(1.0),
            life,
        });
    }

    pub fn step(&mut self, world: &mut PhysicsWorld, dt: f32) {
        self.pieces.retain_mut(|piece| {
            let expired = piece.life.tick(dt) > 0;
            piece
                .size
                .push((4.0 * (1.0 - piece.life.fraction_elapsed())).min(1.0));
            if expired {
                world.remove_body(piece.body);
            }
            !expired
        });
    }

    /// Removes the piece that has this body, and tells what it was.
    pub fn take(&mut self, world: &mut PhysicsWorld, body: RigidBodyHandle) -> Option<Kind> {
        let index = self.pieces.iter().position(|piece| piece.body == body)?;
        world.remove_body(body);
        Some(self.pieces.swap_remove(index).kind)
    }
}
