//! The key names of other engines.

use acron_input_map::{Input, ParseError};

use crate::support::*;

/// Pairs of an engine's name and the saved name.
#[track_caller]
fn assert_saved_as(pairs: &str) {
    for pair in pairs.split(';') {
        let (name, saved) = pair.rsplit_once('=').unwrap();
        assert_eq!(key(name).to_string(), saved, "{name}");
    }
}

#[test]
fn source() {
    assert_saved_as(
        "kp_ins=Numpad0; kp_end=Numpad1; kp_downarrow=Numpad2; kp_pgdn=Numpad3;
        kp_leftarrow=Numpad4; kp_5=Numpad5; kp_rightarrow=Numpad6; kp_home=Numpad7;
        kp_uparrow=Numpad8; kp_pgup=Numpad9; kp_del=NumpadDecimal; kp_slash=NumpadDivide;
        kp_multiply=NumpadMultiply; kp_minus=NumpadSubtract; kp_plus=NumpadAdd; app=ContextMenu;
        mwheelup=WheelUp; ctrl+MWHEELDOWN=Control+WheelDown; A_BUTTON=PadSouth; X_BUTTON=PadWest;
        L_SHOULDER=LeftShoulder; STICK2=RightStickClick; S1_UP=LeftStickUp; POV_LEFT=DPadLeft",
    );
}

#[test]
fn unity() {
    assert_saved_as(
        "Alpha0=Digit0; KeyCode.Alpha9=Digit9; KeyCode.W=KeyW; KeypadEquals=NumpadEqual;
        [7]=Numpad7; [/]=NumpadDivide; LeftApple=MetaLeft; RightWindows=MetaRight; Exclaim=Digit1;
        LeftCurlyBracket=BracketLeft; DoubleQuote=Quote; Print=PrintScreen; Mouse0=MouseLeft;
        KeyCode.Mouse1=MouseRight; KeyCode.Mouse3=MouseBack; buttonSouth=PadSouth;
        leftStickPress=LeftStickClick; middleButton=MouseMiddle; [enter]=NumpadEnter;
        Key.Space=Space; KeyCode.WheelUp=WheelUp; <Keyboard>/w=KeyW; <Mouse>/leftButton=MouseLeft;
        <Gamepad>/dpad/up=DPadUp; rightStick/left=RightStickLeft",
    );
}

#[test]
fn godot() {
    assert_saved_as(
        "Kp Period=NumpadDecimal; KEY_KP_ADD=NumpadAdd; KEY_SPACE=Space; KEY_BACK=BrowserBack;
        QuoteLeft=Backquote; BraceRight=BracketRight; AsciiCircum=Digit6; ParenLeft=Digit9;
        VolumeMute=AudioVolumeMute; MOUSE_BUTTON_LEFT=MouseLeft; MOUSE_BUTTON_WHEEL_UP=WheelUp;
        MOUSE_BUTTON_XBUTTON2=MouseForward; JOY_BUTTON_B=PadEast; JOY_BUTTON_BACK=PadSelect;
        JOY_BUTTON_LEFT_STICK=LeftStickClick; JOY_AXIS_TRIGGER_LEFT=LeftTrigger;
        BUTTON_RIGHT=MouseRight; BUTTON_WHEEL_DOWN=WheelDown; Mouse Thumb Button 1=MouseBack",
    );
}

#[test]
fn sdl() {
    assert_saved_as(
        "Keypad ==NumpadEqual; Keypad (=NumpadParenLeft; Left GUI=MetaLeft; AC Back=BrowserBack;
        NumLockClear=NumLock; NonUsBackslash=IntlBackslash; KpMemStore=NumpadMemoryStore;
        SDLK_a=KeyA; SDLK_KP_1=Numpad1; SDL_SCANCODE_LEFT=ArrowLeft; SDL_BUTTON_LEFT=MouseLeft;
        MouseX1=MouseBack; SDL_BUTTON_X2=MouseForward; dpdown=DPadDown;
        SDL_CONTROLLER_BUTTON_RIGHTSHOULDER=RightShoulder; SDL_GAMEPAD_BUTTON_NORTH=PadNorth",
    );
}

#[test]
fn glfw() {
    assert_saved_as(
        "GLFW_KEY_1=Digit1; GLFW_KEY_GRAVE_ACCENT=Backquote; GLFW_KEY_KP_SUBTRACT=NumpadSubtract;
        subtract=NumpadSubtract; GLFW_KEY_RIGHT_SUPER=MetaRight; GLFW_MOUSE_BUTTON_2=MouseRight;
        GLFW_MOUSE_BUTTON_3=MouseMiddle; GLFW_MOUSE_BUTTON_4=MouseBack;
        GLFW_GAMEPAD_BUTTON_CROSS=PadSouth; GLFW_GAMEPAD_BUTTON_LEFT_BUMPER=LeftShoulder",
    );
}

#[test]
fn a_prefix_never_leads_to_another_device() {
    for name in ["KEY_START", "SDL_BUTTON_UP", "JOY_BUTTON_SPACE", "Pad1"] {
        assert!(name.parse::<Input>().is_err(), "{name}");
    }
}

#[test]
fn num_is_the_top_row_in_a_debug_name_and_the_number_pad_in_a_file() {
    let debug = |name: &str| Input::from_key_debug(format_args!("{name}")).map(|i| i.to_string());
    for n in 0..10 {
        let (top_row, numpad) = (format!("Digit{n}"), format!("Numpad{n}"));
        assert_eq!(key(&format!("Num{n}")).to_string(), numpad);
        assert_eq!(debug(&format!("Num{n}")), Some(top_row));
        for prefix in ["Kp", "Numpad", "NumPad"] {
            assert_eq!(debug(&format!("{prefix}{n}")).as_ref(), Some(&numpad));
        }
    }
    assert_eq!(debug("NumLock").as_deref(), Some("NumLock"));
}

#[test]
fn the_hint_for_a_misspelling_looks_past_its_prefix() {
    for (name, expected) in [
        ("kp_edn", "NumpadEnd"),
        ("Kp Peroid", "NumpadPeriod"),
        ("mwhelup", "MWheelUp"),
        ("GLFW_KEY_ESCPAE", "Escape"),
    ] {
        let Err(ParseError::UnknownKey { nearest, .. }) = name.parse::<Input>() else {
            panic!("{name} is no key")
        };
        assert_eq!(nearest, expected);
    }
}

#[test]
fn a_letter_of_another_layout_is_told_that_names_are_positions() {
    let advice = "; name a key by what a US keyboard has in its place";
    let has_advice = |name: &str| {
        name.parse::<Input>()
            .unwrap_err()
            .to_string()
            .ends_with(advice)
    };
    assert_eq!(["ö", "Ц", "Spcae"].map(has_advice), [true, true, false]);
}
