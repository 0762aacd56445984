//! The input workloads, and our side of them.

use std::hint::black_box;
use std::time::Duration;

use acron_fixed_loop::Stepper;
use acron_input_map::{Code, Event, InputMap};

use crate::race::Side;

pub const ACTIONS: usize = 32;
pub const TAPS: u32 = 2000;

const TAP_LENGTH: Duration = Duration::from_millis(5);
/// Longer than any frame, so no two taps share one, and prime, so they fall at every phase of one.
const TAP_PERIOD: Duration = Duration::from_millis(71);

/// Four events for each step, as (key, down): two keys go down, and the previous two come up.
pub fn key_events() -> impl FnMut() -> [(usize, bool); 4] {
    let mut first = 0;
    move || {
        let old = first;
        first = (first + 2) % ACTIONS;
        [
            (old, false),
            (old + 1, false),
            (first, true),
            (first + 1, true),
        ]
    }
}

/// For each frame, the edges of the tapped key that came since the last: `true` for down.
pub fn tap_frames(fps: u32) -> impl Iterator<Item = Vec<bool>> {
    let tap = |number| {
        [
            (TAP_PERIOD * number, true),
            (TAP_PERIOD * number + TAP_LENGTH, false),
        ]
    };
    let mut edges = (1..=TAPS).flat_map(tap).peekable();
    // A further second gives each side time to see the last tap.
    let end = TAP_PERIOD * TAPS + Duration::from_secs(1);
    let times = (1..).map(move |frame| Duration::from_secs(frame) / fps);
    times.take_while(move |&now| now < end).map(move |now| {
        let arrived = std::iter::from_fn(|| edges.next_if(|&(time, _)| time <= now));
        arrived.map(|(_, down)| down).collect()
    })
}

/// An action for each key, of the same name.
macro_rules! bindings {
    ($($key:ident)*) => {
        acron_input_map::actions! {
            enum Action { $($key),* }
        }
        const BINDINGS: [(Action, Code); ACTIONS] = [$((Action::$key, Code::$key)),*];
    };
}

bindings! {
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP
    KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5
}

fn input_map() -> InputMap<Action> {
    let mut builder = InputMap::builder();
    for (action, key) in BINDINGS {
        builder = builder.edges(action, &[&key.to_string()]);
    }
    builder.build().expect("the key names are valid")
}

fn event(key: usize, down: bool) -> Event {
    let (_, code) = BINDINGS[key];
    if down {
        Event::KeyDown(code)
    } else {
        Event::KeyUp(code)
    }
}

/// Four key events, then a step that asks every action whether it was just pressed.
pub fn step() -> impl Side {
    let (mut input, mut events) = (input_map(), key_events());
    move || {
        for (key, down) in black_box(events()) {
            input.handle(event(key, down));
        }
        let state = input.state();
        let presses = BINDINGS
            .iter()
            .filter(|(action, _)| state.just_pressed(*action))
            .count();
        input.end_step();
        presses
    }
}

/// The presses that steps at 60 Hz see.
pub fn taps_seen(fps: u32) -> u32 {
    let (mut input, mut stepper, mut presses) = (input_map(), Stepper::default(), 0);
    for edges in tap_frames(fps) {
        for down in edges {
            input.handle(event(0, down));
        }
        for _ in stepper.advance(Duration::from_secs(1) / fps) {
            presses += u32::from(input.state().just_pressed(Action::KeyA));
            input.end_step();
        }
    }
    presses
}
