//! Where the player is looking.

use std::f32::consts::{PI, TAU};

use acron_fixed_loop::{Angle, Interpolate};
use acron_input_map::{InputMap, InputState};
use glam::{Quat, Vec3};

use super::actions::Act;

/// Two angles in radians. A yaw of 0 faces -Z, and positive is left and up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Look {
    pub yaw: f32,
    pub pitch: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: -0.17,
        }
    }
}

impl Look {
    pub fn read(input: &InputState<Act>) -> Self {
        Self {
            yaw: input.value(Act::Yaw),
            pitch: input.value(Act::Pitch),
        }
    }

    /// Sets the angles that the coming steps read.
    pub fn write(self, controls: &mut InputMap<Act>) {
        controls.set_value(Act::Yaw, self.yaw);
        controls.set_value(Act::Pitch, self.pitch);
    }

    #[must_use]
    pub fn turned(self, left: f32, up: f32) -> Self {
        Self {
            yaw: wrapped(self.yaw + left),
            pitch: (self.pitch + up).clamp(-1.2, 0.7),
        }
    }

    /// The yaw alone.
    pub fn heading(self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    pub fn forward(self) -> Vec3 {
        self.heading() * Quat::from_rotation_x(self.pitch) * Vec3::NEG_Z
    }

    /// The point above a player's right shoulder that the line of sight passes through.
    pub fn pivot(self, player: Vec3) -> Vec3 {
        player + self.heading() * Vec3::new(0.75, 1.35, 0.0)
    }
}

impl Interpolate for Look {
    fn interpolate(&self, current: &Self, alpha: f32) -> Self {
        let [from, to] = [self.yaw, current.yaw].map(Angle::from_radians);
        Self {
            yaw: from.interpolate(&to, alpha).radians(),
            pitch: self.pitch.interpolate(&current.pitch, alpha),
        }
    }
}

/// The same direction, from -π to π.
pub fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}
