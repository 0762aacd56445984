//! What [`Players`](crate::Players) needs of a map that shares its devices with others.

use alloc::vec::Vec;

use super::InputMap;
use crate::actions::layout::Kind;
use crate::bindings::table::{binding_list, parse_key};
use crate::devices::capture::Capture;
use crate::{Action, Binding, Device, Event, Input, SettingError};

impl<A: Action> InputMap<A> {
    /// A copy for the player with this section of the bindings file. What a file gave the first player
    /// is nobody else's.
    #[cfg_attr(not(feature = "toml"), expect(unused_variables, unused_mut))]
    pub(crate) fn for_player(&self, name: &str) -> Self {
        let mut map = self.clone();
        #[cfg(feature = "toml")]
        if map.file.hand_to(name) {
            map.reset_all_bindings();
        }
        map
    }

    /// Whether its capture or its typing keeps the event from all maps.
    pub(crate) fn claims(&self, event: Event) -> bool {
        let is_own = |device| device != Device::Touch && self.has_device(device);
        matches!(event, Event::KeyDown(code) if self.devices.text.takes(code.into()))
            || (self.devices.capture.is_blocking() && event.device().is_some_and(is_own))
    }

    /// Whether the event is part of a shortcut: the system's, as Alt+Tab is, or among sets of keys
    /// everybody's, as Ctrl+S is. A modifier that a set has is a key like any other.
    pub(crate) fn is_shortcut(&self, event: Event) -> bool {
        let down = self.devices.down.iter().map(|control| control.input);
        let mut keys = down.chain(event.pressed().map(|(_, input)| input));
        keys.any(|key| match key.modifier() {
            None | Some(Input::Shift) => false,
            Some(Input::Control) if self.bindings.owners.is_empty() => false,
            _ => self.bindings.owners_of(key).next().is_none(),
        })
    }

    /// Leaves these devices to other maps, even a stick or a trigger that steers with no press.
    pub(crate) fn lend(&mut self, devices: impl Iterator<Item = Device>) {
        self.devices.gate.lent = devices.collect();
        (self.resolver).forget(|device| self.devices.gate.lent.contains(&device));
        self.settle();
    }

    /// Takes a character if it is typing, whoever has the keyboard.
    pub(crate) fn add_text(&mut self, typed: char) {
        self.devices.add_text(typed);
    }

    /// Gives `menu` the presses that no frame has had yet.
    pub(crate) fn hand_presses_to(&mut self, menu: &mut Self) {
        self.frames.hand_edges_to(&mut menu.frames);
    }

    /// Lets go of everything, and drops unread text. What is down waits for a fresh press.
    pub(crate) fn let_go(&mut self) {
        self.resolver.forget(|_| true);
        self.devices.text.waiting.clear();
        self.clear();
    }

    /// Drops all that its player had going, and takes up the contexts and the typing of `menu`.
    pub(crate) fn vacate(&mut self, menu: &Self) {
        self.stop_playing();
        self.steps.tapes.writer = None;
        self.cancel_capture();
        self.set_typing(menu.is_typing());
        self.bindings.contexts.clone_from(&menu.bindings.contexts);
        self.apply_contexts();
        self.resolver.analogs.unset(&[Kind::Value]);
        self.let_go();
    }

    /// Whether it has captured an input, and still keeps what comes with that from the game.
    pub(crate) fn has_just_captured(&self) -> bool {
        matches!(self.devices.capture, Capture::JustDone(_))
    }

    pub(crate) fn is_pad_in_use(&self) -> bool {
        self.devices.labels.is_pad_in_use()
    }

    pub(crate) fn has_touch_regions(&self) -> bool {
        self.resolver.touches.has_regions()
    }

    /// The actions that `binding` fires where `action` works, which may include `action`.
    pub(crate) fn fired_beside(&self, action: A, binding: Binding) -> impl Iterator<Item = A> {
        let button = self.layout.require_button(action).into_iter();
        let fired = button.flat_map(move |button| {
            let own = self.bindings.table[button].slot_of(binding).map(|_| button);
            own.into_iter()
                .chain(self.bindings.sharing(button, binding))
        });
        fired.map(|button| self.actions[button])
    }

    /// Every action that `binding` fires, in any context.
    pub(crate) fn users_of(&self, binding: Binding) -> impl Iterator<Item = A> {
        let rows = self.bindings.table.iter().zip(self.actions());
        rows.filter_map(move |(row, action)| row.slot_of(binding).map(|_| action))
    }

    /// Refuses a swap that [`OnConflict::Swap`](crate::OnConflict::Swap) does not allow.
    pub(crate) fn check_swap(
        &self,
        [action, other]: [A; 2],
        binding: Binding,
    ) -> Result<(), SettingError> {
        let buttons = [
            self.layout.require_button(action)?,
            self.layout.require_button(other)?,
        ];
        self.bindings.check_swap(buttons, binding)
    }

    /// Makes these its only defaults.
    pub(crate) fn set_keys(&mut self, keys: &[(A, &str)]) -> Result<(), SettingError> {
        let mut lists = alloc::vec![Vec::new(); self.actions.len()];
        for &(action, name) in keys {
            lists[self.layout.require_button(action)?].push(parse_key(action, name)?);
        }
        for (row, list) in self.bindings.table.iter_mut().zip(lists) {
            row.defaults = binding_list(&row.name, list)?;
        }
        self.reset_all_bindings();
        Ok(())
    }

    /// Whether it binds a mouse button or the wheel, `by_default` or else now.
    pub(crate) fn binds_mouse(&self, by_default: bool) -> bool {
        let rows = self.bindings.table.iter();
        let mut bindings = rows.flat_map(|row| {
            if by_default {
                &row.defaults
            } else {
                &row.bindings
            }
        });
        bindings.any(|it| matches!(it.trigger(), Input::Mouse(_) | Input::Wheel(_)))
    }

    /// The key that ends each of its bindings.
    pub(crate) fn triggers(&self) -> impl Iterator<Item = Input> {
        let bindings = self.bindings.table.iter().flat_map(|row| &row.bindings);
        bindings.map(Binding::trigger)
    }

    /// Tells it which set has each key.
    pub(crate) fn set_owners(&mut self, owners: &[(Input, usize)]) {
        self.bindings.owners.clear();
        self.bindings.owners.extend(owners);
    }

    /// Has the keys of `others` hide its own and outdo its chords, as they would within one map.
    pub(crate) fn share_keyboard_with<'a>(&mut self, others: impl Iterator<Item = &'a Self> + Clone)
    where
        A: 'a,
    {
        let mut has_changed = false;
        for (button, row) in self.bindings.table.iter_mut().enumerate() {
            let theirs = others
                .clone()
                .flat_map(|map| &map.bindings.table[button].bindings);
            let keys = theirs.filter(|binding| !binding.trigger().is_on_pad());
            if keys.clone().ne(&row.foreign) {
                (row.foreign, has_changed) = (keys.copied().collect(), true);
            }
        }
        if has_changed {
            self.apply_bindings();
        }
    }

    /// Leaves an action only its gamepad's bindings, also by default.
    pub(crate) fn drop_keys(&mut self, action: A) {
        if let Ok(button) = self.layout.require_button(action) {
            let row = &mut self.bindings.table[button];
            for list in [&mut row.defaults, &mut row.bindings] {
                list.retain(|binding| binding.trigger().is_on_pad());
            }
            self.apply_bindings();
        }
    }
}
