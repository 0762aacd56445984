//! Keeping the players' keys apart on a shared keyboard.

use alloc::vec::Vec;

use super::{Controller, MENU, Players};
use crate::spelling::{same_name, significant};
use crate::{Action, Binding, Device, InputMap, OnConflict, SettingError};

/// # Sharing the keyboard
impl<A: Action> Players<A> {
    /// Adds a named set of keys, which joins and plays like a device of its own: a press of one of
    /// its keys takes a seat. It has only these keys. List an action twice for two keys. The mouse
    /// goes to the sets that bind one of its buttons, or if none does, to those that were given one here.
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
        set.set_devices([Device::Keyboard]);
        if let Some((binding, _, (_, action))) = self.shared_with(&set).next() {
            return Err(SettingError::reserved(binding, action.name()));
        }
        for &(action, _) in keys {
            self.maps[MENU].drop_keys(action);
        }
        self.frames.push(set.take_frame());
        self.maps.push(set);
        self.key_sets.push(name);
        self.share_keyboard();
        self.share_mouse();
        Ok(self)
    }

    /// Tells each map on the keyboard of the others' keys, which the game may have changed through any one map.
    pub(super) fn share_keyboard(&mut self) {
        let (menu, others) = self.maps.split_at_mut(MENU + 1);
        let sets = &mut others[self.seats.len()..];
        for place in 0..sets.len() {
            let (before, rest) = sets.split_at_mut(place);
            let (own, after) = rest.split_at_mut(1);
            own[0].share_keyboard_with(menu.iter().chain(&*before).chain(&*after));
        }
        menu[MENU].share_keyboard_with(sets.iter());

        self.owners.clear();
        for (number, set) in sets.iter().enumerate() {
            self.owners.extend(set.triggers().map(|key| (key, number)));
        }
        for map in menu.iter_mut().chain(sets) {
            map.set_owners(&self.owners);
        }
    }

    /// Gives the mouse to the sets of keys that have a use for it now.
    pub(super) fn share_mouse(&mut self) {
        let sets = &mut self.maps[MENU + 1 + self.seats.len()..];
        let is_free = sets.iter().all(|set| !set.binds_mouse(false));
        for set in sets {
            let has_mouse =
                set.binds_mouse(is_free) || set.is_capturing() || set.has_just_captured();
            if has_mouse != set.has_device(Device::Mouse) {
                let mouse = has_mouse.then_some(Device::Mouse);
                set.set_devices([Device::Keyboard].into_iter().chain(mouse));
            }
        }
    }

    /// [`InputMap::rebind_on_device`] for one player. On a set of keys it also sees the other sets,
    /// taken or free, and a swap gives the one that loses a key the key that was replaced. It tells
    /// whose actions it conflicted with, where [`Controller::Keyboard`] stands for everybody.
    ///
    /// # Errors
    /// Also if the seat is free, or a swap would give either player a key that is everybody's, or
    /// would leave one key with two players, as by a second action or a chord. Nothing changes then.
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
        self.share_keyboard();
        let (mut others, mut keepers) = (Vec::new(), Vec::new());
        if let Controller::Keys(own) = controller {
            others.extend(self.users_of(binding).filter(|&(name, _)| name != own));
            keepers.extend(
                self.keepers(action, binding)
                    .map(|it| (Controller::Keyboard, it)),
            );
            for (name, set) in self.sets().filter(|&(name, _)| name != own) {
                let chords = bound(set)
                    .filter(|(key, _)| ends_alike(key, &binding) && !key.clashes(&binding));
                keepers.extend(chords.map(|(_, it)| (Controller::Keys(name), it)));
            }
        }
        if let Some((_, keeper)) = keepers.first().filter(|_| is_swap) {
            return Err(SettingError::reserved(binding, keeper.name()));
        }
        let map = &self.maps[place];
        let (_, replaced) = map.slot_for(action, binding)?;
        for &(_, other) in others.iter().filter(|_| is_swap) {
            map.check_swap([action, other], binding)?;
            let is_needed = |old| bound(map).filter(|(key, _)| ends_alike(key, &old)).count() > 1;
            if replaced.is_some_and(|old| is_needed(old) || self.keepers(other, old).count() > 0) {
                return Err(SettingError::reserved(binding, other.name()));
            }
        }

        let own = self.maps[place].rebind_alone(action, binding, on_conflict)?;
        for &(name, other) in others.iter().filter(|_| is_swap) {
            if let Some(place) = self.place_of_keys(name) {
                self.maps[place].substitute(other, binding, replaced);
            }
        }
        let own = own.into_iter().map(|it| (controller, it));
        let others = others
            .into_iter()
            .map(|(name, it)| (Controller::Keys(name), it));
        Ok(own.chain(others).chain(keepers).collect())
    }

    /// Gives one player the default bindings back, if the seat is taken. Another set of keys that has
    /// one of them gets a key that this frees, its own default if it can. So swaps are undone.
    pub fn reset_bindings(&mut self, seat: usize) {
        let Some(place) = self.place(seat) else {
            return;
        };
        let map = &mut self.maps[place];
        let mut freed: Vec<_> = bound(map).map(|(key, _)| key).collect();
        map.reset_all_bindings();
        let Some(Controller::Keys(own)) = self.controller(seat) else {
            return;
        };
        let defaults: Vec<_> = bound(&self.maps[place]).map(|(key, _)| key).collect();
        for key in defaults {
            let users = self.users_of(key).filter(|&(name, _)| name != own);
            let users = users.filter_map(|(name, it)| Some((self.place_of_keys(name)?, it)));
            let users: Vec<_> = users.collect();
            freed.retain(|&key| self.users_of(key).next().is_none());
            let is_usual = |key: &Binding| {
                users
                    .iter()
                    .any(|&(set, it)| self.maps[set].default_bindings(it).contains(key))
            };
            let given = freed.iter().copied().max_by_key(is_usual);
            for (set, other) in users {
                self.maps[set].substitute(other, key, given);
            }
        }
    }

    pub(super) fn sets(&self) -> impl Iterator<Item = (&'static str, &InputMap<A>)> {
        let sets = &self.maps[self.maps.len() - self.key_sets.len()..];
        self.key_sets.iter().copied().zip(sets)
    }

    /// In each set of keys, the actions that have `binding`. Contexts keep no two players apart, since
    /// each has a stack.
    fn users_of(&self, binding: Binding) -> impl Iterator<Item = (&'static str, A)> {
        let users =
            move |(name, set)| InputMap::users_of(set, binding).map(move |other| (name, other));
        self.sets().flat_map(users)
    }

    /// Everybody's actions that `key` would fire beside `action`, and does not beside a set's already.
    fn keepers(&self, action: A, key: Binding) -> impl Iterator<Item = A> {
        let fired = move |action| self.menu().fired_beside(action, key);
        let beside_a_set = move || self.users_of(key).flat_map(move |(_, user)| fired(user));
        fired(action).filter(move |&keeper| beside_a_set().all(|other| other != keeper))
    }

    /// Each binding of `set` that a set of keys has, with its action here and there.
    pub(super) fn shared_with(
        &self,
        set: &InputMap<A>,
    ) -> impl Iterator<Item = (Binding, A, (&'static str, A))> {
        bound(set)
            .flat_map(|(key, action)| self.users_of(key).map(move |other| (key, action, other)))
    }
}

fn ends_alike(one: &Binding, other: &Binding) -> bool {
    one.trigger().overlaps(other.trigger())
}

pub(super) fn bound<A: Action>(map: &InputMap<A>) -> impl Iterator<Item = (Binding, A)> {
    let keys = |action| map.bindings(action).iter().map(move |&key| (key, action));
    map.actions().flat_map(keys)
}
