//! Keys, mouse, wheel, touch, text and focus from miniquad 0.4, and so from macroquad.

use alloc::vec::Vec;
use core::ops::Range;
use std::time::{Duration, Instant};

use miniquad_04::{self as miniquad, EventHandler, KeyCode, KeyMods, TouchPhase};

use super::batch::Batch;
use super::platform::Platform;
use crate::{Code, Event, EventSink, Input, MouseButton};

/// A key that is still held repeats within this time of focus coming back.
const REPEAT_GAP: Duration = Duration::from_millis(150);
const WINDOWS_NOTCH: f32 = 120.0;
const WAYLAND_NOTCH: f32 = 15.0;
const MACOS_LINE: f32 = 10.0;

/// Gives miniquad's events to an input map, in order: three taps in one frame are three presses.
///
/// ```no_run
/// use acron_input_map::{InputMap, miniquad_04::Adapter};
/// use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
///
/// # let mut input = InputMap::builder().edges("jump", &["Space"]).build().unwrap();
/// let (mut adapter, subscriber) = (Adapter::new(), register_input_subscriber());
/// // Once a frame.
/// adapter.feed(&mut input, |to| repeat_all_miniquad_input(to, subscriber));
/// ```
///
/// Without macroquad, pass each call of your own `EventHandler` on to this one, and feed with `|_| {}`.
///
/// **On Linux, a key is what the layout prints on it**, and not a position: on AZERTY, `W` is in the
/// bottom row, and the digits are unknown. miniquad has no gamepads and no timestamps. Mouse motion is
/// the cursor's, which has no bounds while macroquad grabs it.
#[derive(Debug)]
pub struct Adapter {
    platform: Platform,
    batch: Batch,
    /// The keys that are down, and whether focus was lost since.
    keys: Vec<(Code, bool)>,
    focused_at: Option<Instant>,
    cursor: Option<[f32; 2]>,
    /// The latest report about the mouse, which the next may show to be false: its place, and its events.
    last_pointer: Option<([f32; 2], Range<usize>)>,
    has_raw_motion: bool,
    is_unknown_button_down: bool,
}

impl Default for Adapter {
    fn default() -> Self {
        Self::new()
    }
}

impl Adapter {
    /// An adapter that has seen no event.
    pub fn new() -> Self {
        Self {
            platform: Platform::CURRENT,
            batch: Batch::new(),
            keys: Vec::with_capacity(64),
            focused_at: None,
            cursor: None,
            last_pointer: None,
            has_raw_motion: false,
            is_unknown_button_down: false,
        }
    }

    /// Lets `replay` pass it the frame's events, and then gives all that it has to `input`.
    pub fn feed(&mut self, input: &mut impl EventSink, replay: impl FnOnce(&mut Self)) {
        replay(self);
        self.last_pointer = None;
        self.batch.flush(input);
    }

    fn push(&mut self, event: Event) {
        self.batch.push(event, None);
    }

    fn last(&self) -> Option<Event> {
        self.batch.events.last().map(|&(event, _)| event)
    }

    /// Moves the cursor, and then presses or releases a button.
    fn point(&mut self, at: [f32; 2], click: Option<Event>) {
        let (cursor_before, before) = (self.cursor.replace(at), self.batch.events.len());
        // Under a grab, macroquad's motions and its clicks count from different places.
        if click.is_some() && cursor_before.is_some() {
            self.cursor = cursor_before;
        } else {
            self.push(Event::CursorMoved(at));
        }
        match (click, cursor_before) {
            (Some(click), _) => self.push(click),
            (None, Some([x, y])) if !self.has_raw_motion => {
                self.push(Event::MouseMotion([at[0] - x, at[1] - y]));
            }
            _ => {}
        }
        self.last_pointer = Some((at, before..self.batch.events.len()));
    }

    /// Takes back the report just before this one, if that was about the mouse at this place. The
    /// cursor's next position is then no motion.
    fn take_back_pointer(&mut self, at: [f32; 2]) {
        let length = self.batch.events.len();
        let last = self.last_pointer.take();
        if let Some((_, events)) =
            last.filter(|(place, events)| *place == at && events.end == length)
        {
            self.batch.events.truncate(events.start);
            self.cursor = None;
        }
    }

    /// Notes that a key is down, and tells whether that is a press.
    fn is_press(&mut self, code: Code, repeat: bool) -> bool {
        let was_lost = self.keys.contains(&(code, true));
        self.keys.retain(|&(other, _)| other != code);
        self.keys.push((code, false));
        // On X11, a key that went up without focus has its next press marked as a repeat.
        !repeat || (was_lost && self.focused_at.is_some_and(|at| at.elapsed() > REPEAT_GAP))
    }
}

