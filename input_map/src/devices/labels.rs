//! What the player's keyboard layout prints on each key.

use alloc::string::String;
use alloc::vec::Vec;

use crate::controls::keys::depends_on_layout;
use crate::preallocated::Preallocated;
use crate::{Binding, Code, Input};

/// The keys whose print is known, each once.
#[derive(Clone, Debug)]
pub(crate) struct Labels(Preallocated<(Code, char)>);

impl Labels {
    pub(crate) fn new() -> Self {
        // Fewer keys than this depend on the layout, so that no event allocates.
        Self(Preallocated::new(64))
    }

    pub(crate) fn set(&mut self, code: Code, printed: char) {
        self.0.retain(|&(other, _)| other != code);
        self.0.push((code, printed));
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
        if depends_on_layout(code) && !typed.is_control() && !is_changed {
            self.set(code, typed);
        }
    }

    pub(crate) fn of(&self, binding: Binding) -> String {
        let label = |input: Input| match self.0.iter().find(|key| Input::Key(key.0) == input) {
            // A capital that is two letters, as ß's is, would name no key.
            Some(&(_, printed)) if printed.to_uppercase().len() > 1 => printed.into(),
            Some(&(_, printed)) => printed.to_uppercase().collect(),
            None => input.label(),
        };
        let labels: Vec<String> = binding.inputs().map(label).collect();
        labels.join("+")
    }
}
