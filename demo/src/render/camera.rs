//! The camera over the player's shoulder.

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{Mat4, Vec3};
use rapier3d::prelude::{PhysicsWorld, Ray};

use crate::sim::{Look, layer};

const DISTANCE: f32 = 6.0;
/// Kept between the camera and any wall behind it, so that the near plane does not cut in.
const CLEARANCE: f32 = 0.4;

#[derive(Debug)]
pub struct Camera {
    pub eye: Vec3,
    pub view_projection: Mat4,
}

impl Camera {
    pub fn behind(
        player: Vec3,
        look: Look,
        world: &PhysicsWorld,
        [width, height]: [u32; 2],
    ) -> Self {
        let back = Ray::new(look.pivot(player), -look.forward());
        let wall = world.cast_ray(&back, DISTANCE, true, layer::only(layer::SCENERY));
        let eye = back.point_at(wall.map_or(DISTANCE, |(_, distance)| distance) - CLEARANCE);
        let projection = directx::perspective(
            55_f32.to_radians(),
            width as f32 / height as f32,
            0.1,
            400.0,
        );
        Self {
            eye,
            view_projection: projection * look_to_mat4(eye, look.forward(), Vec3::Y),
        }
    }
}
