//! What collides with what.

use rapier3d::prelude::{Group, InteractionGroups, QueryFilter};

pub const SCENERY: Group = Group::GROUP_1;
/// The invisible wall above the low one. Shots and the camera pass through it.
pub const FENCE: Group = Group::GROUP_2;
pub const CRATE: Group = Group::GROUP_3;
pub const PLAYER: Group = Group::GROUP_4;
pub const ENEMY: Group = Group::GROUP_5;
pub const SHOT: Group = Group::GROUP_6;
pub const DEBRIS: Group = Group::GROUP_7;

/// A member of `layer` that collides with `others`, if their filters include it too.
pub fn groups(layer: Group, others: Group) -> InteractionGroups {
    InteractionGroups::all()
        .with_memberships(layer)
        .with_filter(others)
}

/// A query that finds only these layers.
pub fn only(layers: Group) -> QueryFilter<'static> {
    QueryFilter::default().groups(groups(Group::ALL, layers))
}
