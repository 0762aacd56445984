//! The owner of all that acts, which turns each report into changes of actions.

use core::mem::take;

use super::analog::{Analogs, Source};
use super::holds::Holds;
use super::matcher::Matcher;
use super::toggles::Toggles;
use super::touch::Touches;
use crate::Device;
use crate::actions::buttons::{ButtonSet, Cause, Changes, Held};
use crate::bindings::Bindings;
use crate::devices::down::Control;
use crate::devices::pads::STICKS_AND_TRIGGERS;
use crate::devices::{Devices, Report};

/// What the readers must be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    /// The buttons changed so, and the analog actions may have moved.
    Buttons(Changes),
    /// The motion at this index went this far.
    Motion(usize, [f64; 2]),
    /// Only analog actions have moved.
    Levels,
}

/// Hears each outcome, with the analog actions as they stand after it.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(&Analogs, Outcome);

#[derive(Clone, Debug, Default)]
pub(crate) struct Resolver {
    /// The `held` actions. Unlike `edges` actions, they can become held without a press.
    holds_without_press: ButtonSet,
    holds: Holds,
    toggles: Toggles,
    pub(crate) touches: Touches,
    /// What a test or a bot holds.
    pub(crate) driven: ButtonSet,
    pub(crate) analogs: Analogs,
    /// What the readers were last told.
    held: Held,
    /// Held since before the game was loaded or begun, so that a release is cancelled.
    carried_over: ButtonSet,
    /// What the last report released, if the next may show that the player did not.
    in_doubt: ButtonSet,
    /// Whether steps miss the event at hand.
    pub(crate) is_paused: bool,
    /// The buttons whose last press came in the present pause.
    pressed_in_pause: ButtonSet,
}

impl Resolver {
    pub(crate) fn new(analogs: Analogs, holds_without_press: ButtonSet) -> Self {
        Self {
            holds_without_press,
            analogs,
            ..Self::default()
        }
    }

    /// Follows a report. After any other change to the devices, the bindings or the resolver itself,
    /// give it [`Report::Changed`].
    pub(crate) fn apply(
        &mut self,
        report: Report,
        devices: &Devices,
        bindings: &Bindings,
        tell: Listener<'_>,
    ) {
        let matcher = Matcher { devices, bindings };
        let cause = match report {
            Report::MouseMoved(_) | Report::WheelTurned(_) if !devices.may_act(Device::Mouse) => {
                return;
            }
            Report::MouseMoved(by) => return self.move_by(Source::Mouse, by, tell),
            Report::WheelTurned(by) => return self.move_by(Source::Wheel, by, tell),
            Report::CursorMoved(position) => {
                self.analogs.move_cursor(position);
                if devices.may_act(Device::Mouse) {
                    self.analogs.follow_cursor();
                }
                return tell(&self.analogs, Outcome::Levels);
            }
            Report::Pressed(control) => {
                let Some(pressed) = matcher.pressed_by(control) else {
                    return;
                };
                self.flip(pressed, self.pressed_toggles(), Some(control));
                let buttons = pressed - self.toggles.buttons;
                self.holds.add(control, pressed, buttons);
                Cause::Player
            }
            Report::Resumed(control) => {
                let Some(pressed) = matcher.pressed_by(control) else {
                    return;
                };
                self.holds
                    .add(control, pressed, pressed & self.can_resume());
                Cause::System
            }
            Report::Released | Report::ShiftsReleased => {
                self.holds.follow(matcher);
                Cause::Player
            }
            Report::Moved => Cause::Player,
            Report::FingerLanded(id, position) | Report::FingerMoved(id, position) => {
                if let Report::FingerLanded(..) = report {
                    let active = matcher.active_buttons();
                    self.touches.land(id, position, active, &self.analogs);
                } else if let Some((motion, by)) = self.touches.drag(id, position) {
                    self.move_one(motion, by, tell);
                }
                let (toggles, before) = (self.toggles.buttons, self.pressed_toggles());
                let Some(pressed) = self.touches.move_to(id, position, toggles, matcher) else {
                    return;
                };
                self.flip(pressed, before, None);
                Cause::Player
            }
            Report::FingerLifted(id, cause) => {
                self.touches.lift(id);
                cause
            }
            Report::Changed | Report::ShiftsWereTaken | Report::Unplugged(_) => {
                if let Report::Unplugged(device) = report {
                    self.forget(|other| other == device);
                }
                self.follow(matcher);
                Cause::System
            }
        };
        let mut changes = self.settle(cause, matcher);
        let in_doubt = take(&mut self.in_doubt);
        match report {
            Report::ShiftsReleased => self.in_doubt = changes.released,
            Report::ShiftsWereTaken => changes.cancelled |= in_doubt,
            _ => {}
        }
        tell(&self.analogs, Outcome::Buttons(changes));
    }

    /// Drops the holds and toggles of some devices. What is down on them waits for a fresh press.
    pub(crate) fn forget(&mut self, is_gone: impl Fn(Device) -> bool) {
        self.holds.forget(&is_gone);
        self.toggles.forget(is_gone);
    }

    /// The `held` actions that are no toggles: those that a key holds by being down.
    fn can_resume(&self) -> ButtonSet {
        self.holds_without_press - self.toggles.buttons
    }

    /// The toggles on which a press is still down.
    fn pressed_toggles(&self) -> ButtonSet {
        if self.toggles.buttons.is_empty() {
            return ButtonSet::EMPTY;
        }
        (self.holds.pressed() | self.touches.pressed()) & self.toggles.buttons
    }

