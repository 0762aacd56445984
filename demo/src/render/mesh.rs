//! The three shapes that everything is made of. Each fills the cube from -1 to 1.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Cube,
    Ball,
    /// Its axis is Y.
    Cylinder,
}

#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    position: Vec3,
    normal: Vec3,
}

const SEGMENTS: u16 = 16;
const BALL_RINGS: u16 = 8;

impl Shape {
    pub const ALL: [Self; 3] = [Self::Cube, Self::Ball, Self::Cylinder];

    /// A triangle list, anticlockwise from outside.
    pub fn triangles(self) -> Vec<Vertex> {
        match self {
            Self::Cube => cube(),
            Self::Ball => lathe((0..=BALL_RINGS).map(|ring| {
                let (radius, height) = (PI * f32::from(ring) / f32::from(BALL_RINGS)).sin_cos();
                let point = Vec3::new(radius, height, 0.0);
                Vertex {
                    position: point,
                    normal: point,
                }
            })),
            Self::Cylinder => {
                let rim = |y| Vec3::new(1.0, y, 0.0);
                let outline = [
                    (Vec3::Y, Vec3::Y),
                    (rim(1.0), Vec3::Y),
                    (rim(1.0), Vec3::X),
                    (rim(-1.0), Vec3::X),
                    (rim(-1.0), -Vec3::Y),
                    (-Vec3::Y, -Vec3::Y),
                ];
                lathe(outline.map(|(position, normal)| Vertex { position, normal }))
            }
        }
    }
}

fn quad([a, b, c, d]: [Vertex; 4]) -> [Vertex; 6] {
    [a, b, c, a, c, d]
}

fn cube() -> Vec<Vertex> {
    let normals = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let faces = normals.flat_map(|normal| {
        let u = Vec3::new(normal.y, normal.z, normal.x);
        let v = normal.cross(u);
        let corners = [-u - v, u - v, u + v, v - u];
        quad(corners.map(|corner| Vertex {
            position: normal + corner,
            normal,
        }))
    });
    faces.collect()
}

/// Spins an outline, given from top to bottom, around the Y axis.
fn lathe(outline: impl IntoIterator<Item = Vertex>) -> Vec<Vertex> {
    let outline: Vec<_> = outline.into_iter().collect();
    let turned = |vertex: Vertex, segment: u16| {
        let angle = TAU * f32::from(segment) / f32::from(SEGMENTS);
        Vertex {
            position: vertex.position.rotate_y(angle),
            normal: vertex.normal.rotate_y(angle),
        }
    };
    let mut triangles = Vec::new();
    for pair in outline.windows(2) {
        let (upper, lower) = (pair[0], pair[1]);
        for left in 0..SEGMENTS {
            let corners = [
                (upper, left),
                (lower, left),
                (lower, left + 1),
                (upper, left + 1),
            ];
            triangles.extend(quad(
                corners.map(|(vertex, segment)| turned(vertex, segment)),
            ));
        }
    }
    triangles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_triangle_faces_outwards() {
        for shape in Shape::ALL {
            for corners in shape.triangles().chunks(3) {
                let [a, b, c] = [0, 1, 2].map(|index| corners[index].position);
                let facing = (b - a).cross(c - a).dot(a + b + c);
                assert!(facing > -1e-6, "{shape:?} has an inward triangle at {a}");
            }
        }
    }
}
