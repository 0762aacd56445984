//! Events of winit 0.30.

pub(crate) mod page;

use winit_030::event::{
    self as winit, DeviceEvent, ElementState, Ime, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit_030::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use super::platform::Platform;
use crate::controls::keys::{LEGACY_META, with_common_keys};
use crate::{Code, Event, IntoEvents, MouseButton};

/// Keys, text, mouse buttons, the wheel, the cursor, touches and focus. Pass every window event.
///
/// An IME's text comes only while `Window::set_ime_allowed` is on.
impl IntoEvents for &WindowEvent {
    fn for_each_event(self, mut emit: impl FnMut(Event)) {
        match *self {
            WindowEvent::KeyboardInput {
                ref event,
                is_synthetic,
                ..
            } => {
                let (physical, logical) = (event.physical_key, &event.logical_key);
                KeyReport {
                    physical,
                    logical,
                    text: event.text.as_deref(),
                    state: event.state,
                    repeat: event.repeat,
                    is_synthetic,
                }
                .for_each_event(emit);
            }
            WindowEvent::Ime(Ime::Commit(ref text)) => text.chars().map(Event::Text).for_each(emit),
            WindowEvent::MouseInput { state, button, .. } => emit(match state {
                ElementState::Pressed => Event::MouseDown(mouse_button(button)),
                ElementState::Released => Event::MouseUp(mouse_button(button)),
            }),
            // To winit, positive x moves the content right, which is scrolling left.
            WindowEvent::MouseWheel { delta, .. } => match delta {
                MouseScrollDelta::LineDelta(x, y) => emit(Platform::CURRENT.wheel_lines([-x, y])),
                MouseScrollDelta::PixelDelta(by) => {
                    Platform::CURRENT.wheel_pixels([-by.x, by.y], page::pixel_ratio(), emit);
                }
            },
            // Only Shift: on Windows, AltGr hides Ctrl and Alt from this event while they are down.
            WindowEvent::ModifiersChanged(modifiers) if !modifiers.state().shift_key() => {
                emit(Event::NoShiftDown);
            }
            WindowEvent::CursorMoved { position, .. } => emit(Event::CursorMoved(position.into())),
            WindowEvent::CursorLeft { .. } => emit(Event::CursorLeft),
            WindowEvent::Touch(Touch {
                id,
                phase,
                location,
                ..
            }) => match phase {
                TouchPhase::Started => emit(Event::TouchDown(id, location.into())),
                TouchPhase::Moved => emit(Event::TouchMoved(id, location.into())),
                TouchPhase::Ended => {
                    emit(Event::TouchMoved(id, location.into()));
                    emit(Event::TouchUp(id));
                }
                TouchPhase::Cancelled => emit(Event::TouchCancelled(id)),
            },
            WindowEvent::Focused(true) => emit(Event::FocusGained),
            WindowEvent::Focused(false) => emit(Event::FocusLost),
            _ => {}
        }
    }
}

/// Raw mouse motion. The rest is left out, because it comes as window events too.
impl IntoEvents for &DeviceEvent {
    fn for_each_event(self, mut emit: impl FnMut(Event)) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = *self {
            emit(Event::MouseMotion([x as f32, y as f32]));
        }
    }
}

/// Window events and device events in one, as `acron_fixed_loop`'s runner gives them.
impl<T> IntoEvents for &winit::Event<T> {
    fn for_each_event(self, emit: impl FnMut(Event)) {
        match self {
            winit::Event::WindowEvent { event, .. } => event.for_each_event(emit),
            winit::Event::DeviceEvent { event, .. } => event.for_each_event(emit),
            _ => {}
        }
    }
}

/// The fields of a `KeyEvent` that are read. Tests need it, because only winit can make a `KeyEvent`.
pub(super) struct KeyReport<'a> {
    pub(super) physical: PhysicalKey,
    pub(super) logical: &'a Key,
    pub(super) text: Option<&'a str>,
    pub(super) state: ElementState,
    pub(super) repeat: bool,
    pub(super) is_synthetic: bool,
}

impl IntoEvents for KeyReport<'_> {
    fn for_each_event(self, mut emit: impl FnMut(Event)) {
        match (self.state, code(self.physical)) {
            (_, None) => {}
            // Only some platforms send these on losing focus, which cancels everything anyway.
            (ElementState::Released, _) if self.is_synthetic => {}
            (ElementState::Released, Some(code)) => Platform::CURRENT.key_up(code, &mut emit),
            // On gaining focus, X11 follows a synthetic press with one that looks real. Noting the
            // key as down makes that one a repeat.
            (ElementState::Pressed, Some(code)) if self.is_synthetic || self.repeat => {
                emit(Event::KeyAlreadyDown(code));
            }
            (ElementState::Pressed, Some(code)) => {
                if let Some(printed) = character(self.logical) {
                    emit(Event::KeyLabel(code, printed));
                }
                Platform::CURRENT.key_down(code, page::is_meta_down(), &mut emit);
            }
        }
        if self.state.is_pressed() && !self.is_synthetic {
            // A browser gives Backspace no text.
            let is_backspace = *self.logical == NamedKey::Backspace;
            let text = if is_backspace {
                "\u{8}"
            } else {
                self.text.unwrap_or_default()
            };
            let is_text = |typed: &char| is_backspace || !typed.is_control();
            text.chars().filter(is_text).map(Event::Text).for_each(emit);
        }
    }
}

fn character(key: &Key) -> Option<char> {
    match key {
        Key::Character(text) => text.parse().ok(),
        Key::Dead(accent) => *accent,
        _ => None,
    }
}

#[allow(
    deprecated,
    reason = "keyboards that send the legacy codes can still bind them"
)]
fn code(key: PhysicalKey) -> Option<Code> {
    let PhysicalKey::Code(key) = key else {
        return None;
    };
    macro_rules! translate {
        ($($name:ident)*) => {
            match key {
                $(KeyCode::$name => Some(Code::$name),)*
                KeyCode::SuperLeft => Some(Code::MetaLeft),
                KeyCode::SuperRight => Some(Code::MetaRight),
                KeyCode::Meta => Some(LEGACY_META),
                _ => None,
            }
        };
    }
    with_common_keys!(translate:)
}

fn mouse_button(button: winit::MouseButton) -> MouseButton {
    match button {
        winit::MouseButton::Left => MouseButton::Left,
        winit::MouseButton::Middle => MouseButton::Middle,
        winit::MouseButton::Right => MouseButton::Right,
        winit::MouseButton::Back => MouseButton::Back,
        winit::MouseButton::Forward => MouseButton::Forward,
        winit::MouseButton::Other(number) => MouseButton::Other(number),
    }
}

#[cfg(test)]
mod tests;
