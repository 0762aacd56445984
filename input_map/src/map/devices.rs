//! From device events to what is down.

use alloc::vec::Vec;

use super::contexts::Rule;
use super::pads::Pad;
use super::roomy::Roomy;
use super::{Cause, InputMap, Source};
use crate::{Action, Code, Device, Direction, Event, Input, IntoEvents};

/// An input that is down.
#[derive(Clone, Copy, Debug)]
struct Down {
    device: Device,
    input: Input,
    /// The buttons that it holds.
    holds: u64,
    /// The buttons that it may take up when the contexts change: those that it pressed, or any if
    /// it pressed none. So the click that closes a menu never fires a gun.
    may_hold: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Devices {
    /// With `None`, every device.
    assigned: Option<Vec<Device>>,
    downs: Roomy<Down>,
    pub(super) pads: Roomy<Pad>,
    pub(super) cursor: Option<[f32; 2]>,
    /// What the layout prints on each key, where that is known.
    pub(super) labels: Roomy<(Code, char)>,
    pub(super) last_used_a_pad: bool,
    focused: bool,
    keyboard_taken: bool,
    pointer_taken: bool,
    pub(super) pixels_per_line: f32,
    pub(super) partial_notches: [f64; 2],
}

impl Devices {
    pub(super) fn new() -> Self {
        Self {
            assigned: None,
            // Room for more than hands can press, so that no event allocates.
            downs: Roomy::new(64),
            pads: Roomy::new(16),
            labels: Roomy::new(64),
            cursor: None,
            last_used_a_pad: false,
            focused: true,
            keyboard_taken: false,
            pointer_taken: false,
            pixels_per_line: 40.0,
            partial_notches: [0.0; 2],
        }
    }

    /// The buttons that anything holds, and those that something other than a stick holds.
    pub(super) fn holds(&self) -> (u64, u64) {
        self.downs.iter().fold((0, 0), |(all, by_keys), down| {
            (
                all | down.holds,
                if down.input.is_analog() {
                    by_keys
                } else {
                    by_keys | down.holds
                },
            )
        })
    }

    fn find(&self, device: Device, input: Input) -> Option<usize> {
        self.downs
            .iter()
            .position(|down| down.input == input && down.device == device)
    }

    pub(super) fn modifiers(&self) -> impl Iterator<Item = Input> {
        self.downs.iter().filter_map(|down| down.input.modifier())
    }

    /// The rules that `input` triggers, and whose other inputs are down.
    fn completed<'a>(&'a self, rules: &'a [Rule], input: Input) -> impl Iterator<Item = &'a Rule> {
        let either_side = input.modifier().unwrap_or(input);
        let is_down = |part: Input| self.downs.iter().any(|down| part.includes(down.input));
        rules.iter().filter(move |rule| {
            let trigger = rule.binding.trigger();
            (trigger == input || trigger == either_side) && rule.binding.held().all(is_down)
        })
    }

    /// The buttons of the longest bindings that `input` completes.
    pub(super) fn winners(&self, rules: &[Rule], input: Input) -> u64 {
        let (mut longest, mut buttons) = (0, 0);
        for rule in self.completed(rules, input) {
            let length = rule.binding.held().count();
            if length > longest {
                (longest, buttons) = (length, 0);
            }
            buttons |= u64::from(length == longest) << rule.button;
        }
        buttons
    }

    /// Lets go of what no rule supports any more, and takes up what it may of `joinable`.
    pub(super) fn recheck(&mut self, rules: &[Rule], joinable: u64) {
        for place in 0..self.downs.len() {
            let Down {
                input,
                holds,
                may_hold,
                ..
            } = self.downs[place];
            let supported = self
                .completed(rules, input)
                .fold(0, |all, rule| all | (1 << rule.button));
            let mut kept = holds & supported;
            if joinable != 0 {
                kept |= self.winners(rules, input) & may_hold & joinable;
            }
            self.downs[place].holds = kept;
        }
    }

    /// Makes all that is down wait for a fresh press.
    pub(super) fn disarm(&mut self) {
        for down in self.downs.iter_mut() {
            (down.holds, down.may_hold) = (0, 0);
        }
    }
}

/// # Events and devices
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

    /// Listens only to these devices. For local multiplayer, give each player's map its own, and
    /// every event to every map. What another device holds is cancelled.
    pub fn set_devices(&mut self, devices: impl IntoIterator<Item = Device>) {
        let assigned: Vec<Device> = devices.into_iter().collect();
        self.forget(|device| !assigned.contains(&device));
        self.devices.assigned = Some(assigned);
    }

    /// Listens to every device, as a new map does.
    pub fn set_all_devices(&mut self) {
        self.devices.assigned = None;
    }

    /// Whether it listens to this device.
    pub fn has_device(&self, device: Device) -> bool {
        self.devices
            .assigned
            .as_ref()
            .is_none_or(|assigned| assigned.contains(&device))
    }

