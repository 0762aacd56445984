//! An enemy, which chases the player and has a `died` signal of its own.

use acron_signals::Signal;
use acron_timers::Timer;
use glam::Vec3;
use rapier3d::prelude::*;

use super::score::{Death, Score};
use super::util::one_shot;
use super::{character, layer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum EnemyKind {
    Runner,
    Brute,
}

#[derive(Debug, Clone, Copy)]
pub struct Stats {
    pub radius: f32,
    pub speed: f32,
    pub health: u8,
    pub points: u32,
}

impl EnemyKind {
    pub fn stats(self) -> Stats {
        match self {
            Self::Runner => Stats {
                radius: 0.55,
                speed: 4.4,
                health: 1,
                points: 10,
            },
            Self::Brute => Stats {
                radius: 0.95,
                speed: 3.0,
                health: 5,
                points: 50,
            },
        }
    }
}

#[derive(Debug)]
pub struct Enemy {
    pub body: RigidBodyHandle,
    pub kind: EnemyKind,
    pub health: u8,
    pub died: Signal<Death, Score>,
    /// Runs after a hop or a hit, while it cannot hop.
    pub(super) hop_cooldown: Timer,
}

impl Enemy {
    pub fn spawn(world: &mut PhysicsWorld, kind: EnemyKind, gate: Vec3) -> Self {
        let Stats { radius, health, .. } = kind.stats();
        let (body, _) = world.insert(
            RigidBodyBuilder::dynamic()
                .translation(gate + Vec3::Y * (radius + 1.0))
                .enabled_rotations(false, true, false)
                .gravity_scale(2.0),
            ColliderBuilder::ball(radius)
                .density(25.0)
                .friction(0.0)
                .friction_combine_rule(CoefficientCombineRule::Min)
                .collision_groups(layer::groups(layer::ENEMY, Group::ALL)),
        );
        let hop_cooldown = one_shot(1.5).with_autostart(true);
        Self {
            body,
            kind,
            health,
            died: Signal::new().with_name("died"),
            hop_cooldown,
        }
    }

    pub fn chase(&mut self, world: &mut PhysicsWorld, target: Vec3, dt: f32) {
        let body = &mut world.bodies[self.body];
        let towards = (target - body.translation())
            .with_y(0.0)
            .normalize_or_zero();
        let speed = self.kind.stats().speed;
        let run = body.linvel().with_y(0.0);
        let mut velocity = run
            .move_towards(towards * speed, 12.0 * dt)
            .with_y(body.linvel().y);

        // Hopping gets it over crates and onto ledges, so that no place is safe for long.
        self.hop_cooldown.tick(dt);
        if self.hop_cooldown.is_stopped() && run.length() < speed / 3.0 && velocity.y.abs() < 0.1 {
            self.hop_cooldown.start();
            velocity.y = 9.0;
        }
        body.set_linvel(velocity, true);

        let facing = *body.rotation() * Vec3::NEG_Z;
        body.set_angvel(facing.cross(towards) * 8.0, true);
    }

    pub fn touches(&self, world: &PhysicsWorld, player: Vec3) -> bool {
        let gap = world.bodies[self.body].translation() - player;
        let reach = self.kind.stats().radius + 0.1;
        gap.with_y(0.0).length() < reach + character::RADIUS
            && gap.y.abs() < reach + character::HALF_HEIGHT
    }

    /// Leaps back after a bite, which gives the player room to answer.
    pub fn recoil(&mut self, world: &mut PhysicsWorld, player: Vec3) {
        let body = &mut world.bodies[self.body];
        let away = (body.translation() - player)
            .with_y(0.0)
            .normalize_or(Vec3::X);
        body.set_linvel(away * 9.0 + Vec3::Y * 4.0, true);
        self.hop_cooldown.start();
    }
}
