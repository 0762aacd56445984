//! The rules, which the server and each client's prediction both run.

use std::f64::consts::TAU;

use acron_fixed_loop::{Angle, Rate};
use acron_input_map::{InputMap, InputState, Snapshot, actions};
use serde::{Deserialize, Serialize};

pub const RATE: Rate = Rate::checked(60, 1).unwrap();
/// In metres a second, for players and the bot.
pub const SPEED: f32 = 4.0;
/// The arena is a square that reaches this far from its centre.
const ARENA_REACH: f32 = 50.0;
pub const BOT_ORBIT: f64 = 10.0;

actions! {
    pub enum Act { Left, Right, Back, Forward, Move, Fire, Yaw, Pitch }
}

pub const BUTTONS: [Act; 5] = [Act::Left, Act::Right, Act::Back, Act::Forward, Act::Fire];

/// The look is two values and not mouse motion, so a lost snapshot leaves no lasting error.
pub fn controls() -> InputMap<Act> {
    InputMap::builder()
        .held(Act::Left, &["a"])
        .held(Act::Right, &["d"])
        .held(Act::Back, &["s"])
        .held(Act::Forward, &["w"])
        .axis2(Act::Move, [Act::Left, Act::Right, Act::Back, Act::Forward])
        .edges(Act::Fire, &["LMB"])
        .value(Act::Yaw)
        .value(Act::Pitch)
        .build()
        .expect("the key names are valid")
}

/// A position, a yaw and a pitch: what is drawn.
pub type Pose = ([f32; 2], Angle, f32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub position: [f32; 2],
    pub yaw: f32,
    pub pitch: f32,
    /// Of all buttons, since joining.
    pub presses: u64,
}

impl Player {
    pub fn step(&mut self, input: &InputState<Act>) {
        self.yaw = input.value(Act::Yaw);
        self.pitch = input.value(Act::Pitch).clamp(-1.5, 1.5);
        // A client can put any number in a snapshot, so the rules set the top speed.
        let tilt = input.axis2(Act::Move);
        let stride = tilt.over(RATE.dt()) * (SPEED / tilt.length().max(1.0));
        let (sin, cos) = self.yaw.sin_cos();
        let [x, y] = self.position;
        self.position = [
            x + stride.x() * cos - stride.y() * sin,
            y + stride.x() * sin + stride.y() * cos,
        ]
        .map(|part| part.clamp(-ARENA_REACH, ARENA_REACH));
        self.presses += BUTTONS
            .iter()
            .map(|&button| u64::from(input.presses(button)))
            .sum::<u64>();
    }

    pub fn pose(&self) -> Pose {
        (self.position, Angle::from_radians(self.yaw), self.pitch)
    }
}

/// The bot walks in a circle at a constant speed.
pub fn bot(step: u64) -> Pose {
    // `step as f32 * dt` would be up to half a step out after a day.
    let turn = RATE.time_of(step).as_secs_f64() * f64::from(SPEED) / BOT_ORBIT % TAU;
    let position = [turn.cos(), turn.sin()].map(|part| (part * BOT_ORBIT) as f32);
    (position, Angle::from_radians(turn as f32), 0.0)
}

/// One player's step: what it saw, and how it left the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    pub step: u64,
    pub snapshot: Snapshot,
    pub player: Player,
}
