//! Events: each notes what is physically so, and then acts if its device may.

use super::InputMap;
use crate::actions::buttons::Cause;
use crate::bindings::rules::ChordRole;
use crate::devices::down::Control;
use crate::devices::pads::HalfAxis;
use crate::devices::shift::SHIFT_KEYS;
use crate::resolve::analog::Source;
use crate::{Action, Code, Device, Direction, Event, Input, IntoEvents, PadAxis, PadButton};

/// # Events
impl<A: Action> InputMap<A> {
    /// Takes an [`Event`], or by reference any event of winit or gilrs: see [`IntoEvents`].
    pub fn handle(&mut self, event: impl IntoEvents) {
        event.for_each_event(|event| self.handle_plain(event));
    }

    /// Says whether an input is down, for a framework that is polled or has only key names.
    /// Saying the same again changes nothing.
    ///
    /// An either-side modifier means the left key, a gamepad's input means gamepad 0, and the
    /// wheel turns a notch for each `true`.
    ///
    /// ```
    /// use acron_input_map::{Input, InputMap};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// let space: Input = "Space".parse()?;
    /// for polled in [false, true, true, false] {
    ///     input.set_down(space, polled);
    /// }
    /// assert_eq!(input.state().presses("jump"), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_down(&mut self, input: impl Into<Input>, down: bool) {
        let key = if down { Event::KeyDown } else { Event::KeyUp };
        let lines = |way: Direction| way.to_vector().map(|part| if down { part } else { 0.0 });
        self.handle_plain(match input.into() {
            Input::Control => key(Code::ControlLeft),
            Input::Shift => key(Code::ShiftLeft),
            Input::Alt => key(Code::AltLeft),
            Input::Meta => key(Code::MetaLeft),
            Input::Key(code) => key(code),
            Input::Mouse(button) if down => Event::MouseDown(button),
            Input::Mouse(button) => Event::MouseUp(button),
            Input::Wheel(way) => Event::WheelLines(lines(way)),
            Input::Pad(button) if down => Event::PadDown(0, button),
            Input::Pad(button) => Event::PadUp(0, button),
            stick @ (Input::LeftStick(_) | Input::RightStick(_)) => {
                let Some(event) = self.stick_event(stick, down) else {
                    return;
                };
                event
            }
        });
    }

    /// Says that several inputs went down at once, for a framework that gives sets of keys. In
    /// whatever order they come, Ctrl and S make `Ctrl+S`.
    pub fn set_all_down<I>(&mut self, inputs: I)
    where
        I: IntoIterator<Item: Into<Input>, IntoIter: Clone>,
    {
        let inputs = inputs.into_iter();
        for role in [
            ChordRole::Held,
            ChordRole::HeldAndTrigger,
            ChordRole::NeverHeld,
        ] {
            for input in inputs.clone().map(Into::into) {
                if self.rules.chord_role(input) == role {
                    self.set_down(input, true);
                }
            }
        }
    }

    fn handle_plain(&mut self, event: Event) {
        use Device::{Keyboard, Mouse};
        let shifts = SHIFT_KEYS.map(|code| Keyboard.control(code));
        match self.last_shift_event.note(event) {
            Some(Cause::Player) => shifts.into_iter().for_each(|shift| self.go_up(shift)),
            Some(Cause::System) => self.forget_and_cancel(|control| shifts.contains(&control)),
            None => {}
        }
        match event {
            Event::KeyDown(Code::Unidentified) => {}
            Event::KeyDown(code) => self.go_down(Keyboard.control(code)),
            Event::KeyUp(code) => self.go_up(Keyboard.control(code)),
            Event::KeyAlreadyDown(code) => _ = self.down.press(Keyboard.control(code)),
            Event::KeyLabel(code, typed) => self.labels.learn(code, typed, self.down.modifiers()),
            Event::NoShiftDown | Event::Text(_) => {}
            Event::PadConnected(pad, kind) => self.labels.connect(pad, kind),
            Event::KeyUpsMissed => self.forget_and_cancel(|Control { device, input, .. }| {
                device == Keyboard && input.modifier().is_none()
            }),
            Event::MouseDown(button) => self.go_down(Mouse.control(button)),
            Event::MouseUp(button) => self.go_up(Mouse.control(button)),
            Event::MouseMotion(by)
            | Event::WheelLines(by)
            | Event::WheelPixels(by)
            | Event::CursorMoved(by)
            | Event::TouchDown(_, by)
            | Event::TouchMoved(_, by)
                if !by.iter().all(|part| part.is_finite()) => {}
            Event::MouseMotion(by) => self.move_by(Source::Mouse, by.map(f64::from)),
            Event::WheelLines(lines) => self.turn_wheel(lines.map(f64::from)),
            Event::WheelPixels(pixels) => self.turn_wheel(self.wheel.lines_in(pixels)),
            Event::CursorMoved(position) => {
                self.cursor = Some(position);
                self.analogs.move_cursor(position);
                self.publish();
            }
            Event::CursorLeft => self.cursor = None,
            Event::PadDown(pad, button) => self.set_pad_button(pad, button, true),
            Event::PadUp(pad, button) => self.set_pad_button(pad, button, false),
            Event::PadMoved(pad, axis, position) => self.move_pad(pad, axis, position),
            Event::PadDisconnected(pad) => {
                self.pads.remove(pad);
                self.labels.disconnect(pad);
                self.forget_and_cancel(|control| control.device == Device::Pad(pad));
            }
            Event::TouchDown(id, position) => self.land_finger(id, position),
            Event::TouchMoved(id, position) => self.move_finger(id, position),
            Event::TouchUp(id) => self.lift_finger(id, Cause::Player),
            Event::TouchCancelled(id) => self.lift_finger(id, Cause::System),
            Event::FocusLost => {
                self.gate.unfocused = true;
                // Gamepads go on reporting without focus. The others' releases never come.
                self.down.forget(|control| !control.input.is_on_pad());
                self.touches.fingers.clear();
                self.capture.forget_modifier();
                self.cancel_unfocused();
            }
            Event::FocusGained => {
                self.gate.unfocused = false;
                self.settle(Cause::System);
            }
        }
    }

    /// For controls whose releases will never come.
    fn forget_and_cancel(&mut self, is_gone: impl Fn(Control) -> bool + Copy) {
        self.down.forget(is_gone);
        self.cancel(is_gone);
    }

    fn go_down(&mut self, control: Control) {
        if !self.down.press(control) {
            return;
        }
        let Control { device, input, .. } = control;
        self.holds.forget_press(control);
        if self.capture.is_waiting() {
            if !self.gate.may_be_captured(device) {
                return;
            }
            let has_keyboard = self.gate.is_assigned(Device::Keyboard);
            let modifiers = self.down.modifiers().filter(|_| has_keyboard);
            self.capture.press(input, modifiers);
        } else if self.gate.is_for_game(device) {
            let (holds, matcher) = self.holds_and_matcher();
            holds.press(control, matcher.pressed_by(control));
        } else {
            return;
        }
        if self.gate.is_assigned(device) {
            self.labels.note_use(device);
            self.settle(Cause::Player);
        }
    }

    fn go_up(&mut self, control: Control) {
        if self.down.release(control) {
            self.capture.release(control.input);
            let (holds, matcher) = self.holds_and_matcher();
            holds.release(control, matcher);
            self.settle(Cause::Player);
        }
    }

    fn move_by(&mut self, source: Source, by: [f64; 2]) {
        if !self.may_act(Device::Mouse) {
            return;
        }
        for index in 0..self.analogs.actions.len() {
            let analog = &self.analogs.actions[index];
            if analog.source == source && analog.visible {
                self.record_tuned_motion(index, by);
            }
        }
    }

    fn turn_wheel(&mut self, lines: [f64; 2]) {
        self.move_by(Source::Wheel, lines);
        for way in self.wheel.turn(lines) {
            let notch = Device::Mouse.control(Input::Wheel(way));
            self.go_down(notch);
            self.go_up(notch);
        }
    }

    fn set_pad_button(&mut self, pad: usize, button: PadButton, down: bool) {
        match HalfAxis::of(button.into()) {
            Some(trigger) => self.move_pad(pad, trigger.axis, u8::from(down).into()),
            None if down => self.go_down(Device::Pad(pad).control(button)),
            None => self.go_up(Device::Pad(pad).control(button)),
        }
    }

    /// The event that pushes a stick of gamepad 0 one way, or lets go if it is pushed that way.
    fn stick_event(&self, way: Input, down: bool) -> Option<Event> {
        let half = HalfAxis::of(way)?;
        let position = if down { half.sign } else { 0.0 };
        (down || self.pads.get(0).push(half) > 0.0)
            .then_some(Event::PadMoved(0, half.axis, position))
    }

    fn move_pad(&mut self, pad: usize, axis: PadAxis, position: f32) {
        if !position.is_finite() {
            return;
        }
        self.pads.set_position(pad, axis, position);
        // Releases first: a flick right across is two presses of an action bound to both sides.
        for half in HalfAxis::on(axis) {
            if self.pads.is_down(pad, half) == Some(false) {
                self.go_up(Device::Pad(pad).control(half.input));
            }
        }
        for half in HalfAxis::on(axis) {
            if self.pads.is_down(pad, half) == Some(true) {
                self.go_down(Device::Pad(pad).control(half.input));
            }
        }
        if self.gate.is_assigned(Device::Pad(pad)) {
            self.settle(Cause::Player);
        }
    }
}
