//! What each thing in the game looks like. All that moves is placed at `alpha` between two steps.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};
use rapier3d::math::Pose;

use super::parts::{Material, Part, Parts};
use crate::render::palette::*;
use crate::sim::enemy::{Enemy, EnemyKind};
use crate::sim::player::{MUZZLE, Player};
use crate::sim::projectiles::{self, ProjectileKind};
use crate::sim::turret::{HEAD_HEIGHT, Turret};
use crate::sim::{Round, arena, golden_angle_turn};

pub fn add_round(parts: &mut Parts, round: &Round, player_pose: Pose, alpha: f32) {
    let pose = |body| {
        round
            .physics
            .pose(body, alpha)
            .expect("the round's bodies are in its world")
    };
    if round.player.is_alive() {
        parts.add(player_pose, player(&round.player));
    }
    for (&body, &colour) in round.crates.iter().zip(CRATES.iter().cycle()) {
        parts.add(
            pose(body),
            [Part::cube([arena::CRATE_HALF_SIZE; 3], colour).material(Material::Framed)],
        );
    }
    for enemy in &round.enemies {
        parts.add(pose(enemy.body), enemy_model(enemy));
    }
    for turret in &round.turrets {
        parts.add(Pose::from_translation(turret.head), turret_post());
        parts.add(
            Pose::from_parts(turret.head, turret.aim.at(alpha)),
            turret_head(turret),
        );
    }
    for projectile in &round.projectiles.active {
        parts.add(
            pose(projectile.body),
            [projectile_model(projectile.kind).scaled(projectile.size.at(alpha).max(0.01))],
        );
    }
    add_scenery(parts);
}

fn add_scenery(parts: &mut Parts) {
    for block in arena::blocks() {
        parts.add(
            Pose::from_translation(block.centre),
            [Part::cube(block.half_size, WALL).material(Material::Framed)],
        );
    }
    for gate in arena::GATES {
        let ring = Part::cylinder(1.3, 0.02, RUNNER).material(Material::Glowing);
        parts.add(
            Pose::from_translation(gate),
            [ring, Part::cylinder(1.1, 0.04, INK)],
        );
    }
    for index in (0..22_u8).map(f32::from) {
        // Irrational strides scatter the mesas with no pattern to see.
        let [far, tall] = [0.618, 0.414].map(|stride| (index * stride).fract());
        let turn = golden_angle_turn(index);
        let mesa = Part::cube([5.0 + 9.0 * far, 4.0 + 11.0 * tall, 6.0], MESA);
        let foot = Part::cube([9.0 + 11.0 * far, 1.5 + 3.0 * tall, 9.0], MESA);
        parts.add(
            Pose::from_parts(turn * Vec3::Z * (75.0 + 50.0 * far), turn),
            [mesa, foot],
        );
    }
    let side = arena::HALF_WIDTH + 0.5;
    parts.add_ground(
        Part::cube([side, 0.5, side], FLOOR)
            .at(0.0, -0.5, 0.0)
            .material(Material::Tiled),
    );
    parts.add_ground(Part::cube([220.0, 0.5, 220.0], DESERT).at(0.0, -0.7, 0.0));
}

/// A cylinder that points forwards.
fn barrel(radius: f32, half_length: f32, colour: Colour) -> Part {
    Part::cylinder(radius, half_length, colour).turned(Quat::from_rotation_x(FRAC_PI_2))
}

fn player(player: &Player) -> [Part; 9] {
    let shell = if player.hit_flash() > 0.6 {
        RUNNER
    } else {
        PAPER
    };
    [
        Part::ball(0.3, INK).at(0.0, -0.5, 0.0),
        Part::cylinder(0.38, 0.3, shell).at(0.0, -0.1, 0.0),
        Part::cylinder(0.4, 0.06, FRIEND).at(0.0, -0.38, 0.0),
        Part::ball(0.31, shell).at(0.0, 0.49, 0.0),
        barrel(0.12, 0.34, FRIEND)
            .at(0.0, 0.5, 0.0)
            .turned(Quat::from_rotation_z(FRAC_PI_2)),
        Part::cube([0.2, 0.07, 0.08], INK).at(0.0, 0.52, -0.25),
        Part::cube([0.24, 0.22, 0.12], FRIEND).at(0.0, -0.02, 0.42),
        Part::cube([0.15, 0.035, 0.01], FRIEND_GLOW)
            .at(0.0, 0.07, 0.55)
            .material(Material::Glowing),
        barrel(0.11, 0.38, INK).at(MUZZLE.x, MUZZLE.y, MUZZLE.z + 0.3),
    ]
}

fn body_colour(kind: EnemyKind) -> Colour {
    match kind {
        EnemyKind::Runner => RUNNER,
        EnemyKind::Brute => BRUTE,
    }
}

fn enemy_model(enemy: &Enemy) -> impl Iterator<Item = Part> {
    let stats = enemy.kind.stats();
    let face = [-1.0, 1.0].into_iter().flat_map(|side: f32| {
        let eye = Part::cube([0.2, 0.09, 0.1], EMBER).material(Material::Glowing);
        let horn = Part::cube([0.11, 0.32, 0.11], INK);
        [
            eye.at(0.34 * side, 0.22, -0.87)
                .turned(Quat::from_rotation_z(0.4 * side)),
            horn.at(0.6 * side, 0.92, -0.1)
                .turned(Quat::from_rotation_z(-0.5 * side)),
        ]
    });
    let left = f32::from(enemy.health) / f32::from(stats.health);
    let health_bar = Part::cube([0.7 * left, 0.05, 0.05], EMBER)
        .at(0.0, 1.5, 0.0)
        .material(Material::Glowing);
    let parts = face
        .chain([Part::ball(1.0, body_colour(enemy.kind))])
        .chain((left < 1.0).then_some(health_bar));
    parts.map(move |part| part.scaled(stats.radius))
}

fn turret_post() -> [Part; 2] {
    [
        Part::cylinder(0.55, 0.15, INK).at(0.0, 0.15 - HEAD_HEIGHT, 0.0),
        Part::cylinder(0.3, HEAD_HEIGHT / 2.0, PAPER).at(0.0, -HEAD_HEIGHT / 2.0, 0.0),
    ]
}

fn turret_head(turret: &Turret) -> [Part; 3] {
    let lamp = if turret.loaded { FRIEND_GLOW } else { INK };
    [
        Part::cube([0.42, 0.3, 0.48], FRIEND).material(Material::Framed),
        barrel(0.13, 0.4, INK).at(0.0, 0.0, -0.7),
        Part::ball(0.15, lamp)
            .at(0.0, 0.36, 0.15)
            .material(Material::Glowing),
    ]
}

fn projectile_model(kind: ProjectileKind) -> Part {
    match kind {
        ProjectileKind::PlayerShot | ProjectileKind::TurretShot => {
            Part::ball(projectiles::RADIUS, FRIEND_GLOW).material(Material::Glowing)
        }
        ProjectileKind::PlayerDebris => Part::cube([projectiles::RADIUS; 3], PAPER),
        ProjectileKind::EnemyDebris(kind) => {
            Part::cube([projectiles::RADIUS; 3], body_colour(kind))
        }
    }
}
