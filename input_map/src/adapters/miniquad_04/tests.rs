use miniquad_04::MouseButton::{Left, Unknown};

use super::Platform::{Browser, MacOs, Other, Windows};
use super::*;
use crate::InputMap;

const PLAIN: KeyMods = KeyMods {
    shift: false,
    ctrl: false,
    alt: false,
    logo: false,
};

impl Adapter {
    fn on(platform: Platform) -> Self {
        Self {
            platform,
            ..Self::new()
        }
    }

    pub(in crate::adapters) fn on_linux() -> Self {
        Self::on(Other)
    }

    fn events(&mut self, replay: impl FnOnce(&mut Self)) -> Vec<Event> {
        let mut events = Vec::new();
        self.feed(&mut |event, _| events.push(event), replay);
        events
    }
}

#[test]
fn each_key_has_a_code_of_its_own() {
    use KeyCode::*;
    #[rustfmt::skip]
    let keys = [
        Space, Apostrophe, Comma, Minus, Period, Slash, Key0, Key9, Semicolon, Equal, A, Z, LeftBracket, Backslash,
        RightBracket, GraveAccent, World1, Escape, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up, PageUp,
        PageDown, Home, End, CapsLock, ScrollLock, NumLock, PrintScreen, Pause, F1, F25, Kp0, Kp9, KpDecimal, KpDivide,
        KpMultiply, KpSubtract, KpAdd, KpEnter, KpEqual, LeftShift, LeftControl, LeftAlt, LeftSuper, RightShift,
        RightControl, RightAlt, RightSuper, Menu, Back,
    ];
    let codes = keys.map(|key| code(key).unwrap_or_else(|| panic!("{key:?}")));
    let distinct: std::collections::BTreeSet<_> = codes.into();
    assert_eq!(distinct.len(), keys.len());
    assert_eq!(
        [Key1, Menu, Unknown].map(code),
        [Some(Code::Digit1), Some(Code::ContextMenu), None]
    );
}

#[test]
fn a_notch_is_a_notch_on_each_platform() {
    for (platform, notch) in [
        (Other, 1.0),
        (Other, 15.0),
        (Windows, 120.0),
        (Browser, 100.0),
        (MacOs, 1.000_061),
    ] {
        let events = Adapter::on(platform).events(|to| to.mouse_wheel_event(0.0, notch));
        assert_eq!(events, [Event::WheelLines([0.0, 1.0])], "{platform:?}");
    }
    for platform in [Browser, MacOs] {
        let events = Adapter::on(platform).events(|to| to.mouse_wheel_event(2.0, 3.0));
        assert_eq!(events, [Event::WheelPixels([-2.0, 3.0])], "{platform:?}");
    }
}

#[test]
fn text_follows_its_key_and_labels_it_where_keys_are_positions() {
    let (down, text) = (Event::KeyDown(Code::KeyW), Event::Text('z'));
    let x11 = Adapter::on(Other).events(|to| {
        to.char_event('z', PLAIN, false);
        to.key_down_event(KeyCode::W, PLAIN, false);
    });
    assert_eq!(x11, [down, text]);
    let macos = Adapter::on(MacOs).events(|to| {
        to.key_down_event(KeyCode::W, PLAIN, false);
        to.char_event('z', PLAIN, false);
        to.char_event('\u{f700}', PLAIN, false);
    });
    assert_eq!(macos, [down, Event::KeyLabel(Code::KeyW, 'z'), text]);
}

#[test]
fn a_key_that_went_up_without_focus_presses_though_x11_calls_it_a_repeat() {
    let mut adapter = Adapter::on(Other);
    adapter.events(|to| {
        to.key_down_event(KeyCode::W, PLAIN, false);
        to.window_minimized_event();
        to.window_restored_event();
    });
    std::thread::sleep(REPEAT_GAP);
    let events =
        adapter.events(|to| (0..2).for_each(|_| to.key_down_event(KeyCode::W, PLAIN, true)));
    assert_eq!(
        events,
        [
            Event::KeyDown(Code::KeyW),
            Event::KeyAlreadyDown(Code::KeyW)
        ]
    );
}

#[test]
fn a_drag_out_of_the_window_and_back_ends_only_when_the_button_is_up() {
    let mut input = InputMap::builder().held("draw", &["LMB"]).build().unwrap();
    let mut adapter = Adapter::on(Other);
    let mut is_held_after = |replay: fn(&mut Adapter)| {
        adapter.feed(&mut input, replay);
        input.state().is_held("draw")
    };
    assert!(is_held_after(|to| {
        to.mouse_motion_event(5.0, 5.0);
        to.mouse_button_down_event(Left, 5.0, 5.0);
        to.mouse_button_up_event(Left, 9.0, 9.0);
        to.mouse_motion_event(9.0, 9.0);
    }));
    assert!(is_held_after(|to| {
        to.mouse_button_down_event(Unknown, 9.0, 9.0);
        to.mouse_button_up_event(Unknown, 9.0, 9.0);
    }));
    assert!(!is_held_after(
        |to| to.mouse_button_up_event(Unknown, 1.0, 1.0)
    ));
    assert!(!is_held_after(|to| {
        to.mouse_motion_event(1.0, 1.0);
        to.mouse_button_down_event(Left, 1.0, 1.0);
        to.mouse_button_up_event(Left, 1.0, 1.0);
        to.mouse_motion_event(1.0, 1.0);
    }));
}

#[test]
fn motion_is_the_cursors_but_not_across_a_gap_and_not_beside_raw_motion() {
    let mut motions = Adapter::on(Other).events(|to| {
        to.mouse_motion_event(10.0, 10.0);
        to.mouse_motion_event(13.0, 14.0);
        to.mouse_button_down_event(Left, 500.0, 500.0);
        to.mouse_motion_event(14.0, 14.0);
        to.mouse_button_up_event(Unknown, 90.0, 90.0);
        to.mouse_motion_event(90.0, 90.0);
        to.raw_mouse_motion(7.0, 0.0);
        to.mouse_motion_event(99.0, 90.0);
    });
    motions.retain(|event| matches!(event, Event::MouseMotion(_)));
    assert_eq!(
        motions,
        [[3.0, 4.0], [1.0, 0.0], [7.0, 0.0]].map(Event::MouseMotion)
    );
}
