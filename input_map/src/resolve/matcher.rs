//! The rules in force, applied to what is down on the player's devices.

use crate::Input;
use crate::actions::buttons::ButtonSet;
use crate::bindings::Bindings;
use crate::devices::Devices;
use crate::devices::down::Control;

#[derive(Clone, Copy)]
pub(super) struct Matcher<'a> {
    pub(super) devices: &'a Devices,
    pub(super) bindings: &'a Bindings,
}

impl Matcher<'_> {
    /// Whether `other` can be the `part` of a chord that `trigger` ends. No chord spans two pads, or
    /// two sets of keys.
    fn is_part(&self, other: Control, part: Input, trigger: Control) -> bool {
        let is_on_another_pad =
            part.is_on_pad() && trigger.input.is_on_pad() && other.device != trigger.device;
        part.includes(other.input)
            && !is_on_another_pad
            && self.devices.may_act(other.device)
            && !self.bindings.are_apart([other.input, trigger.input])
    }

    fn was_down_before(&self, trigger: Control) -> impl Fn(Input) -> bool {
        move |part| {
            let down = self.devices.down.iter();
            let mut earlier = down.take_while(|&other| other != trigger);
            earlier.any(|other| self.is_part(other, part, trigger))
        }
    }

    /// The buttons that `control` presses. What went down after it makes no chord with it.
    /// `None` if the press is only another map's.
    pub(super) fn pressed_by(&self, control: Control) -> Option<ButtonSet> {
        if !self.devices.gate.is_assigned(control.device) {
            return Some(ButtonSet::EMPTY);
        }
        let was_down = self.was_down_before(control);
        self.bindings.rules.pressed_by(control.input, was_down)
    }

    /// The buttons that `control` can go on holding.
    pub(super) fn kept_by(&self, control: Control) -> ButtonSet {
        if !self.devices.gate.is_assigned(control.device) {
            return ButtonSet::EMPTY;
        }
        let down = || self.devices.down.iter();
        let is_down = |part| down().any(|other| self.is_part(other, part, control));
        let was_down = self.was_down_before(control);
        (self.bindings.rules).kept_by(control.input, was_down, is_down)
    }

    /// The buttons of the active contexts, which a finger reaches with no binding.
    pub(super) fn active_buttons(&self) -> ButtonSet {
        self.bindings.rules.active_buttons()
    }
}
