//! Which buttons each control holds.
//!
//! A control has a [`Hold`] only if it has been the game's ever since it went down. One that is
//! down and has none, such as a key pressed in a text field, does nothing until a fresh press.

use super::analog::{Deflection, Push};
use super::matcher::Matcher;
use crate::Device;
use crate::actions::buttons::{ButtonSet, Held};
use crate::devices::down::{Control, USUAL_MAX_DOWN};
use crate::devices::pads::{HalfAxis, Pad};
use crate::preallocated::Preallocated;

/// What one press of a control does.
#[derive(Clone, Copy, Debug)]
struct Hold {
    control: Control,
    /// A trigger keeps its hold once it is up: it holds nothing, but its way back moves its axes.
    is_down: bool,
    buttons: ButtonSet,
    /// What it pressed, and alone may go back to when the contexts change. So the click that closes
    /// a menu never fires a gun. If this is empty, it may take up whatever it is bound to.
    pressed: ButtonSet,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Holds(Preallocated<Hold, { 2 * USUAL_MAX_DOWN }>);

impl Holds {
    fn down(&self) -> impl Iterator<Item = &Hold> {
        self.0.iter().filter(|hold| hold.is_down)
    }

    pub(super) fn held(&self) -> Held {
        self.down().fold(Held::default(), |held, hold| {
            held.with(hold.buttons, !hold.control.input.is_analog())
        })
    }

    /// The buttons whose presses are still down, toggles included.
    pub(super) fn pressed(&self) -> ButtonSet {
        self.down().map(|hold| hold.pressed).collect()
    }

    /// Notes that `control` has `pressed` some buttons, of which it holds these `buttons`.
    pub(super) fn add(&mut self, control: Control, pressed: ButtonSet, buttons: ButtonSet) {
        self.0.retain(|hold| hold.control != control);
        self.0.push(Hold {
            control,
            is_down: true,
            buttons,
            pressed,
        });
    }

    /// Lets go of all that is up, is not the game's, or is given by no rule any more.
    pub(super) fn follow(&mut self, matcher: Matcher<'_>) {
        let devices = matcher.devices;
        self.0.retain_mut(|hold| {
            hold.is_down &= devices.down.contains(hold.control);
            let lasts = hold.is_down || hold.control.input.is_trigger();
            if lasts && !hold.buttons.is_empty() {
                hold.buttons &= matcher.kept_by(hold.control);
            }
            lasts && devices.is_for_game(hold.control)
        });
    }

    pub(super) fn forget(&mut self, is_gone: impl Fn(Device) -> bool) {
        self.0.retain(|hold| !is_gone(hold.control.device));
    }

    /// Lets go of every button but these.
    pub(super) fn keep(&mut self, buttons: ButtonSet) {
        self.0.iter_mut().for_each(|hold| hold.buttons &= buttons);
    }

    /// Lets controls take up those of `buttons` that have come within their reach.
    pub(super) fn take_up(&mut self, buttons: ButtonSet, matcher: Matcher<'_>) {
        for hold in self.0.iter_mut() {
            let wanted = if hold.pressed.is_empty() {
                matcher.pressed_by(hold.control).unwrap_or_default()
            } else {
                matcher.kept_by(hold.control) & hold.pressed
            };
            hold.buttons |= wanted & buttons;
        }
    }

    /// What one stick or trigger pushes, unless it is at its centre.
    ///
    /// A stick steers whatever it is bound to, but for `toggles`. A trigger that was pressed is like
    /// a button: it moves only what that press holds.
    pub(super) fn deflection(
        &self,
        pad: &Pad,
        halves: &[HalfAxis],
        toggles: ButtonSet,
        matcher: Matcher<'_>,
    ) -> Option<Deflection> {
        let mut deflection = None;
        for (place, &half) in halves.iter().enumerate() {
            let amount = pad.push(half);
            if amount > 0.0 {
                let control = Control::new(Device::Pad(pad.number), half.input);
                let in_press = pad.is_trigger_in_press(half);
                let is_it = |hold: &&Hold| hold.control == control && (hold.is_down || in_press);
                let hold = self.0.iter().find(is_it);
                let mut buttons = hold.map_or(ButtonSet::EMPTY, |hold| hold.buttons);
                if !in_press {
                    buttons |= matcher.pressed_by(control).unwrap_or_default() - toggles;
                }
                deflection.get_or_insert_with(Deflection::default)[place] =
                    Push { amount, buttons };
            }
        }
        deflection
    }
}
