//! Which buttons each control holds.
//!
//! A control gets a [`Hold`] only if it went down while its device was the game's. One that is
//! down and has none, such as a key pressed in a text field, does nothing until a fresh press.

use crate::actions::buttons::{ButtonSet, Held};
use crate::bindings::rules::Rules;
use crate::devices::down::{Control, Down, USUAL_MAX_DOWN};
use crate::devices::gate::Gate;
use crate::devices::pads::{HalfAxis, Pad};
use crate::preallocated::Preallocated;
use crate::resolve::analog::{Deflection, Push};
use crate::{Device, Input};

/// The rules, applied to what is down on the player's devices.
#[derive(Clone, Copy)]
pub(crate) struct Matcher<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) down: &'a Down,
    pub(crate) gate: &'a Gate,
}

impl Matcher<'_> {
    /// Whether `other` can be the `part` of a chord that `trigger` ends. No chord spans two pads.
    fn is_part(&self, other: Control, part: Input, trigger: Control) -> bool {
        let is_on_another_pad =
            part.is_on_pad() && trigger.input.is_on_pad() && other.device != trigger.device;
        part.includes(other.input) && !is_on_another_pad && self.gate.is_assigned(other.device)
    }

    fn was_down_before(&self, trigger: Control) -> impl Fn(Input) -> bool {
        move |part| {
            let mut earlier = self.down.iter().take_while(|&other| other != trigger);
            earlier.any(|other| self.is_part(other, part, trigger))
        }
    }

    /// The buttons that `control` presses. What went down after it makes no chord with it.
    pub(crate) fn pressed_by(&self, control: Control) -> ButtonSet {
        // A finger has no bindings.
        if !self.gate.is_assigned(control.device) || control.device == Device::Touch {
            return ButtonSet::EMPTY;
        }
        let was_down = self.was_down_before(control);
        self.rules.pressed_by(control.input, was_down)
    }

    /// The buttons that `hold` can keep, with no help from controls that are `cancelled`.
    fn kept_by(&self, hold: &Hold, cancelled: impl Fn(Control) -> bool) -> ButtonSet {
        let control = hold.control;
        if !self.gate.is_assigned(control.device) {
            return ButtonSet::EMPTY;
        }
        if control.device == Device::Touch {
            return self.rules.active_buttons();
        }
        let is_down = |part| {
            let counts = |other| self.is_part(other, part, control) && !cancelled(other);
            hold.stage == Stage::Toggled || self.down.iter().any(counts)
        };
        let was_down = self.was_down_before(control);
        self.rules.kept_by(control.input, was_down, is_down)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Down,
    /// It switched a toggle on, which lasts whether the control is down or not.
    Toggled,
    /// A trigger that was released. It holds nothing, but its way back still moves its axes.
    Returning,
}

/// What one press of a control does.
#[derive(Clone, Copy, Debug)]
struct Hold {
    control: Control,
    stage: Stage,
    buttons: ButtonSet,
    /// What it pressed, and alone may go back to when the contexts change. So the click that closes
    /// a menu never fires a gun. If this is empty, it may take up whatever it is bound to.
    pressed: ButtonSet,
}

#[derive(Clone, Debug)]
pub(crate) struct Holds {
    holds: Preallocated<Hold>,
    /// The `held` actions. Unlike `edges` actions, they can become held without a press.
    holds_without_press: ButtonSet,
    toggles: ButtonSet,
}

impl Holds {
    pub(crate) fn new(holds_without_press: ButtonSet) -> Self {
        Self {
            holds: Preallocated::new(2 * USUAL_MAX_DOWN),
            holds_without_press,
            toggles: ButtonSet::EMPTY,
        }
    }

    pub(crate) fn held(&self) -> Held {
        let mut held = Held::default();
        for hold in self.holds.iter() {
            match hold.stage {
                Stage::Returning => continue,
                Stage::Down if hold.control.input.is_analog() => {}
                Stage::Down | Stage::Toggled => held.by_keys |= hold.buttons,
            }
            held.all |= hold.buttons;
        }
        held
    }

