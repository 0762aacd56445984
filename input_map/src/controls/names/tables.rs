//! The names of inputs, as data.

use keyboard_types::Code;

use crate::Direction::{Down, Left, Right, Up};
use crate::Input::{Key, LeftStick, Mouse, Pad, RightStick, Wheel};
use crate::controls::keys::KEYS;
use crate::{Input, MouseButton, PadButton, PadKind};

/// Followed by a number, it names a [`MouseButton::Other`].
pub(super) const OTHER_MOUSE_BUTTON: &str = "MouseOther";

/// Every name in the tables, with its input.
pub(super) fn known_names() -> impl Iterator<Item = (Input, &'static str)> {
    let each = |input: Input, names: &'static [&str]| names.iter().map(move |&name| (input, name));
    let of_inputs = move |&(input, names)| each(input, names);
    let of_keys = move |&(code, names)| each(Key(code), names);
    NON_KEYS
        .iter()
        .flat_map(of_inputs)
        .chain(KEY_LABELS.iter().flat_map(of_keys))
        .chain(KEYS.iter().map(|&(code, name)| (Key(code), name)))
        .chain(ENGINE_KEYS.iter().flat_map(of_keys))
        .chain(ENGINE_BUTTONS.iter().flat_map(of_inputs))
}

/// Inputs that have no W3C key code: the saved name, then other accepted names.
#[rustfmt::skip]
pub(super) const NON_KEYS: &[(Input, &[&str])] = &[
    (Input::Control, &["Control", "Ctrl", "Ctl", "Strg"]),
    (Input::Shift, &["Shift"]),
    (Input::Alt, &["Alt", "Option", "Opt"]),
    (Input::Meta, &["Meta", "Cmd", "Command", "Super", "Win", "Windows", "Gui"]),
    (Mouse(MouseButton::Left), &["MouseLeft", "Mouse1", "LMB", "LeftClick", "LeftMouse", "LeftMouseButton"]),
    (Mouse(MouseButton::Middle), &["MouseMiddle", "Mouse2", "MMB", "MiddleClick", "MiddleMouse", "MiddleMouseButton"]),
    (Mouse(MouseButton::Right), &["MouseRight", "Mouse3", "RMB", "RightClick", "RightMouse", "RightMouseButton"]),
    (Mouse(MouseButton::Back), &["MouseBack", "Mouse4", "MB4"]),
    (Mouse(MouseButton::Forward), &["MouseForward", "Mouse5", "MB5"]),
    (Wheel(Up), &["WheelUp", "ScrollUp", "MouseWheelUp"]),
    (Wheel(Down), &["WheelDown", "ScrollDown", "MouseWheelDown"]),
    (Wheel(Left), &["WheelLeft", "ScrollLeft", "MouseWheelLeft"]),
    (Wheel(Right), &["WheelRight", "ScrollRight", "MouseWheelRight"]),
    (Pad(PadButton::South), &["PadSouth", "FaceA", "PadA"]),
    (Pad(PadButton::East), &["PadEast", "FaceB", "PadB"]),
    (Pad(PadButton::West), &["PadWest", "FaceX", "PadX"]),
    (Pad(PadButton::North), &["PadNorth", "FaceY", "PadY"]),
    (Pad(PadButton::C), &["PadC", "FaceC"]),
    (Pad(PadButton::Z), &["PadZ", "FaceZ"]),
    (Pad(PadButton::LeftShoulder), &["LeftShoulder", "LShoulder", "LeftBumper", "LB", "L1"]),
    (Pad(PadButton::RightShoulder), &["RightShoulder", "RShoulder", "RightBumper", "RB", "R1"]),
    (Pad(PadButton::LeftTrigger), &["LeftTrigger", "LTrigger", "LT", "L2"]),
    (Pad(PadButton::RightTrigger), &["RightTrigger", "RTrigger", "RT", "R2"]),
    (Pad(PadButton::LeftStickClick), &["LeftStickClick", "LStick", "LeftThumb", "L3"]),
    (Pad(PadButton::RightStickClick), &["RightStickClick", "RStick", "RightThumb", "R3"]),
    (Pad(PadButton::Select), &["PadSelect", "PadBack", "Back"]),
    (Pad(PadButton::Start), &["PadStart", "Start"]),
    (Pad(PadButton::Guide), &["PadGuide", "Guide"]),
    (Pad(PadButton::DPad(Up)), &["DPadUp"]),
    (Pad(PadButton::DPad(Down)), &["DPadDown"]),
    (Pad(PadButton::DPad(Left)), &["DPadLeft"]),
    (Pad(PadButton::DPad(Right)), &["DPadRight"]),
    (LeftStick(Up), &["LeftStickUp"]),
    (LeftStick(Down), &["LeftStickDown"]),
    (LeftStick(Left), &["LeftStickLeft"]),
    (LeftStick(Right), &["LeftStickRight"]),
    (RightStick(Up), &["RightStickUp"]),
    (RightStick(Down), &["RightStickDown"]),
    (RightStick(Left), &["RightStickLeft"]),
    (RightStick(Right), &["RightStickRight"]),
];

