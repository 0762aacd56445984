//! The names of inputs: one to save, one to show, and many to accept.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Write};
use core::str::FromStr;

use keyboard_types::Code;

use crate::Direction::{Down, Left, Right, Up};
use crate::Input::{Key, LeftStick, Mouse, Pad, RightStick, Wheel};
use crate::keys::KEYS;
use crate::spelling::{excerpt, nearest, significant};
use crate::{Input, MouseButton, PadButton, ParseError};

/// All but the keys: the saved name, then other accepted names.
#[rustfmt::skip]
const OTHERS: &[(Input, &[&str])] = &[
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

/// Keys that go by other names than the W3C's: the label for prompts, then more accepted names.
#[rustfmt::skip]
const NICKNAMES: &[(Code, &[&str])] = &[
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
    (Code::Equal, &["=", "+", "Equals", "Plus"]),
    (Code::BracketLeft, &["[", "LeftBracket"]),
    (Code::BracketRight, &["]", "RightBracket"]),
    (Code::Backslash, &["\\"]),
    (Code::Semicolon, &[";"]),
    (Code::Quote, &["'", "Apostrophe"]),
    (Code::Comma, &[","]),
    (Code::Period, &[".", "Dot"]),
    (Code::Slash, &["/"]),
    (Code::NumpadAdd, &["Numpad +", "NumpadPlus"]),
    (Code::NumpadSubtract, &["Numpad -", "NumpadMinus"]),
    (Code::NumpadMultiply, &["Numpad *"]),
    (Code::NumpadDivide, &["Numpad /"]),
    (Code::NumpadDecimal, &["Numpad .", "NumpadPeriod"]),
];

/// A prefix that people type, and what it stands for in a known name.
const PREFIXES: [(&str, &str); 8] = [
    ("", "key"),
    ("", "digit"),
    ("key", "digit"),
    ("num", "numpad"),
    ("kp", "numpad"),
    ("keypad", "numpad"),
    ("pad", ""),
    ("gamepad", "pad"),
];

const OTHER_MOUSE_BUTTON: &str = "MouseOther";

fn known_names() -> impl Iterator<Item = (Input, &'static str)> {
    let each = |input: Input, names: &'static [&str]| names.iter().map(move |&name| (input, name));
    let others = OTHERS
        .iter()
        .flat_map(move |&(input, names)| each(input, names));
    let nicknames = NICKNAMES
        .iter()
        .flat_map(move |&(code, names)| each(Key(code), names));
    others
        .chain(nicknames)
        .chain(KEYS.iter().map(|&(code, name)| (Key(code), name)))
}

/// Text on the stack, with room for any known name, so that a look-up allocates nothing.
struct ShortText {
    bytes: [u8; 32],
    len: usize,
}

impl ShortText {
    fn new(fill: impl FnOnce(&mut Self) -> fmt::Result) -> Option<Self> {
        let mut text = Self {
            bytes: [0; 32],
            len: 0,
        };
        fill(&mut text).ok().map(|()| text)
    }

    fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }
}

impl Write for ShortText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.len + text.len();
        self.bytes
            .get_mut(self.len..end)
            .ok_or(fmt::Error)?
            .copy_from_slice(text.as_bytes());
        self.len = end;
        Ok(())
    }
}

/// The input whose known name, in small letters and without spaces, is `start` and then `rest`.
fn find_exactly(start: &str, rest: &str) -> Option<Input> {
    let spells = |name: &str| {
        let letters = name
            .bytes()
            .filter(|&b| b != b' ')
            .map(|b| b.to_ascii_lowercase());
        letters.eq(start.bytes().chain(rest.bytes()))
    };
    // A name has one space at most, so its length rules most of them out.
    let len = start.len() + rest.len();
    known_names()
        .find(|(_, name)| (name.len() == len || name.len() == len + 1) && spells(name))
        .map(|(input, _)| input)
}

