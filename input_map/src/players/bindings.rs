//! Keeping the players' bindings apart: on a shared keyboard, and in one file.

use alloc::string::ToString;
use alloc::vec::Vec;
#[cfg(feature = "toml")]
use {crate::FileError, crate::Warning, alloc::string::String, std::path::Path};

use super::{Controller, MENU, Players};
use crate::spelling::{same_name, significant};
use crate::{Action, Binding, InputMap, OnConflict, SettingError};

/// # Sharing the keyboard
impl<A: Action> Players<A> {
    /// Adds a named set of keys, which joins and plays like a device of its own: a press of one of
    /// its keys takes a seat. It has only these keys, and the mouse if it lists one of its buttons.
    /// List an action twice for two keys.
    ///
    /// The actions that no set lists, such as a pause or a menu's, keep their keys for everybody.
    /// Those reach [frames](Self::take_frame) only, and take no seat.
    ///
    /// ```
    /// use acron_input_map::{Code, Controller, Event, InputMap, Players};
    ///
    /// let controls = InputMap::builder().edges("jump", &["PadSouth"]).edges("pause", &["Esc"]);
    /// let mut players = Players::new(controls.build()?, 4)
    ///     .with_keys("letters", &[("jump", "W")])?
    ///     .with_keys("arrows", &[("jump", "Up")])?;
    /// players.handle(Event::KeyDown(Code::ArrowUp));
    /// assert_eq!(players.controller(0), Some(Controller::Keys("arrows")));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If an action or a key is unknown, or another set has the key or the name. The name heads a
    /// section of the bindings file, where `menu` and the numbers are taken.
    pub fn with_keys(
        mut self,
        name: &'static str,
        keys: &[(A, &str)],
    ) -> Result<Self, SettingError> {
        let is_taken = self
            .key_sets
            .iter()
            .chain(&["menu"])
            .any(|other| same_name(other, name));
        if is_taken || significant(name).all(|c| c.is_ascii_digit()) {
            return Err(SettingError::DuplicateName(name.into()));
        }
        let mut set = self.maps[MENU].for_player(name);
        set.set_keys(keys)?;
        if let Some((binding, _, (_, action))) = self.shared_with(&set).next() {
            return Err(reserved(binding, action));
        }
        for &(action, _) in keys {
            self.maps[MENU].drop_keys(action);
        }
        self.frames.push(set.take_frame());
        self.maps.push(set);
        self.key_sets.push(name);
        Ok(self)
    }

    /// [`InputMap::rebind_on_device`] for one player. On a set of keys it also sees the other sets,
    /// taken or free, and a swap gives the one that loses a key the key that was replaced. It tells
    /// whose actions it conflicted with.
    ///
    /// # Errors
    /// Also if the seat is free, or a swap would take a key that is everybody's. Nothing changes then.
    pub fn rebind_on_device(
        &mut self,
        seat: usize,
        action: A,
        binding: impl Into<Binding>,
        on_conflict: OnConflict,
    ) -> Result<Vec<(Controller, A)>, SettingError> {
        let (place, controller) =
            self.place(seat)
                .zip(self.controller(seat))
                .ok_or(SettingError::OutOfRange {
                    setting: "the seat",
                    value: seat as f64,
                    allowed: "one that a player has",
                })?;
        let (binding, is_swap) = (binding.into(), on_conflict == OnConflict::Swap);
        let mut others = Vec::new();
        if let Controller::Keys(own) = controller {
            others.extend(self.users_of(action, binding));
            let mut keepers = self.maps[MENU].fired_beside(action, binding);
            if let Some(keeper) = keepers.next().filter(|_| is_swap && others.is_empty()) {
                return Err(reserved(binding, keeper));
            }
            others.retain(|&(name, _)| name != own);
        }

        let map = &mut self.maps[place];
        let old = map.bindings(action).to_vec();
        let own = map.rebind_on_device(action, binding, on_conflict)?;
        let is_free = |&old: &Binding| {
            !old.clashes(&binding) && map.fired_beside(action, old).next().is_none()
        };
        let mut replaced = old.into_iter().find(is_free);
        for &(name, other) in others.iter().filter(|_| is_swap) {
            if let Some(place) = self.place_of_keys(name) {
                self.maps[place].substitute(other, binding, replaced.take());
            }
        }
        let others = others
            .into_iter()
            .map(|(name, other)| (Controller::Keys(name), other));
        Ok(own
            .into_iter()
            .map(|own| (controller, own))
            .chain(others)
            .collect())
    }

    fn sets(&self) -> impl Iterator<Item = (&'static str, &InputMap<A>)> {
        let sets = &self.maps[self.maps.len() - self.key_sets.len()..];
        self.key_sets.iter().copied().zip(sets)
    }

    /// In each set of keys, the actions that `binding` fires where `action` works.
    fn users_of(&self, action: A, binding: Binding) -> impl Iterator<Item = (&'static str, A)> {
        self.sets().flat_map(move |(name, set)| {
            set.fired_beside(action, binding)
                .map(move |other| (name, other))
        })
    }

    /// Each binding of `set` that a set of keys has, with its action here and there.
    fn shared_with(
        &self,
        set: &InputMap<A>,
    ) -> impl Iterator<Item = (Binding, A, (&'static str, A))> {
        let bound = set
            .actions()
            .flat_map(|action| set.bindings(action).iter().map(move |&key| (key, action)));
        bound.flat_map(|(key, action)| {
            self.users_of(action, key)
                .map(move |other| (key, action, other))
        })
    }
}

fn reserved(binding: Binding, action: impl Action) -> SettingError {
    let (binding, action) = (binding.to_string(), action.name().into());
    SettingError::Reserved { binding, action }
}

/// # The bindings file
///
/// The first seat has `[bindings]`, as a game of one player does. The others have `[player.2]` and so
/// on, a set of keys has `[player.NAME]`, and the [menu](Self::menu) has `[player.menu]`.
#[cfg(feature = "toml")]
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
        for (name, set) in self.sets() {
            for (binding, action, other) in self.shared_with(set).filter(|shared| shared.2.0 > name)
            {
                let actions = [(name, action), other]
                    .map(|(set, action)| alloc::format!("{} of {set}", action.name()));
                warnings.push(Warning::SharedBinding { binding, actions });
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
