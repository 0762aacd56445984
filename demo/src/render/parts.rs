//! A frame's list of things to draw.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use rapier3d::math::Pose;

use super::mesh::Shape;
use crate::render::palette::Colour;

/// How a surface is shaded. The shader knows these numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Plain = 0,
    /// With darker edges, for boxes.
    Framed = 1,
    /// Chequered, for the floor.
    Tiled = 2,
    /// Unlit.
    Glowing = 3,
}

/// One shape in the world, as the shader reads it.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    rotation: [f32; 4],
    centre: Vec3,
    half_size: Vec3,
    colour: Vec3,
    material: u32,
}

/// One piece of a model, placed relative to the model's pose.
#[derive(Debug, Clone, Copy)]
pub struct Part {
    shape: Shape,
    half_size: Vec3,
    colour: Colour,
    material: Material,
    offset: Vec3,
    rotation: Quat,
}

impl Part {
    pub fn cube(half_size: impl Into<Vec3>, colour: Colour) -> Self {
        Self {
            shape: Shape::Cube,
            half_size: half_size.into(),
            colour,
            material: Material::Plain,
            offset: Vec3::ZERO,
            rotation: Quat::IDENTITY,
        }
    }

    pub fn ball(radius: f32, colour: Colour) -> Self {
        Self {
            shape: Shape::Ball,
            ..Self::cube([radius; 3], colour)
        }
    }

    pub fn cylinder(radius: f32, half_height: f32, colour: Colour) -> Self {
        Self {
            shape: Shape::Cylinder,
            ..Self::cube([radius, half_height, radius], colour)
        }
    }

    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        Self {
            offset: Vec3::new(x, y, z),
            ..self
        }
    }

    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    pub fn material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self {
            half_size: self.half_size * factor,
            offset: self.offset * factor,
            ..self
        }
    }
}

/// Instances, grouped by shape so that each shape is one draw call.
#[derive(Debug, Default)]
pub struct Parts {
    by_shape: [Vec<Instance>; Shape::ALL.len()],
    ground: Vec<Instance>,
}

impl Parts {
    pub fn clear(&mut self) {
        self.by_shape.iter_mut().for_each(Vec::clear);
        self.ground.clear();
    }

    pub fn add(&mut self, pose: Pose, model: impl IntoIterator<Item = Part>) {
        for part in model {
            self.by_shape[part.shape as usize].push(instance(pose, part));
        }
    }

    /// Adds a cube that casts no shadow, and is drawn after what hides most of it.
    pub fn add_ground(&mut self, cube: Part) {
        self.ground.push(instance(Pose::IDENTITY, cube));
    }

    /// The draw calls in order. The last is the ground.
    pub fn batches(&self) -> impl Iterator<Item = (Shape, &[Instance])> {
        let shapes = Shape::ALL
            .into_iter()
            .zip(self.by_shape.iter().map(Vec::as_slice));
        shapes.chain([(Shape::Cube, self.ground.as_slice())])
    }
}

fn instance(pose: Pose, part: Part) -> Instance {
    Instance {
        rotation: (pose.rotation * part.rotation).to_array(),
        centre: pose * part.offset,
        half_size: part.half_size,
        colour: part.colour.linear(),
        material: part.material as u32,
    }
}
