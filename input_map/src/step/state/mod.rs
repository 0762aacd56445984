//! The step's reader.

mod fingerprint;
#[cfg(feature = "serde")]
mod saved;

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::actions::buttons::ButtonSet;
use crate::actions::layout::{Kind, Layout};
use crate::step::history::{History, Reading};
use crate::step::snapshot::{Origin, from_units};
use crate::{Action, Distance, GestureWindows, Snapshot, Tilt};

/// What the simulation reads: one step's [`Snapshot`], and the history of those before it.
///
/// It is plain data that knows no device. [`InputMap::state`](crate::InputMap::state) is the live
/// one. A server or a rollback game keeps its own, from
/// [`InputMap::new_state`](crate::InputMap::new_state), and [`advance`](Self::advance)s it: the
/// same snapshots give the same answers.
///
/// A query about an action that was not declared, or is of another kind, panics in a debug build, and
/// otherwise reads as idle.
///
/// ```
/// use acron_input_map::InputMap;
///
/// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
/// let mut state = input.new_state();
///
/// input.tap("jump"); // In the air, three steps before landing.
/// for _ in 0..4 {
///     state.advance(input.snapshot());
///     input.end_step();
/// }
/// assert!(!state.just_pressed("jump"));
/// assert!(state.consume("jump")); // The jump still happens,
/// assert!(!state.consume("jump")); // and only once.
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InputState<A> {
    layout: Arc<Layout>,
    origin: Origin,
    snapshot: Snapshot,
    /// One for each button.
    history: Vec<History>,
    /// The buttons whose buffers were emptied in this step.
    consumed: ButtonSet,
    /// The buttons that were held when the state was cleared. They read as idle, and `history`
    /// keeps their holds for the next step to cancel.
    cleared: ButtonSet,
    windows: GestureWindows,
    next_windows: GestureWindows,
    action: PhantomData<fn() -> A>,
}

impl<A: Action> InputState<A> {
    pub(crate) fn new(layout: Arc<Layout>, windows: GestureWindows) -> Self {
        Self {
            history: vec![History::default(); layout.buttons().count()],
            origin: Origin(fingerprint::of(&layout)),
            layout,
            snapshot: Snapshot::default(),
            consumed: ButtonSet::EMPTY,
            cleared: ButtonSet::EMPTY,
            windows,
            next_windows: windows,
            action: PhantomData,
        }
    }

    /// Moves on to the next step, which sees `snapshot`. Call it once at the start of each step.
    ///
    /// # Panics
    /// In a debug build, if `snapshot` came straight from a map with other declarations, as when a state
    /// from an older save was not [carried over](crate::InputMap::carry_over). A release build reads it as idle.
    #[track_caller]
    pub fn advance(&mut self, mut snapshot: Snapshot) {
        if ![0, self.origin.0].contains(&snapshot.origin.0) {
            debug_assert!(
                false,
                "the snapshot is from a map with other actions than this state's {:?}: \
                 pass a saved state through `InputMap::carry_over`",
                self.names().collect::<Vec<_>>()
            );
            snapshot = Snapshot::default();
        }
        let touched = self.snapshot.held | self.snapshot.pressed();
        for button in 0..self.history.len() {
            let has_past = touched.contains(button) || self.history[button] != History::default();
            if has_past && !self.cleared.contains(button) {
                self.history[button] = self.reading(button).end();
            }
        }
        snapshot.held -= self.cleared - snapshot.pressed();
        snapshot.cancelled |= self.cleared;
        self.snapshot = snapshot;
        (self.consumed, self.cleared) = (ButtonSet::EMPTY, ButtonSet::EMPTY);
        self.windows = self.next_windows;
    }

