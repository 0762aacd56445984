//! Toggles: settings of actions, which their presses flip.

use super::matcher::Matcher;
use crate::Device;
use crate::actions::buttons::{ButtonSet, MAX_BUTTONS};
use crate::devices::down::Control;
use crate::preallocated::Preallocated;

/// A toggle that is on.
#[derive(Clone, Copy, Debug)]
struct Switch {
    button: usize,
    /// What switched it on, or `None` for a finger. Whether that is down plays no part.
    by: Option<Control>,
}

impl Switch {
    fn is_bound(&self, matcher: Matcher<'_>) -> bool {
        let bindings = &matcher.bindings.table[self.button].bindings;
        self.by
            .is_none_or(|by| bindings.iter().any(|b| b.trigger().includes(by.input)))
    }

    /// Whether the player could switch it off the same way. If not, it rests.
    fn is_in_reach(&self, matcher: Matcher<'_>) -> bool {
        let Matcher { devices, bindings } = matcher;
        let Some(by) = self.by else {
            return devices.may_act(Device::Touch)
                && matcher.active_buttons().contains(self.button);
        };
        let reached = bindings.rules.kept_by(by.input, |_| false, |_| true);
        devices.may_act(by.device) && devices.is_for_game(by) && reached.contains(self.button)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Toggles {
    /// The buttons that are toggles.
    pub(super) buttons: ButtonSet,
    on: Preallocated<Switch, MAX_BUTTONS>,
    /// Those that are on and do not rest.
    pub(super) held: ButtonSet,
}

impl Toggles {
    /// Flips the toggles among `pressed`, as the player sees them: one that rests counts as off.
    pub(super) fn flip(&mut self, pressed: ButtonSet, by: Option<Control>) {
        let flipped = pressed & self.buttons;
        let switched_on = flipped - self.held;
        self.switch_off(flipped);
        self.held |= switched_on;
        self.on
            .extend(switched_on.iter().map(|button| Switch { button, by }));
    }

    pub(super) fn switch_off(&mut self, buttons: ButtonSet) {
        self.held -= buttons;
        self.on.retain(|switch| !buttons.contains(switch.button));
    }

    pub(super) fn forget(&mut self, is_gone: impl Fn(Device) -> bool) {
        self.on
            .retain(|switch| !is_gone(switch.by.map_or(Device::Touch, |by| by.device)));
    }

    /// Works out which toggles act. One that is out of reach goes off, unless it `can_rest`.
    pub(super) fn follow(&mut self, can_rest: ButtonSet, matcher: Matcher<'_>) {
        self.held = ButtonSet::EMPTY;
        self.on.retain(|switch| {
            let acts = switch.is_in_reach(matcher);
            self.held.set(switch.button, acts);
            acts || (can_rest.contains(switch.button) && switch.is_bound(matcher))
        });
    }
}
