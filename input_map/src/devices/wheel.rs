//! Adding up the wheel's turns to whole notches.

use core::iter::repeat_n;

use crate::Direction::{self, Down, Left, Right, Up};

/// The most notches in one wheel event, so that an absurd one cannot hang the game.
const MAX_NOTCHES: f64 = 100.0;
/// Ten tenths of a line are a notch, though their sum as floats may fall short of 1.
const NOTCH_TOLERANCE: f64 = 1e-4;

#[derive(Clone, Debug)]
pub(crate) struct Wheel {
    pub(crate) pixels_per_line: f32,
    /// The part of a notch turned so far, in x and y.
    partial: [f64; 2],
}

impl Default for Wheel {
    fn default() -> Self {
        Self {
            pixels_per_line: 40.0,
            partial: [0.0; 2],
        }
    }
}

impl Wheel {
    pub(crate) fn lines_in(&self, pixels: [f32; 2]) -> [f64; 2] {
        pixels.map(|part| f64::from(part) / f64::from(self.pixels_per_line))
    }

    /// Turns it by some lines, and gives the notches that this completes.
    pub(crate) fn turn(&mut self, [x, y]: [f64; 2]) -> impl Iterator<Item = Direction> + use<> {
        let notches = |partial: &mut f64, lines: f64, ways: [Direction; 2]| {
            let turned_back = *partial * lines < 0.0;
            let total = if turned_back { lines } else { *partial + lines };
            let reach = total.abs().min(MAX_NOTCHES);
            let count = (reach + NOTCH_TOLERANCE) as usize;
            *partial = (reach - count as f64).max(0.0).copysign(total);
            repeat_n(ways[usize::from(total.is_sign_positive())], count)
        };
        let [partial_x, partial_y] = &mut self.partial;
        notches(partial_x, x, [Left, Right]).chain(notches(partial_y, y, [Down, Up]))
    }
}
