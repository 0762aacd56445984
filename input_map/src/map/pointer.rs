//! Mouse motion, the cursor and the wheel.

use super::{InputMap, Source};
use crate::{Action, Device, Direction, Input, SettingError};

/// The most notches in one wheel event, so that an absurd one cannot hang the game.
const MAX_NOTCHES: f64 = 100.0;
/// Ten tenths of a line are a notch, though their sum as floats may fall short of 1.
const NOTCH_TOLERANCE: f64 = 1e-4;

/// # The wheel
impl<A: Action> InputMap<A> {
    /// How many pixels of touchpad scrolling make a line. The default is 40.
    pub fn pixels_per_line(&self) -> f32 {
        self.devices.pixels_per_line
    }

    /// Sets how many pixels of touchpad scrolling make a line.
    ///
    /// # Errors
    /// Unless it is finite and above 0.
    pub fn set_pixels_per_line(&mut self, pixels: f32) -> Result<(), SettingError> {
        SettingError::unless_positive("pixels per line", pixels.into())?;
        self.devices.pixels_per_line = pixels;
        Ok(())
    }

    pub(super) fn move_by(&mut self, source: Source, by: [f64; 2]) {
        if !self.is_live(Device::Mouse) {
            return;
        }
        for analog in self
            .analogs
            .iter_mut()
            .filter(|a| a.source == source && a.visible)
        {
            let [x, y] = analog.tuning.factors().map(f64::from);
            analog.add_motion([by[0] * x, by[1] * y], self.step.paused);
        }
        self.publish();
    }

    pub(super) fn move_cursor(&mut self, position: [f32; 2]) {
        self.devices.cursor = Some(position);
        if self.is_live(Device::Mouse) {
            for analog in self
                .analogs
                .iter_mut()
                .filter(|a| a.source == Source::Cursor && a.visible)
            {
                analog.level = position;
            }
            self.publish();
        }
    }

    pub(super) fn turn_wheel(&mut self, lines: [f64; 2]) {
        self.move_by(Source::Wheel, lines);
        let ways = [
            [Direction::Left, Direction::Right],
            [Direction::Down, Direction::Up],
        ];
        for (part, (lines, ways)) in lines.into_iter().zip(ways).enumerate() {
            let partial = &mut self.devices.partial_notches[part];
            let turned_back = *partial * lines < 0.0;
            let total = if turned_back { lines } else { *partial + lines };
            let reach = total.abs().min(MAX_NOTCHES);
            let notches = (reach + NOTCH_TOLERANCE) as u32;
            *partial = (reach - f64::from(notches)).max(0.0).copysign(total);

            let notch = Input::Wheel(ways[usize::from(total.is_sign_positive())]);
            for _ in 0..notches {
                self.go_down(Device::Mouse, notch);
                self.go_up(Device::Mouse, notch);
            }
        }
    }
}
