//! Each event notes what is physically so, and then reports what the game must hear of it.

use core::mem::take;

use super::down::{Control, Press};
use super::pads::HalfAxis;
use super::shift::SHIFT_KEYS;
use super::{Devices, Report};
use crate::actions::buttons::Cause;
use crate::{Code, Device, Event, Input, PadAxis, PadButton};

/// Hears each report, with the devices as they are at that moment.
type Listener<'a> = &'a mut dyn FnMut(&Devices, Report);

impl Devices {
    pub(crate) fn handle(&mut self, event: Event, report: Listener<'_>) {
        let key = |code| Control::new(Device::Keyboard, code);
        let click = |button| Control::new(Device::Mouse, button);
        let shifts_in_doubt = take(&mut self.shifts_in_doubt);
        if self.last_shift_event.shows_both_up(event) {
            self.release_shifts(event, report);
        }
        match event {
            Event::KeyDown(Code::Unidentified) | Event::NoShiftDown => {}
            Event::MouseMotion(by)
            | Event::WheelLines(by)
            | Event::WheelPixels(by)
            | Event::CursorMoved(by)
            | Event::TouchDown(_, by)
            | Event::TouchMoved(_, by)
                if !by.iter().all(|part| part.is_finite()) => {}
            Event::KeyDown(code) => {
                self.gain_focus(report);
                self.go_down(key(code), report);
            }
            Event::KeyUp(code) => self.go_up(key(code), report),
            Event::KeyAlreadyDown(code) => {
                self.text.note_key(code.into(), self.down.press(key(code)))
            }
            Event::KeyLabel(code, typed) => self.labels.learn(code, typed, self.down.modifiers()),
            Event::Text(typed) if self.gate.is_assigned(Device::Keyboard) => self.add_text(typed),
            Event::Text(_) => {}
            Event::KeyUpsMissed => {
                let is_missed =
                    |input| matches!(input, Input::Key(_)) && input.modifier().is_none();
                self.down.forget(|control| is_missed(control.input));
                report(self, Report::Changed);
            }
            Event::MouseDown(button) => {
                self.gain_focus(report);
                self.go_down(click(button), report);
            }
            Event::MouseUp(button) => self.go_up(click(button), report),
            Event::MouseMotion(by) => report(self, Report::MouseMoved(by.map(f64::from))),
            Event::WheelLines(lines) => self.turn_wheel(lines.map(f64::from), report),
            Event::WheelPixels(pixels) => self.turn_wheel(self.wheel.lines_in(pixels), report),
            Event::CursorMoved(position) => {
                self.cursor = Some(position);
                report(self, Report::CursorMoved(position));
            }
            Event::CursorLeft => self.cursor = None,
            Event::PadConnected(pad, kind) => self.labels.connect(pad, kind),
            Event::PadDown(pad, button) => self.set_pad_button(pad, button, true, report),
            Event::PadUp(pad, button) => self.set_pad_button(pad, button, false, report),
            Event::PadMoved(pad, axis, position) => self.move_pad(pad, axis, position, report),
            Event::PadDisconnected(pad) => {
                self.pads.remove(pad);
                self.labels.disconnect(pad);
                self.down.forget(|down| down.device == Device::Pad(pad));
                report(self, Report::Unplugged(Device::Pad(pad)));
            }
            Event::TouchDown(id, position) => {
                self.gain_focus(report);
                // If the number is in use, that finger's release was lost.
                report(self, Report::FingerLifted(id, Cause::System));
                if self.may_act(Device::Touch) && !self.gate.pointer_taken {
                    report(self, Report::FingerLanded(id, position));
                }
            }
            Event::TouchMoved(id, position) => report(self, Report::FingerMoved(id, position)),
            Event::TouchUp(id) => report(self, Report::FingerLifted(id, Cause::Player)),
            Event::TouchCancelled(id) => report(self, Report::FingerLifted(id, Cause::System)),
            Event::FocusLost => {
                self.gate.unfocused = true;
                // Gamepads go on reporting without focus. The others' releases never come.
                self.down.forget(|control| !control.input.is_on_pad());
                self.capture.forget_modifier();
                match shifts_in_doubt {
                    true => report(self, Report::ShiftsWereTaken),
                    false => report(self, Report::Changed),
                }
            }
            Event::FocusGained => self.gain_focus(report),
        }
    }

    pub(crate) fn add_text(&mut self, typed: char) {
        if self.is_open(Device::Keyboard) {
            self.text.push(typed, self.down.modifiers());
        }
    }

    /// Only a window with focus gets keys, clicks and touches, whatever the system has said.
    fn gain_focus(&mut self, report: Listener<'_>) {
        if take(&mut self.gate.unfocused) {
            report(self, Report::Changed);
        }
    }

    fn release_shifts(&mut self, event: Event, report: Listener<'_>) {
        for code in SHIFT_KEYS {
            let shift = Control::new(Device::Keyboard, code);
            if event != Event::NoShiftDown {
                self.go_up(shift, report);
            } else if self.down.release(shift) {
                self.shifts_in_doubt = true;
                report(self, Report::ShiftsReleased);
            }
        }
    }

