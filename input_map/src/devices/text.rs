//! Typing: which keys it takes from the game, and the characters that wait to be read.

use super::down::Press;
use crate::controls::keys::depends_on_layout;
use crate::preallocated::Preallocated;
use crate::{Code, Input};

pub(crate) const BACKSPACE: char = '\u{8}';
/// Far more than anyone types, or an IME commits, between two frames.
const MAX_WAITING: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    pub(crate) is_on: bool,
    pub(crate) waiting: Preallocated<char, MAX_WAITING>,
    /// Whether a key has gone down since it was switched on.
    pub(crate) has_begun: bool,
    /// Whether the next character is from a key that has been down since before that.
    skips_next: bool,
}

impl Text {
    /// A key went down, or repeats. The one that opened a chat, or joined, must not fill it.
    pub(crate) fn note_key(&mut self, key: Input, press: Press) {
        if key.modifier().is_none() {
            self.has_begun |= press != Press::Repeat;
            self.skips_next = !self.has_begun && self.takes(key);
        }
    }

    /// Keeps a character, unless the `modifiers` make a shortcut of it. Windows gives AltGr as Ctrl+Alt.
    pub(crate) fn push(&mut self, typed: char, modifiers: impl Iterator<Item = Input> + Clone) {
        let has = |wanted| modifiers.clone().any(|modifier| modifier == wanted);
        let is_shortcut = has(Input::Meta) || (has(Input::Control) && !has(Input::Alt));
        let is_text = typed == BACKSPACE || !(typed.is_control() || is_shortcut);
        let is_skipped = core::mem::take(&mut self.skips_next);
        if self.is_on && is_text && !is_skipped && self.waiting.len() < MAX_WAITING {
            self.waiting.push(typed);
        }
    }

    /// Whether it is on, and the input is a key that types, erases or chooses a character.
    pub(crate) fn takes(&self, input: Input) -> bool {
        let (true, Input::Key(code)) = (self.is_on, input) else {
            return false;
        };
        match code {
            Code::Space | Code::Backspace | Code::CapsLock => true,
            Code::NumpadEnter => false,
            _ if depends_on_layout(code) => true,
            _ => {
                (Code::Numpad0..=Code::NumpadSubtract).contains(&code) || input.modifier().is_some()
            }
        }
    }
}
