//! The settings that an options screen changes. Snapshots come after all of them.

use super::InputMap;
use crate::{Action, PadAxis, SettingError, Tuning};

/// # Options
impl<A: Action> InputMap<A> {
    /// How an axis or a motion responds, or `None` for any other action.
    pub fn tuning(&self, action: A) -> Option<Tuning> {
        self.layout.declared(action)?;
        let index = self.layout.require_tunable(action).ok()?;
        Some(self.resolver.analogs.actions[index].tuning)
    }

    /// Sets how an axis or a motion responds.
    ///
    /// # Errors
    /// For any other action.
    pub fn set_tuning(&mut self, action: A, tuning: Tuning) -> Result<(), SettingError> {
        self.resolver.analogs.actions[self.layout.require_tunable(action)?].tuning = tuning;
        self.settle();
        Ok(())
    }

    /// Makes an action a toggle, or an ordinary one again: one press holds it, and the next
    /// releases it. Steps and replays see only that hold.
    ///
    /// A toggle rests while a menu, a UI, a capture or lost focus keeps the player from switching it
    /// off. A `held` action is then on again afterwards, and an `edges` action is off. It also goes off
    /// when the pad that switched it on is unplugged, or that key is no longer bound to it.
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
    #[track_caller]
    pub fn set_toggle(&mut self, action: A, is_toggle: bool) {
        if let Some(button) = self.layout.query_button(action) {
            self.resolver.set_toggle(button, is_toggle);
            self.settle();
        }
    }

    /// Whether an action is a [toggle](Self::set_toggle).
    pub fn is_toggle(&self, action: A) -> bool {
        let button = self.button(action);
        button.is_some_and(|button| self.resolver.is_toggle(button))
    }

    /// Sets how far a trigger, or a stick along one axis, goes before it is a press. It is released
    /// 0.1 below that, or at half of a threshold under 0.2. The change itself presses nothing.
    ///
    /// The default is 0.5 for a stick, and 0.75 for a trigger, since some rest at 0.5.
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
        self.devices.set_press_threshold(axis, threshold);
        self.settle();
        Ok(())
    }

    /// Sets how many pixels of touchpad scrolling make a line. The default is 40.
    ///
    /// # Errors
    /// Unless it is finite and above 0.
    pub fn set_pixels_per_line(&mut self, pixels: f32) -> Result<(), SettingError> {
        SettingError::unless_positive("pixels per line", pixels.into())?;
        self.devices.wheel.pixels_per_line = pixels;
        Ok(())
    }
}
