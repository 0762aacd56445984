//! What the player can do, and the default bindings.

use acron_input_map::{InputMap, actions};

actions! {
    /// A replay of format 1 has actions by their place in [`controls`], so declare new ones last there.
    pub enum Act {
        MoveForward, MoveBack, MoveLeft, MoveRight, Jump, Fire, Restart,
        LookLeft, LookRight, LookDown, LookUp, Pause, Panel, FreeMouse,
        Move, Turn, MouseLook, Yaw, Pitch,
    }
}

/// The input map with its default bindings.
pub fn controls() -> InputMap<Act> {
    use Act::*;
    InputMap::builder()
        .held(MoveForward, &["W", "LeftStickUp"])
        .held(MoveBack, &["S", "LeftStickDown"])
        .held(MoveLeft, &["A", "LeftStickLeft"])
        .held(MoveRight, &["D", "LeftStickRight"])
        .edges(Jump, &["Space", "PadSouth"])
        .held(Fire, &["LMB", "F", "PadRightTrigger"])
        .edges(Restart, &["R", "PadNorth"])
        .held(LookLeft, &["Left", "RightStickLeft"])
        .held(LookRight, &["Right", "RightStickRight"])
        .held(LookDown, &["Down", "RightStickDown"])
        .held(LookUp, &["Up", "RightStickUp"])
        .edges(Pause, &["P", "PadStart"])
        .edges(Panel, &["F1", "PadSelect"])
        .edges(FreeMouse, &["Esc"])
        .axis2(Move, [MoveLeft, MoveRight, MoveBack, MoveForward])
        // Each frame adds `Turn` and `MouseLook` to the camera. Steps read only `Yaw` and `Pitch`.
        .axis2(Turn, [LookLeft, LookRight, LookDown, LookUp])
        .mouse_motion(MouseLook)
        .frame_only([Turn, MouseLook])
        .value(Yaw)
        .value(Pitch)
        .build()
        .expect("the default bindings are valid")
}
