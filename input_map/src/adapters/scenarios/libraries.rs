//! How each library reports a deed, as seen on X11 and in its source.

use alloc::vec;
use alloc::vec::Vec;

use super::Deed::{self, *};
use super::Key;
use crate::{Event, IntoEvents};

/// Where the finger is, in a window of 400 by 200.
const FINGER: [f32; 2] = [200.0, 100.0];

pub(super) fn winit(deeds: &[Deed]) -> Vec<Event> {
    use winit_030::event::ElementState::{Pressed, Released};
    use winit_030::event::{
        DeviceId, Ime, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
    };
    use winit_030::keyboard::{self, KeyCode, NamedKey};

    let (mut events, device_id) = (Vec::new(), DeviceId::dummy());
    let touch = |phase| {
        WindowEvent::Touch(Touch {
            device_id,
            phase,
            location: FINGER.into(),
            force: None,
            id: 3,
        })
    };
    for &deed in deeds {
        let mut key = |key: Key, state, repeat, is_synthetic| {
            let (physical, logical) = match key {
                Key::Space => (KeyCode::Space, NamedKey::Space.into()),
                Key::W => (KeyCode::KeyW, keyboard::Key::Character("w".into())),
                Key::Backspace => (KeyCode::Backspace, NamedKey::Backspace.into()),
            };
            let (physical, logical, text) = (physical.into(), &logical, Some(key.text()));
            crate::adapters::winit_030::KeyReport {
                physical,
                logical,
                text,
                state,
                repeat,
                is_synthetic,
            }
            .for_each_event(|event| events.push(event));
            WindowEvent::RedrawRequested
        };
        let event = match deed {
            Down(which) => key(which, Pressed, false, false),
            Up(which) => key(which, Released, false, false),
            Repeat(which) => key(which, Pressed, true, false),
            Commit(text) => WindowEvent::Ime(Ime::Commit(text.into())),
            Click(down) => WindowEvent::MouseInput {
                device_id,
                state: if down { Pressed } else { Released },
                button: MouseButton::Left,
            },
            Notch(x, y) => WindowEvent::MouseWheel {
                device_id,
                delta: MouseScrollDelta::LineDelta((-x).into(), y.into()),
                phase: TouchPhase::Moved,
            },
            Finger(true) => touch(TouchPhase::Started),
            Finger(false) => touch(TouchPhase::Ended),
            FingerTaken => touch(TouchPhase::Cancelled),
            Leave(held) => {
                held.iter()
                    .for_each(|&which| _ = key(which, Released, false, true));
                WindowEvent::Focused(false)
            }
            Return => WindowEvent::Focused(true),
            _ => panic!("winit has no gamepads"),
        };
        event.for_each_event(|event| events.push(event));
    }
    events
}

/// As macroquad passes it on.
pub(super) fn miniquad() -> impl FnMut(&[Deed]) -> Vec<Event> {
    use miniquad_04::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

    let mut adapter = crate::miniquad_04::Adapter::on_linux();
    let (mods, [x, y]) = (KeyMods::default(), FINGER);
    let code = |key| match key {
        Key::Space => KeyCode::Space,
        Key::W => KeyCode::W,
        Key::Backspace => KeyCode::Backspace,
    };
    move |deeds| {
        for &deed in deeds {
            match deed {
                Down(key) | Repeat(key) => {
                    let repeat = matches!(deed, Repeat(_));
                    adapter.char_event(key.text().parse().unwrap(), mods, repeat);
                    adapter.key_down_event(code(key), mods, repeat);
                }
                Up(key) => adapter.key_up_event(code(key), mods),
                Commit(text) => text
                    .chars()
                    .for_each(|typed| adapter.char_event(typed, mods, false)),
                Click(true) => adapter.mouse_button_down_event(MouseButton::Left, x, y),
                Click(false) => adapter.mouse_button_up_event(MouseButton::Left, x, y),
                Notch(x, y) => adapter.mouse_wheel_event((-x).into(), y.into()),
                Finger(true) => {
                    adapter.mouse_button_down_event(MouseButton::Left, x, y);
                    adapter.touch_event(TouchPhase::Started, 3, x, y);
                }
                Finger(false) => {
                    adapter.mouse_button_up_event(MouseButton::Left, x, y);
                    adapter.touch_event(TouchPhase::Ended, 3, x, y);
                }
                FingerTaken => adapter.touch_event(TouchPhase::Cancelled, 3, x, y),
                Leave(held) => {
                    held.iter()
                        .for_each(|&key| adapter.key_up_event(code(key), mods));
                    adapter.window_minimized_event();
                }
                Return => adapter.window_restored_event(),
                _ => panic!("miniquad has no gamepads"),
            }
        }
        let mut events = Vec::new();
        adapter.feed(&mut |event, _| events.push(event), |_| {});
        events
    }
}

