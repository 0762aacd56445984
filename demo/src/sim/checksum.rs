//! A hash of the simulation's state, to tell whether two runs are the same.

use std::hash::{Hash, Hasher};

use fnv::FnvHasher;
use rapier3d::prelude::PhysicsWorld;

use super::round::Round;

/// FNV-1a that reads `usize` and `isize` as 64 bits. Derived `Hash` writes an enum's discriminant as
/// an `isize`, so plain FNV gives another checksum on wasm32.
#[derive(Default)]
struct PortableHasher(FnvHasher);

impl Hasher for PortableHasher {
    fn finish(&self) -> u64 {
        self.0.finish()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_usize(&mut self, size: usize) {
        self.write(&(size as u64).to_le_bytes());
    }

    fn write_isize(&mut self, size: isize) {
        self.write(&(size as i64).to_le_bytes());
    }
}

fn hash_floats(floats: impl IntoIterator<Item = f32>, hasher: &mut impl Hasher) {
    floats
        .into_iter()
        .for_each(|float| hasher.write_u32(float.to_bits()));
}

/// Hashes the pose, velocity and sleep of every body.
pub fn hash_bodies(world: &PhysicsWorld, hasher: &mut impl Hasher) {
    for (handle, body) in world.bodies.iter() {
        (handle.into_raw_parts(), body.is_sleeping()).hash(hasher);
        hash_floats(body.rotation().to_array(), hasher);
        for vector in [body.translation(), body.linvel(), body.angvel()] {
            hash_floats(vector.to_array(), hasher);
        }
    }
}

impl Round {
    pub fn checksum(&self) -> u64 {
        // Replays store this, so it uses neither the standard hasher nor the timers' own `Hash`.
        // Either may change with a version.
        let hasher = &mut PortableHasher::default();
        hash_bodies(self.physics.world(), hasher);
        (self.steps, self.score, &self.waves).hash(hasher);

        let player = &self.player;
        let look = player.look.current();
        (
            player.health,
            player.character.on_floor,
            player.reload.time_left(),
            player.invulnerability.time_left(),
        )
            .hash(hasher);
        hash_floats(
            [player.character.vertical_speed, look.yaw, look.pitch],
            hasher,
        );

        for turret in &self.turrets {
            turret.loaded.hash(hasher);
            hash_floats(
                turret
                    .aim
                    .current()
                    .to_array()
                    .into_iter()
                    .chain([turret.charge()]),
                hasher,
            );
        }
        for enemy in &self.enemies {
            (enemy.kind, enemy.health, enemy.hop_cooldown.time_left()).hash(hasher);
        }
        for projectile in &self.projectiles.active {
            (projectile.kind, projectile.life.time_left()).hash(hasher);
        }
        hasher.finish()
    }
}
