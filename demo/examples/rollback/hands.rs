//! A stand-in for a person at a keyboard.

use acron_input_map::{InputMap, Snapshot};
use acron_timers::EventTimers;
use demo::sim::{self, Act, Look};

#[derive(Debug, Clone, Copy)]
enum Habit {
    Tap(Act),
    Toggle(Act),
    Turn,
}

/// It acts once a frame, as people do, so its steps' input depends on the frame rate.
#[derive(Debug)]
pub struct Hands {
    controls: InputMap<Act>,
    habits: EventTimers<Habit>,
    look: Look,
}

impl Hands {
    pub fn new(player: usize) -> Self {
        let pace = if player == 0 { 1.0 } else { 1.3 };
        let mut habits = EventTimers::new();
        for (period, habit) in [
            (0.9, Habit::Tap(Act::Jump)),
            (0.5, Habit::Tap(Act::Fire)),
            (0.7, Habit::Toggle(Act::MoveForward)),
            (1.1, Habit::Toggle(Act::MoveLeft)),
            (0.6, Habit::Turn),
        ] {
            habits.every(period * pace, habit).expect("a valid period");
        }
        Self {
            controls: sim::controls(),
            habits,
            look: Look::default(),
        }
    }

    pub fn frame(&mut self, frame_time: std::time::Duration) {
        let before = self.controls.take_frame();
        for habit in self.habits.tick(frame_time) {
            match habit {
                Habit::Tap(action) => self.controls.tap(action),
                Habit::Toggle(action) => self.controls.set_held(action, !before.is_held(action)),
                Habit::Turn => self.look = self.look.turned(0.7, 0.0),
            }
        }
        self.look.write(&mut self.controls);
    }

    /// What one step sees. No later step sees the same presses.
    pub fn take_snapshot(&mut self) -> Snapshot {
        let snapshot = self.controls.snapshot();
        self.controls.end_step();
        snapshot
    }
}
