use alloc::format;
use alloc::vec::Vec;

use winit_030::dpi::PhysicalPosition;
use winit_030::event::ElementState::{Pressed, Released};
use winit_030::event::{DeviceId, TouchPhase};
use winit_030::keyboard::{ModifiersState, NativeKeyCode};

use super::*;
use crate::InputMap;

const TAB: Key = Key::Named(NamedKey::Tab);

fn events(source: impl IntoEvents) -> Vec<Event> {
    let mut events = Vec::new();
    source.for_each_event(|event| events.push(event));
    events
}

fn real(key: KeyCode, logical: &Key, state: ElementState) -> KeyReport<'_> {
    KeyReport {
        physical: key.into(),
        logical,
        text: None,
        state,
        repeat: false,
        is_synthetic: false,
    }
}

fn tab(state: ElementState) -> KeyReport<'static> {
    real(KeyCode::Tab, &TAB, state)
}

fn scores() -> InputMap<&'static str> {
    InputMap::builder()
        .held("scores", &["tab"])
        .build()
        .unwrap()
}

#[test]
fn a_key_is_its_position_and_tells_what_it_typed() {
    for (logical, typed) in [
        (Key::Character("z".into()), 'z'),
        (Key::Dead(Some('^')), '^'),
    ] {
        let expected = [
            Event::KeyLabel(Code::KeyW, typed),
            Event::KeyDown(Code::KeyW),
        ];
        assert_eq!(events(real(KeyCode::KeyW, &logical, Pressed)), expected);
    }
    assert_eq!(events(tab(Released)), [Event::KeyUp(Code::Tab)]);
}

#[test]
fn a_repeat_is_a_key_that_is_down_and_an_unidentified_key_gives_only_its_text() {
    assert_eq!(
        events(KeyReport {
            repeat: true,
            text: Some("\t"),
            ..tab(Pressed)
        }),
        [Event::KeyAlreadyDown(Code::Tab)]
    );
    let physical = PhysicalKey::Unidentified(NativeKeyCode::Xkb(300));
    assert_eq!(
        events(KeyReport {
            physical,
            text: Some("é"),
            ..tab(Pressed)
        }),
        [Event::Text('é')]
    );
}

#[test]
fn keys_keep_their_names_but_for_super() {
    for key in [KeyCode::Backquote, KeyCode::Numpad7, KeyCode::F35] {
        assert_eq!(
            format!("{:?}", code(key.into()).unwrap()),
            format!("{key:?}")
        );
    }
    let meta = [KeyCode::SuperLeft, KeyCode::SuperRight, KeyCode::Meta].map(|key| code(key.into()));
    assert_eq!(
        meta,
        [Code::MetaLeft, Code::MetaRight, LEGACY_META].map(Some)
    );
}

#[test]
fn the_synthetic_release_before_focus_is_lost_ends_as_a_cancelled_one() {
    let mut input = scores();
    input.handle(tab(Pressed));
    input.end_step();
    input.handle(KeyReport {
        is_synthetic: true,
        ..tab(Released)
    });
    input.handle(&WindowEvent::Focused(false));
    assert!(input.state().just_cancelled("scores"));
}

#[test]
fn neither_press_that_x11_sends_on_gaining_focus_is_a_press() {
    let mut input = scores();
    input.handle(&WindowEvent::Focused(false));
    input.handle(&WindowEvent::Focused(true));
    input.handle(KeyReport {
        is_synthetic: true,
        ..tab(Pressed)
    });
    input.handle(tab(Pressed));
    assert_eq!(input.snapshot(), Default::default());
    input.handle(tab(Released));
    input.handle(tab(Pressed));
    assert_eq!(input.state().presses("scores"), 1);
}

#[test]
fn the_mouse_comes_from_window_events_and_its_motion_from_device_events() {
    let device_id = DeviceId::dummy();
    let wheel = |delta| WindowEvent::MouseWheel {
        device_id,
        delta,
        phase: TouchPhase::Moved,
    };
    let click = |state, button| WindowEvent::MouseInput {
        device_id,
        state,
        button,
    };
    let position = PhysicalPosition::new(3.0, 4.0);
    for (event, expected) in [
        (
            click(Pressed, winit::MouseButton::Right),
            Event::MouseDown(MouseButton::Right),
        ),
        (
            click(Released, winit::MouseButton::Other(9)),
            Event::MouseUp(MouseButton::Other(9)),
        ),
        (
            wheel(MouseScrollDelta::LineDelta(1.0, 0.5)),
            Event::WheelLines([-1.0, 0.5]),
        ),
        (
            wheel(MouseScrollDelta::PixelDelta(position)),
            Event::WheelPixels([-3.0, 4.0]),
        ),
        (
            WindowEvent::CursorMoved {
                device_id,
                position,
            },
            Event::CursorMoved([3.0, 4.0]),
        ),
        (WindowEvent::CursorLeft { device_id }, Event::CursorLeft),
    ] {
        assert_eq!(events(&event), [expected]);
    }
    assert_eq!(events(&WindowEvent::RedrawRequested), []);
    assert_eq!(
        events(&DeviceEvent::MouseMotion { delta: (1.0, 2.0) }),
        [Event::MouseMotion([1.0, 2.0])]
    );
    assert_eq!(
        events(&DeviceEvent::MouseWheel {
            delta: MouseScrollDelta::LineDelta(0.0, 1.0)
        }),
        []
    );
}

