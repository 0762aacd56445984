//! Which keys a page keeps from the browser.

use super::InputMap;
use crate::{Action, Code, Input};

impl<A: Action> InputMap<A> {
    /// Keeps the key at hand from the browser, if the game has a use for it.
    #[cfg(target_family = "wasm")]
    pub(super) fn keep_from_browser(&self, event: crate::Event) {
        use crate::Event::{KeyAlreadyDown, KeyDown};
        use crate::adapters::winit_030::page::key_event;

        if let KeyDown(code) | KeyAlreadyDown(code) = event {
            if let Some(event) = key_event().filter(|_| self.has_use_for(code)) {
                event.prevent_default();
            }
        }
    }

    /// Whether the key, with what is down now, is bound in any context, or would be captured or typed.
    pub(crate) fn has_use_for(&self, code: Code) -> bool {
        let (key, devices) = (Input::Key(code), &self.devices);
        let bindings = || self.actions().flat_map(|action| self.bindings(action));
        let down = || devices.down.iter().map(|control| control.input);
        // With a modifier that the game binds no action to, a key is the browser's shortcut: Ctrl+R.
        let foreign = || {
            down()
                .filter(|held| {
                    held.modifier()
                        .is_some_and(|modifier| modifier != Input::Shift)
                })
                .filter(|&held| !bindings().any(|binding| binding.trigger().includes(held)))
        };
        let is_bound = bindings().any(|binding| {
            binding.trigger().includes(key)
                && binding
                    .held()
                    .all(|part| down().any(|held| part.includes(held)))
                && foreign().all(|held| binding.held().any(|part| part.includes(held)))
        });
        let is_for_text =
            devices.text.takes(key) || (self.is_keyboard_taken() && code == Code::Tab);
        is_bound || devices.capture.is_blocking() || (is_for_text && foreign().next().is_none())
    }
}
