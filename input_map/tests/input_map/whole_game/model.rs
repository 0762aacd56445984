//! The model of one map, and the checks that the map agrees with it.

use acron_input_map::{Code, Device, Direction, Input, Snapshot};

use super::controls::{AXES, CURSOR, Name, finger_number, names, new_map};
use super::holds::{Actions, Holds, stick_ways};
use super::menu::Menu;
use super::readers::Readers;
use super::script::{Change, ShiftReport};
use crate::support::{Map, State};

#[derive(Clone, Debug)]
pub struct Model {
    holds: Holds,
    pub readers: Readers,
    menu: Menu,
    cursor: f32,
    /// The cursor as steps know it: where it was when it last could reach them.
    aim: f32,
    /// Fed only with the snapshots that the steps recorded. A reset or a clear starts it anew.
    replay: Option<State>,
}

impl Model {
    pub fn new() -> Self {
        Self {
            holds: Holds::new(),
            readers: Readers::default(),
            menu: Menu::default(),
            cursor: 0.0,
            aim: 0.0,
            replay: Some(new_map().new_state()),
        }
    }

    pub fn change(&mut self, change: &Change) {
        match *change {
            Change::Set(device, input, down) => self.set_down(device, input, down),
            Change::Taps(device, input, count) => self.tap(device, input, count),
            Change::WheelUp => self.tap(Device::Mouse, Input::Wheel(Direction::Up), 1),
            Change::Stick(pad, x) => {
                for (way, down) in stick_ways(x) {
                    self.set_down(Device::Pad(pad), way, down);
                }
            }
            Change::Motion(x) if self.holds.pointer_works() => self.readers.add_motion(x.into()),
            Change::Cursor(x) => self.cursor = x.into(),
            Change::ShiftsUp(report) => {
                let [left, right] = [Code::ShiftLeft, Code::ShiftRight].map(Input::from);
                self.set_down(Device::Keyboard, left, false);
                match report {
                    ShiftReport::Windows => self.holds.set_down(Device::Keyboard, right, false),
                    _ => self.holds.forget(|input| input == right),
                }
                self.settle(true);
            }
            Change::Clear => self.forget_presses(),
            _ => {
                self.holds.apply(change);
                self.settle(false);
            }
        }
        self.follow_cursor();
    }

    fn follow_cursor(&mut self) {
        if self.holds.pointer_works() {
            self.aim = self.cursor;
        }
    }

    fn settle(&mut self, by_player: bool) {
        self.readers.set_held(&self.holds.held(), by_player);
        let pushed = self.holds.pushed_by_analogs();
        self.menu
            .note_sticks(CURSOR.map(|way| pushed.contains(way)));
    }

    fn set_down(&mut self, device: Device, input: Input, down: bool) {
        let needs_focus = !matches!(input, Input::Wheel(_)) && !input.is_on_pad();
        if down && needs_focus && !self.holds.focused {
            self.change(&Change::Focus(true));
        }
        // A finger that lands again must have been lifted unseen.
        if let Some(number) = finger_number(input).filter(|_| down) {
            self.change(&Change::CancelTouch(number));
        }
        self.holds.paused = self.readers.paused;
        let by_keys = self.holds.held_by_keys();
        let by_player = !(down && self.holds.may_repeat(device, input));
        self.holds.set_down(device, input, down);
        if by_player {
            self.readers.add_taps(&self.holds.held_by_keys() - &by_keys);
        }
        self.settle(by_player);
    }

    fn tap(&mut self, device: Device, input: Input, count: u32) {
        (0..2 * count).for_each(|n| self.set_down(device, input, n % 2 == 0));
    }

    pub fn hear_from_loop(&mut self, paused: bool) {
        self.readers.hear_from_loop(paused);
        self.set_paused(paused);
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.readers.set_paused(paused);
        // A copy that no loop has spoken to yet has not heard that its pause is over.
        if self.readers.is_in_loop && !paused {
            self.holds.end_pause();
        }
        self.settle(false);
    }

    pub fn forget_presses(&mut self) {
        self.holds.forget_presses();
        self.settle(false);
        self.readers.carry_over();
        self.readers.drop_unseen();
        self.replay = None;
    }

    pub fn check_frame(&mut self, map: &mut Map, milliseconds: u64) {
        let captured = self.holds.captured.take();
        self.follow_cursor();
        self.settle(false);
        let (frame, expected) = (map.take_frame(), self.readers.read_frame());
        for action in names() {
            let owed = expected.owed(action);
            assert_eq!(frame.presses(action), owed.presses, "frame: {action}");
            assert_eq!(frame.is_held(action), owed.held, "frame: {action} held");
            let cancelled = frame.just_cancelled(action);
            assert_eq!(cancelled, owed.cancelled, "frame: {action} cancelled");
        }
        assert_eq!(frame.motion("look").x(), expected.motion, "frame: look");
        for (axis, directions) in AXES {
            let value = self.axis(directions, &expected.tapped);
            assert_eq!(frame.axis(axis), value, "frame: {axis}");
        }
        self.menu.check(&frame, &expected, milliseconds);
        assert_eq!(map.is_capturing(), self.holds.capturing, "capturing");
        assert_eq!(map.take_captured().map(|b| b.trigger()), captured);
    }

    pub fn check_step(&mut self, map: &Map) {
        let was_held = self.readers.stepped.clone();
        let (state, expected) = (map.state(), self.readers.read_step());
        for action in names() {
            let owed = expected.owed(action);
            assert_eq!(state.presses(action), owed.presses, "step: {action}");
            let downs = u32::from(was_held.contains(action)) + owed.presses;
            let releases = downs.saturating_sub(owed.held.into());
            assert_eq!(state.is_held(action), owed.held, "step: {action} held");
            assert_eq!(state.releases(action), releases, "step: {action} released");
            let cancelled = owed.cancelled && releases > 0;
            assert_eq!(
                state.just_cancelled(action),
                cancelled,
                "step: {action} cancelled"
            );
        }
        assert_eq!(state.motion("look").x(), expected.motion, "step: look");
        assert_eq!(state.cursor("aim")[0], self.aim, "step: aim");
        for (axis, directions) in AXES {
            let value = self.axis(directions, &expected.tapped);
            assert_eq!(state.axis(axis), value, "step: {axis}");
        }

        self.check_replay(map);
    }

    fn check_replay(&mut self, map: &Map) {
        let live = map.state();
        if let Some(replay) = &mut self.replay {
            // A tape has the rate, which the windows follow.
            replay.set_gesture_windows(live.gesture_windows());
            replay.advance(Snapshot::from_bytes(map.snapshot().to_bytes()));
            assert_eq!(replay, live, "the replay differs from the live game");
        } else {
            let is_old = |&action: &Name| live.is_buffered(action) && !live.just_pressed(action);
            assert_eq!(names().find(is_old), None, "buffered in the last game");
            self.replay = Some(live.clone());
        }
    }

    /// An axis is what its keys say plus what its sticks and triggers say. A `tapped` key counts too.
    fn axis(&self, directions: [Name; 2], tapped: &Actions) -> f32 {
        let keys = &self.holds.held_by_keys() | tapped;
        let along = |pushed: Actions| {
            let [negative, positive] = directions.map(|way| f32::from(pushed.contains(way)));
            positive - negative
        };
        (along(keys) + along(self.holds.pushed_by_analogs())).clamp(-1.0, 1.0)
    }
}