/// The columns of [`PAD_LABELS`].
pub(super) const PAD_KINDS: [PadKind; 3] = [PadKind::Xbox, PadKind::PlayStation, PadKind::Switch];

/// What each maker calls a button.
pub(super) const PAD_LABELS: &[(PadButton, [&str; 3])] = &[
    (PadButton::South, ["A", "Cross", "B"]),
    (PadButton::East, ["B", "Circle", "A"]),
    (PadButton::West, ["X", "Square", "Y"]),
    (PadButton::North, ["Y", "Triangle", "X"]),
    (PadButton::LeftShoulder, ["LB", "L1", "L"]),
    (PadButton::RightShoulder, ["RB", "R1", "R"]),
    (PadButton::LeftTrigger, ["LT", "L2", "ZL"]),
    (PadButton::RightTrigger, ["RT", "R2", "ZR"]),
    (PadButton::LeftStickClick, ["LS", "L3", "Left Stick Click"]),
    (
        PadButton::RightStickClick,
        ["RS", "R3", "Right Stick Click"],
    ),
    (PadButton::Select, ["View", "Share", "Minus"]),
    (PadButton::Start, ["Menu", "Options", "Plus"]),
    (PadButton::Guide, ["Xbox", "PS", "Home"]),
];

/// Keys whose label is not their W3C name: the label for prompts, then more accepted names.
#[rustfmt::skip]
pub(super) const KEY_LABELS: &[(Code, &[&str])] = &[
    (Code::Escape, &["Esc"]),
    (Code::Enter, &["Enter", "Return"]),
    (Code::Space, &["Space", "Spacebar"]),
    (Code::Backspace, &["Backspace", "Bksp"]),
    (Code::Delete, &["Delete", "Del"]),
    (Code::Insert, &["Insert", "Ins"]),
    (Code::PageUp, &["Page Up", "PgUp"]),
    (Code::PageDown, &["Page Down", "PgDn", "PgDown"]),
    (Code::CapsLock, &["Caps Lock", "Caps"]),
    (Code::PrintScreen, &["Print Screen", "PrtSc", "PrtScn"]),
    (Code::Pause, &["Pause", "Break"]),
    (Code::ContextMenu, &["Menu", "Apps", "Application"]),
    (Code::ArrowUp, &["Up", "UpArrow"]),
    (Code::ArrowDown, &["Down", "DownArrow"]),
    (Code::ArrowLeft, &["Left", "LeftArrow"]),
    (Code::ArrowRight, &["Right", "RightArrow"]),
    (Code::ShiftLeft, &["Left Shift", "LShift"]),
    (Code::ShiftRight, &["Right Shift", "RShift"]),
    (Code::ControlLeft, &["Left Ctrl", "LeftControl", "LControl", "LCtrl", "CtrlLeft"]),
    (Code::ControlRight, &["Right Ctrl", "RightControl", "RControl", "RCtrl", "CtrlRight"]),
    (Code::AltLeft, &["Left Alt", "LAlt", "LeftOption"]),
    (Code::AltRight, &["Right Alt", "RAlt", "RightOption", "AltGr"]),
    (Code::MetaLeft, &["Left Meta", "LMeta", "LeftSuper", "SuperLeft", "LeftCmd", "LeftCommand", "LeftWin", "LWin", "LGui"]),
    (Code::MetaRight, &["Right Meta", "RMeta", "RightSuper", "SuperRight", "RightCmd", "RightCommand", "RightWin", "RWin", "RGui"]),
    (Code::Backquote, &["`", "~", "Backtick", "Grave", "GraveAccent", "Tilde"]),
    (Code::Minus, &["-", "Dash", "Hyphen"]),
    (Code::Equal, &["=", "+", "Equals", "EqualSign", "EqualsSign", "Plus"]),
    (Code::BracketLeft, &["[", "LeftBracket", "LeftSquareBracket"]),
    (Code::BracketRight, &["]", "RightBracket", "RightSquareBracket"]),
    (Code::Backslash, &["\\", "BackwardSlash"]),
    (Code::Semicolon, &[";"]),
    (Code::Quote, &["'", "Apostrophe", "SingleQuote"]),
    (Code::Comma, &[","]),
    (Code::Period, &[".", "Dot", "FullStop"]),
    (Code::Slash, &["/", "ForwardSlash", "FwdSlash"]),
    (Code::NumpadAdd, &["Numpad +", "NumpadPlus"]),
    (Code::NumpadSubtract, &["Numpad -", "NumpadMinus"]),
    (Code::NumpadMultiply, &["Numpad *"]),
    (Code::NumpadDivide, &["Numpad /"]),
    (Code::NumpadDecimal, &["Numpad .", "NumpadPeriod"]),
];

