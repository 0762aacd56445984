//! What a step asks of its state.

use super::InputState;
use crate::actions::layout::Kind;
use crate::step::history::Reading;
use crate::step::snapshot::from_units;
use crate::{Action, Distance, Tilt};

impl<A: Action> InputState<A> {
    #[track_caller]
    fn read(&self, action: A) -> Reading {
        self.layout
            .query_button(action)
            .filter(|&button| !self.cleared.contains(button))
            .map(|button| self.reading(button))
            .unwrap_or_default()
    }

    /// Whether it is down at the end of this step. A tap within one step is never held: see
    /// [`is_active`](Self::is_active).
    #[track_caller]
    pub fn is_held(&self, action: A) -> bool {
        self.read(action).held
    }

    /// Whether it is held, or was pressed since the step before. Ask this for a gun, so that a short
    /// tap or a notch of the wheel fires it too.
    #[track_caller]
    pub fn is_active(&self, action: A) -> bool {
        let reading = self.read(action);
        reading.held || reading.presses > 0
    }

    /// Whether it was pressed since the step before.
    #[track_caller]
    pub fn just_pressed(&self, action: A) -> bool {
        self.presses(action) > 0
    }

    /// Whether it was released since the step before, by the player or [not](Self::just_cancelled).
    #[track_caller]
    pub fn just_released(&self, action: A) -> bool {
        self.releases(action) > 0
    }

    /// Whether a release in this step was not the player's doing: focus was lost, a device, a
    /// context or a binding went away, or it came during a pause. Let no charged shot fly then.
    #[track_caller]
    pub fn just_cancelled(&self, action: A) -> bool {
        let reading = self.read(action);
        reading.cancelled && reading.releases() > 0
    }

    /// How often it was pressed since the step before.
    #[track_caller]
    pub fn presses(&self, action: A) -> u32 {
        self.read(action).presses
    }

    /// How often it was released since the step before.
    #[track_caller]
    pub fn releases(&self, action: A) -> u32 {
        self.read(action).releases()
    }

    /// For how many steps it has been held, this one included. It is 0 unless it is held.
    #[track_caller]
    pub fn held_for(&self, action: A) -> u32 {
        self.read(action).held_for()
    }

    /// Whether the player just released it, at most [`tap`](crate::GestureWindows::tap) steps after pressing it, and
    /// before that became a long press.
    #[track_caller]
    pub fn just_tapped(&self, action: A) -> bool {
        self.read(action).is_tap()
    }

    /// Whether a press has just lasted [`long_press`](crate::GestureWindows::long_press) steps. It is true once a press.
    #[track_caller]
    pub fn just_long_pressed(&self, action: A) -> bool {
        self.read(action).is_long_press()
    }

    /// Whether it was just pressed within [`double_tap`](crate::GestureWindows::double_tap) steps of the press before. A
    /// third press starts a new pair.
    #[track_caller]
    pub fn just_double_tapped(&self, action: A) -> bool {
        self.read(action).is_double_tap()
    }

    /// Whether a press in this step, or in the [`buffer`](crate::GestureWindows::buffer) steps before, is not consumed yet.
    #[track_caller]
    pub fn is_buffered(&self, action: A) -> bool {
        self.read(action).is_buffered()
    }

    /// Empties the action's buffer, and tells whether a press was in it. No other query changes.
    #[track_caller]
    pub fn consume(&mut self, action: A) -> bool {
        let buffered = self
            .layout
            .query_button(action)
            .filter(|&b| self.reading(b).is_buffered());
        if let Some(button) = buffered {
            self.consumed.set(button, true);
        }
        buffered.is_some()
    }

    #[track_caller]
    fn numbers<const N: usize>(&self, action: A, kind: Kind) -> [f32; N] {
        let units: &[i32] = match kind {
            Kind::Motion => &self.snapshot.distances,
            _ => &self.snapshot.levels,
        };
        let first = self.layout.query(action, kind).and_then(|it| it.channel);
        core::array::from_fn(|part| first.map_or(0.0, |at| from_units(units[at + part]) as f32))
    }

    /// A 1D axis. Devices move it from -1 to 1 times its sensitivity.
    #[track_caller]
    pub fn axis(&self, action: A) -> f32 {
        self.numbers::<1>(action, Kind::Axis)[0]
    }

    /// A 2D axis. Devices give it a length of at most its sensitivity, but a bot or a snapshot from
    /// another machine can give any: a server clamps it.
    #[track_caller]
    pub fn axis2(&self, action: A) -> Tilt {
        self.numbers(action, Kind::Axis2).into()
    }

    /// How far the mouse or the wheel went since the step before.
    #[track_caller]
    pub fn motion(&self, action: A) -> Distance {
        self.numbers(action, Kind::Motion).into()
    }

    /// Where the cursor last was, in pixels from the window's top left corner.
    #[track_caller]
    pub fn cursor(&self, action: A) -> [f32; 2] {
        self.numbers(action, Kind::Cursor)
    }

    /// What the game gave to [`InputMap::set_value`](crate::InputMap::set_value), quantised.
    #[track_caller]
    pub fn value(&self, action: A) -> f32 {
        self.numbers::<1>(action, Kind::Value)[0]
    }

    /// The names of all actions, of every kind, in declaration order. To tell whether two maps can
    /// read each other's snapshots, compare their [`fingerprint`](Self::fingerprint)s instead.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.layout
            .entries()
            .iter()
            .map(|entry| entry.name.as_str())
    }

    /// The names of the actions that are held, in declaration order.
    pub fn held_names(&self) -> impl Iterator<Item = &str> {
        let held = self
            .layout
            .buttons()
            .filter(|entry| self.snapshot.held.contains(entry.index));
        held.map(|entry| entry.name.as_str())
    }

    /// The name of each `held` and `edges` action in declaration order, with its presses in this
    /// step, which may be 0.
    pub fn press_counts(&self) -> impl Iterator<Item = (&str, u32)> {
        self.layout
            .buttons()
            .map(|entry| (entry.name.as_str(), self.snapshot.presses(entry.index)))
    }

    /// A number that is equal for two maps if each can read the other's snapshots. Compare it in a
    /// handshake. It is the same on every platform and in every version.
    ///
    /// It covers each action's name, its kind, whether it is frame-only, and their order. It leaves
    /// out bindings, contexts, tuning and gesture windows, and `held` and `edges` are one kind.
    ///
    /// It is 64-bit FNV-1a over each action in turn: the name in UTF-8, the byte 255, the kind
    /// (button, axis, 2D axis, motion, cursor and value are 0 to 5), and 1 for an action other than a
    /// button that snapshots hold, or else 0.
    ///
    /// ```
    /// use acron_input_map::InputMap;
    ///
    /// let ours = InputMap::builder().cursor("aim").value("zoom").build()?;
    /// let theirs = InputMap::builder().value("aim").value("zoom").build()?;
    /// assert!(ours.state().names().eq(theirs.state().names()));
    /// assert_ne!(ours.state().fingerprint(), theirs.state().fingerprint());
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn fingerprint(&self) -> u64 {
        self.origin.0
    }
}
