//! The level: its floor, walls, ledges and crates.

use glam::Vec3;
use rapier3d::prelude::*;

use super::layer;
use super::util::golden_angle_turn;

/// From the centre to the inside of a wall.
pub const HALF_WIDTH: f32 = 18.0;
pub const CRATE_HALF_SIZE: f32 = 0.45;
pub const PLAYER_START: Vec3 = Vec3::new(0.0, 0.0, 9.0);
pub const TURRET_SITES: [Vec3; 2] = [Vec3::new(-4.5, 0.0, 1.0), Vec3::new(6.0, 0.0, -2.0)];
/// Where enemies come in.
pub const GATES: [Vec3; 3] = [
    Vec3::new(0.0, 0.0, 1.5 - HALF_WIDTH),
    Vec3::new(1.5 - HALF_WIDTH, 0.0, -3.0),
    Vec3::new(HALF_WIDTH - 1.5, 0.0, -3.0),
];

/// An upright box that never moves.
#[derive(Debug, Clone, Copy)]
pub struct Block {
    pub centre: Vec3,
    pub half_size: Vec3,
}

impl Block {
    fn standing(x: f32, z: f32, [width, height, depth]: [f32; 3]) -> Self {
        Self {
            centre: Vec3::new(x, height / 2.0, z),
            half_size: Vec3::new(width, height, depth) / 2.0,
        }
    }

    fn insert(self, world: &mut PhysicsWorld, layer: Group) {
        let Vec3 { x, y, z } = self.half_size;
        let collider = ColliderBuilder::cuboid(x, y, z)
            .translation(self.centre)
            .collision_groups(layer::groups(layer, Group::ALL));
        world.insert_collider(collider, None);
    }
}

fn walls(height: f32, thickness: f32) -> impl Iterator<Item = Block> {
    let out = HALF_WIDTH + thickness / 2.0;
    let length = 2.0 * out;
    [-out, out].into_iter().flat_map(move |side| {
        [
            Block::standing(0.0, side, [length, height, thickness]),
            Block::standing(side, 0.0, [thickness, height, length]),
        ]
    })
}

/// The fixed boxes that can be seen, without the floor.
pub fn blocks() -> impl Iterator<Item = Block> {
    let out = HALF_WIDTH + 0.5;
    let towers = [(-out, -out), (out, -out), (-out, out), (out, out)]
        .map(|(x, z)| Block::standing(x, z, [2.4, 4.0, 2.4]));
    let ledges = [
        Block::standing(-12.0, 6.0, [3.0, 0.9, 3.0]),
        Block::standing(-12.0, 9.5, [4.0, 1.8, 4.0]),
        Block::standing(12.0, 8.0, [4.0, 0.9, 4.0]),
        Block::standing(11.5, -11.5, [3.0, 0.9, 3.0]),
    ];
    // Low enough for the camera to see the player from outside.
    walls(0.6, 1.0).chain(towers).chain(ledges)
}

/// Builds the level, and gives its crates.
pub fn build(world: &mut PhysicsWorld) -> Vec<RigidBodyHandle> {
    let floor = Block {
        centre: Vec3::NEG_Y,
        half_size: Vec3::new(30.0, 1.0, 30.0),
    };
    blocks()
        .chain([floor])
        .for_each(|block| block.insert(world, layer::SCENERY));
    walls(60.0, 4.0).for_each(|block| block.insert(world, layer::FENCE));

    let pyramids = [
        (-7.0, -7.0, 5),
        (4.5, -9.0, 4),
        (9.0, 2.0, 3),
        (-10.0, 0.5, 3),
    ];
    let stacked = pyramids
        .into_iter()
        .flat_map(|(x, z, rows)| pyramid(x, z, rows));
    let collider = ColliderBuilder::cuboid(CRATE_HALF_SIZE, CRATE_HALF_SIZE, CRATE_HALF_SIZE)
        .density(8.0)
        .collision_groups(layer::groups(layer::CRATE, Group::ALL));
    stacked
        .chain(tumbling())
        .map(|body| world.insert(body, collider.clone()).0)
        .collect()
}

fn pyramid(x: f32, z: f32, rows: u8) -> impl Iterator<Item = RigidBodyBuilder> {
    let size = 2.0 * CRATE_HALF_SIZE;
    (0..rows).flat_map(move |row| {
        (0..rows - row).map(move |place| {
            let across = f32::from(place) - f32::from(rows - row - 1) / 2.0;
            let centre = Vec3::new(x + across * size * 1.08, (f32::from(row) + 0.5) * size, z);
            RigidBodyBuilder::dynamic().translation(centre)
        })
    })
}

/// Crates that fall from the sky as a round begins.
fn tumbling() -> impl Iterator<Item = RigidBodyBuilder> {
    (0..8_u8).map(f32::from).map(|index| {
        let aside = golden_angle_turn(index) * Vec3::X;
        RigidBodyBuilder::dynamic()
            .translation(Vec3::new(-1.5, 4.0 + 1.6 * index, -4.0) + aside * 0.8)
            .rotation(aside * index)
            .angvel(aside * 2.0)
    })
}
