//! All players' bindings in one file.

use alloc::string::String;
use alloc::vec::Vec;
use std::path::Path;

use super::keyboard::bound;
use super::{MENU, Players};
use crate::{Action, FileError, InputMap, Warning};

/// # The bindings file
///
/// The first seat has `[bindings]`, as a game of one player does. The others have `[player.2]` and so
/// on, a set of keys has `[player.NAME]`, and the [menu](Self::menu) has `[player.menu]`.
impl<A: Action> Players<A> {
    /// [`InputMap::load_bindings`] for every seat and set of keys, taken or free.
    ///
    /// # Errors
    /// As for one map. Nobody's bindings change then.
    pub fn load_bindings(&mut self, path: impl AsRef<Path>) -> Result<Vec<Warning>, FileError> {
        InputMap::load_file(&mut self.maps, path.as_ref()).map(|warnings| self.and_shared(warnings))
    }

    /// [`InputMap::load_bindings_from`] for everybody.
    ///
    /// # Errors
    /// As for one map. Nobody's bindings change then.
    pub fn load_bindings_from(
        &mut self,
        contents: impl AsRef<[u8]>,
    ) -> Result<Vec<Warning>, FileError> {
        InputMap::load(&mut self.maps, None, Ok(contents.as_ref()))
            .map(|warnings| self.and_shared(warnings))
    }

    fn and_shared(&self, mut warnings: Vec<Warning>) -> Vec<Warning> {
        let mut warn = |binding, users: [(&str, A); 2]| {
            let actions = users.map(|(set, action)| alloc::format!("{} of {set}", action.name()));
            warnings.push(Warning::SharedBinding { binding, actions });
        };
        for (name, set) in self.sets() {
            for (binding, action, other) in self.shared_with(set).filter(|shared| shared.2.0 > name)
            {
                warn(binding, [(name, action), other]);
            }
            let menu = self.menu();
            for (binding, action) in bound(set) {
                for other in menu.fired_beside(action, binding) {
                    let by_default = [set.default_bindings(action), menu.default_bindings(other)];
                    if !by_default.iter().all(|list| list.contains(&binding)) {
                        warn(binding, [(name, action), ("menu", other)]);
                    }
                }
            }
        }
        let seats = &self.maps[MENU + 1..][..self.seats.len()];
        for map in seats.iter().filter(|_| !self.key_sets.is_empty()) {
            for (binding, action) in bound(map).filter(|(key, _)| !key.trigger().is_on_pad()) {
                if !map.default_bindings(action).contains(&binding) {
                    let action = action.name().into();
                    warnings.push(Warning::KeyWithoutKeyboard { binding, action });
                }
            }
        }
        warnings
    }

    /// [`InputMap::save_bindings`] for everybody, in one edit.
    ///
    /// # Errors
    /// As for one map.
    pub fn save_bindings(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        InputMap::save_file(&self.maps, path.as_ref())
    }

    /// [`InputMap::save_bindings_with`] for everybody, in one edit.
    ///
    /// # Errors
    /// As for one map.
    pub fn save_bindings_with<E: From<FileError>>(
        &self,
        stored: &str,
        store: impl FnOnce(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        InputMap::save_text(&self.maps, stored, store)
    }

    /// A new bindings file with everybody's bindings.
    pub fn all_bindings_toml(&self) -> String {
        crate::file::all_toml(&InputMap::parts(&self.maps))
    }
}
