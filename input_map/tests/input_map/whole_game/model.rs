//! The model of one map, and the checks that the map agrees with it.

use acron_input_map::{Device, Direction, Input, Snapshot};

use super::controls::{AXES, Name, finger_number, names, new_map};
use super::holds::{Actions, Holds, stick_ways};
use super::readers::Readers;
use super::script::Change;
use crate::support::{Map, State};

#[derive(Clone, Debug)]
pub struct Model {
    holds: Holds,
    pub readers: Readers,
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
            _ => {
                self.holds.apply(change);
                self.readers.set_held(&self.holds.held(), false);
            }
        }
        if matches!(change, Change::Clear) {
            self.forget_presses();
        }
        if self.holds.pointer_works() {
            self.aim = self.cursor;
        }
    }

    fn set_down(&mut self, device: Device, input: Input, down: bool) {
        // A finger that lands again must have been lifted unseen.
        if let Some(number) = finger_number(input).filter(|_| down) {
            self.change(&Change::CancelTouch(number));
        }
        let by_keys = self.holds.held_by_keys();
        self.holds.set_down(device, input, down);
        self.readers.add_taps(&self.holds.held_by_keys() - &by_keys);
        self.readers.set_held(&self.holds.held(), true);
    }

    fn tap(&mut self, device: Device, input: Input, count: u32) {
        (0..2 * count).for_each(|n| self.set_down(device, input, n % 2 == 0));
    }

    pub fn forget_presses(&mut self) {
        self.readers.drop_unseen();
        self.replay = None;
    }

    pub fn check_frame(&mut self, map: &mut Map) {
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
        assert_eq!(map.is_capturing(), self.holds.capturing, "capturing");
        let captured = map.take_captured().map(|binding| binding.trigger());
        assert_eq!(captured, self.holds.captured.take());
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
