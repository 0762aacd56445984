//! The game's colours: a sand and slate arena, teal for what is yours, crimson for what is not.

use glam::Vec3;

/// Red, green and blue, in sRGB.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    pub fn egui(self) -> egui::Color32 {
        let [red, green, blue] = self.0;
        egui::Color32::from_rgb(red, green, blue)
    }

    /// The colour in linear light, for the shader.
    pub fn linear(self) -> Vec3 {
        Vec3::from(self.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2)))
    }
}

pub const FLOOR: Colour = Colour::hex(0xe3d3b8);
pub const DESERT: Colour = Colour::hex(0xd2a57e);
pub const MESA: Colour = Colour::hex(0xa9705f);
pub const WALL: Colour = Colour::hex(0x73809c);
pub const CRATES: [Colour; 3] = [
    Colour::hex(0xeaa94a),
    Colour::hex(0xdd8a45),
    Colour::hex(0xf0c674),
];
pub const FRIEND: Colour = Colour::hex(0x2ec4b6);
pub const FRIEND_GLOW: Colour = Colour::hex(0x9bfff2);
pub const RUNNER: Colour = Colour::hex(0xe8385a);
pub const BRUTE: Colour = Colour::hex(0x8e2f7d);
pub const EMBER: Colour = Colour::hex(0xffe066);
pub const PAPER: Colour = Colour::hex(0xf7f4ee);
pub const INK: Colour = Colour::hex(0x232a3d);