    /// Says whether a UI has the keyboard. Call it every frame if you like.
    ///
    /// Taking it cancels the keys that are held, so none sticks if the UI swallows its release. A
    /// key that goes down while it is taken presses nothing, then or later.
    pub fn set_keyboard_taken(&mut self, taken: bool) {
        if taken && !self.devices.keyboard_taken {
            self.forget(|device| device == Device::Keyboard);
        }
        self.devices.keyboard_taken = taken;
    }

    /// Whether a UI has the keyboard.
    pub fn is_keyboard_taken(&self) -> bool {
        self.devices.keyboard_taken
    }

    /// Says whether a UI has the mouse's buttons, motion and wheel, as
    /// [`set_keyboard_taken`](Self::set_keyboard_taken) does for keys.
    pub fn set_pointer_taken(&mut self, taken: bool) {
        if taken && !self.devices.pointer_taken {
            self.forget(|device| device == Device::Mouse);
        }
        self.devices.pointer_taken = taken;
    }

    /// Whether a UI has the mouse.
    pub fn is_pointer_taken(&self) -> bool {
        self.devices.pointer_taken
    }

    fn handle_plain(&mut self, event: Event) {
        if event
            .device()
            .is_some_and(|device| !self.has_device(device))
        {
            return;
        }
        match event {
            Event::KeyDown(Code::Unidentified) => {}
            Event::KeyDown(code) => self.go_down(Device::Keyboard, code.into()),
            Event::KeyUp(code) => self.go_up(Device::Keyboard, code.into()),
            Event::KeyAlreadyDown(code) => _ = self.note_down(Device::Keyboard, code.into()),
            Event::KeyTyped(code, typed) => self.learn_label(code, typed),
            Event::MouseDown(button) => self.go_down(Device::Mouse, button.into()),
            Event::MouseUp(button) => self.go_up(Device::Mouse, button.into()),
            Event::MouseMotion(by)
            | Event::WheelLines(by)
            | Event::WheelPixels(by)
            | Event::CursorMoved(by)
                if !by.iter().all(|part| part.is_finite()) => {}
            Event::MouseMotion(by) => self.move_by(Source::Mouse, by.map(f64::from)),
            Event::WheelLines(lines) => self.turn_wheel(lines.map(f64::from)),
            Event::WheelPixels(pixels) => {
                let line = f64::from(self.devices.pixels_per_line);
                self.turn_wheel(pixels.map(|part| f64::from(part) / line));
            }
            Event::CursorMoved(position) => self.move_cursor(position),
            Event::CursorLeft => self.devices.cursor = None,
            Event::PadDown(pad, button) => self.set_pad_button(pad, button, true),
            Event::PadUp(pad, button) => self.set_pad_button(pad, button, false),
            Event::PadMoved(pad, axis, position) => self.move_pad(pad, axis, position),
            Event::PadDisconnected(pad) => self.forget(|device| device == Device::Pad(pad)),
            Event::FocusLost => {
                self.devices.focused = false;
                // Gamepads go on reporting without focus. The others' releases never come.
                self.devices.disarm();
                self.forget(|device| !matches!(device, Device::Pad(_)));
            }
            Event::FocusGained => {
                self.devices.focused = true;
                self.settle(Cause::Circumstance);
            }
        }
    }

    /// Whether the device reaches actions just now.
    pub(super) fn is_live(&self, device: Device) -> bool {
        let taken = match device {
            Device::Keyboard => self.devices.keyboard_taken,
            Device::Mouse => self.devices.pointer_taken,
            Device::Pad(_) => false,
        };
        self.devices.focused && !taken && !self.is_capturing()
    }

    /// Notes that an input is down and holds nothing. Gives its place, unless it was down already.
    fn note_down(&mut self, device: Device, input: Input) -> Option<usize> {
        let place = self.devices.downs.len();
        self.devices.find(device, input).is_none().then(|| {
            self.devices.downs.push(Down {
                device,
                input,
                holds: 0,
                may_hold: 0,
            });
            place
        })
    }

    pub(super) fn go_down(&mut self, device: Device, input: Input) {
        let Some(place) = self.note_down(device, input) else {
            return;
        };
        if self.is_live(device) {
            let holds = self.devices.winners(&self.contexts.rules, input);
            let may_hold = if holds == 0 { u64::MAX } else { holds };
            self.devices.downs[place] = Down {
                device,
                input,
                holds,
                may_hold,
            };
            self.devices.last_used_a_pad = input.is_on_pad();
            self.settle(Cause::Player);
        } else if self.devices.focused && !(device == Device::Mouse && self.is_pointer_taken()) {
            self.capture_down(input);
        }
    }

    pub(super) fn go_up(&mut self, device: Device, input: Input) {
        let Some(place) = self.devices.find(device, input) else {
            return;
        };
        self.devices.downs.remove(place);
        self.capture_up(input);
        self.devices.recheck(&self.contexts.rules, 0);
        self.settle(Cause::Player);
    }

    /// Cancels all that some devices hold, without waiting for their releases.
    fn forget(&mut self, is_gone: impl Fn(Device) -> bool) {
        self.devices.downs.retain(|down| !is_gone(down.device));
        self.devices.pads.retain(|pad| !is_gone(pad.device));
        self.devices.recheck(&self.contexts.rules, 0);
        self.settle(Cause::Circumstance);
    }
}