/// What Source, Unity, Godot, SDL, GLFW and egui call keys. A sign that needs Shift names the key
/// that it is on.
#[rustfmt::skip]
const ENGINE_KEYS: &[(Code, &[&str])] = &[
    (Code::Digit1, &["!", "Exclaim", "Exclam", "ExclamationMark"]),
    (Code::Digit2, &["@", "At"]),
    (Code::Digit3, &["#", "Hash", "NumberSign"]),
    (Code::Digit4, &["$", "Dollar"]),
    (Code::Digit5, &["%", "Percent"]),
    (Code::Digit6, &["^", "Caret", "AsciiCircum"]),
    (Code::Digit7, &["&", "Ampersand"]),
    (Code::Digit8, &["*", "Asterisk"]),
    (Code::Digit9, &["(", "LeftParen", "ParenLeft"]),
    (Code::Digit0, &[")", "RightParen", "ParenRight"]),
    (Code::Backquote, &["QuoteLeft", "AsciiTilde"]),
    (Code::Minus, &["Underscore"]),
    (Code::BracketLeft, &["{", "LBracket", "OpenBracket", "BraceLeft", "LeftBrace", "LeftCurlyBracket", "OpenCurlyBracket"]),
    (Code::BracketRight, &["}", "RBracket", "CloseBracket", "BraceRight", "RightBrace", "RightCurlyBracket", "CloseCurlyBracket"]),
    (Code::Backslash, &["|", "Pipe", "Bar", "NonUsHash"]),
    (Code::Semicolon, &[":", "Colon"]),
    (Code::Quote, &["\"", "DoubleQuote", "QuoteDbl", "DblApostrophe"]),
    (Code::Comma, &["<", "Less"]),
    (Code::Period, &[">", "Greater"]),
    (Code::Slash, &["?", "Question", "QuestionMark"]),
    (Code::IntlBackslash, &["NonUsBackslash"]),
    (Code::IntlRo, &["International1"]),
    (Code::KanaMode, &["International2"]),
    (Code::IntlYen, &["International3", "Yen"]),
    (Code::Convert, &["International4"]),
    (Code::NonConvert, &["International5"]),
    (Code::Lang1, &["JisKana"]),
    (Code::Lang2, &["JisEisu"]),
    (Code::Tab, &["Backtab"]),
    (Code::MetaLeft, &["LeftGui", "LeftWindows", "LeftApple", "LSuper", "LCmd", "LCommand", "LSystem"]),
    (Code::MetaRight, &["RightGui", "RightWindows", "RightApple", "RSuper", "RCmd", "RCommand", "RSystem"]),
    (Code::ContextMenu, &["App"]),
    (Code::Fn, &["Globe"]),
    (Code::PrintScreen, &["Print", "SysReq", "SysRq"]),
    (Code::NumLock, &["NumLockClear", "NumpadNumLock"]),
    (Code::Numpad0, &["[0]", "NumpadIns", "NumpadInsert"]),
    (Code::Numpad1, &["[1]", "NumpadEnd"]),
    (Code::Numpad2, &["[2]", "NumpadDown", "NumpadDownArrow"]),
    (Code::Numpad3, &["[3]", "NumpadPgDn", "NumpadPageDown"]),
    (Code::Numpad4, &["[4]", "NumpadLeft", "NumpadLeftArrow"]),
    (Code::Numpad5, &["[5]", "NumpadBegin"]),
    (Code::Numpad6, &["[6]", "NumpadRight", "NumpadRightArrow"]),
    (Code::Numpad7, &["[7]", "NumpadHome"]),
    (Code::Numpad8, &["[8]", "NumpadUp", "NumpadUpArrow"]),
    (Code::Numpad9, &["[9]", "NumpadPgUp", "NumpadPageUp"]),
    (Code::NumpadAdd, &["Add"]),
    (Code::NumpadSubtract, &["Subtract"]),
    (Code::NumpadMultiply, &["[*]", "Multiply", "NumpadAsterisk"]),
    (Code::NumpadDivide, &["[/]", "Divide", "NumpadSlash"]),
    (Code::NumpadDecimal, &["[.]", "Decimal", "NumpadDot", "NumpadDel", "NumpadDelete"]),
    (Code::NumpadEqual, &["Numpad =", "[Equals]", "NumpadEquals"]),
    (Code::NumpadEnter, &["[Enter]"]),
    (Code::NumpadComma, &["Numpad ,", "Separator"]),
    (Code::NumpadHash, &["Numpad #"]),
    (Code::NumpadParenLeft, &["Numpad (", "NumpadLeftParen"]),
    (Code::NumpadParenRight, &["Numpad )", "NumpadRightParen"]),
    (Code::NumpadClear, &["Clear"]),
    (Code::NumpadMemoryAdd, &["NumpadMemAdd"]),
    (Code::NumpadMemoryClear, &["NumpadMemClear"]),
    (Code::NumpadMemoryRecall, &["NumpadMemRecall"]),
    (Code::NumpadMemoryStore, &["NumpadMemStore"]),
    (Code::NumpadMemorySubtract, &["NumpadMemSubtract"]),
    (Code::AudioVolumeUp, &["VolumeUp"]),
    (Code::AudioVolumeDown, &["VolumeDown"]),
    (Code::AudioVolumeMute, &["VolumeMute", "Mute", "AudioMute"]),
    (Code::MediaTrackNext, &["MediaNext", "MediaNextTrack", "AudioNext"]),
    (Code::MediaTrackPrevious, &["MediaPrevious", "MediaPreviousTrack", "AudioPrev"]),
    (Code::MediaPlayPause, &["AudioPlay"]),
    (Code::MediaStop, &["AudioStop"]),
    (Code::MediaRewind, &["AudioRewind"]),
    (Code::MediaFastForward, &["AudioFastForward"]),
    (Code::MediaSelect, &["LaunchMedia"]),
    (Code::BrowserBack, &["AcBack", "KeyBack"]),
    (Code::BrowserForward, &["AcForward", "Forward"]),
    (Code::BrowserHome, &["AcHome", "HomePage"]),
    (Code::BrowserRefresh, &["AcRefresh", "Refresh"]),
    (Code::BrowserSearch, &["AcSearch", "Search"]),
    (Code::BrowserStop, &["AcStop", "Stop"]),
    (Code::BrowserFavorites, &["AcBookmarks", "Favorites"]),
    (Code::LaunchMail, &["Mail"]),
    (Code::LaunchApp1, &["App1", "Computer"]),
    (Code::LaunchApp2, &["App2", "Calculator"]),
    (Code::Sleep, &["Standby"]),
];

