//! The same tests for each dimension.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "rapier2d_036")]
#[path = "."]
mod dim2 {
    use acron_fixed_loop::rapier2d_036::RapierPhysics;
    use rapier::prelude::{
        ColliderBuilder, RevoluteJointBuilder as PivotBuilder, Rotation, Vector,
    };
    use rapier2d_036 as rapier;

    #[path = "../../../examples/character_on_floor/character.rs"]
    mod character;
    #[cfg(feature = "serde")]
    mod saving;
    mod shift;
    mod world;

    const fn point(x: f32, y: f32, _z: f32) -> Vector {
        Vector::new(x, y)
    }

    fn block(half_width: f32, half_height: f32) -> ColliderBuilder {
        ColliderBuilder::cuboid(half_width, half_height)
    }

    fn turn(radians: f32) -> Rotation {
        Rotation::new(radians)
    }
}

#[cfg(feature = "rapier3d_036")]
#[path = "."]
mod dim3 {
    use acron_fixed_loop::RapierPhysics;
    use rapier::prelude::{
        ColliderBuilder, Rotation, SphericalJointBuilder as PivotBuilder, Vector,
    };
    use rapier3d_036 as rapier;

    #[path = "../../../examples/character_on_floor/character.rs"]
    mod character;
    #[cfg(feature = "serde")]
    mod saving;
    mod shift;
    mod world;

    const fn point(x: f32, y: f32, z: f32) -> Vector {
        Vector::new(x, y, z)
    }

    fn block(half_width: f32, half_height: f32) -> ColliderBuilder {
        ColliderBuilder::cuboid(half_width, half_height, half_width)
    }

    fn turn(radians: f32) -> Rotation {
        Rotation::from_rotation_y(radians)
    }
}
