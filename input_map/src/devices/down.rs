//! What is physically down, on every device, whether or not it may act.

use crate::preallocated::Preallocated;
use crate::{Device, Input};

/// More inputs than hands can hold down, so that no event allocates.
pub(crate) const USUAL_MAX_DOWN: usize = 64;

/// An input on one device. The same button on two gamepads is two controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Control {
    pub(crate) device: Device,
    pub(crate) input: Input,
}

impl Control {
    pub(crate) fn new(device: Device, input: impl Into<Input>) -> Self {
        let input = input.into();
        Self { device, input }
    }
}

/// What a report that a control went down amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    New,
    Repeat,
    /// A key whose release a UI may have swallowed. Only keys repeat, so any other control is `New`.
    MaybeRepeat,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    control: Control,
    /// A UI may have swallowed its release.
    may_be_up: bool,
}

/// The controls that are down, each once, in the order in which they went down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Down(Preallocated<Entry, USUAL_MAX_DOWN>);

impl Down {
    /// Notes that it is down.
    pub(crate) fn press(&mut self, control: Control) -> Press {
        let press = match self.0.iter().find(|entry| entry.control == control) {
            Some(entry) if !entry.may_be_up => return Press::Repeat,
            Some(_) if control.device == Device::Keyboard => Press::MaybeRepeat,
            _ => Press::New,
        };
        self.release(control);
        self.0.push(Entry {
            control,
            may_be_up: false,
        });
        press
    }

    /// Notes that it is up. Returns false if it was up already.
    pub(crate) fn release(&mut self, control: Control) -> bool {
        let place = self.iter().position(|other| other == control);
        place.map(|place| self.0.remove(place)).is_some()
    }

    /// Drops controls whose releases will never come.
    pub(crate) fn forget(&mut self, is_gone: impl Fn(Control) -> bool) {
        self.0.retain(|entry| !is_gone(entry.control));
    }

    /// Notes that this device's releases may go missing from here on.
    pub(crate) fn expect_lost_releases(&mut self, device: Device) {
        for entry in self.0.iter_mut() {
            entry.may_be_up |= entry.control.device == device;
        }
    }

    pub(crate) fn contains(&self, control: Control) -> bool {
        self.iter().any(|other| other == control)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Control> + Clone {
        self.0.iter().map(|entry| entry.control)
    }

    /// The either-side modifier of each modifier key that is down.
    pub(crate) fn modifiers(&self) -> impl Iterator<Item = Input> + Clone {
        self.iter().filter_map(|control| control.input.modifier())
    }
}
