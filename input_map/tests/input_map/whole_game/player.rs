//! One map beside its model, and the checks that they agree.

use acron_input_map::{Device, Direction, Event, Input, PadAxis, PadButton, Snapshot};

use super::controls::{AXES, Name, names, new_map};
use super::holds::{Actions, Holds, stick_ways};
use super::readers::Readers;
use super::script::Change;
use crate::support::{Map, State, key};

#[derive(Clone, Debug)]
pub struct Model {
    holds: Holds,
    pub readers: Readers,
    cursor: f32,
    /// The cursor as steps know it: where it was when it last could reach them.
    aim: f32,
    /// Fed only with the snapshots that the steps recorded. A reset ends the recording.
    replay: Option<State>,
}

/// Does `change` to the real map.
pub fn change_map(map: &mut Map, change: &Change) {
    match *change {
        Change::Set(device, input, down) => set_down(map, device, input, down),
        Change::Taps(device, input, count) => {
            (0..2 * count).for_each(|n| set_down(map, device, input, n % 2 == 0));
        }
        Change::Stick(pad, x) => map.handle(Event::PadMoved(pad, PadAxis::LeftStickX, x)),
        Change::Unplug(pad) => map.handle(Event::PadDisconnected(pad)),
        Change::WheelUp => map.handle(Event::WheelLines([0.0, 1.0])),
        Change::Motion(x) => map.handle(Event::MouseMotion([x.into(), 0.0])),
        Change::Cursor(x) => map.handle(Event::CursorMoved([x.into(), 0.0])),
        Change::Focus(true) => map.handle(Event::FocusGained),
        Change::Focus(false) => map.handle(Event::FocusLost),
        Change::Taken(Device::Keyboard, taken) => map.set_keyboard_taken(taken),
        Change::Taken(_, taken) => map.set_pointer_taken(taken),
        Change::Context(layer, true) => map.push_context(layer.name()).unwrap(),
        Change::Context(layer, false) => map.remove_context(layer.name()).unwrap(),
        Change::Capture(true) => map.start_capture(),
        Change::Capture(false) => map.cancel_capture(),
        Change::Rebind(action, binding) => map.rebind(action, 0, key(binding)).unwrap(),
        Change::ResetBindings => map.reset_all_bindings(),
    }
}

fn set_down(map: &mut Map, device: Device, input: Input, down: bool) {
    match (device, input) {
        (Device::Pad(pad), Input::Pad(button)) => map.handle(match button {
            PadButton::RightTrigger => Event::PadMoved(pad, PadAxis::RightTrigger, down.into()),
            _ if down => Event::PadDown(pad, button),
            _ => Event::PadUp(pad, button),
        }),
        _ => map.set_down(input, down),
    }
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
        if self.holds.pointer_works() {
            self.aim = self.cursor;
        }
    }

    fn set_down(&mut self, device: Device, input: Input, down: bool) {
        let by_keys = self.holds.held_by_keys();
        self.holds.set_down(device, input, down);
        self.readers.add_taps(&self.holds.held_by_keys() - &by_keys);
        self.readers.set_held(&self.holds.held(), true);
    }

    fn tap(&mut self, device: Device, input: Input, count: u32) {
        (0..2 * count).for_each(|n| self.set_down(device, input, n % 2 == 0));
    }

    pub fn new_game(&mut self) {
        self.readers.new_game();
        self.replay = None;
    }

    pub fn check_frame(&mut self, map: &mut Map) {
        let (frame, expected) = (map.take_frame(), self.readers.read_frame());
        for action in names() {
            let owed = expected.owed(action);
            assert_eq!(frame.presses(action), owed.presses, "frame: {action}");
            assert_eq!(frame.is_held(action), owed.held, "frame: {action}");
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
            if releases == 1 && !owed.held {
                let cancelled = state.just_cancelled(action);
                assert_eq!(cancelled, owed.cancelled, "step: {action} cancelled");
            }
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