    /// A second key makes no second press, so it flips no toggle that is `pressed_already`.
    fn flip(&mut self, pressed: ButtonSet, pressed_already: ButtonSet, by: Option<Control>) {
        let pressed = pressed - pressed_already;
        self.toggles.flip(pressed, by);
        match self.is_paused {
            true => self.pressed_in_pause |= pressed,
            false => self.pressed_in_pause -= pressed,
        }
    }

    /// Lets go of all that the devices and the bindings no longer allow.
    fn follow(&mut self, matcher: Matcher<'_>) {
        self.holds.follow(matcher);
        self.toggles.follow(self.holds_without_press, matcher);
        if !matcher.devices.may_act(Device::Touch) {
            self.touches.fingers.clear();
        }
        self.touches.keep(matcher.active_buttons());
        if matcher.devices.may_act(Device::Mouse) {
            self.analogs.follow_cursor();
        }
    }

    /// Works out what is held and where the axes are.
    fn settle(&mut self, cause: Cause, matcher: Matcher<'_>) -> Changes {
        let by_controls = self.touches.held(self.holds.held());
        let held = by_controls.with(self.toggles.held | self.driven, true);
        let mut changes = Changes::between(self.held, held, cause);
        changes.cancelled |= changes.released & self.carried_over;
        self.carried_over &= held.all;
        self.held = held;

        let (holds, toggles) = (&self.holds, self.toggles.buttons);
        let pads = matcher.devices.pads.all().iter();
        let pads = pads.filter(|pad| matcher.devices.may_act(Device::Pad(pad.number)));
        let sticks = pads.flat_map(|pad| {
            let stick = move |halves| holds.deflection(pad, halves, toggles, matcher);
            STICKS_AND_TRIGGERS.into_iter().filter_map(stick)
        });
        let steered = matcher.active_buttons() - toggles;
        let fingers = self.touches.fingers.iter();
        let thumbs = fingers.filter_map(|finger| finger.deflection(steered));
        self.analogs.set_keys(held.by_keys);
        self.analogs.set_sticks(sticks.chain(thumbs));
        changes
    }

    fn move_by(&self, source: Source, by: [f64; 2], tell: Listener<'_>) {
        for (index, analog) in self.analogs.actions.iter().enumerate() {
            if analog.source == source {
                self.move_one(index, by, tell);
            }
        }
    }

    fn move_one(&self, index: usize, by: [f64; 2], tell: Listener<'_>) {
        let analog = &self.analogs.actions[index];
        if analog.visible {
            let [x, y] = analog.tuning.factors().map(f64::from);
            tell(
                &self.analogs,
                Outcome::Motion(index, [by[0] * x, by[1] * y]),
            );
        }
    }

    /// Follows a change of the contexts or of the player's devices: what is down holds the `held`
    /// actions in its reach, with no press.
    pub(crate) fn take_up(&mut self, devices: &Devices, bindings: &Bindings) {
        self.analogs.show(bindings.contexts.active_layers());
        let buttons = self.can_resume();
        self.holds.take_up(buttons, Matcher { devices, bindings });
        self.touches.take_up(buttons);
    }

    pub(crate) fn is_toggle(&self, button: usize) -> bool {
        self.toggles.buttons.contains(button)
    }

    pub(crate) fn set_toggle(&mut self, button: usize, is_toggle: bool) {
        self.toggles.buttons.set(button, is_toggle);
        self.toggles
            .switch_off(ButtonSet::ALL - self.toggles.buttons);
    }

    /// No step sees a press in a pause, so an `edges` toggle that it switched on ends with the pause.
    /// Tells whether anything may have changed.
    pub(crate) fn end_pause(&mut self) -> bool {
        let unseen = take(&mut self.pressed_in_pause) - self.holds_without_press;
        self.toggles.switch_off(unseen);
        !(unseen & self.toggles.buttons).is_empty()
    }

    /// Lets go of the `edges` actions, and marks the rest as held since before a new beginning.
    pub(crate) fn forget_presses(&mut self) {
        self.holds.keep(self.holds_without_press);
        self.touches.keep(self.holds_without_press);
        self.begin_anew();
    }

    /// The steps to come know of no earlier press: `edges` toggles go off, and releases are cancelled.
    pub(crate) fn begin_anew(&mut self) {
        self.toggles
            .switch_off(ButtonSet::ALL - self.holds_without_press);
        self.carried_over = self.held.all;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::Code;
    use crate::bindings::tests::space_is_button_0;

    /// Presses and releases Space with no event, and gives whether button 0 is held after each report.
    fn held_after(resolver: &mut Resolver, script: &str) -> Vec<bool> {
        let (mut devices, bindings) = (Devices::default(), space_is_button_0());
        let space = Control::new(Device::Keyboard, Code::Space);
        let mut held = Vec::new();
        for word in script.chars() {
            let report = match word {
                '+' => (devices.down.press(space), Report::Pressed(space)).1,
                '-' => (devices.down.release(space), Report::Released).1,
                _ => (devices.gate.keyboard_taken ^= true, Report::Changed).1,
            };
            resolver.apply(report, &devices, &bindings, &mut |_, outcome| {
                held.push(matches!(outcome, Outcome::Buttons(now) if now.held.contains(0)));
            });
        }
        held
    }

    #[test]
    fn a_ui_ends_a_hold_but_only_rests_a_toggle() {
        let mut resolver = Resolver::new(Analogs::default(), ButtonSet::ALL);
        assert_eq!(
            held_after(&mut resolver, "+uu-"),
            [true, false, false, false]
        );
        resolver.set_toggle(0, true);
        assert_eq!(
            held_after(&mut resolver, "+-uu+"),
            [true, true, false, true, false]
        );
    }
}
