//! Each press, release and unit of motion reaches one frame and, outside a pause, one step.

use acron_input_map::{Code, Event, InputMap};
use proptest::prelude::*;

use crate::support::*;

const ACTIONS: [&str; 2] = ["walk", "jump"];
/// Two keys for each action.
const KEYS: [Code; 4] = [Code::KeyW, Code::ArrowUp, Code::Space, Code::KeyJ];

#[derive(Clone, Debug)]
pub enum Move {
    Key(usize, bool),
    Taps(usize, u32),
    Motion(i16),
    Refocus,
    TogglePause,
    /// A frame that took this many microseconds.
    Frame(u32),
    SingleStep,
}

pub fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        10 => (0..4usize, any::<bool>()).prop_map(|(key, down)| Move::Key(key, down)),
        2 => (0..4usize, 1..20u32).prop_map(|(key, count)| Move::Taps(key, count)),
        3 => any::<i16>().prop_map(Move::Motion),
        1 => Just(Move::Refocus),
        2 => Just(Move::TogglePause),
        6 => prop_oneof![0..40_000u32, 0..400_000u32].prop_map(Move::Frame),
        1 => Just(Move::SingleStep),
    ];
    prop::collection::vec(one, 0..80)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Totals {
    presses: [u32; 2],
    releases: [u32; 2],
    motion: f64,
}

/// What runs the steps: a loop written here, or `GameLoop`.
pub trait Driver {
    fn input(&mut self) -> &mut Map;
    fn set_paused(&mut self, paused: bool);
    /// Gives what each step saw.
    fn frame(&mut self, microseconds: u32) -> Vec<State>;
    fn single_step(&mut self) -> Vec<State>;
}

pub fn input() -> Map {
    let builder = InputMap::builder()
        .held("walk", &["w", "up"])
        .edges("jump", &["space", "j"]);
    builder.mouse_motion("look").build().unwrap()
}

/// The reference: what each reader is owed, from the keys alone.
#[derive(Default)]
struct Model {
    down: [bool; 4],
    paused: bool,
    /// Whether the steps have been told, or will be, that an action is down.
    steps_know: [bool; 2],
    owed_to_frame: Totals,
    owed_to_steps: Totals,
}

impl Model {
    fn is_held(&self, action: usize) -> bool {
        self.down[2 * action] || self.down[2 * action + 1]
    }

    fn set_key(&mut self, key: usize, down: bool) {
        let action = key / 2;
        let was_held = self.is_held(action);
        self.down[key] = down;
        if self.is_held(action) == was_held {
            return;
        }
        let frame = &mut self.owed_to_frame;
        (if down {
            &mut frame.presses
        } else {
            &mut frame.releases
        })[action] += 1;
        if !self.paused {
            self.owed_to_steps.presses[action] += u32::from(down);
            self.steps_know[action] |= down;
            self.owe_releases();
        }
    }

    fn owe_releases(&mut self) {
        for action in 0..2 {
            if self.steps_know[action] && !self.is_held(action) {
                self.steps_know[action] = false;
                self.owed_to_steps.releases[action] += 1;
            }
        }
    }

    fn count_steps(&mut self, steps: Vec<State>, totals: &mut Totals) {
        for state in steps {
            self.owe_releases();
            for (index, action) in ACTIONS.into_iter().enumerate() {
                totals.presses[index] += state.presses(action);
                totals.releases[index] += state.releases(action);
                // Nothing is late: a step is behind only if its snapshot is full.
                let is_full = state.presses(action) == 7;
                assert!(is_full || totals.presses[index] == self.owed_to_steps.presses[index]);
                assert!(!state.is_held(action) || self.is_held(index));
            }
            // A `held` action that went down during a pause joins without a press.
            self.steps_know[0] |= state.is_held("walk");
            totals.motion += f64::from(state.motion("look").x());
        }
    }
}

pub fn check(mut driver: impl Driver, moves: Vec<Move>) {
    let (mut model, mut steps) = (Model::default(), Totals::default());
    let set_key = |input: &mut Map, model: &mut Model, key: usize, down| {
        input.set_down(KEYS[key], down);
        model.set_key(key, down);
    };
    let ending = [Move::Refocus, Move::Frame(0)];
    for next in moves.into_iter().chain(ending) {
        match next {
            Move::Key(key, down) => set_key(driver.input(), &mut model, key, down),
            Move::Taps(key, count) => {
                (0..2 * count).for_each(|n| set_key(driver.input(), &mut model, key, n % 2 == 0));
            }
            Move::Motion(sixteenths) => {
                let x = f32::from(sixteenths) / 16.0;
                driver.input().handle(Event::MouseMotion([x, 0.0]));
                model.owed_to_frame.motion += f64::from(x);
                model.owed_to_steps.motion += if model.paused { 0.0 } else { f64::from(x) };
            }
            Move::Refocus => {
                driver.input().handle(Event::FocusLost);
                driver.input().handle(Event::FocusGained);
                (0..4).for_each(|key| model.set_key(key, false));
            }
            Move::TogglePause => {
                model.paused = !model.paused;
                driver.set_paused(model.paused);
                model.owe_releases();
            }
            Move::SingleStep => model.count_steps(driver.single_step(), &mut steps),
            Move::Frame(microseconds) => {
                let frame = driver.input().take_frame();
                let seen = Totals {
                    presses: ACTIONS.map(|action| frame.presses(action)),
                    releases: ACTIONS.map(|action| frame.releases(action)),
                    motion: frame.motion("look").x().into(),
                };
                assert_eq!(seen, std::mem::take(&mut model.owed_to_frame));
                assert_eq!(
                    ACTIONS.map(|a| frame.is_held(a)),
                    [0, 1].map(|a| model.is_held(a))
                );
                model.count_steps(driver.frame(microseconds), &mut steps);
            }
        }
    }
    for _ in 0..40 {
        model.count_steps(driver.single_step(), &mut steps);
    }
    assert_eq!(steps, model.owed_to_steps);
}

/// An accumulator at 60 Hz that skips all but five steps of a long frame.
struct PlainLoop {
    input: Map,
    pending_microseconds: u32,
}

impl Driver for PlainLoop {
    fn input(&mut self) -> &mut Map {
        &mut self.input
    }

    fn set_paused(&mut self, paused: bool) {
        if paused {
            self.input.pause()
        } else {
            self.input.resume()
        }
    }

    fn frame(&mut self, microseconds: u32) -> Vec<State> {
        let time = self.pending_microseconds
            + if self.input.is_paused() {
                0
            } else {
                microseconds
            };
        self.pending_microseconds = time % 16_667;
        (0..(time / 16_667).min(5))
            .map(|_| step(&mut self.input))
            .collect()
    }

    fn single_step(&mut self) -> Vec<State> {
        vec![step(&mut self.input)]
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn nothing_is_lost_doubled_or_late(moves in moves()) {
        check(PlainLoop { input: input(), pending_microseconds: 0 }, moves);
    }
}
