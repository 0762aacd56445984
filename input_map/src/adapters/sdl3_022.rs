//! Keys, mouse, wheel, touch, text, focus and gamepads from SDL 3, through sdl3 0.22.

use alloc::vec::{Drain, Vec};
use core::fmt;
use core::time::Duration;

use sdl3_022::event::{Event as SdlEvent, WindowEvent};
use sdl3_022::gamepad::{Axis, Button, Gamepad, GamepadType};
use sdl3_022::joystick::JoystickId;
use sdl3_022::keyboard::{Keycode, Scancode};
use sdl3_022::sys::events::SDL_EVENT_KEYMAP_CHANGED;
use sdl3_022::sys::keycode::SDL_KMOD_NONE;
use sdl3_022::sys::pen::SDL_PEN_TOUCHID;
use sdl3_022::sys::touch::{SDL_MOUSE_TOUCHID, SDL_TOUCH_MOUSEID};
use sdl3_022::video::Window;
use sdl3_022::{Error, GamepadSubsystem, Sdl, hint, mouse, timer};

use super::batch::Batch;
use crate::controls::keys::depends_on_layout;
use crate::{Code, Direction, Event, EventSink, Input, MouseButton, PadAxis, PadButton, PadKind};

/// Gives SDL's events to an input map. It opens each gamepad that is plugged in, tells the map what
/// the keyboard's layout prints on each key, and turns on SDL's text input while the map is typing.
///
/// ```no_run
/// # use sdl3_022 as sdl3;
/// use acron_input_map::{InputMap, sdl3_022::Adapter};
///
/// # let mut input = InputMap::builder().edges("jump", &["Space"]).build()?;
/// let sdl = sdl3::init()?;
/// let window = sdl.video()?.window("Game", 800, 600).build()?;
/// let (mut pump, mut adapter) = (sdl.event_pump()?, Adapter::new(&sdl, &window)?);
/// // Once a frame.
/// for event in adapter.feed(&mut input, pump.poll_iter()) {
///     if let sdl3::event::Event::Quit { .. } = event { /* ... */ }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Keys are positions. The cursor and fingers are in pixels, as `Window::size_in_pixels` counts them.
/// A gamepad's number is its `JoystickId`, which is new each time that it is plugged in. The sdl3 crate
/// tells only labels in ASCII, so a key such as Ö keeps its US name.
///
/// Under X11, SDL reports a key that repeats while focus arrives as a press. It also misses one click of
/// a mouse button that went up while the window was minimised.
pub struct Adapter {
    window: Window,
    subsystem: GamepadSubsystem,
    /// SDL reports only gamepads that are open.
    pads: Vec<(JoystickId, Gamepad)>,
    batch: Batch,
    passed_on: Vec<SdlEvent>,
    is_typing: bool,
}

impl fmt::Debug for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adapter").finish_non_exhaustive()
    }
}

impl Adapter {
    /// An adapter for the game's window.
    ///
    /// # Errors
    ///
    /// SDL cannot start its gamepad subsystem.
    pub fn new(sdl: &Sdl, window: &Window) -> Result<Self, Error> {
        // Whether gamepads work without focus is the map's setting.
        hint::set(hint::names::JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        let mut adapter = Self {
            window: window.clone(),
            subsystem: sdl.gamepad()?,
            pads: Vec::new(),
            batch: Batch::new(),
            passed_on: Vec::with_capacity(256),
            is_typing: false,
        };
        adapter.read_layout();
        for id in adapter.subsystem.gamepads()? {
            adapter.open(id);
        }
        Ok(adapter)
    }

    /// Gives a frame's events to `input`, and hands them back for the rest of the game.
    pub fn feed(
        &mut self,
        input: &mut impl EventSink,
        events: impl IntoIterator<Item = SdlEvent>,
    ) -> Drain<'_, SdlEvent> {
        self.read(events, input.is_typing());
        self.batch.flush(&mut |event, _| input.receive(event, None));
        self.passed_on.drain(..)
    }

