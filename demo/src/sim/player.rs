//! The player: a character with a gun and a few lives.

use acron_fixed_loop::Interpolated;
use acron_input_map::LiveState;
use acron_timers::Timer;
use glam::Vec3;
use rapier3d::prelude::*;

use super::actions::Act;
use super::character::Character;
use super::look::Look;
use super::projectiles::{ProjectileKind, Projectiles};
use super::util::one_shot;
use super::{arena, layer};

pub const FULL_HEALTH: u8 = 5;
/// The gun's tip, from the character's centre.
pub const MUZZLE: Vec3 = Vec3::new(0.48, 0.1, -0.55);
const RANGE: f32 = 40.0;

#[derive(Debug)]
pub struct Player {
    pub character: Character,
    pub look: Interpolated<Look>,
    pub health: u8,
    pub(super) reload: Timer,
    /// Runs after a hit, and no other hit counts meanwhile.
    pub(super) invulnerability: Timer,
}

impl Player {
    pub fn spawn(world: &mut PhysicsWorld) -> Self {
        Self {
            character: Character::spawn(world, arena::PLAYER_START),
            look: Interpolated::default(),
            health: FULL_HEALTH,
            reload: one_shot(0.2),
            invulnerability: one_shot(1.0),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Fades from 1 at a hit to 0 when the player can be hit again.
    pub fn hit_flash(&self) -> f32 {
        1.0 - self.invulnerability.fraction_elapsed()
    }

    pub fn step(
        &mut self,
        world: &mut PhysicsWorld,
        input: &mut LiveState<Act>,
        projectiles: &mut Projectiles,
        dt: f32,
    ) {
        self.look.push(Look::read(input));
        self.reload.tick(dt);
        self.invulnerability.tick(dt);
        if !self.is_alive() {
            return;
        }
        self.character.jump_if(|| input.consume(Act::Jump));
        self.character.walk(world, input, dt);
        // The buffer catches a click that was too short to be held, or came during the reload.
        if self.reload.is_stopped() && (input.consume(Act::Fire) || input.is_held(Act::Fire)) {
            self.reload.start();
            self.fire(world, projectiles);
        }
    }

    /// Shoots at whatever is under the crosshair.
    fn fire(&self, world: &mut PhysicsWorld, projectiles: &mut Projectiles) {
        let (look, position) = (*self.look.current(), self.character.position(world));
        let sight = Ray::new(look.pivot(position), look.forward());
        let targets = layer::only(layer::SCENERY | layer::CRATE | layer::ENEMY);
        let distance = world
            .cast_ray(&sight, RANGE, true, targets)
            .map_or(RANGE, |(_, distance)| distance);
        let muzzle = position + look.heading() * MUZZLE;
        projectiles.shoot(
            world,
            ProjectileKind::PlayerShot,
            muzzle,
            sight.point_at(distance.max(2.0)),
        );
    }

    pub fn hurt(&mut self, world: &mut PhysicsWorld, projectiles: &mut Projectiles) {
        if self.is_alive() && self.invulnerability.is_stopped() {
            self.health -= 1;
            self.invulnerability.start();
            if !self.is_alive() {
                projectiles.burst(
                    world,
                    ProjectileKind::PlayerDebris,
                    self.character.position(world),
                );
            }
        }
    }

    pub fn heal(&mut self) {
        self.health = FULL_HEALTH.min(self.health + 1);
    }
}
