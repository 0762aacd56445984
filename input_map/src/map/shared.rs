//! What [`Players`](crate::Players) needs of a map that shares its devices with others.

use alloc::vec::Vec;
use core::time::Duration;

use super::InputMap;
use crate::bindings::table::binding_list;
use crate::devices::Report;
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

    /// Handles an event. A press that is not wanted is down, and does nothing until it has been up.
    pub(crate) fn handle_if(
        &mut self,
        event: Event,
        time: Option<Duration>,
        mut is_wanted: impl FnMut(Report) -> bool,
    ) {
        self.steps.set_stamp(time);
        self.handle_reports(event, |report| match report {
            Report::Pressed(_) | Report::Resumed(_) | Report::FingerLanded(..) => is_wanted(report),
            _ => true,
        });
        self.steps.set_stamp(None);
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
        let has_it = move |&button: &usize| {
            self.bindings.table[button]
                .bindings
                .iter()
                .any(|own| own.clashes(&binding))
        };
        let button = self.layout.require_button(action).ok();
        let others = button
            .into_iter()
            .flat_map(move |button| self.bindings.sharing(button, binding));
        button
            .filter(has_it)
            .into_iter()
            .chain(others)
            .map(|button| self.actions[button])
    }

    /// Takes `binding` from an action, and puts `new` in its place.
    pub(crate) fn substitute(&mut self, action: A, binding: Binding, new: Option<Binding>) {
        if let Ok(button) = self.layout.require_button(action) {
            self.bindings.table.replace(button, binding, new);
            self.apply_bindings();
        }
    }

    /// Makes these its only defaults, and listens to their devices.
    pub(crate) fn set_keys(&mut self, keys: &[(A, &str)]) -> Result<(), SettingError> {
        let mut lists = alloc::vec![Vec::new(); self.actions.len()];
        for &(action, name) in keys {
            let named = |error| SettingError::Key {
                action: action.name().into(),
                error,
            };
            lists[self.layout.require_button(action)?].push(name.parse().map_err(named)?);
        }
        for (row, list) in self.bindings.table.iter_mut().zip(lists) {
            row.defaults = binding_list(&row.name, list)?;
        }
        self.reset_all_bindings();
        let has_mouse =
            self.has_trigger(|input| matches!(input, Input::Mouse(_) | Input::Wheel(_)));
        self.set_devices(
            [Device::Keyboard]
                .into_iter()
                .chain(has_mouse.then_some(Device::Mouse)),
        );
        Ok(())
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