/// Plays `L` and `R` (a Shift key goes down), `l` and `r` (up), `0` and `1` (the modifiers are
/// without and with Shift) and `x` (focus is lost). Gives whether Shift is held, and cancelled.
fn shift_after(script: &str) -> (bool, bool) {
    const SHIFT: Key = Key::Named(NamedKey::Shift);
    let modifiers = |state: ModifiersState| WindowEvent::ModifiersChanged(state.into());
    let mut input = InputMap::builder().held("run", &["Shift"]).build().unwrap();
    for word in script.chars() {
        match word {
            'L' => input.handle(real(KeyCode::ShiftLeft, &SHIFT, Pressed)),
            'R' => input.handle(real(KeyCode::ShiftRight, &SHIFT, Pressed)),
            'l' => input.handle(real(KeyCode::ShiftLeft, &SHIFT, Released)),
            'r' => input.handle(real(KeyCode::ShiftRight, &SHIFT, Released)),
            '0' => input.handle(&modifiers(ModifiersState::CONTROL)),
            '1' => input.handle(&modifiers(ModifiersState::SHIFT)),
            _ => input.handle(&WindowEvent::Focused(false)),
        }
    }
    let state = input.state();
    (state.is_held("run"), state.just_cancelled("run"))
}

#[test]
fn one_key_up_releases_both_shifts_once_the_modifiers_have_none() {
    for script in ["1LR0l", "1LR0r", "1L0l", "L1l0"] {
        assert_eq!(shift_after(script), (false, false), "{script}");
    }
    for script in ["1LRl", "01LRr", "1L0l1LRr", "1LRl1"] {
        assert_eq!(shift_after(script), (true, false), "{script}");
    }
}

#[test]
fn a_browser_on_windows_reports_the_modifiers_after_the_one_key_up() {
    assert_eq!(shift_after("L1Rr0"), (false, false));
    assert_eq!(shift_after("L1Rr0x"), (false, true));
}

#[test]
fn the_modifiers_that_precede_a_loss_of_focus_leave_its_release_cancelled() {
    for script in ["1L0x", "1LR0x", "1LRl0x"] {
        assert_eq!(shift_after(script), (false, true), "{script}");
    }
}

#[test]
fn the_modifiers_release_no_other_key() {
    let mut input = InputMap::builder().held("aim", &["AltGr"]).build().unwrap();
    input.handle(Event::KeyDown(Code::AltRight));
    input.handle(Event::KeyDown(Code::ShiftLeft));
    input.handle(&WindowEvent::ModifiersChanged(Default::default()));
    input.handle(Event::KeyUp(Code::ShiftLeft));
    assert!(input.state().is_held("aim"));
}

#[test]
fn a_whole_event_gives_what_its_window_or_device_event_does() {
    use winit_030::event::{DeviceId, Event as Whole};

    let window = Whole::<()>::WindowEvent {
        window_id: winit_030::window::WindowId::dummy(),
        event: WindowEvent::Focused(false),
    };
    let device = Whole::<()>::DeviceEvent {
        device_id: DeviceId::dummy(),
        event: DeviceEvent::MouseMotion { delta: (1.0, 2.0) },
    };
    assert_eq!(events(&window), [Event::FocusLost]);
    assert_eq!(events(&device), [Event::MouseMotion([1.0, 2.0])]);
    assert_eq!(events(&Whole::<()>::AboutToWait), []);
}

#[test]
fn a_touch_keeps_its_number_and_moves_to_where_it_ends() {
    let touch = |phase| {
        events(&WindowEvent::Touch(Touch {
            device_id: DeviceId::dummy(),
            phase,
            location: PhysicalPosition::new(3.0, 4.5),
            force: None,
            id: 7,
        }))
    };
    let moved = Event::TouchMoved(7, [3.0, 4.5]);
    assert_eq!(
        touch(TouchPhase::Started),
        [Event::TouchDown(7, [3.0, 4.5])]
    );
    assert_eq!(touch(TouchPhase::Moved), [moved]);
    assert_eq!(touch(TouchPhase::Ended), [moved, Event::TouchUp(7)]);
    assert_eq!(touch(TouchPhase::Cancelled), [Event::TouchCancelled(7)]);
}

#[test]
fn a_page_keeps_from_the_browser_only_the_keys_that_it_has_a_use_for() {
    use Code::*;
    let mut input = InputMap::builder()
        .held("scores", &["Tab"])
        .edges("restart", &["R"])
        .edges("save", &["Ctrl+S"])
        .held("crouch", &["AltLeft"])
        .build()
        .unwrap();
    let used = |input: &InputMap<_>| {
        [Tab, F5, KeyR, KeyS, KeyL].map(|code| u8::from(input.has_use_for(code)))
    };
    assert_eq!(used(&input), [1, 0, 1, 0, 0]);
    for (modifier, expected) in [
        (ControlLeft, [0, 0, 0, 1, 0]),
        (AltLeft, [1, 0, 1, 0, 0]),
        (ShiftLeft, [1, 0, 1, 0, 0]),
    ] {
        input.set_down(modifier, true);
        assert_eq!(used(&input), expected, "{modifier}");
        input.set_down(modifier, false);
    }
    input.unbind("scores", Tab);
    input.set_typing(true);
    assert_eq!(used(&input), [0, 0, 1, 1, 1]);
    input.start_capture();
    assert_eq!(used(&input), [1; 5]);
}

#[test]
fn a_real_key_means_focus_and_a_synthetic_key_does_not() {
    let mut input = scores();
    input.handle(&WindowEvent::Focused(false));
    input.handle(KeyReport {
        is_synthetic: true,
        ..tab(Pressed)
    });
    input.handle(tab(Released));
    assert_eq!(input.state().presses("scores"), 0);
    input.handle(tab(Pressed));
    assert_eq!(input.state().presses("scores"), 1);
}
