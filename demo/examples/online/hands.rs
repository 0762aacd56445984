//! A scripted player, who taps a button twice a second and never stops looking round.

use std::f64::consts::{PI, TAU};

use acron_input_map::InputMap;
use fastrand::Rng;

use crate::game::{Act, BUTTONS};

pub struct Hands {
    rng: Rng,
    /// Times are in seconds.
    next_press: f64,
    last_chance: f64,
    /// The button that is down, and when it comes up.
    down: Option<(Act, f64)>,
    pub taps: u64,
}

impl Hands {
    /// Hands that start no tap after `seconds`.
    pub fn new(seed: u64, seconds: f64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            next_press: 0.25,
            last_chance: seconds,
            down: None,
            taps: 0,
        }
    }

    /// Gives `input` all that the player has done by `now`.
    pub fn play(&mut self, now: f64, input: &mut InputMap<Act>) {
        loop {
            match self.down {
                Some((button, until)) if until <= now => {
                    input.release(button);
                    self.down = None;
                }
                None if self.next_press <= now.min(self.last_chance) => {
                    let button = BUTTONS[usize::from(self.rng.u8(..BUTTONS.len() as u8))];
                    input.press(button);
                    self.taps += 1;
                    self.down = Some((button, self.next_press + 0.005 + 0.115 * self.rng.f64()));
                    self.next_press += 0.15 + 0.7 * self.rng.f64();
                }
                _ => break,
            }
        }
        let yaw = 0.9 * now + 1.5 * (1.3 * now).sin();
        input.set_value(Act::Yaw, (yaw.rem_euclid(TAU) - PI) as f32);
        input.set_value(Act::Pitch, (0.6 * (1.7 * now).sin()) as f32);
    }
}
