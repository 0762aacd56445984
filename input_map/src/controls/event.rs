//! What devices send, as plain values.

use core::time::Duration;

use crate::{Code, Input, MouseButton, PadButton};

/// Something that happened on a device. Give it to [`InputMap::handle`](crate::InputMap::handle).
///
/// A second down for what is down already is ignored, so auto-repeat needs no filter. So is a
/// number that is NaN or infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Code),
    /// A key went up.
    KeyUp(Code),
    /// A key was found down, as when the window gains focus. It presses nothing until it has been up.
    KeyAlreadyDown(Code),
    /// The keyboard's layout has this character on a key. That becomes the key's label in prompts,
    /// unless Shift or Alt changed it.
    KeyLabel(Code, char),
    /// A character was typed, repeated by a held key, or committed by an IME. Backspace is `'\u{8}'`.
    /// It comes after its key's [`KeyDown`](Self::KeyDown), and counts only while [typing](crate::InputMap::set_typing) is on.
    Text(char),
    /// The system says that neither Shift key is down. Just before or after one's key-up, it lets go
    /// of the other too, because Windows reports only one of the two.
    NoShiftDown,
    /// Key-ups may have gone unreported, as in a browser on macOS while Cmd was down. The keys that
    /// are down are cancelled, except for modifiers.
    KeyUpsMissed,
    /// A mouse button went down.
    MouseDown(MouseButton),
    /// A mouse button went up.
    MouseUp(MouseButton),
    /// The mouse moved by `[x, y]`, in its own units. Positive is right and down.
    MouseMotion([f32; 2]),
    /// The wheel turned by `[x, y]` lines, whole or not. Positive is right and up.
    WheelLines([f32; 2]),
    /// A touchpad scrolled by `[x, y]` pixels. Positive is right and up.
    WheelPixels([f32; 2]),
    /// The cursor is at `[x, y]`, in pixels from the window's top left corner.
    CursorMoved([f32; 2]),
    /// The cursor left the window.
    CursorLeft,
    /// The gamepad with this number is there, and is of this kind. A gamepad works without it.
    PadConnected(usize, PadKind),
    /// On the gamepad with this number, a button went down.
    PadDown(usize, PadButton),
    /// On the gamepad with this number, a button went up.
    PadUp(usize, PadButton),
    /// On the gamepad with this number, a stick or a trigger moved. Apply no dead zone first.
    PadMoved(usize, PadAxis, f32),
    /// The gamepad with this number is gone. What it held is cancelled.
    PadDisconnected(usize),
    /// The finger with this number landed at `[x, y]`, in pixels from the window's top left corner.
    /// If a finger with that number is still down, it is cancelled first.
    TouchDown(u64, [f32; 2]),
    /// The finger with this number is at `[x, y]`.
    TouchMoved(u64, [f32; 2]),
    /// The finger with this number lifted.
    TouchUp(u64),
    /// The system took the finger with this number. What it held is cancelled.
    TouchCancelled(u64),
    /// The window lost focus. What is held is cancelled, and devices are ignored until it returns,
    /// but for [gamepads that may work without it](crate::InputMap::set_pads_work_unfocused). A key-down,
    /// a click or a touch shows that it has returned.
    FocusLost,
    /// The window has focus again. A new map assumes that it has.
    FocusGained,
}

impl Event {
    pub(crate) fn pad_button(pad: usize, button: PadButton, down: bool) -> Self {
        if down {
            Self::PadDown(pad, button)
        } else {
            Self::PadUp(pad, button)
        }
    }

    /// The device and the input, if this is a key or a button going down: for "press any
    /// button". Releases, motion, touches, the wheel and the positions of sticks and triggers give `None`.
    ///
    /// ```
    /// use acron_input_map::{Device, Event, PadButton};
    ///
    /// let start = PadButton::Start;
    /// assert_eq!(Event::PadDown(2, start).pressed(), Some((Device::Pad(2), start.into())));
    /// assert_eq!(Event::PadUp(2, start).pressed(), None);
    /// ```
    pub fn pressed(&self) -> Option<(Device, Input)> {
        let input = match *self {
            Self::KeyDown(code) if code != Code::Unidentified => code.into(),
            Self::MouseDown(button) => button.into(),
            Self::PadDown(_, button) => button.into(),
            _ => return None,
        };
        Some((self.device()?, input))
    }

    /// The device that it came from.
    pub fn device(&self) -> Option<Device> {
        use Event::*;
        Some(match *self {
            KeyDown(_) | KeyUp(_) | KeyAlreadyDown(_) | KeyLabel(..) | Text(_) | NoShiftDown
            | KeyUpsMissed => Device::Keyboard,
            MouseDown(_) | MouseUp(_) | MouseMotion(_) | WheelLines(_) | WheelPixels(_)
            | CursorMoved(_) | CursorLeft => Device::Mouse,
            PadConnected(pad, _)
            | PadDown(pad, _)
            | PadUp(pad, _)
            | PadMoved(pad, ..)
            | PadDisconnected(pad) => Device::Pad(pad),
            TouchDown(..) | TouchMoved(..) | TouchUp(_) | TouchCancelled(_) => Device::Touch,
            FocusLost | FocusGained => return None,
        })
    }
}