/// What the same engines call the mouse's and the gamepad's inputs.
#[rustfmt::skip]
const ENGINE_BUTTONS: &[(Input, &[&str])] = &[
    (Mouse(MouseButton::Left), &["MouseButton1", "LeftButton", "ButtonLeft", "Mouse0", "KeyCode.Mouse0"]),
    (Mouse(MouseButton::Right), &["MouseButton2", "RightButton", "ButtonRight", "KeyCode.Mouse1"]),
    (Mouse(MouseButton::Middle), &["MouseButton3", "MiddleButton", "ButtonMiddle", "KeyCode.Mouse2"]),
    (Mouse(MouseButton::Back), &["MouseX1", "XButton1", "MouseThumbButton1", "BackButton", "KeyCode.Mouse3"]),
    (Mouse(MouseButton::Forward), &["MouseX2", "XButton2", "MouseThumbButton2", "ForwardButton", "KeyCode.Mouse4"]),
    (Wheel(Up), &["MWheelUp", "ButtonWheelUp", "KeyCode.WheelUp"]),
    (Wheel(Down), &["MWheelDown", "ButtonWheelDown", "KeyCode.WheelDown"]),
    (Wheel(Left), &["MWheelLeft", "ButtonWheelLeft"]),
    (Wheel(Right), &["MWheelRight", "ButtonWheelRight"]),
    (Pad(PadButton::South), &["AButton", "PadCross"]),
    (Pad(PadButton::East), &["BButton", "PadCircle"]),
    (Pad(PadButton::West), &["XButton", "PadSquare"]),
    (Pad(PadButton::North), &["YButton", "PadTriangle"]),
    (Pad(PadButton::LeftTrigger), &["TriggerLeft"]),
    (Pad(PadButton::RightTrigger), &["TriggerRight"]),
    (Pad(PadButton::LeftStickClick), &["LeftStickPress", "PadLeftStick", "Stick1"]),
    (Pad(PadButton::RightStickClick), &["RightStickPress", "PadRightStick", "Stick2"]),
    (Pad(PadButton::DPad(Up)), &["DpUp", "PovUp", "DPad/Up"]),
    (Pad(PadButton::DPad(Down)), &["DpDown", "PovDown", "DPad/Down"]),
    (Pad(PadButton::DPad(Left)), &["DpLeft", "PovLeft", "DPad/Left"]),
    (Pad(PadButton::DPad(Right)), &["DpRight", "PovRight", "DPad/Right"]),
    (LeftStick(Up), &["S1Up", "LeftStick/Up"]),
    (LeftStick(Down), &["S1Down", "LeftStick/Down"]),
    (LeftStick(Left), &["S1Left", "LeftStick/Left"]),
    (LeftStick(Right), &["S1Right", "LeftStick/Right"]),
    (RightStick(Up), &["S2Up", "RightStick/Up"]),
    (RightStick(Down), &["S2Down", "RightStick/Down"]),
    (RightStick(Left), &["S2Left", "RightStick/Left"]),
    (RightStick(Right), &["S2Right", "RightStick/Right"]),
];

/// Names that mean another input elsewhere, with that input. `Num0` to `Num9` are such names too.
#[cfg(feature = "toml")]
#[rustfmt::skip]
pub(super) const OTHER_MEANINGS: &[(Input, &[&str])] = &[
    (Mouse(MouseButton::Right), &["Mouse2", "MouseButton3"]),
    (Mouse(MouseButton::Middle), &["Mouse3", "MouseButton2"]),
    (Key(Code::NumpadMultiply), &["KpStar", "KeypadStar", "NumStar", "*", "Asterisk"]),
    (Key(Code::Backslash), &["#"]),
    (Key(Code::IntlBackslash), &["<"]),
    (Key(Code::Backspace), &["Back"]),
    (Pad(PadButton::Select), &["Select", "BackButton"]),
];