    /// [`feed`](Self::feed) with SDL's timestamps, so that each event reaches the step in which it
    /// happened. `now` is on the clock that `GameLoop::run_frame` reads.
    ///
    /// Under X11, SDL stamps keys and the mouse as it polls them, so there they go to the next step.
    pub fn feed_at(
        &mut self,
        input: &mut impl EventSink,
        events: impl IntoIterator<Item = SdlEvent>,
        now: Duration,
    ) -> Drain<'_, SdlEvent> {
        let sdl_now = Duration::from_millis(timer::ticks());
        self.read(events, input.is_typing());
        self.batch.flush(&mut |event, stamp: Option<Duration>| {
            let time = stamp.map(|stamp| now.saturating_add(stamp).saturating_sub(sdl_now));
            input.receive(event, time);
        });
        self.passed_on.drain(..)
    }

    fn read(&mut self, events: impl IntoIterator<Item = SdlEvent>, is_typing: bool) {
        // Left on, it would open an IME or a keyboard on the screen during play.
        let text_input = self.window.subsystem().text_input();
        let was_typing = core::mem::replace(&mut self.is_typing, is_typing);
        match (was_typing, is_typing) {
            (false, true) => text_input.start(&self.window),
            (true, false) => text_input.stop(&self.window),
            _ => {}
        }
        let is_x11 = self.window.subsystem().current_video_driver() == "x11";
        for event in events {
            let stamp = Duration::from_nanos(event.get_timestamp());
            self.translate(&event, (!is_x11 || event.is_gamepad()).then_some(stamp));
            self.passed_on.push(event);
        }
    }

    fn translate(&mut self, event: &SdlEvent, time: Option<Duration>) {
        use SdlEvent::*;
        let mut emit = |event| self.batch.push(event, time);
        let in_pixels = |x, y| [x, y].map(|part: f32| part * self.window.pixel_density());
        let on_screen = |x: f32, y: f32| {
            let (width, height) = self.window.size_in_pixels();
            [x * width as f32, y * height as f32]
        };
        match *event {
            KeyDown { scancode, .. } | KeyUp { scancode, .. } => {
                let Some(code) = scancode.and_then(code) else {
                    return;
                };
                emit(match event {
                    KeyDown { repeat: false, .. } => Event::KeyDown(code),
                    KeyDown { .. } => Event::KeyAlreadyDown(code),
                    _ => Event::KeyUp(code),
                });
                match event {
                    KeyDown { .. } if code == Code::Backspace => emit(Event::Text('\u{8}')),
                    // The releases that SDL makes up have no code from the system.
                    KeyUp { raw: 1.., .. } => self.batch.certain = self.batch.events.len(),
                    _ => {}
                }
            }
            TextInput { ref text, .. } => text.chars().map(Event::Text).for_each(emit),
            // By default, SDL reports a finger as the mouse too, and a mouse or pen as a finger.
            MouseMotion { which, .. }
            | MouseButtonDown { which, .. }
            | MouseButtonUp { which, .. }
                if which == SDL_TOUCH_MOUSEID.0 => {}
            FingerDown { touch_id, .. }
                if [SDL_MOUSE_TOUCHID.0, SDL_PEN_TOUCHID.0].contains(&touch_id) => {}
            MouseMotion {
                x, y, xrel, yrel, ..
            } => {
                emit(Event::CursorMoved(in_pixels(x, y)));
                emit(Event::MouseMotion([xrel, yrel]));
            }
            MouseButtonDown { mouse_btn, .. } => emit(Event::MouseDown(mouse_button(mouse_btn))),
            MouseButtonUp { mouse_btn, .. } => emit(Event::MouseUp(mouse_button(mouse_btn))),
            MouseWheel { x, y, .. } => emit(Event::WheelLines([x, y])),
            FingerDown {
                finger_id, x, y, ..
            } => emit(Event::TouchDown(finger_id, on_screen(x, y))),
            FingerMotion {
                finger_id, x, y, ..
            } => emit(Event::TouchMoved(finger_id, on_screen(x, y))),
            FingerUp {
                finger_id, x, y, ..
            } => {
                emit(Event::TouchMoved(finger_id, on_screen(x, y)));
                emit(Event::TouchUp(finger_id));
            }
            FingerCanceled { finger_id, .. } => emit(Event::TouchCancelled(finger_id)),
            Window { win_event, .. } => match win_event {
                WindowEvent::FocusGained => emit(Event::FocusGained),
                WindowEvent::FocusLost => emit(Event::FocusLost),
                WindowEvent::MouseLeave => emit(Event::CursorLeft),
                _ => {}
            },
            GamepadButtonDown { which, button, .. } | GamepadButtonUp { which, button, .. } => {
                if let Some(button) = pad_button(button) {
                    let down = matches!(event, GamepadButtonDown { .. });
                    emit(Event::pad_button(number(which), button, down));
                }
            }
            GamepadAxisMotion {
                which, axis, value, ..
            } => {
                let (axis, sign) = pad_axis(axis);
                let position = sign * f32::from(value) / f32::from(i16::MAX);
                emit(Event::PadMoved(number(which), axis, position));
            }
            GamepadAdded { which, .. } => self.open(which),
            GamepadRemoved { which, .. } => {
                emit(Event::PadDisconnected(number(which)));
                self.pads.retain(|&(id, _)| id != which);
            }
            Unknown { type_, .. } if type_ == SDL_EVENT_KEYMAP_CHANGED.0 => self.read_layout(),
            _ => {}
        }
    }

    fn open(&mut self, id: JoystickId) {
        use GamepadType::*;
        if self.pads.iter().any(|&(other, _)| other == id) {
            return;
        }
        // It may have been unplugged again.
        let Ok(pad) = self.subsystem.open(id) else {
            return;
        };
        let kind = match pad.r#type() {
            Xbox360 | XboxOne => PadKind::Xbox,
            PS3 | PS4 | PS5 => PadKind::PlayStation,
            NintendoSwitchPro | NintendoSwitchJoyconPair => PadKind::Switch,
            _ => PadKind::Unknown,
        };
        self.batch.push(Event::PadConnected(number(id), kind), None);
        self.pads.push((id, pad));
    }

    fn read_layout(&mut self) {
        for scancode in (0..=Scancode::International3 as i32).filter_map(Scancode::from_i32) {
            let printed = Keycode::from_scancode(scancode, SDL_KMOD_NONE, true)
                .and_then(|key| char::from_u32(key as u32));
            let code = code(scancode).filter(|&code| depends_on_layout(code));
            if let Some((code, printed)) = code.zip(printed) {
                self.batch.push(Event::KeyLabel(code, printed), None);
            }
        }
    }
}

