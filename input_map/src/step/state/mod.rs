//! The step's reader.

mod queries;
#[cfg(feature = "serde")]
mod saved;

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::actions::buttons::ButtonSet;
use crate::actions::layout::{Kind, Layout};
use crate::step::history::{History, Reading};
use crate::step::snapshot::Origin;
use crate::{Action, GestureWindows, Snapshot};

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
            origin: Origin(layout.fingerprint()),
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
}
