//! One round of the game, and the order of its rules within a step.

use acron_fixed_loop::RapierPhysics;
use acron_input_map::LiveState;
use glam::Vec3;
use rapier3d::prelude::*;

use super::actions::Act;
use super::arena;
use super::enemy::Enemy;
use super::look::Look;
use super::player::Player;
use super::projectiles::{ProjectileKind, Projectiles};
use super::score::{Death, Score};
use super::turret::Turret;
use super::waves::Waves;

/// No more spawn while this many are alive, which bounds the cost of a step.
const MAX_ENEMIES: usize = 40;

#[derive(Debug)]
pub struct Round {
    pub physics: RapierPhysics,
    pub player: Player,
    pub turrets: [Turret; 2],
    pub enemies: Vec<Enemy>,
    pub crates: Vec<RigidBodyHandle>,
    pub projectiles: Projectiles,
    pub waves: Waves,
    pub score: Score,
    pub steps: u64,
}

impl Default for Round {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        Self {
            crates: arena::build(&mut world),
            player: Player::spawn(&mut world),
            turrets: arena::TURRET_SITES.map(|site| Turret::build(&mut world, site)),
            enemies: Vec::new(),
            projectiles: Projectiles::default(),
            waves: Waves::default(),
            score: Score::default(),
            steps: 0,
            physics: RapierPhysics::new(world),
        }
    }
}

impl Round {
    pub fn player_position(&self) -> Vec3 {
        self.player.character.position(self.physics.world())
    }

    /// Applies the input, moves the enemies and turrets, and spawns what is due.
    pub fn before_physics(&mut self, input: &mut LiveState<Act>, dt: f32) {
        if !self.player.is_alive() && input.just_pressed(Act::Restart) {
            let score = Score {
                best: self.score.best,
                ..Score::default()
            };
            *self = Self {
                score,
                ..Self::default()
            };
            self.player.look.teleport(Look::read(input));
        }
        self.steps += 1;
        // Steps of a second or so can carry the player through the floor.
        if self.player_position().y < -5.0 {
            let start = Pose::from_translation(arena::PLAYER_START + Vec3::Y * 2.0);
            self.physics.teleport(self.player.character.body, start);
            self.player.character.vertical_speed = 0.0;
        }

        let target = self.player_position();
        let world = self.physics.world_mut();
        self.projectiles.step(world, dt);
        self.player.step(world, input, &mut self.projectiles, dt);
        for enemy in &mut self.enemies {
            enemy.chase(world, target, dt);
        }
        // Turrets hold their fire once the round is lost, so that the score is final.
        let targets = if self.player.is_alive() {
            self.enemies.as_slice()
        } else {
            &[]
        };
        for turret in &mut self.turrets {
            turret.step(world, targets, &mut self.projectiles, dt);
        }
        if self.player.is_alive() {
            self.waves.step(dt, |kind, gate| {
                if self.enemies.len() < MAX_ENEMIES {
                    let mut enemy = Enemy::spawn(world, kind, gate);
                    enemy.died.connect(Score::on_enemy_died);
                    self.enemies.push(enemy);
                }
            });
        }
    }

    /// Applies this step's collisions: hits on enemies, and bites.
    pub fn after_physics(&mut self) {
        if !self.player.is_alive() {
            return;
        }
        for [a, b] in self.new_contacts() {
            self.apply_hit(a, b);
            self.apply_hit(b, a);
        }
        if self.enemies.is_empty() && self.waves.arena_is_clear() {
            self.player.heal();
        }

        let player = self.player_position();
        let world = self.physics.world_mut();
        for enemy in &mut self.enemies {
            if enemy.touches(world, player) {
                enemy.recoil(world, player);
                self.player.hurt(world, &mut self.projectiles);
            }
        }
    }

    fn new_contacts(&self) -> Vec<[RigidBodyHandle; 2]> {
        let body = |collider| self.physics.world().colliders.get(collider)?.parent();
        let started = self
            .physics
            .collision_events()
            .iter()
            .filter(|event| event.started());
        started
            .filter_map(|event| Some([body(event.collider1())?, body(event.collider2())?]))
            .collect()
    }

    /// Does the damage, if `shot` is a shot and `victim` an enemy.
    fn apply_hit(&mut self, shot: RigidBodyHandle, victim: RigidBodyHandle) {
        let world = self.physics.world_mut();
        let Some(index) = self.enemies.iter().position(|enemy| enemy.body == victim) else {
            return;
        };
        let Some(shot) = self.projectiles.take(world, shot) else {
            return;
        };
        self.enemies[index].health -= 1;
        if self.enemies[index].health == 0 {
            let mut enemy = self.enemies.swap_remove(index);
            let place = world.bodies[victim].translation();
            world.remove_body(victim);
            self.projectiles
                .burst(world, ProjectileKind::EnemyDebris(enemy.kind), place);
            enemy.died.emit_to(
                &mut self.score,
                Death {
                    points: enemy.kind.stats().points,
                    by_turret: shot == ProjectileKind::TurretShot,
                },
            );
        }
    }
}
