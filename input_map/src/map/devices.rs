//! The calls that say what may act: which devices, in which contexts, and whether a capture has them.

use alloc::vec::Vec;
use core::mem::replace;

use super::InputMap;
use crate::devices::capture::Capture;
use crate::{Action, Binding, Device, SettingError};

/// # Devices, focus and UIs
impl<A: Action> InputMap<A> {
    /// Listens only to these devices. What another device holds is cancelled. What is down already on
    /// a new device is no press, but `held` actions and axes work at once.
    pub fn set_devices(&mut self, devices: impl IntoIterator<Item = Device>) {
        self.assign(Some(devices.into_iter().collect()));
    }

    /// Listens to every device, as a new map does.
    pub fn set_all_devices(&mut self) {
        self.assign(None);
    }

    fn assign(&mut self, devices: Option<Vec<Device>>) {
        if self.devices.gate.assigned == devices {
            return;
        }
        self.devices.gate.assigned = devices;
        if !self.has_device(Device::Keyboard) {
            self.devices.capture.forget_modifier();
        }
        self.take_up_held_actions();
    }

    /// Whether it listens to this device.
    pub fn has_device(&self, device: Device) -> bool {
        self.devices.gate.is_assigned(device)
    }

    /// Says whether a UI has the keyboard. Call it every frame if you like.
    ///
    /// Taking it cancels the keys that are held, so none sticks if the UI swallows its release. A
    /// key that goes down while it is taken presses nothing, then or later. Go on passing every
    /// event: a key whose release never came looks like a repeat when it next goes down.
    pub fn set_keyboard_taken(&mut self, taken: bool) {
        if replace(&mut self.devices.gate.keyboard_taken, taken) != taken {
            self.share_with_ui(Device::Keyboard, taken);
        }
    }

    /// Says whether a UI has the mouse's buttons, motion and wheel, as
    /// [`set_keyboard_taken`](Self::set_keyboard_taken) does for keys. A finger that lands meanwhile
    /// is the UI's too, and those that are down already go on.
    pub fn set_pointer_taken(&mut self, taken: bool) {
        if replace(&mut self.devices.gate.pointer_taken, taken) != taken {
            self.share_with_ui(Device::Mouse, taken);
        }
    }

    /// Whether a UI has the keyboard.
    pub fn is_keyboard_taken(&self) -> bool {
        self.devices.gate.keyboard_taken
    }

    /// Whether a UI has the mouse.
    pub fn is_pointer_taken(&self) -> bool {
        self.devices.gate.pointer_taken
    }

    fn share_with_ui(&mut self, device: Device, taken: bool) {
        if taken {
            self.devices.down.expect_lost_releases(device);
        }
        self.settle();
    }

    /// Lets gamepads work while the window has no focus. By default they do not.
    pub fn set_pads_work_unfocused(&mut self, work: bool) {
        self.devices.gate.pads_work_unfocused = work;
        self.settle();
    }
}

/// # Contexts
impl<A: Action> InputMap<A> {
    /// Puts a context on top of the stack, or moves it there.
    ///
    /// What it hides is cancelled. A key that is down already presses nothing in it.
    ///
    /// ```
    /// use acron_input_map::{Code, Hides, InputMap};
    ///
    /// let mut input = InputMap::builder()
    ///     .edges("jump", &["space"])
    ///     .edges("confirm", &["space"])
    ///     .context("menu", Hides::Everything, ["confirm"])
    ///     .build()?;
    ///
    /// input.push_context("menu")?;
    /// input.set_down(Code::Space, true);
    /// assert!(input.take_frame().just_pressed("confirm"));
    /// input.pop_context();
    /// assert!(!input.state().just_pressed("jump"));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    ///
    /// # Errors
    /// If no context has this name.
    pub fn push_context(&mut self, name: &str) -> Result<(), SettingError> {
        self.bindings.contexts.push(name)?;
        self.apply_contexts();
        Ok(())
    }

    /// Takes the top context off the stack, and gives its name.
    pub fn pop_context(&mut self) -> Option<&str> {
        let place = self.bindings.contexts.pop()?;
        self.apply_contexts();
        Some(self.bindings.contexts.name(place))
    }

    /// Takes a context off the stack wherever it is, if it is there.
    ///
    /// # Errors
    /// If no context has this name.
    pub fn remove_context(&mut self, name: &str) -> Result<(), SettingError> {
        self.bindings.contexts.remove(name)?;
        self.apply_contexts();
        Ok(())
    }

    /// The names of the contexts on the stack, from the bottom.
    pub fn contexts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.bindings.contexts.stacked_names()
    }

    pub(super) fn apply_contexts(&mut self) {
        self.bindings.rebuild_rules();
        self.take_up_held_actions();
    }
}

/// # Capture
impl<A: Action> InputMap<A> {
    /// Waits for the next key, button, notch or push of a stick, which presses no action. Nor does
    /// what follows it, until it or a frame is taken. What is held is cancelled, but touch goes on working.
    ///
    /// Keyboard modifiers held with it make a chord, and a modifier that is pressed and released
    /// alone is captured itself. Keys are captured even while a UI has the keyboard. The mouse is
    /// not while a UI has the pointer, so that a Cancel button can be clicked.
    ///
    /// ```
    /// use acron_input_map::{Code, InputMap, OnConflict};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// input.start_capture();
    /// input.set_down(Code::KeyJ, true);
    /// match input.take_captured() {
    ///     Some(escape) if escape == Code::Escape.into() => {} // The player thought better of it.
    ///     Some(binding) => _ = input.rebind_on_device("jump", binding, OnConflict::Swap)?,
    ///     None => {} // Ask again next frame.
    /// }
    /// assert_eq!(input.prompt("jump").as_deref(), Some("J"));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn start_capture(&mut self) {
        self.devices.capture = Capture::Waiting;
        self.settle();
    }

    /// Stops waiting for an input, and forgets one that was not taken.
    pub fn cancel_capture(&mut self) {
        self.devices.capture = Capture::Off;
        self.settle();
    }

    /// Whether it is waiting for an input to capture.
    pub fn is_capturing(&self) -> bool {
        self.devices.capture.is_waiting()
    }

    /// The captured binding, once.
    #[must_use = "it is given only once"]
    pub fn take_captured(&mut self) -> Option<Binding> {
        let binding = self.devices.capture.take()?;
        self.settle();
        Some(self.bindings.without_foreign_modifiers(binding))
    }
}
