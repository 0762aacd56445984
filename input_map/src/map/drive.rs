//! Setting actions with no device.

use super::{InputMap, tell};
use crate::actions::layout::Kind;
use crate::devices::Report;
use crate::resolve::resolver::Outcome;
use crate::{Action, Distance, Tilt};

/// # Tests, bots and values
///
/// These act on actions directly. They bypass bindings, tuning, toggles, contexts and focus, but a
/// pause applies to them. A number that is NaN or infinite does nothing. So does an action that was
/// not declared, or is of another kind, but that panics in a debug build.
impl<A: Action> InputMap<A> {
    /// Holds an action until [`release`](Self::release), as one more key bound to it would.
    ///
    /// ```
    /// let mut input = acron_input_map::InputMap::builder().held("fire", &[]).build()?;
    /// input.press("fire");
    /// input.end_step();
    /// assert_eq!(input.state().held_for("fire"), 2);
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    #[track_caller]
    pub fn press(&mut self, action: A) {
        self.set_held(action, true);
    }

    /// Lets go of an action that [`press`](Self::press) holds.
    #[track_caller]
    pub fn release(&mut self, action: A) {
        self.set_held(action, false);
    }

    /// Presses an action and releases it.
    #[track_caller]
    pub fn tap(&mut self, action: A) {
        self.press(action);
        self.release(action);
    }

    /// Presses an action or releases it. Saying the same again changes nothing.
    #[track_caller]
    pub fn set_held(&mut self, action: A, held: bool) {
        if let Some(button) = self.layout.query_button(action) {
            self.resolver.driven.set(button, held);
            self.apply(Report::Moved);
        }
    }

    /// Makes a 1D axis read `value`. Setting 0 gives it back to its directions.
    #[track_caller]
    pub fn set_axis(&mut self, action: A, value: f32) {
        self.set_level(action, Kind::Axis, [value, 0.0]);
    }

    /// Makes a 2D axis read `tilt`, which may be `[x, y]`. Setting 0 gives it back to its directions.
    #[track_caller]
    pub fn set_axis2(&mut self, action: A, tilt: impl Into<Tilt>) {
        self.set_level(action, Kind::Axis2, tilt.into().to_array());
    }

    /// Adds a distance, which may be `[x, y]`, to a motion.
    #[track_caller]
    pub fn add_motion(&mut self, action: A, distance: impl Into<Distance>) {
        let distance = distance.into().to_array();
        if let Some(index) = self.analog_for(action, Kind::Motion, distance) {
            let motion = Outcome::Motion(index, distance.map(f64::from));
            tell(&mut self.frames, &mut self.steps, None)(&self.resolver.analogs, motion);
        }
    }

    /// Sets a value, which every step sees until it is set again.
    ///
    /// Steps read it rounded to 1/65,536 and clamped to ±32,768, live as in a replay. So wrap an
    /// angle that grows without end.
    ///
    /// ```
    /// let mut input = acron_input_map::InputMap::builder().value("yaw").build()?;
    /// input.set_value("yaw", 0.1);
    /// assert_eq!(input.state().value("yaw"), 6554.0 / 65536.0);
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    #[track_caller]
    pub fn set_value(&mut self, action: A, value: f32) {
        self.set_level(action, Kind::Value, [value, 0.0]);
    }

    /// Sets where a [cursor action](crate::Builder::cursor) is, until the real cursor moves.
    #[track_caller]
    pub fn set_cursor(&mut self, action: A, position: [f32; 2]) {
        self.set_level(action, Kind::Cursor, position);
    }

    #[track_caller]
    fn set_level(&mut self, action: A, kind: Kind, level: [f32; 2]) {
        if let Some(index) = self.analog_for(action, kind, level) {
            self.resolver.analogs.set_level(index, level);
            tell(&mut self.frames, &mut self.steps, None)(&self.resolver.analogs, Outcome::Levels);
        }
    }

    #[track_caller]
    fn analog_for(&self, action: A, kind: Kind, sample: [f32; 2]) -> Option<usize> {
        let entry = self.layout.query(action, kind)?;
        sample
            .iter()
            .all(|part| part.is_finite())
            .then_some(entry.index)
    }
}
