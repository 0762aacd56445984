//! The saved layout of a world.

use std::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::events::Events;
use super::rapier::dynamics::{
    SoftBodyHandle, SoftBodyPiece, SoftBodyTearEvent, SoftClusterSplit, SoftJointMove,
};
use super::rapier::math::DIM;
use super::rapier::prelude::{
    ColliderHandle, CollisionEvent, ContactForceEvent, ImpulseJointHandle, PhysicsWorld, Pose,
    RigidBodyHandle, Vector,
};
use super::sleepers::Sleepers;
use super::world::{Motion, RapierPhysics};
use crate::Interpolated;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Versioned<World> {
    V1(Saved<World>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "RapierPhysics")]
struct Saved<World> {
    world: World,
    motions: Vec<Option<SavedMotion>>,
    collisions: Vec<CollisionEvent>,
    forces: Vec<SavedForce>,
    tears: Vec<SavedTear>,
    sleepers: Vec<(RigidBodyHandle, usize)>,
}

impl Serialize for RapierPhysics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            world: &self.world,
            motions: self.motions.iter().map(|it| it.map(Into::into)).collect(),
            collisions: self.events.collisions.clone(),
            forces: convert(self.events.forces.clone()),
            tears: convert(self.events.tears.clone()),
            sleepers: self.sleepers.0.clone(),
        };
        Versioned::V1(saved).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RapierPhysics {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(mut saved) = Versioned::<PhysicsWorld>::deserialize(deserializer)?;
        // Rapier does not save which joints are new since the last step. This has it look at them all.
        saved.world.impulse_joints.iter_mut().for_each(drop);
        let motions = saved.motions.into_iter().map(|it| it.map(Into::into));
        Ok(Self {
            world: saved.world,
            motions: motions.collect(),
            events: Events {
                collisions: saved.collisions,
                forces: convert(saved.forces),
                tears: convert(saved.tears),
            },
            sleepers: Sleepers(saved.sleepers),
        })
    }
}

fn convert<A: Into<B>, B>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(Into::into).collect()
}

/// A layout for a struct that has none. The fields after a `;` are lists of other such structs.
macro_rules! layout {
    ($saved:ident for $live:ident { $($field:ident: $type:ty),* $(; $($list:ident: $item:ty),*)? }) => {
        #[derive(Serialize, Deserialize)]
        struct $saved {
            $($field: $type,)*
            $($($list: Vec<$item>,)*)?
        }
        layout!($live => $saved, $($field)*; $($($list)*)?);
        layout!($saved => $live, $($field)*; $($($list)*)?);
    };
    ($from:ident => $to:ident, $($field:ident)*; $($list:ident)*) => {
        impl From<$from> for $to {
            fn from(it: $from) -> Self {
                Self { $($field: it.$field,)* $($list: convert(it.$list),)* }
            }
        }
    };
}

layout!(SavedMotion for Motion { body: RigidBodyHandle, pose: Interpolated<Pose> });
layout!(SavedForce for ContactForceEvent {
    collider1: ColliderHandle, collider2: ColliderHandle, total_force: Vector, total_force_magnitude: f32,
    max_force_direction: Vector, max_force_magnitude: f32, started: bool
});
layout!(SavedTear for SoftBodyTearEvent {
    soft_body: SoftBodyHandle, torn_edges: Vec<[u32; 2]>, torn_cells: Vec<[u32; DIM + 1]>,
    removed_edges: Vec<[u32; 2]>, split_particles: Vec<(u32, u32)>, inserted_particles: Vec<u32>;
    pieces: SavedPiece, clusters: SavedSplit, moved_joints: SavedMove
});
layout!(SavedPiece for SoftBodyPiece { soft_body: SoftBodyHandle, particles: Vec<u32>, clusters: Vec<[u32; 2]> });
layout!(SavedSplit for SoftClusterSplit {
    source_cluster: u32, soft_body: SoftBodyHandle, cluster: u32, proxy: RigidBodyHandle, keeps_proxy: bool
});
layout!(SavedMove for SoftJointMove { joint: ImpulseJointHandle, from: RigidBodyHandle, to: RigidBodyHandle });