pub(crate) fn find(name: &str) -> Option<Input> {
    let folded = ShortText::new(|text| significant(name).try_for_each(|c| text.write_char(c)))?;
    // Panda3D marks a position with `raw-`. Here every key is a position.
    let word = folded
        .as_str()
        .strip_prefix("raw")
        .unwrap_or(folded.as_str());
    let with_prefix = |&(typed, meant): &(&str, &str)| {
        let found = find_exactly(meant, word.strip_prefix(typed)?)?;
        (typed != "pad" || found.is_on_pad()).then_some(found)
    };
    let other_button = || {
        let (start, number) = word.split_at_checked(OTHER_MOUSE_BUTTON.len())?;
        let number = number
            .parse()
            .ok()
            .filter(|_| start.eq_ignore_ascii_case(OTHER_MOUSE_BUTTON));
        number.map(|number| Mouse(MouseButton::Other(number)))
    };
    find_exactly("", word)
        .or_else(|| PREFIXES.iter().find_map(with_prefix))
        .or_else(other_button)
        // A later keyboard-types may know more keys than our list.
        .or_else(|| name.trim().parse().ok().map(Key))
}

impl Input {
    /// Translates another framework's key by the name of its enum variant, without allocating.
    ///
    /// It is for the keyboard only: a mouse button called `Left` would come out as the arrow key.
    ///
    /// ```
    /// use acron_input_map::{Code, Input};
    ///
    /// #[derive(Debug)]
    /// enum KeyCode { LeftControl, Kp5, Unknown } // As in macroquad.
    ///
    /// assert_eq!(Input::from_key_debug(KeyCode::LeftControl), Some(Code::ControlLeft.into()));
    /// assert_eq!(Input::from_key_debug(KeyCode::Kp5), Some(Code::Numpad5.into()));
    /// assert_eq!(Input::from_key_debug(KeyCode::Unknown), None);
    /// ```
    pub fn from_key_debug(key: impl fmt::Debug) -> Option<Self> {
        find(ShortText::new(|text| write!(text, "{key:?}"))?.as_str()).filter(|input| {
            matches!(
                input,
                Key(_) | Input::Control | Input::Shift | Input::Alt | Input::Meta
            )
        })
    }

    /// What a prompt calls it on a US keyboard.
    pub(crate) fn label(self) -> String {
        if let Some((_, names)) = NICKNAMES.iter().find(|&&(code, _)| Key(code) == self) {
            return names[0].into();
        }
        let name = self.to_string();
        match (
            self,
            name.strip_prefix("Key").or(name.strip_prefix("Digit")),
        ) {
            (_, Some(printed)) if printed.len() == 1 => printed.into(),
            (Input::Control, _) => "Ctrl".into(),
            (Pad(PadButton::DPad(direction)), _) => format!("D-Pad {direction:?}"),
            _ => with_spaces(&name),
        }
    }
}

/// `LeftStickUp` as `Left Stick Up`, and `Numpad5` as `Numpad 5`.
fn with_spaces(name: &str) -> String {
    let mut label = String::new();
    for c in name.chars() {
        if !c.is_lowercase() && label.ends_with(char::is_lowercase) {
            label.push(' ');
        }
        label.push(c);
    }
    label
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        if name.trim().is_empty() {
            return Err(ParseError::Empty);
        }
        find(name).ok_or_else(|| {
            // Any short word is near to a lone punctuation mark, which nobody meant.
            let words = known_names()
                .map(|(_, name)| name)
                .filter(|name| name.len() > 1);
            let nearest = nearest(name, words).map_or("", |(name, _)| name);
            ParseError::UnknownKey {
                word: excerpt(name),
                nearest,
            }
        })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key(code) => write!(f, "{code}"),
            Mouse(MouseButton::Other(number)) => write!(f, "{OTHER_MOUSE_BUTTON}{number}"),
            _ => {
                let mut rows = OTHERS.iter().filter(|(input, _)| input == self);
                rows.try_for_each(|(_, names)| f.write_str(names[0]))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_known_name_means_one_input_in_any_case() {
        for (input, name) in known_names() {
            for spelling in [name.into(), name.to_uppercase(), name.to_lowercase()] {
                assert_eq!(
                    spelling.parse(),
                    Ok(crate::Binding::from(input)),
                    "{spelling}"
                );
            }
        }
    }

    #[test]
    fn every_saved_name_and_label_reads_back() {
        for (input, _) in known_names() {
            assert_eq!(find(&input.to_string()), Some(input));
            assert_eq!(find(&input.label()), Some(input));
        }
    }
}
