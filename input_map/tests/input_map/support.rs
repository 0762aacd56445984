//! Short ways to play a map and to say what a reader saw.

use acron_input_map::{Binding, Builder, Input, InputMap, InputState};
use proptest::test_runner::{Config, RngSeed};

pub type Map = InputMap<&'static str>;
pub type State = InputState<&'static str>;

pub fn game() -> Builder<&'static str> {
    InputMap::builder()
        .held("left", &["a", "LeftStickLeft"])
        .held("right", &["d", "LeftStickRight"])
        .held("back", &["s", "LeftStickDown"])
        .held("forward", &["w", "up", "LeftStickUp"])
        .axis2("move", ["left", "right", "back", "forward"])
        .edges("jump", &["space", "PadSouth"])
        .held("fire", &["LMB", "RightTrigger"])
        .mouse_motion("look")
}

pub fn map() -> Map {
    game().build().unwrap()
}

/// Plays words such as `+w` (down), `-w` (up), `w` (both) and `.` (the step ends).
pub fn play(map: &mut Map, script: &str) {
    let input = |name: &str| name.parse::<Input>().unwrap();
    for word in script.split_whitespace() {
        match word.split_at(1) {
            (".", "") => map.end_step(),
            ("+", name) => map.set_down(input(name), true),
            ("-", name) => map.set_down(input(name), false),
            _ => [true, false]
                .into_iter()
                .for_each(|down| map.set_down(input(word), down)),
        }
    }
}

/// Ends a step, and gives what it saw.
pub fn step(map: &mut Map) -> State {
    let seen = map.state().clone();
    map.end_step();
    seen
}

/// An action in words: `+` for each press, `-` for each release, then `held` and `cancelled`.
pub fn seen(state: &State, action: &'static str) -> String {
    assert_eq!(state.just_pressed(action), state.presses(action) > 0);
    assert_eq!(state.just_released(action), state.releases(action) > 0);
    let edges = [state.presses(action), state.releases(action)];
    in_words(edges, state.is_held(action), state.just_cancelled(action))
}

/// Ends a step, and gives what it saw of one action.
pub fn stepped(map: &mut Map, action: &'static str) -> String {
    seen(&step(map), action)
}

/// Takes a frame, and gives what it saw of one action.
pub fn framed(map: &mut Map, action: &'static str) -> String {
    let frame = map.take_frame();
    assert_eq!(frame.just_pressed(action), frame.presses(action) > 0);
    assert_eq!(frame.just_released(action), frame.releases(action) > 0);
    let edges = [frame.presses(action), frame.releases(action)];
    in_words(edges, frame.is_held(action), frame.just_cancelled(action))
}

fn in_words([presses, releases]: [u32; 2], held: bool, cancelled: bool) -> String {
    let edges = "+".repeat(presses as usize) + &"-".repeat(releases as usize);
    format!(
        "{edges}{}{}",
        if held { "held" } else { "" },
        if cancelled { "cancelled" } else { "" }
    )
}

pub fn key(name: &str) -> Binding {
    name.parse().unwrap()
}

/// An action's bindings by their saved names.
pub fn bound(map: &Map, action: &'static str) -> String {
    map.bindings(action)
        .iter()
        .map(Binding::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
pub fn assert_near(actual: impl Into<[f32; 2]>, expected: [f32; 2]) {
    let actual = actual.into();
    let near = actual
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(near, "{actual:?} is not {expected:?}");
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    }
}
