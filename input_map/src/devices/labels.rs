//! What is printed on the player's keys and gamepads, and which of them is in use.

use alloc::string::String;
use alloc::vec::Vec;

use crate::controls::keys::depends_on_layout;
use crate::preallocated::Preallocated;
use crate::{Binding, Code, Device, Input, PadKind};

#[derive(Clone, Copy, Debug)]
struct Print {
    code: Code,
    label: char,
    /// Whether the game said so. Otherwise the key typed it.
    is_given: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    /// Each key and each label once at most, the newest last. Fewer than 64 depend on the layout.
    keys: Preallocated<Print, 64>,
    /// Whether the last letter typed was Cyrillic, say. Such keyboards have Latin letters printed on
    /// them too, and games show those.
    is_other_script: bool,
    /// The pads of a known kind, or that were used, the last used first.
    pads: Preallocated<(usize, PadKind), 16>,
    /// The pad that the last press came from, while it is plugged in.
    pad_in_use: Option<usize>,
}

impl Labels {
    pub(crate) fn set(&mut self, code: Code, printed: char) {
        self.add(code, printed, true);
    }

    fn add(&mut self, code: Code, printed: char, is_given: bool) {
        // The capitals of ß, µ and ı are other keys' labels, or nobody's.
        let is_its_own = |capital: &char| capital.to_lowercase().eq([printed]);
        let label = printed
            .to_uppercase()
            .next()
            .filter(is_its_own)
            .unwrap_or(printed);
        self.keys
            .retain(|key| key.code != code && key.label != label);
        self.keys.push(Print {
            code,
            label,
            is_given,
        });
    }

    /// Takes what a key typed for its print, unless a modifier chose another of its characters.
    pub(crate) fn learn(
        &mut self,
        code: Code,
        typed: char,
        mut modifiers: impl Iterator<Item = Input>,
    ) {
        let is_changed = modifiers.any(|modifier| match modifier {
            Input::Shift => !typed.is_uppercase(),
            // AltGr and Option are Alt keys. Ctrl and Meta leave the character as it is.
            other => other == Input::Alt,
        });
        // The top row is known by its digits, also where they need Shift.
        let is_digit = (Code::Digit0..=Code::Digit9).contains(&code) || typed.is_ascii_digit();
        let is_blank = typed.is_control() || typed.is_whitespace();
        if !depends_on_layout(code) || is_changed || is_digit || is_blank {
            return;
        }
        // A sign may be another script's, so it replaces no letter.
        let is_letter = |key: &Print| key.code == code && key.label.is_alphabetic();
        let has_letter = self.keys.iter().any(is_letter);
        if matches!(typed, '\u{370}'..'\u{1E00}' | '\u{1F00}'..'\u{2000}' | '\u{2D00}'..) {
            self.is_other_script = true;
            // The signs since the last Latin letter were this script's too, as ' is on Hebrew's W.
            while self
                .keys
                .last()
                .is_some_and(|key| !key.is_given && !key.label.is_alphabetic())
            {
                self.keys.pop();
            }
        } else if typed.is_alphabetic() || !(self.is_other_script || has_letter) {
            self.is_other_script = false;
            self.add(code, typed, false);
        }
    }

    pub(crate) fn connect(&mut self, pad: usize, kind: PadKind) {
        match self.pads.iter_mut().find(|known| known.0 == pad) {
            Some(known) => known.1 = kind,
            None => self.pads.push((pad, kind)),
        }
    }

    pub(crate) fn disconnect(&mut self, pad: usize) {
        self.pads.retain(|known| known.0 != pad);
        self.pad_in_use.take_if(|in_use| *in_use == pad);
    }

    /// The player pressed something on this device.
    pub(crate) fn note_use(&mut self, device: Device) {
        let Device::Pad(pad) = device else {
            self.pad_in_use = None;
            return;
        };
        if self.pad_in_use.replace(pad) != Some(pad) {
            let kind = self.pad_kind(|other| other == Device::Pad(pad));
            self.pads.retain(|known| known.0 != pad);
            self.pads.insert(0, (pad, kind));
        }
    }

    pub(crate) fn is_pad_in_use(&self) -> bool {
        self.pad_in_use.is_some()
    }

    /// The kind of the player's pad that was used last, or else plugged in first.
    pub(crate) fn pad_kind(&self, is_own: impl Fn(Device) -> bool) -> PadKind {
        let pad = self.pads.iter().find(|known| is_own(Device::Pad(known.0)));
        pad.map_or(PadKind::Unknown, |known| known.1)
    }

    pub(crate) fn of(&self, binding: Binding, kind: PadKind) -> String {
        let label = |input: Input| match input {
            Input::Key(code) => self.of_key(code),
            _ => input.label(kind),
        };
        binding.inputs().map(label).collect::<Vec<_>>().join("+")
    }

    fn of_key(&self, mut code: Code) -> String {
        if let Some(key) = self.keys.iter().find(|key| key.code == code) {
            return key.label.into();
        }
        // If another key has this one's usual label, the two have likely changed places. No key is
        // met twice, because no two have one label.
        loop {
            let usual = Input::Key(code).label(PadKind::Unknown);
            match self.keys.iter().find(|key| usual.chars().eq([key.label])) {
                Some(key) => code = key.code,
                None => return usual,
            }
        }
    }
}