    fn go_down(&mut self, control: Control, report: Listener<'_>) {
        let press = self.down.press(control);
        let Control { device, input } = control;
        if device == Device::Keyboard {
            self.text.note_key(input, press);
        }
        if press == Press::Repeat {
            return;
        }
        if self.is_for_game(control) {
            match press {
                Press::MaybeRepeat => report(self, Report::Resumed(control)),
                _ => report(self, Report::Pressed(control)),
            }
        } else if press == Press::New && self.gate.may_be_captured(device) {
            let has_keyboard = self.gate.is_assigned(Device::Keyboard);
            let modifiers = self.down.modifiers().filter(|_| has_keyboard);
            self.capture.press(input, modifiers);
        } else {
            return;
        }
        if self.gate.is_assigned(device) {
            self.labels.note_use(device);
        }
    }

    fn go_up(&mut self, control: Control, report: Listener<'_>) {
        if self.down.release(control) {
            self.capture.release(control.input);
            report(self, Report::Released);
        }
    }

    fn turn_wheel(&mut self, lines: [f64; 2], report: Listener<'_>) {
        report(self, Report::WheelTurned(lines));
        for way in self.wheel.turn(lines) {
            let notch = Control::new(Device::Mouse, Input::Wheel(way));
            self.go_down(notch, report);
            self.go_up(notch, report);
        }
    }

    fn set_pad_button(&mut self, pad: usize, button: PadButton, down: bool, report: Listener<'_>) {
        let control = Control::new(Device::Pad(pad), button);
        match HalfAxis::of(button.into()) {
            Some(trigger) => self.move_pad(pad, trigger.axis, u8::from(down).into(), report),
            None if down => self.go_down(control, report),
            None => self.go_up(control, report),
        }
    }

    fn move_pad(&mut self, pad: usize, axis: PadAxis, position: f32, report: Listener<'_>) {
        if !position.is_finite() {
            return;
        }
        self.pads.set_position(pad, axis, position);
        // Releases first: a flick right across is two presses of an action bound to both sides.
        for half in HalfAxis::on(axis) {
            if self.pads.is_down(pad, half) == Some(false) {
                self.go_up(Control::new(Device::Pad(pad), half.input), report);
            }
        }
        for half in HalfAxis::on(axis) {
            if self.pads.is_down(pad, half) == Some(true) {
                self.go_down(Control::new(Device::Pad(pad), half.input), report);
            }
        }
        if self.gate.is_assigned(Device::Pad(pad)) {
            report(self, Report::Moved);
        }
    }

    /// Sets an axis's press threshold, and notes what is down by it. That presses nothing.
    pub(crate) fn set_press_threshold(&mut self, axis: PadAxis, threshold: f32) {
        self.pads.press_thresholds[axis as usize] = threshold;
        for pad in self.pads.all() {
            for half in HalfAxis::on(axis) {
                let control = Control::new(Device::Pad(pad.number), half.input);
                match self.pads.is_down(pad.number, half) {
                    Some(true) => _ = self.down.press(control),
                    Some(false) => _ = self.down.release(control),
                    None => {}
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::Event::{FocusLost, KeyDown, KeyUp, PadMoved};
    use crate::MouseButton;

    fn reports<const N: usize>(devices: &mut Devices, events: [Event; N]) -> Vec<Report> {
        let mut all = Vec::new();
        for event in events {
            devices.handle(event, &mut |_, report| all.push(report));
        }
        all
    }

    #[test]
    fn a_repeat_is_no_press_and_a_key_brings_focus_before_it_presses() {
        let (down, up) = (KeyDown(Code::KeyA), KeyUp(Code::KeyA));
        let pressed = Report::Pressed(Control::new(Device::Keyboard, Code::KeyA));
        assert_eq!(
            reports(&mut Devices::default(), [FocusLost, down, down, up, up]),
            [Report::Changed, Report::Changed, pressed, Report::Released]
        );
    }

    #[test]
    fn after_a_ui_a_second_down_may_be_a_repeat_only_on_the_keyboard() {
        let mut devices = Devices::default();
        let events = [KeyDown(Code::KeyA), Event::MouseDown(MouseButton::Left)];
        reports(&mut devices, events);
        devices.down.expect_lost_releases(Device::Keyboard);
        devices.down.expect_lost_releases(Device::Mouse);
        assert!(matches!(
            reports(&mut devices, events)[..],
            [Report::Resumed(_), Report::Pressed(_)]
        ));
        assert_eq!(reports(&mut devices, events), []);
    }

    #[test]
    fn a_flick_across_releases_before_it_presses() {
        let mut devices = Devices::default();
        reports(&mut devices, [PadMoved(0, PadAxis::LeftStickX, 1.0)]);
        assert!(matches!(
            reports(&mut devices, [PadMoved(0, PadAxis::LeftStickX, -1.0)])[..],
            [Report::Released, Report::Pressed(_), Report::Moved]
        ));
    }
}
