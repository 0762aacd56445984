//! The camera over the player's shoulder.

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{Mat4, Vec3};
use rapier3d::prelude::{PhysicsWorld, Ray};

use crate::sim::{Look, layer};

const DISTANCE: f32 = 6.0;
/// Kept between the camera and any wall behind it, so that the near plane does not cut in.
const CLEARANCE: f32 = 0.4;
/// The field of view across the screen's shorter side.
const FOV_DEGREES: f32 = 55.0;
/// A narrower screen sees less to the sides, rather than distort its top and bottom further.
const MIN_ASPECT: f32 = 0.5;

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
        let aspect = width as f32 / height as f32;
        let projection = directx::perspective(vertical_fov(aspect), aspect, 0.1, 400.0);
        Self {
            eye,
            view_projection: projection * look_to_mat4(eye, look.forward(), Vec3::Y),
        }
    }
}

/// In radians. A portrait screen sees more above and below, so that it still sees to the sides.
fn vertical_fov(aspect: f32) -> f32 {
    let half = FOV_DEGREES.to_radians() / 2.0;
    2.0 * (half.tan() / aspect.clamp(MIN_ASPECT, 1.0)).atan()
}

#[test]
fn a_portrait_screen_widens_the_view_up_to_a_limit() {
    let degrees = |aspect| vertical_fov(aspect).to_degrees().round();
    let aspects = [16.0 / 9.0, 1.0, 9.0 / 16.0, 0.5, 0.001];
    assert_eq!(aspects.map(degrees), [55.0, 55.0, 86.0, 92.0, 92.0]);
}
