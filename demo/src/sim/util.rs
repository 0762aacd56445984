//! Helpers that several of the game's objects share.

use acron_timers::Timer;
use glam::Quat;

/// A rotation about Y by `index` golden angles, which spreads any number of things round a circle.
pub fn golden_angle_turn(index: f32) -> Quat {
    Quat::from_rotation_y(2.4 * index)
}

pub fn one_shot(seconds: f64) -> Timer {
    Timer::new(seconds).expect("the rules' waits are a few seconds")
}
