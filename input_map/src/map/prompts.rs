//! The calls that show bindings to the player.

use alloc::string::String;

use super::InputMap;
use crate::{Action, Binding, Code};

/// # Labels and prompts
impl<A: Action> InputMap<A> {
    /// A binding as a player would read it, such as `Ctrl+S` or `Left Shift`.
    ///
    /// A key shows what the player's layout prints on it once that is known, from a
    /// [typed key](crate::Event::KeyLabel) or [`set_key_label`](Self::set_key_label), and what a US
    /// keyboard prints until then.
    pub fn label(&self, binding: impl Into<Binding>) -> String {
        self.labels.of(binding.into())
    }

    /// The label for "press … to jump": the action's first binding on the gamepad if the player
    /// last used one, or else on the keyboard and mouse. A binding on one of
    /// [the map's devices](Self::set_devices) comes before any other.
    pub fn prompt(&self, action: A) -> Option<String> {
        let distance = |binding: &&Binding| {
            let input = binding.trigger();
            (
                !self.gate.has_device_for(input),
                input.is_on_pad() != self.last_used_a_pad,
            )
        };
        let nearest = self.bindings(action).iter().min_by_key(distance);
        nearest.map(|&binding| self.label(binding))
    }

    /// Says what the player's layout prints on a key.
    pub fn set_key_label(&mut self, code: Code, printed: char) {
        self.labels.set(code, printed);
    }
}
