//! Scripted input, in place of a person at a keyboard.

use acron_input_map::{InputMap, Snapshot};
use acron_timers::EventTimers;
use demo::sim::{self, Act, Look};

#[derive(Debug, Clone, Copy)]
enum ScriptEvent {
    Tap(Act),
    Toggle(Act),
    Turn,
}

/// It acts once a frame, as people do, so its steps' input depends on the frame rate.
#[derive(Debug)]
pub struct ScriptedPlayer {
    controls: InputMap<Act>,
    timers: EventTimers<ScriptEvent>,
    look: Look,
}

impl ScriptedPlayer {
    pub fn new(player: usize) -> Self {
        let pace = if player == 0 { 1.0 } else { 1.3 };
        let mut timers = EventTimers::new();
        for (period, event) in [
            (0.9, ScriptEvent::Tap(Act::Jump)),
            (0.5, ScriptEvent::Tap(Act::Fire)),
            (0.7, ScriptEvent::Toggle(Act::MoveForward)),
            (1.1, ScriptEvent::Toggle(Act::MoveLeft)),
            (0.6, ScriptEvent::Turn),
        ] {
            timers.every(period * pace, event).expect("a valid period");
        }
        Self {
            controls: sim::controls(),
            timers,
            look: Look::default(),
        }
    }

    pub fn frame(&mut self, frame_time: std::time::Duration) {
        let before = self.controls.take_frame();
        for event in self.timers.tick(frame_time) {
            match event {
                ScriptEvent::Tap(action) => self.controls.tap(action),
                ScriptEvent::Toggle(action) => {
                    self.controls.set_held(action, !before.is_held(action))
                }
                ScriptEvent::Turn => self.look = self.look.turned(0.7, 0.0),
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