fn number(id: JoystickId) -> usize {
    id.raw() as usize
}

fn code(key: Scancode) -> Option<Code> {
    Some(match (key, Input::from_key_debug(key)) {
        (Scancode::NonUsHash, _) => Code::Backslash,
        (Scancode::NonUsBackslash, _) => Code::IntlBackslash,
        (Scancode::International1, _) => Code::IntlRo,
        (Scancode::International2, _) => Code::KanaMode,
        (Scancode::International3, _) => Code::IntlYen,
        (Scancode::International4, _) => Code::Convert,
        (Scancode::International5, _) => Code::NonConvert,
        (Scancode::AcBack, _) => Code::BrowserBack,
        (_, Some(Input::Key(code))) => code,
        _ => return None,
    })
}

fn mouse_button(button: mouse::MouseButton) -> MouseButton {
    match button {
        mouse::MouseButton::Left => MouseButton::Left,
        mouse::MouseButton::Middle => MouseButton::Middle,
        mouse::MouseButton::Right => MouseButton::Right,
        mouse::MouseButton::X1 => MouseButton::Back,
        mouse::MouseButton::X2 => MouseButton::Forward,
        mouse::MouseButton::Unknown => MouseButton::Other(0),
    }
}

/// The axis, and its sign: SDL's y is down.
fn pad_axis(axis: Axis) -> (PadAxis, f32) {
    match axis {
        Axis::LeftX => (PadAxis::LeftStickX, 1.0),
        Axis::LeftY => (PadAxis::LeftStickY, -1.0),
        Axis::RightX => (PadAxis::RightStickX, 1.0),
        Axis::RightY => (PadAxis::RightStickY, -1.0),
        Axis::TriggerLeft => (PadAxis::LeftTrigger, 1.0),
        Axis::TriggerRight => (PadAxis::RightTrigger, 1.0),
    }
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftShoulder => PadButton::LeftShoulder,
        Button::RightShoulder => PadButton::RightShoulder,
        Button::LeftStick => PadButton::LeftStickClick,
        Button::RightStick => PadButton::RightStickClick,
        Button::Back => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Guide => PadButton::Guide,
        Button::DPadUp => PadButton::DPad(Direction::Up),
        Button::DPadDown => PadButton::DPad(Direction::Down),
        Button::DPadLeft => PadButton::DPad(Direction::Left),
        Button::DPadRight => PadButton::DPad(Direction::Right),
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