impl EventHandler for Adapter {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        let Some(code) = code(key) else { return };
        // On X11, a character comes before its key.
        let is_early = self.platform == Platform::Other
            && matches!(self.last(), Some(Event::Text(typed)) if !typed.is_control());
        let early = is_early.then(|| self.batch.events.pop()).flatten();
        if self.is_press(code, repeat) {
            self.platform
                .key_down(code, mods.logo, |event| self.batch.push(event, None));
        } else {
            self.push(Event::KeyAlreadyDown(code));
        }
        self.batch.events.extend(early);
        if code == Code::Backspace {
            self.push(Event::Text('\u{8}'));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, mods: KeyMods) {
        let Some(code) = code(key) else { return };
        self.keys.retain(|&(other, _)| other != code);
        if matches!(code, Code::ShiftLeft | Code::ShiftRight) && !mods.shift {
            self.push(Event::NoShiftDown);
        }
        self.platform
            .key_up(code, |event| self.batch.push(event, None));
    }

    fn char_event(&mut self, typed: char, _: KeyMods, _: bool) {
        // Backspace goes with its key. macOS gives private characters for the arrows and F keys.
        if typed.is_control() || ('\u{f700}'..='\u{f8ff}').contains(&typed) {
            return;
        }
        match self.last() {
            Some(Event::KeyDown(code)) if self.platform != Platform::Other => {
                self.push(Event::KeyLabel(code, typed));
            }
            _ => {}
        }
        self.push(Event::Text(typed));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        // macroquad reports entering the window with a button held as its release, just before the
        // motion to that place. A real release comes after the motion.
        let is_release = matches!(self.last(), Some(Event::MouseUp(_)));
        if self.platform == Platform::Other && is_release && self.cursor != Some([x, y]) {
            self.take_back_pointer([x, y]);
        }
        self.point([x, y], None);
    }

    fn raw_mouse_motion(&mut self, x: f32, y: f32) {
        self.has_raw_motion = true;
        self.push(Event::MouseMotion([x, y]));
    }

    fn mouse_leave_event(&mut self) {
        self.cursor = None;
        self.push(Event::CursorLeft);
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        match mouse_button(button) {
            Some(button) => self.point([x, y], Some(Event::MouseDown(button))),
            None => self.is_unknown_button_down = true,
        }
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        if let Some(button) = mouse_button(button) {
            self.point([x, y], Some(Event::MouseUp(button)));
        } else if !core::mem::take(&mut self.is_unknown_button_down) {
            // So macroquad reports entering the window with no button held. One may have gone up outside.
            self.cursor = None;
            for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
                self.push(Event::MouseUp(button));
            }
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let emit = |event| self.batch.push(event, None);
        let event = match self.platform {
            Platform::Browser => {
                return Platform::Browser.wheel_pixels([-x, y].map(f64::from), 1.0, emit);
            }
            Platform::Windows => Event::WheelLines([x, y].map(|part| part / WINDOWS_NOTCH)),
            // A touchpad gives whole pixels, and a wheel accelerated lines, which are never whole.
            Platform::MacOs if x.fract() == 0.0 && y.fract() == 0.0 => Event::WheelPixels([-x, y]),
            Platform::MacOs => Platform::MacOs.wheel_lines([-x, y].map(|part| part / MACOS_LINE)),
            Platform::Other if x.abs() + y.abs() == 1.0 => Event::WheelLines([-x, y]),
            Platform::Other => Event::WheelLines([x, y].map(|part| part / WAYLAND_NOTCH)),
        };
        self.push(event);
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        // By default, macroquad first reports each touch as the mouse.
        self.take_back_pointer([x, y]);
        if phase == TouchPhase::Ended {
            self.push(Event::TouchMoved(id, [x, y]));
        }
        self.push(match phase {
            TouchPhase::Started => Event::TouchDown(id, [x, y]),
            TouchPhase::Moved => Event::TouchMoved(id, [x, y]),
            TouchPhase::Ended => Event::TouchUp(id),
            TouchPhase::Cancelled => Event::TouchCancelled(id),
        });
    }

    fn window_minimized_event(&mut self) {
        self.keys.iter_mut().for_each(|(_, lost)| *lost = true);
        self.last_pointer = None;
        self.push(Event::FocusLost);
    }

    fn window_restored_event(&mut self) {
        self.focused_at = (self.platform == Platform::Other).then(Instant::now);
        self.push(Event::FocusGained);
    }
}

fn code(key: KeyCode) -> Option<Code> {
    match (key, Input::from_key_debug(key)) {
        (KeyCode::World1 | KeyCode::World2, _) => Some(Code::IntlBackslash),
        (KeyCode::Back, _) => Some(Code::BrowserBack),
        (_, Some(Input::Key(code))) => Some(code),
        _ => None,
    }
}

fn mouse_button(button: miniquad::MouseButton) -> Option<MouseButton> {
    match button {
        miniquad::MouseButton::Left => Some(MouseButton::Left),
        miniquad::MouseButton::Middle => Some(MouseButton::Middle),
        miniquad::MouseButton::Right => Some(MouseButton::Right),
        miniquad::MouseButton::Unknown => None,
    }
}

#[cfg(test)]
mod tests;