    /// Lets go of all that is held, and forgets every press, as after loading a saved game. Each
    /// action that was held gets a cancelled release with the next [`advance`](Self::advance).
    ///
    /// For a map's own state, call [`InputMap::clear`](crate::InputMap::clear).
    ///
    /// ```
    /// let mut input = acron_input_map::InputMap::builder().held("charge", &[]).build()?;
    /// let mut saved = input.new_state();
    /// input.press("charge");
    /// saved.advance(input.snapshot());
    ///
    /// saved.clear();
    /// saved.advance(Default::default());
    /// assert!(saved.just_cancelled("charge"));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn clear(&mut self) {
        for button in (0..self.history.len()).filter(|&button| !self.cleared.contains(button)) {
            self.history[button] = self.reading(button).end().without_presses();
        }
        self.cleared = self.held_before();
        self.consumed = ButtonSet::EMPTY;
        self.snapshot = self.snapshot.at_rest(&self.layout);
    }

    /// Empties the buffers of earlier steps' presses, and lets none of them become a gesture.
    /// The map that calls this cancels the holds itself.
    pub(crate) fn forget_presses(&mut self) {
        for history in &mut self.history {
            *history = history.without_presses();
        }
    }

    /// The buttons that the step before held.
    pub(crate) fn held_before(&self) -> ButtonSet {
        let buttons = 0..self.history.len();
        buttons.filter(|&b| self.history[b].held_for > 0).collect()
    }

    /// This state under other declarations. Each action takes over from the one of its name and kind.
    pub(crate) fn carried_over_to<B: Action>(&self, layout: Arc<Layout>) -> InputState<B> {
        let mut new = InputState::new(layout.clone(), self.windows);
        let ours = self.layout.entries().iter();
        let actions = ours.filter_map(|from| Some((from, layout.counterpart(from)?)));
        for (from, to) in actions
            .clone()
            .filter(|(from, _)| from.kind == Kind::Button)
        {
            new.history[to.index] = self.history[from.index];
            new.consumed
                .set(to.index, self.consumed.contains(from.index));
            new.cleared.set(to.index, self.cleared.contains(from.index));
        }
        (new.snapshot, new.next_windows) = (self.snapshot.rearranged(actions), self.next_windows);
        new
    }

    /// Replaces what the step sees, as more events arrive for it.
    pub(crate) fn revise(&mut self, snapshot: Snapshot) {
        for button in self.consumed.iter() {
            if snapshot.presses(button) > self.snapshot.presses(button) {
                self.consumed.set(button, false);
            }
        }
        self.snapshot = snapshot;
    }

    /// Replaces what the step sees with a tape's step.
    pub(crate) fn show(&mut self, snapshot: Snapshot, windows: GestureWindows) {
        (self.snapshot, self.consumed) = (snapshot, ButtonSet::EMPTY);
        self.set_windows_now(windows);
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn pasts_mut(&mut self) -> &mut [History] {
        &mut self.history
    }

    pub(crate) fn readings(&self) -> impl Iterator<Item = Reading> {
        (0..self.history.len()).map(|button| self.reading(button))
    }

    /// What this step sees.
    pub fn snapshot(&self) -> Snapshot {
        let origin = self.origin;
        Snapshot {
            origin,
            ..self.snapshot
        }
    }

    /// The windows in force in this step.
    pub fn gesture_windows(&self) -> GestureWindows {
        self.windows
    }

    /// Sets the windows, from the next [`advance`](Self::advance) on.
    pub fn set_gesture_windows(&mut self, windows: GestureWindows) {
        self.next_windows = windows;
    }

    pub(crate) fn set_windows_now(&mut self, windows: GestureWindows) {
        (self.windows, self.next_windows) = (windows, windows);
    }

    fn reading(&self, button: usize) -> Reading {
        Reading {
            past: self.history[button],
            windows: self.windows,
            held: self.snapshot.held.contains(button),
            presses: self.snapshot.presses(button),
            cancelled: self.snapshot.cancelled.contains(button),
            consumed: self.consumed.contains(button),
        }
    }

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

    /// Whether the player just released it, at most [`GestureWindows::tap`] steps after pressing it, and
    /// before that became a long press.
    #[track_caller]
    pub fn just_tapped(&self, action: A) -> bool {
        self.read(action).is_tap()
    }

    /// Whether a press has just lasted [`GestureWindows::long_press`] steps. It is true once a press.
    #[track_caller]
    pub fn just_long_pressed(&self, action: A) -> bool {
        self.read(action).is_long_press()
    }

    /// Whether it was just pressed within [`GestureWindows::double_tap`] steps of the press before. A
    /// third press starts a new pair.
    #[track_caller]
    pub fn just_double_tapped(&self, action: A) -> bool {
        self.read(action).is_double_tap()
    }

    /// Whether a press in this step, or in the [`GestureWindows::buffer`] steps before, is not consumed yet.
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
        let Snapshot {
            levels, distances, ..
        } = &self.snapshot;
        let units: &[i32] = if kind == Kind::Motion {
            distances
        } else {
            levels
        };
        match self
            .layout
            .query(action, kind)
            .and_then(|entry| entry.channel)
        {
            Some(first) => core::array::from_fn(|part| from_units(units[first + part]) as f32),
            None => [0.0; N],
        }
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
}
