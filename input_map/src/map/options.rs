//! The settings that an options screen changes. Snapshots come after all of them.

use super::InputMap;
use crate::actions::buttons::Cause;
use crate::devices::pads::HalfAxis;
use crate::{Action, Device, PadAxis, SettingError, Tuning};

/// # Options
impl<A: Action> InputMap<A> {
    /// How an axis or a motion responds, or `None` for any other action.
    pub fn tuning(&self, action: A) -> Option<Tuning> {
        self.layout
            .require_tunable(action)
            .ok()
            .map(|index| self.analogs.actions[index].tuning)
    }

    /// Sets how an axis or a motion responds.
    ///
    /// # Errors
    /// For any other action.
    pub fn set_tuning(&mut self, action: A, tuning: Tuning) -> Result<(), SettingError> {
        self.analogs.actions[self.layout.require_tunable(action)?].tuning = tuning;
        self.settle(Cause::System);
        Ok(())
    }

    /// Makes an action a toggle, or an ordinary one again: one press holds it, and the next
    /// releases it. Steps and replays see only that hold. It does nothing for an axis or a motion.
    ///
    /// Whatever cancels a held key cancels a toggle that is on.
    ///
    /// ```
    /// use acron_input_map::{Code, InputMap};
    ///
    /// let mut input = InputMap::builder().held("crouch", &["C"]).build()?;
    /// input.set_toggle("crouch", true);
    /// for crouches in [true, false] {
    ///     input.set_down(Code::KeyC, true);
    ///     input.set_down(Code::KeyC, false);
    ///     assert_eq!(input.state().is_held("crouch"), crouches);
    /// }
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn set_toggle(&mut self, action: A, is_toggle: bool) {
        if let Some(button) = self.layout.button(action) {
            self.holds.set_toggle(button, is_toggle);
            self.settle(Cause::System);
        }
    }

    /// Whether an action is a [toggle](Self::set_toggle).
    pub fn is_toggle(&self, action: A) -> bool {
        let button = self.layout.button(action);
        button.is_some_and(|button| self.holds.toggles().contains(button))
    }

    /// How far a trigger, or a stick along one axis, goes before it is a press. The default is 0.5.
    pub fn press_threshold(&self, axis: PadAxis) -> f32 {
        self.pads.press_thresholds[axis as usize]
    }

    /// Sets how far a trigger, or a stick along one axis, goes before it is a press. It is released
    /// 0.1 below that, or at half of a threshold under 0.2. The change itself presses nothing.
    ///
    /// # Errors
    /// Unless it is above 0 and at most 1.
    pub fn set_press_threshold(
        &mut self,
        axis: PadAxis,
        threshold: f32,
    ) -> Result<(), SettingError> {
        if !(threshold > 0.0 && threshold <= 1.0) {
            return Err(SettingError::OutOfRange {
                setting: "the press threshold",
                value: threshold.into(),
                allowed: "above 0 and at most 1",
            });
        }
        self.pads.press_thresholds[axis as usize] = threshold;
        for place in 0..self.pads.all().len() {
            let pad = self.pads.all()[place].number;
            for half in HalfAxis::on(axis) {
                let control = Device::Pad(pad).control(half.input);
                match self.pads.is_down(pad, half) {
                    Some(true) => _ = self.down.press(control),
                    Some(false) if self.down.release(control) => self.cancel(|c| c == control),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// How many pixels of touchpad scrolling make a line. The default is 40.
    pub fn pixels_per_line(&self) -> f32 {
        self.wheel.pixels_per_line
    }

    /// Sets how many pixels of touchpad scrolling make a line.
    ///
    /// # Errors
    /// Unless it is finite and above 0.
    pub fn set_pixels_per_line(&mut self, pixels: f32) -> Result<(), SettingError> {
        SettingError::unless_positive("pixels per line", pixels.into())?;
        self.wheel.pixels_per_line = pixels;
        Ok(())
    }
}
