//! What [`Players`](crate::Players) needs of a map that shares its devices with others.

use alloc::vec::Vec;

use super::InputMap;
use crate::actions::buttons::ButtonSet;
use crate::bindings::table::{binding_list, parse_key};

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
        let is_typed =
            matches!(event, Event::KeyDown(code) if self.devices.text.takes(code.into()));
        let is_own = |device| device != Device::Touch && self.has_device(device);
        (is_typed || self.devices.capture.is_blocking()) && event.device().is_some_and(is_own)
    }

    pub(crate) fn has_touch_regions(&self) -> bool {
        self.resolver.touches.has_regions()
    }

    /// Whether such an input ends a binding, in any context.
    pub(crate) fn has_trigger(&self, is_wanted: impl Fn(Input) -> bool) -> bool {
        let mut bindings = self.bindings.table.iter().flat_map(|row| &row.bindings);
        bindings.any(|binding| is_wanted(binding.trigger()))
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

    /// Makes these its only defaults, and listens to their devices.
    pub(crate) fn set_keys(&mut self, keys: &[(A, &str)]) -> Result<(), SettingError> {
        let mut lists = alloc::vec![Vec::new(); self.actions.len()];
        for &(action, name) in keys {
            lists[self.layout.require_button(action)?].push(parse_key(action, name)?);
        }
        for (row, list) in self.bindings.table.iter_mut().zip(lists) {
            row.defaults = binding_list(&row.name, list)?;
        }
        self.reset_all_bindings();
        self.set_devices([Device::Keyboard]);
        self.follow_mouse_bindings();
        Ok(())
    }

    /// Gives a set of keys the mouse for as long as it binds one of its buttons.
    pub(crate) fn follow_mouse_bindings(&mut self) {
        let has_mouse =
            self.has_trigger(|input| matches!(input, Input::Mouse(_) | Input::Wheel(_)));
        if has_mouse != self.has_device(Device::Mouse) {
            let mouse = has_mouse.then_some(Device::Mouse);
            self.set_devices([Device::Keyboard].into_iter().chain(mouse));
        }
    }

    pub(crate) fn switch_toggles_off(&mut self) {
        self.resolver.switch_off(ButtonSet::ALL);
        self.settle();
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
