//! The calls that say which devices may act.

use alloc::vec::Vec;
use core::mem::replace;

use super::InputMap;
use crate::actions::buttons::Cause;
use crate::{Action, Device};

/// # Devices, focus and UIs
impl<A: Action> InputMap<A> {
    /// Listens only to these devices. For local multiplayer, give each player's map its own, and
    /// every event to every map. What another device holds is cancelled. What is down already on
    /// a new device is no press, but `held` actions and axes work at once.
    pub fn set_devices(&mut self, devices: impl IntoIterator<Item = Device>) {
        self.assign(Some(devices.into_iter().collect()));
    }

    /// Listens to every device, as a new map does.
    pub fn set_all_devices(&mut self) {
        self.assign(None);
    }

    fn assign(&mut self, devices: Option<Vec<Device>>) {
        if self.gate.assigned == devices {
            return;
        }
        self.gate.assigned = devices;
        if !self.has_device(Device::Keyboard) {
            self.capture.forget_modifier();
        }
        self.take_up_held_actions();
    }

    /// Whether it listens to this device.
    pub fn has_device(&self, device: Device) -> bool {
        self.gate.is_assigned(device)
    }

    /// Says whether a UI has the keyboard. Call it every frame if you like.
    ///
    /// Taking it cancels the keys that are held, so none sticks if the UI swallows its release. A
    /// key that goes down while it is taken presses nothing, then or later. Ctrl still counts for a
    /// chord afterwards, until its release arrives, so go on passing every event.
    pub fn set_keyboard_taken(&mut self, taken: bool) {
        if !replace(&mut self.gate.keyboard_taken, taken) && taken {
            self.give_to_ui(Device::Keyboard);
        }
    }

    /// Whether a UI has the keyboard.
    pub fn is_keyboard_taken(&self) -> bool {
        self.gate.keyboard_taken
    }

    /// Says whether a UI has the mouse's buttons, motion and wheel, as
    /// [`set_keyboard_taken`](Self::set_keyboard_taken) does for keys. A finger that lands meanwhile
    /// is the UI's too, and those that are down already go on.
    pub fn set_pointer_taken(&mut self, taken: bool) {
        match (replace(&mut self.gate.pointer_taken, taken), taken) {
            (false, true) => self.give_to_ui(Device::Mouse),
            (true, false) => self.publish(),
            _ => {}
        }
    }

    /// Whether a UI has the mouse.
    pub fn is_pointer_taken(&self) -> bool {
        self.gate.pointer_taken
    }

    fn give_to_ui(&mut self, device: Device) {
        self.down.expect_lost_releases(device);
        self.cancel(|control| control.device == device);
    }

    /// Lets gamepads work while the window has no focus. By default they do not.
    pub fn set_pads_work_unfocused(&mut self, work: bool) {
        self.gate.pads_work_unfocused = work;
        self.cancel_unfocused();
    }

    /// Whether gamepads work while the window has no focus.
    pub fn pads_work_unfocused(&self) -> bool {
        self.gate.pads_work_unfocused
    }

    pub(super) fn cancel_unfocused(&mut self) {
        let (holds, matcher) = self.holds_and_matcher();
        holds.cancel(|control| !matcher.gate.has_focus(control.device), matcher);
        self.settle(Cause::System);
    }
}
