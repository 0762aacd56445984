//! The model of a menu's `AutoRepeat`, on one action and on a 2D axis.

use std::mem::take;
use std::time::Duration;

use acron_input_map::Direction::{Down, Left, Right, Up};
use acron_input_map::{AutoRepeat, FrameInput};

use super::controls::{CURSOR, Name};
use super::readers::Reader;

#[derive(Clone, Debug, Default)]
pub struct Menu {
    on_action: AutoRepeat,
    on_axis: AutoRepeat,
    /// Milliseconds since the frame that saw the action's press, while it is held.
    held_for: Option<u64>,
    /// What sticks and triggers give the axis.
    sticks: [i8; 2],
    sticks_moved: bool,
    sticks_left_rest: bool,
}

impl Menu {
    pub fn note_sticks(&mut self, [left, right, down, up]: [bool; 4]) {
        let sticks = [right as i8 - left as i8, up as i8 - down as i8];
        self.sticks_moved |= sticks != self.sticks;
        self.sticks_left_rest |= self.sticks == [0; 2] && sticks != [0; 2];
        self.sticks = sticks;
    }

    pub fn check(&mut self, frame: &FrameInput<Name>, expected: &Reader, milliseconds: u64) {
        self.check_action(frame, expected, milliseconds);
        self.check_axis(frame, expected);
    }

    /// Each press counts, and then 0.4 s and each 0.1 s after it, but once a frame at most.
    fn check_action(&mut self, frame: &FrameInput<Name>, expected: &Reader, milliseconds: u64) {
        let owed = expected.owed("gas");
        let repeats_by = |time: u64| time.saturating_sub(300) / 100;
        let mut moves = owed.presses;
        if moves > 0 || !owed.held {
            self.held_for = owed.held.then_some(0);
        } else if let Some(time) = &mut self.held_for {
            moves = u32::from(repeats_by(*time + milliseconds) > repeats_by(*time));
            *time += milliseconds;
        }
        let dt = Duration::from_millis(milliseconds);
        assert_eq!(self.on_action.tick(frame, "gas", dt), moves, "repeat");
    }

    /// With no time passing, the cursor moves for each push and for nothing else.
    fn check_axis(&mut self, frame: &FrameInput<Name>, expected: &Reader) {
        let moves = Vec::from_iter(self.on_axis.tick_four_way(frame, "cursor", 0.0));
        let (moved, left_rest) = (
            take(&mut self.sticks_moved),
            take(&mut self.sticks_left_rest),
        );
        let ways = CURSOR.into_iter().zip([Left, Right, Down, Up]);
        match Vec::from_iter(ways.filter(|way| expected.tapped.contains(way.0)))[..] {
            [] if left_rest => assert_ne!(moves, [], "a flick was lost"),
            [] if !moved => assert_eq!(moves, [], "a move with no push"),
            [(action, way)] => {
                let presses = expected.owed(action).presses.max(1);
                assert_eq!(moves, vec![way; presses as usize], "a key's moves");
            }
            _ => {}
        }
    }
}
