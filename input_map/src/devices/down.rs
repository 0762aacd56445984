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
    /// On the touch screen, which finger it is. Otherwise 0.
    pub(crate) finger: u32,
}

impl Device {
    pub(crate) fn control(self, input: impl Into<Input>) -> Control {
        Control {
            device: self,
            input: input.into(),
            finger: 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    control: Control,
    /// A UI may have swallowed its release, so the next report that it went down is a new press.
    may_be_up: bool,
}

/// The controls that are down, each once, in the order in which they went down.
#[derive(Clone, Debug)]
pub(crate) struct Down(Preallocated<Entry>);

impl Down {
    pub(crate) fn new() -> Self {
        Self(Preallocated::new(USUAL_MAX_DOWN))
    }

    /// Notes that it is down. Returns false for a repeat.
    pub(crate) fn press(&mut self, control: Control) -> bool {
        self.0
            .retain(|entry| !(entry.may_be_up && entry.control == control));
        let is_new = !self.contains(control);
        if is_new {
            self.0.push(Entry {
                control,
                may_be_up: false,
            });
        }
        is_new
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
    pub(crate) fn modifiers(&self) -> impl Iterator<Item = Input> {
        self.iter().filter_map(|control| control.input.modifier())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Code;

    #[test]
    fn a_second_press_is_a_repeat_unless_the_release_may_have_been_lost() {
        let [a, b] = [Code::KeyA, Code::KeyB].map(|code| Device::Keyboard.control(code));
        let mut down = Down::new();
        assert_eq!([a, b, a].map(|key| down.press(key)), [true, true, false]);
        down.expect_lost_releases(Device::Keyboard);
        assert_eq!([a, a].map(|key| down.press(key)), [true, false]);
        assert!(down.iter().eq([b, a]));
        assert_eq!([b, b].map(|key| down.release(key)), [true, false]);
    }
}
