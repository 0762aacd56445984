//! The player: a character with a gun and a few lives.

use acron_fixed_loop::Interpolated;
use acron_input_map::InputState;
use acron_timers::Timer;
use glam::Vec3;
use rapier3d::prelude::*;

use super::character::Character;
use super::loose::{Kind, Loose};
use super::{Act, Look, arena, layer, one_shot};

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
    pub(super) recovery: Timer,
}

impl Player {
    pub fn spawn(world: &mut PhysicsWorld) -> Self {
        Self {
            character: Character::spawn(world, arena::PLAYER_START),
            look: Interpolated::default(),
            health: FULL_HEALTH,
            reload: one_shot(0.2),
            recovery: one_shot(1.0),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// How fresh the latest hit is: 1 when it lands, and 0 once the player has recovered.
    pub fn pain(&self) -> f32 {
        1.0 - self.recovery.fraction_elapsed()
    }

    pub fn step(
        &mut self,
        world: &mut PhysicsWorld,
        input: &mut InputState<Act>,
        loose: &mut Loose,
        dt: f32,
    ) {
        self.look.push(Look::read(input));
        self.reload.tick(dt);
        self.recovery.tick(dt);
        if !self.is_alive() {
            return;
        }
        self.character.walk(world, input, dt);
        // The buffer catches a click that was too short to be held, or came during the reload.
        if self.reload.is_stopped() && (input.consume(Act::Fire) || input.is_held(Act::Fire)) {
            self.reload.start();
            self.fire(world, loose);
        }
    }

    /// Shoots at whatever is under the crosshair.
    fn fire(&self, world: &mut PhysicsWorld, loose: &mut Loose) {
        let (look, position) = (*self.look.current(), self.character.position(world));
        let sight = Ray::new(look.pivot(position), look.forward());
        let targets = layer::only(layer::SCENERY | layer::CRATE | layer::ENEMY);
        let distance = world
            .cast_ray(&sight, RANGE, true, targets)
            .map_or(RANGE, |(_, distance)| distance);
        let muzzle = position + look.heading() * MUZZLE;
        loose.shoot(
            world,
            Kind::PlayerShot,
            muzzle,
            sight.point_at(distance.max(2.0)),
        );
    }

    pub fn hurt(&mut self, world: &mut PhysicsWorld, loose: &mut Loose) {
        if self.is_alive() && self.recovery.is_stopped() {
            self.health -= 1;
            self.recovery.start();
            if !self.is_alive() {
                loose.burst(world, Kind::PlayerDebris, self.character.position(world));
            }
        }
    }

    pub fn heal(&mut self) {
        self.health = FULL_HEALTH.min(self.health + 1);
    }
}
