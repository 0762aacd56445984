//! The names of inputs: one to save, one to show, and many to accept.

mod lookup;
mod short_text;
mod tables;

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Write};
use core::str::FromStr;

#[cfg(feature = "toml")]
pub(crate) use self::lookup::other_meaning;

use self::lookup::{find, find_top_row_digit, is_on_keyboard, nearest_name};
use self::short_text::ShortText;
use self::tables::{KEY_LABELS, NON_KEYS, OTHER_MOUSE_BUTTON, PAD_KINDS, PAD_LABELS};
use crate::Input::{Key, Mouse, Pad};
use crate::spelling::excerpt;
use crate::{Input, MouseButton, PadButton, PadKind, ParseError};

/// The names in a chord, of which there is at least one.
pub(crate) fn split_chord(text: &str) -> impl Iterator<Item = &str> {
    let mut remaining = Some(text.trim());
    core::iter::from_fn(move || {
        let text = remaining?;
        let split = split_first(text);
        remaining = split.map(|(_, rest)| rest);
        Some(split.map_or(text, |(first, _)| first))
    })
}

/// Splits the first name off a chord, at a `+`, or at the `-` after a modifier as in Panda3D.
/// A sign with nothing before or after it is a key.
fn split_first(text: &str) -> Option<(&str, &str)> {
    let split_at = |sign: char| {
        let (at, _) = text.match_indices(sign).find(|&(at, _)| at > 0)?;
        let rest = text[at + 1..].trim_start();
        (!rest.is_empty()).then_some((&text[..at], rest))
    };
    split_at('-')
        .filter(|(first, _)| find(first).and_then(Input::modifier).is_some())
        .or_else(|| split_at('+'))
}

impl Input {
    /// Translates another framework's key by the name of its enum variant, without allocating.
    ///
    /// It is for the keyboard only: a mouse button called `Left` would come out as the arrow key.
    /// `Num1` is on the top row, as in SDL, GLFW and egui. In a bindings file it is on the number pad.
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
        let name = ShortText::new(|text| write!(text, "{key:?}"))?;
        find_top_row_digit(name.as_str())
            .or_else(|| find(name.as_str()))
            .filter(|&input| is_on_keyboard(input))
    }

    /// What a prompt calls it on a US keyboard, or on a gamepad of this kind.
    pub(crate) fn label(self, kind: PadKind) -> String {
        let column = PAD_KINDS.iter().position(|&other| other == kind);
        let row = PAD_LABELS.iter().find(|&&(button, _)| Pad(button) == self);
        if let Some(((_, labels), column)) = row.zip(column) {
            return labels[column].into();
        }
        if let Some((_, names)) = KEY_LABELS.iter().find(|&&(code, _)| Key(code) == self) {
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
        find(name).ok_or_else(|| ParseError::UnknownKey {
            word: excerpt(name),
            nearest: nearest_name(name),
        })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key(code) => write!(f, "{code}"),
            Mouse(MouseButton::Other(number)) => write!(f, "{OTHER_MOUSE_BUTTON}{number}"),
            _ => {
                let mut rows = NON_KEYS.iter().filter(|(input, _)| input == self);
                rows.try_for_each(|(_, names)| f.write_str(names[0]))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::tables::known_names;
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
            assert_eq!(find(&input.label(PadKind::Unknown)), Some(input));
        }
    }
}
