//! One table of what a player does and what the game must see, for every adapter that has the device.

mod libraries;

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use self::Deed::*;
use crate::{Event, InputMap, TouchRegion};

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
    play(IN_A_WINDOW, || libraries::winit);
}

#[test]
fn miniquad() {
    play(IN_A_WINDOW, libraries::miniquad);
}

#[test]
fn gilrs() {
    play(ON_A_PAD, || libraries::gilrs);
}

/// SDL runs on one thread only, so this is one test.
#[test]
fn sdl() {
    sdl3_022::hint::set(sdl3_022::hint::names::VIDEO_DRIVER, "dummy");
    let sdl = sdl3_022::init().unwrap();
    let window = sdl.video().unwrap().window("", 400, 200).build().unwrap();
    for table in [IN_A_WINDOW, ON_A_PAD] {
        play(table, || libraries::sdl(&sdl, &window));
    }
}
