//! Which devices may act: the player's own, while the window has focus and no UI has them.

use alloc::vec::Vec;

use crate::{Device, Input};

#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    /// With `None`, every device.
    pub(crate) assigned: Option<Vec<Device>>,
    /// Another map plays with these. Their presses are still reported, and prompts follow them.
    pub(crate) lent: Vec<Device>,
    pub(crate) unfocused: bool,
    pub(crate) pads_work_unfocused: bool,
    pub(crate) keyboard_taken: bool,
    pub(crate) pointer_taken: bool,
}

impl Gate {
    pub(crate) fn is_assigned(&self, device: Device) -> bool {
        self.assigned
            .as_ref()
            .is_none_or(|assigned| assigned.contains(&device))
    }

    /// Whether the player has a device that `input` can come from. One who has none waits for a gamepad.
    pub(crate) fn has_device_for(&self, input: Input) -> bool {
        let is_source = |device: &Device| match input {
            _ if input.is_on_pad() => matches!(device, Device::Pad(_)),
            Input::Mouse(_) | Input::Wheel(_) => *device == Device::Mouse,
            _ => *device == Device::Keyboard,
        };
        match self.assigned.as_deref() {
            None => true,
            Some([]) => input.is_on_pad(),
            Some(assigned) => assigned.iter().any(is_source),
        }
    }

    /// Whether focus, or the lack of it, lets the device through.
    fn has_focus(&self, device: Device) -> bool {
        !self.unfocused || (self.pads_work_unfocused && matches!(device, Device::Pad(_)))
    }

    /// Whether what is done on the device is meant for the game, by whichever player.
    pub(crate) fn is_for_game(&self, device: Device) -> bool {
        let is_taken = (device == Device::Keyboard && self.keyboard_taken)
            || (device == Device::Mouse && self.pointer_taken);
        self.has_focus(device) && !is_taken
    }

    /// A capture hears keys in a UI, but not its clicks, so that a Cancel button can be clicked.
    pub(crate) fn may_be_captured(&self, device: Device) -> bool {
        let is_click_in_ui = device == Device::Mouse && self.pointer_taken;
        self.is_assigned(device) && self.has_focus(device) && !is_click_in_ui
    }
}
