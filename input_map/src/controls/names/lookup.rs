//! From a name, as somebody typed it, to an input.

use alloc::format;
use alloc::string::String;
use core::fmt::Write;

use super::short_text::ShortText;
use super::tables::{OTHER_MOUSE_BUTTON, known_names};
use crate::Input::{Key, Mouse, Wheel};
use crate::spelling::{nearest, significant};
use crate::{Input, MouseButton};

/// A prefix that people type, and what it stands for in a known name.
const ABBREVIATIONS: [(&str, &str); 7] = [
    ("", ""),
    ("", "key"),
    ("", "digit"),
    ("alpha", "digit"),
    ("num", "numpad"),
    ("kp", "numpad"),
    ("keypad", "numpad"),
];

/// Prefixes that say which device the rest of a name is on, as in `GLFW_KEY_LEFT` and
/// `SDL_BUTTON_LEFT`, and how to find that rest.
#[rustfmt::skip]
const NAMESPACES: [(&[&str], Finder); 3] = [
    (&["key", "key.", "keycode.", "<keyboard>/", "glfwkey", "sdlk", "sdlscancode"], find_on_keyboard),
    (&["mousebutton", "<mouse>/", "glfwmousebutton", "sdlbutton"], find_on_mouse),
    (
        &["pad", "gamepad", "<gamepad>/", "button", "joybutton", "joyaxis", "gamepadbutton", "glfwgamepadbutton",
          "glfwgamepadaxis", "sdlcontrollerbutton", "sdlcontrolleraxis", "sdlgamepadbutton", "sdlgamepadaxis"],
        find_on_pad,
    ),
];

type Finder = fn(&str) -> Option<Input>;

pub(super) fn find(name: &str) -> Option<Input> {
    let folded = fold(name)?;
    let word = without_raw(folded.as_str());
    find_abbreviated(word)
        .or_else(|| namespaces(word).find_map(|(rest, find)| find(rest)))
        .or_else(|| find_other_mouse_button(word))
        // A later keyboard-types may know more keys than our list.
        .or_else(|| name.trim().parse().ok().map(Key))
}

/// The top row's key for `Num0` to `Num9`, as SDL, GLFW and egui use those names.
pub(super) fn find_top_row_digit(name: &str) -> Option<Input> {
    let folded = fold(name)?;
    find_exactly("digit", without_raw(folded.as_str()).strip_prefix("num")?)
}

/// The input that `name` means in other games, if that is not the one it means here.
#[cfg(feature = "toml")]
pub(crate) fn other_meaning(name: &str) -> Option<Input> {
    let folded = fold(name)?;
    let is_name = |known: &&str| known.eq_ignore_ascii_case(without_raw(folded.as_str()));
    let mut rows = super::tables::OTHER_MEANINGS.iter();
    rows.find(|(_, names)| names.iter().any(is_name))
        .map(|&(input, _)| input)
        .or_else(|| find_top_row_digit(name))
}

/// The known name that is most like `name`, or like `name` with its prefix spelt out or removed.
pub(super) fn nearest_name(name: &str) -> &'static str {
    let folded = fold(name);
    let word = folded.as_ref().map_or("", ShortText::as_str);
    let spelt_out = ABBREVIATIONS
        .iter()
        .filter(|(typed, _)| !typed.is_empty())
        .filter_map(|(typed, meant)| Some(format!("{meant}{}", word.strip_prefix(typed)?)));
    // A short rest, such as the `1` of `Pad1`, is near to too many names.
    let unprefixed = namespaces(word).map(|(rest, _)| rest.into());
    let readings = spelt_out.chain(unprefixed.filter(|rest: &String| rest.len() > 3));
    // Any short word is near to a punctuation mark, which nobody meant.
    let words = || {
        let names = known_names().map(|(_, name)| name);
        names.filter(|name| name.starts_with(char::is_alphabetic))
    };
    nearest(name, words())
        .into_iter()
        .chain(readings.filter_map(|reading| nearest(&reading, words())))
        .min_by_key(|&(_, distance)| distance)
        .map_or("", |(name, _)| name)
}

/// `name` in small letters and without separators. `None` if it is too long to be a name.
fn fold(name: &str) -> Option<ShortText> {
    ShortText::new(|text| significant(name).try_for_each(|c| text.write_char(c)))
}

/// Panda3D marks a position with `raw-`. Here every key is a position.
fn without_raw(word: &str) -> &str {
    word.strip_prefix("raw").unwrap_or(word)
}

/// For each namespace that `word` starts with, the rest of it and how to find that.
fn namespaces(word: &str) -> impl Iterator<Item = (&str, Finder)> {
    NAMESPACES.iter().flat_map(move |&(prefixes, find)| {
        let rests = prefixes.iter().filter_map(move |p| word.strip_prefix(p));
        rests.map(move |rest| (rest, find))
    })
}

fn find_abbreviated(word: &str) -> Option<Input> {
    ABBREVIATIONS
        .iter()
        .find_map(|(typed, meant)| find_exactly(meant, word.strip_prefix(typed)?))
}

fn find_on_keyboard(word: &str) -> Option<Input> {
    find_abbreviated(word).filter(|&input| is_on_keyboard(input))
}

fn find_on_mouse(word: &str) -> Option<Input> {
    ["mousebutton", "mouse", ""]
        .iter()
        .find_map(|start| find_exactly(start, word))
        .filter(|input| matches!(input, Mouse(_) | Wheel(_)))
}

fn find_on_pad(word: &str) -> Option<Input> {
    ["pad", ""]
        .iter()
        .find_map(|start| find_exactly(start, word))
        .filter(|input| input.is_on_pad())
}

fn find_other_mouse_button(word: &str) -> Option<Input> {
    let (start, number) = word.split_at_checked(OTHER_MOUSE_BUTTON.len())?;
    let button = MouseButton::Other(number.parse().ok()?);
    start
        .eq_ignore_ascii_case(OTHER_MOUSE_BUTTON)
        .then_some(Mouse(button))
}

pub(super) fn is_on_keyboard(input: Input) -> bool {
    matches!(input, Key(_)) || input.modifier().is_some()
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