/// A device that can be assigned to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard.
    Keyboard,
    /// The mouse: its buttons, motion, wheel and cursor.
    Mouse,
    /// A gamepad, by number. With gilrs that is `usize::from(id)`, and with SDL the `JoystickId`.
    Pad(usize),
    /// The touch screen.
    Touch,
}

/// A family of gamepads that print the same names on their buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadKind {
    /// Any other, or one that has not said.
    #[default]
    Unknown,
    /// The lower face button is A.
    Xbox,
    /// The lower face button is Cross.
    PlayStation,
    /// The lower face button is B.
    Switch,
}

/// Something on a gamepad that has a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadAxis {
    /// From -1 (left) to 1.
    LeftStickX,
    /// From -1 (down) to 1.
    LeftStickY,
    /// From -1 (left) to 1.
    RightStickX,
    /// From -1 (down) to 1.
    RightStickY,
    /// From 0 (at rest) to 1.
    LeftTrigger,
    /// From 0 (at rest) to 1.
    RightTrigger,
}

/// What [`InputMap::handle`](crate::InputMap::handle) takes: an [`Event`], or another library's
/// event that stands for any number of them.
///
/// | Feature | Implemented for |
/// |---|---|
/// | `winit_030` | `&WindowEvent`, `&DeviceEvent`, `&winit::event::Event` |
/// | `gilrs_011` | `&gilrs::Event` |
///
/// The modules `gilrs_011`, `sdl3_022` and `miniquad_04` have adapters that feed a whole frame's events.
///
/// One wheel event counts for 100 notches at most, and motion that nobody reads is clamped to 1,000,000.
///
/// # Platforms
///
/// The adapters for winit and miniquad correct what some systems report. These rules come from their sources and from reports. They are tested
/// with injected events, and have not run on real Windows or on macOS.
///
/// | Where | The system reports | The map sees |
/// |---|---|---|
/// | Windows | One key-up for both Shift keys | Both go up |
/// | Windows, browsers | Only the key-up of PrintScreen | One press, which cannot be held |
/// | macOS | A slow wheel click as a tenth of a line | At least one notch |
/// | Browsers | A wheel click as about 100 pixels, times the display's scale | One notch |
/// | Browsers on macOS | No key-up while Cmd is down | Every press. In any browser, when Cmd goes up, the keys other than modifiers are cancelled. |
///
/// On a page, a key that the game binds is kept from the browser. Under the runner, an unbound F5, Ctrl+L or Tab does what it always does.
///
/// Three faults remain. On macOS, winit reports no CapsLock and a browser reports only its light, so do not make it a default binding.
/// A browser on macOS reports a slow wheel click as a few pixels, like a touchpad, so a notch can take several. Under Remote Desktop, in
/// some virtual machines and from a pen tablet, `MouseMotion` holds positions, and a camera spins. Their range depends on the device, so
/// offer an option that drops `DeviceEvent`s and sends the difference between two `CursorMoved` as `Event::MouseMotion`.
#[diagnostic::on_unimplemented(
    note = "pass winit's and gilrs's events by reference, with the `winit_030` or `gilrs_011` feature on"
)]
pub trait IntoEvents {
    /// Calls `emit` with each event, in order.
    fn for_each_event(self, emit: impl FnMut(Event));

    /// [`Event::pressed`] for another library's event.
    fn pressed(self) -> Option<(Device, Input)>
    where
        Self: Sized,
    {
        let mut first = None;
        self.for_each_event(|event| first = first.or(Event::pressed(&event)));
        first
    }
}

impl IntoEvents for Event {
    fn for_each_event(self, mut emit: impl FnMut(Event)) {
        emit(self);
    }
}

impl IntoEvents for &Event {
    fn for_each_event(self, mut emit: impl FnMut(Event)) {
        emit(*self);
    }
}

/// What the adapters of SDL, miniquad and gilrs feed: an [`InputMap`](crate::InputMap), [`Players`](crate::Players), or a
/// closure that takes an [`Event`] and its time, to pass events on as you like.
pub trait EventSink {
    /// Takes one event, and the time at which it happened if that is known.
    fn receive(&mut self, event: Event, time: Option<Duration>);

    /// Whether it [wants text](crate::InputMap::set_typing), which SDL sends only when asked.
    fn is_typing(&self) -> bool {
        false
    }
}

impl<F: FnMut(Event, Option<Duration>)> EventSink for F {
    fn receive(&mut self, event: Event, time: Option<Duration>) {
        self(event, time);
    }
}