    /// What one stick or trigger pushes, unless it is at its centre.
    ///
    /// A stick steers whenever it is bound. A trigger that was pressed is like a button: it moves
    /// only what that press holds.
    pub(crate) fn deflection(
        &self,
        pad: &Pad,
        halves: &[HalfAxis],
        matcher: Matcher<'_>,
    ) -> Option<Deflection> {
        let mut deflection = None;
        for (place, &half) in halves.iter().enumerate() {
            let amount = pad.push(half);
            if amount > 0.0 {
                let control = Device::Pad(pad.number).control(half.input);
                let mut buttons = ButtonSet::EMPTY;
                if pad.is_trigger_in_press(half) || matcher.down.contains(control) {
                    buttons |= self.pushed_by(control);
                }
                if !pad.is_trigger_in_press(half) {
                    buttons |= matcher.pressed_by(control) - self.toggles;
                }
                deflection.get_or_insert_with(Deflection::default)[place] =
                    Push { amount, buttons };
            }
        }
        deflection
    }

    /// The buttons that the control's latest press still has.
    fn pushed_by(&self, control: Control) -> ButtonSet {
        let is_it = |hold: &&Hold| hold.control == control && hold.stage != Stage::Toggled;
        let hold = self.holds.iter().find(is_it);
        hold.map_or(ButtonSet::EMPTY, |hold| hold.buttons)
    }

    /// Forgets the control's earlier press, as it goes down again. Its toggles stay.
    pub(crate) fn forget_press(&mut self, control: Control) {
        self.forget_presses(|other| other == control);
    }

    pub(crate) fn forget_presses(&mut self, is_up: impl Fn(Control) -> bool) {
        self.holds
            .retain(|hold| !is_up(hold.control) || hold.stage == Stage::Toggled);
    }

    pub(crate) fn press(&mut self, control: Control, pressed: ButtonSet) {
        let switched = pressed & self.toggles;
        let switched_on = switched - self.switch_off(switched);
        self.holds.push(Hold {
            control,
            stage: Stage::Down,
            buttons: pressed - switched,
            pressed,
        });
        if !switched_on.is_empty() {
            self.holds.push(Hold {
                control,
                stage: Stage::Toggled,
                buttons: switched_on,
                pressed: switched_on,
            });
        }
    }

    pub(crate) fn release(&mut self, control: Control, matcher: Matcher<'_>) {
        if control.input.is_trigger() {
            let is_it = |hold: &&mut Hold| hold.control == control && hold.stage == Stage::Down;
            if let Some(hold) = self.holds.iter_mut().find(is_it) {
                hold.stage = Stage::Returning;
            }
        } else {
            self.forget_press(control);
        }
        // It may have been a part of a chord.
        self.drop_unbound(matcher);
    }

    /// Lets go of all that these controls hold, also as parts of chords.
    pub(crate) fn cancel(&mut self, is_cancelled: impl Fn(Control) -> bool, matcher: Matcher<'_>) {
        self.holds.retain_mut(|hold| {
            hold.buttons &= matcher.kept_by(hold, &is_cancelled);
            // A toggle that has lost its button and cannot get it back is off.
            if hold.stage == Stage::Toggled {
                hold.pressed &= hold.buttons | self.holds_without_press;
            }
            let is_off = hold.stage == Stage::Toggled && hold.pressed.is_empty();
            !is_cancelled(hold.control) && !is_off
        });
    }

    /// Lets go of each button that no rule gives to its control any more.
    pub(crate) fn drop_unbound(&mut self, matcher: Matcher<'_>) {
        self.cancel(|_| false, matcher);
    }

    /// Lets controls take up the `held` actions that have come within their reach.
    pub(crate) fn take_up(&mut self, matcher: Matcher<'_>) {
        for hold in self.holds.iter_mut() {
            let mut wanted = if hold.pressed.is_empty() {
                matcher.pressed_by(hold.control)
            } else {
                matcher.kept_by(hold, |_| false) & hold.pressed
            };
            if hold.stage != Stage::Toggled {
                wanted -= self.toggles;
            }
            hold.buttons |= wanted & self.holds_without_press;
        }
    }

    pub(crate) fn toggles(&self) -> ButtonSet {
        self.toggles
    }

    pub(crate) fn set_toggle(&mut self, button: usize, is_toggle: bool) {
        self.toggles.set(button, is_toggle);
        self.switch_off(ButtonSet::ALL - self.toggles);
    }

    /// Switches toggles off, and gives those that were holding their buttons.
    fn switch_off(&mut self, toggles: ButtonSet) -> ButtonSet {
        let mut were_on = ButtonSet::EMPTY;
        self.holds.retain_mut(|hold| {
            if hold.stage != Stage::Toggled {
                return true;
            }
            were_on |= hold.buttons & toggles;
            hold.buttons -= toggles;
            hold.pressed -= toggles;
            !hold.pressed.is_empty()
        });
        were_on
    }
}
