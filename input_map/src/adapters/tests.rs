//! One table of what a player does and what the game must see, for every adapter that has the device.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use self::Deed::*;
use crate::{Event, InputMap, IntoEvents, TouchRegion};

/// What the player does. Each library reports it in its own way.
#[derive(Clone, Copy, Debug)]
enum Deed {
    Down(Key),
    Up(Key),
    /// The system repeats a key that is held.
    Repeat(Key),
    /// An IME commits this.
    Commit(&'static str),
    Click(bool),
    /// One notch of the wheel, right and up.
    Notch(i8, i8),
    /// A finger lands on the button, or lifts.
    Finger(bool),
    /// The system takes the finger.
    FingerTaken,
    /// Another window takes the focus, with these keys held.
    Leave(&'static [Key]),
    Return,
    South(bool),
    /// The left stick, up.
    Stick(f32),
    Trigger(f32),
    Unplug,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Key {
    Space,
    W,
    Backspace,
}

impl Key {
    fn text(self) -> &'static str {
        match self {
            Self::Space => " ",
            Self::W => "w",
            Self::Backspace => "\u{8}",
        }
    }
}

/// Frames, each with what the player does in it and what its step sees: `+` for each press, `-` for the
/// player's release, `x` for a cancelled one and `=` for a hold. Text is in quotes.
type Scenario = (&'static str, &'static [(&'static [Deed], &'static str)]);

const SPACE: [Deed; 2] = [Down(Key::Space), Up(Key::Space)];

#[rustfmt::skip]
const IN_A_WINDOW: &[Scenario] = &[
    ("three taps in a frame are three", &[
        (&[SPACE[0], SPACE[1], SPACE[0], SPACE[1], SPACE[0], SPACE[1]], "fire+++- '   '"),
    ]),
    ("repeats type, and press nothing", &[
        (&[Down(Key::W), Repeat(Key::W)], "walk+= 'ww'"),
        (&[Repeat(Key::W), Up(Key::W)], "walk- 'w'"),
    ]),
    ("Backspace and an IME type", &[
        (&[Down(Key::Backspace), Repeat(Key::Backspace), Up(Key::Backspace), Commit("日本")], "'\u{8}\u{8}日本'"),
    ]),
    ("lost focus cancels a key", &[
        (&[SPACE[0], Down(Key::W)], "fire+= walk+= ' w'"),
        (&[Leave(&[Key::Space, Key::W])], "firex walkx"),
        (&[Return], ""),
        (&SPACE, "fire+- ' '"),
    ]),
    ("lost focus cancels a click", &[
        (&[Click(true)], "fire+="),
        (&[Leave(&[])], "firex"),
    ]),
    ("a press in the frame that loses focus counts", &[
        (&[SPACE[0], Leave(&[Key::Space])], "fire+x ' '"),
    ]),
    ("a release before Alt+Tab is the player's", &[
        (&[SPACE[0]], "fire+= ' '"),
        (&[SPACE[1], Down(Key::W), Leave(&[Key::W])], "fire- walk+x 'w'"),
    ]),
    ("a key that still repeats when focus returns is no press", &[
        (&[SPACE[0]], "fire+= ' '"),
        (&[Leave(&[Key::Space])], "firex"),
        (&[Return, Repeat(Key::Space), SPACE[1]], "' '"),
    ]),
    ("clicks count", &[
        (&[Click(true), Click(false), Click(true)], "fire++-="),
    ]),
    ("a notch is a notch", &[
        (&[Notch(0, 1), Notch(0, 1), Notch(0, -1)], "up++- down+-"),
        (&[Notch(1, 0)], "right+-"),
    ]),
    ("a finger is no click", &[
        (&[Finger(true)], "touch+="),
        (&[Finger(false), Finger(true)], "touch+-="),
        (&[FingerTaken], "touchx"),
    ]),
];

#[rustfmt::skip]
const ON_A_PAD: &[Scenario] = &[
    ("two taps in a frame are two", &[
        (&[South(true), South(false), South(true), South(false)], "fire++-"),
    ]),
    ("a stick's up is up, and a trigger presses once", &[
        (&[Stick(1.0), Trigger(0.6), Trigger(1.0)], "walk+= aim+="),
        (&[Stick(0.0), Trigger(0.0)], "walk- aim-"),
    ]),
    ("unplugging cancels", &[
        (&[South(true), Stick(1.0), Trigger(1.0)], "fire+= walk+= aim+="),
        (&[Unplug], "firex walkx aimx"),
    ]),
    ("a press in the frame of unplugging counts", &[
        (&[Trigger(1.0), Trigger(0.0), Trigger(1.0), Unplug], "aim++x"),
    ]),
];

fn controls() -> InputMap<&'static str> {
    let mut input = InputMap::builder()
        .held("fire", &["Space", "LMB", "PadSouth"])
        .held("walk", &["W", "LeftStickUp"])
        .held("aim", &["RightTrigger"])
        .edges("up", &["WheelUp"])
        .edges("down", &["WheelDown"])
        .edges("right", &["WheelRight"])
        .held("touch", &["T"])
        .build()
        .unwrap();
    let button = TouchRegion::button("touch", [150.0, 50.0]..[250.0, 150.0]);
    input.set_touch_regions(&[button]).unwrap();
    input
}

fn seen(input: &InputMap<&'static str>, text: &str) -> String {
    let (state, mut words) = (input.state(), vec![]);
    for action in input.actions() {
        let mut marks = "+".repeat(state.presses(action) as usize);
        if state.just_released(action) {
            marks.push(if state.just_cancelled(action) {
                'x'
            } else {
                '-'
            });
        }
        marks.extend(state.is_held(action).then_some('='));
        words.extend((!marks.is_empty()).then(|| format!("{action}{marks}")));
    }
    words.extend((!text.is_empty()).then(|| format!("'{text}'")));
    words.join(" ")
}

/// `start` makes a fresh adapter, as a function from a frame's deeds to its events.
fn play<F: FnMut(&[Deed]) -> Vec<Event>>(table: &[Scenario], start: impl Fn() -> F) {
    for (name, frames) in table {
        let (mut input, mut adapter) = (controls(), start());
        for (deeds, expected) in *frames {
            let (events, mut text) = (adapter(deeds), String::new());
            for event in &events {
                input.handle(event);
                if let Event::Text(typed) = event {
                    text.push(*typed);
                }
            }
            assert_eq!(seen(&input, &text), *expected, "{name}: {events:?}");
            input.end_step();
        }
    }
}

#[test]
fn winit() {
    play(IN_A_WINDOW, || through_winit);
}

#[test]
fn miniquad() {
    play(IN_A_WINDOW, through_miniquad);
}

#[test]
fn gilrs() {
    play(ON_A_PAD, || through_gilrs);
}

/// SDL runs on one thread only, so this is one test.
#[test]
fn sdl() {
    sdl3_022::hint::set(sdl3_022::hint::names::VIDEO_DRIVER, "dummy");
    let sdl = sdl3_022::init().unwrap();
    let window = sdl.video().unwrap().window("", 400, 200).build().unwrap();
    for table in [IN_A_WINDOW, ON_A_PAD] {
        play(table, || through_sdl(&sdl, &window));
    }
}

// How each library reports a deed, as seen on X11 and in its source.

/// Where the finger is, in a window of 400 by 200.
const FINGER: [f32; 2] = [200.0, 100.0];

fn through_winit(deeds: &[Deed]) -> Vec<Event> {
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
fn through_miniquad() -> impl FnMut(&[Deed]) -> Vec<Event> {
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

fn through_gilrs(deeds: &[Deed]) -> Vec<Event> {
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

fn through_sdl(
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