pub(super) fn gilrs(deeds: &[Deed]) -> Vec<Event> {
    use gilrs_011::EventType::*;
    use gilrs_011::{Axis, Button};

    let (mut events, native) = (Vec::new(), Button::South.to_nec().unwrap());
    let reports = deeds.iter().flat_map(|&deed| match deed {
        South(true) => vec![
            ButtonPressed(Button::South, native),
            ButtonChanged(Button::South, 1.0, native),
        ],
        South(false) => vec![
            ButtonReleased(Button::South, native),
            ButtonChanged(Button::South, 0.0, native),
        ],
        Stick(up) => vec![AxisChanged(Axis::LeftStickY, up, native)],
        Trigger(to) => vec![ButtonChanged(Button::RightTrigger2, to, native)],
        Unplug => vec![Disconnected],
        _ => panic!("gilrs has only gamepads"),
    });
    for report in reports {
        crate::gilrs_011::translate(0, report, |event| events.push(event));
    }
    events
}

pub(super) fn sdl(
    sdl: &sdl3_022::Sdl,
    window: &sdl3_022::video::Window,
) -> impl FnMut(&[Deed]) -> Vec<Event> + use<> {
    let mut adapter = crate::sdl3_022::Adapter::new(sdl, window).unwrap();
    move |deeds| {
        let (reports, mut events) = (deeds.iter().flat_map(|&deed| sdl_reports(deed)), Vec::new());
        adapter.feed(&mut |event, _| events.push(event), reports);
        events
    }
}

#[rustfmt::skip]
fn sdl_reports(deed: Deed) -> Vec<sdl3_022::event::Event> {
    use sdl3_022::event::{Event::*, WindowEvent};
    use sdl3_022::gamepad::{Axis, Button};
    use sdl3_022::keyboard::{Mod, Scancode};
    use sdl3_022::mouse::{MouseButton, MouseWheelDirection};

    let (timestamp, window_id, keycode, keymod, pad) = (0, 1, None, Mod::NOMOD, 7.into());
    let scancode = |key| Some(match key {
        Key::Space => Scancode::Space,
        Key::W => Scancode::W,
        Key::Backspace => Scancode::Backspace,
    });
    let up = |key, raw| KeyUp { timestamp, window_id, keycode, scancode: scancode(key), keymod, repeat: false, which: 0, raw };
    let text = |text: &str| TextInput { timestamp, window_id, text: text.into() };
    let (mouse_btn, clicks, x, y, finger_mouse) = (MouseButton::Left, 1, 0.5, 0.5, u32::MAX);
    let click = |down, which| match down {
        true => MouseButtonDown { timestamp, window_id, which, mouse_btn, clicks, x, y },
        false => MouseButtonUp { timestamp, window_id, which, mouse_btn, clicks, x, y },
    };
    let (touch_id, finger_id, dx, dy, pressure) = (1, 3, 0.0, 0.0, 1.0);
    let focus = |win_event| Window { timestamp, window_id, win_event };
    let moved = |axis, to: f32| GamepadAxisMotion { timestamp, which: pad, axis, value: (to * 32767.0) as i16 };
    let south_up = GamepadButtonUp { timestamp, which: pad, button: Button::South };
    match deed {
        Down(key) | Repeat(key) => {
            let repeat = matches!(deed, Repeat(_));
            let down = KeyDown { timestamp, window_id, keycode, scancode: scancode(key), keymod, repeat, which: 0, raw: 9 };
            [down].into_iter().chain((key != Key::Backspace).then(|| text(key.text()))).collect()
        }
        Up(key) => vec![up(key, 9)],
        Commit(committed) => vec![text(committed)],
        Click(down) => vec![click(down, 0)],
        Notch(x, y) => vec![MouseWheel {
            timestamp, window_id, which: 0, x: x.into(), y: y.into(), direction: MouseWheelDirection::Normal,
            mouse_x: 0.0, mouse_y: 0.0, integer_x: x.into(), integer_y: y.into(),
        }],
        Finger(true) => vec![click(true, finger_mouse), FingerDown { timestamp, touch_id, finger_id, x, y, dx, dy, pressure, window_id }],
        Finger(false) => vec![click(false, finger_mouse), FingerUp { timestamp, touch_id, finger_id, x, y, dx, dy, pressure, window_id }],
        FingerTaken => vec![FingerCanceled { timestamp, touch_id, finger_id, x, y, dx, dy, pressure, window_id }],
        Leave(held) => {
            let rest = [click(false, 0), focus(WindowEvent::MouseLeave), focus(WindowEvent::FocusLost)];
            held.iter().map(|&key| up(key, 0)).chain(rest).collect()
        }
        Return => vec![focus(WindowEvent::FocusGained)],
        South(true) => vec![GamepadButtonDown { timestamp, which: pad, button: Button::South }],
        South(false) => vec![south_up],
        Stick(up) => vec![moved(Axis::LeftY, -up)],
        Trigger(to) => vec![moved(Axis::TriggerRight, to)],
        Unplug => vec![moved(Axis::LeftY, 0.0), moved(Axis::TriggerRight, 0.0), south_up, GamepadRemoved { timestamp, which: pad }],
    }
}
