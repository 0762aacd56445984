//! The actions, and each player's keys.

use acron_input_map::{Hides, InputMap, Players, actions};

use crate::Result;
use Act::*;

actions! { pub enum Act { Left, Right, Walk, Jump, Punch, Pause, Save, Load, Up, Down, Confirm } }

/// What a player can rebind.
pub const MOVES: [Act; 4] = [Left, Right, Jump, Punch];

pub fn players() -> Result<Players<Act>> {
    let controls = InputMap::builder()
        .held(Left, &["LeftStickLeft", "DPadLeft"])
        .held(Right, &["LeftStickRight", "DPadRight"])
        .axis(Walk, [Left, Right])
        .edges(Jump, &["PadSouth"])
        .edges(Punch, &["PadWest"])
        .edges(Pause, &["Esc", "PadStart"])
        .edges(Save, &["F5"])
        .edges(Load, &["F9"])
        .held(Up, &["Up", "DPadUp", "LeftStickUp"])
        .held(Down, &["Down", "DPadDown", "LeftStickDown"])
        .edges(Confirm, &["Enter", "PadSouth"])
        .context("menu", Hides::Everything, [Up, Down, Confirm])
        .global([Pause, Save, Load]);
    let letters = [(Left, "A"), (Right, "D"), (Jump, "W"), (Punch, "F")];
    let arrows = [(Left, "Left"), (Right, "Right"), (Jump, "Up"), (Punch, "L")];
    Ok(Players::new(controls.build()?, 2)
        .with_keys("letters", &letters)?
        .with_keys("arrows", &arrows)?)
}
