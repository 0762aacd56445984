//! The calls that read a map, and that tell it of steps and pauses.

use super::InputMap;
use crate::actions::buttons::ButtonSet;
use crate::{Action, Device, Frame, InputState, Snapshot};

/// # Steps and frames
impl<A: Action> InputMap<A> {
    /// The step's reader. It sees all that came since the last [`end_step`](Self::end_step).
    pub fn state(&self) -> &InputState<A> {
        self.steps.state()
    }

    /// The step's reader, to [`consume`](InputState::consume) a buffered press.
    pub fn state_mut(&mut self) -> &mut InputState<A> {
        self.steps.state_mut()
    }

    /// A reader of your own with this map's declarations and windows, which has seen nothing yet.
    /// [`advance`](InputState::advance) it with live, recorded or remote snapshots.
    pub fn new_state(&self) -> InputState<A> {
        InputState::new(self.layout.clone(), self.windows())
    }

    /// A saved state under this map's declarations. Each action takes over from the one of the same
    /// name and kind, and any other is idle.
    ///
    /// A state knows its actions by their order. So pass each one that you load through this, or a
    /// build that adds an action reads one key as another.
    pub fn carry_over(&self, saved: &InputState<impl Action>) -> InputState<A> {
        saved.carried_over_to(self.layout.clone())
    }

    /// What the step sees, to record or send. Take it before [`end_step`](Self::end_step).
    pub fn snapshot(&self) -> Snapshot {
        self.steps.snapshot()
    }

    /// Begins a step. From the moment that it reads its [`state`](Self::state) or
    /// [`snapshot`](Self::snapshot) until [`end_step`](Self::end_step), every change waits for the
    /// next step. So a step can open a menu, and the release that this cancels is not lost.
    ///
    /// `GameLoop::with_input` has the loop call it. A loop of your own needs it only if its steps
    /// change the map.
    pub fn begin_step(&mut self) {
        self.steps.begin_step(&self.analogs);
    }

    /// Ends the step, which clears just-pressed, just-released and motion. Without
    /// [`begin_step`](Self::begin_step), all that has arrived counts as seen.
    ///
    /// Under the `fixed_loop` feature, `GameLoop::with_input` has the loop call it.
    pub fn end_step(&mut self) {
        self.steps.end_step(&self.analogs);
    }

    /// The frame's reader, with all that came since the last call. Call it once a frame.
    #[must_use = "no later frame sees these presses"]
    pub fn take_frame(&mut self) -> Frame<A> {
        let cursor = self.cursor.filter(|_| self.has_device(Device::Mouse));
        self.frames.take(self.layout.clone(), &self.analogs, cursor)
    }

    /// Keeps presses and motion from the steps until [`resume`](Self::resume). Frames still see
    /// them, and what came before the pause waits for the next step.
    ///
    /// A step that runs during the pause sees what is held. A loop that was given the map through
    /// `GameLoop::with_input` pauses it for you, and never ends a pause that you began here.
    pub fn pause(&mut self) {
        self.steps
            .change_pause(|pause| pause.set_by_hand(true), &self.analogs);
    }

    /// Ends the pause. What was let go during it gets one cancelled release.
    pub fn resume(&mut self) {
        self.steps
            .change_pause(|pause| pause.set_by_hand(false), &self.analogs);
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.steps.is_paused()
    }

    /// Lets go of all that is held, and forgets the presses and motion that steps have buffered or
    /// not seen yet. Call it after loading a saved game, so that a charge held in it fires no shot.
    ///
    /// The releases are cancelled, also those of a saved state put in through
    /// [`state_mut`](Self::state_mut). A key that is still down waits for a fresh press, and a stick
    /// goes on steering. [Clear](InputState::clear) a state of your own too.
    pub fn clear(&mut self) {
        self.driven = ButtonSet::EMPTY;
        self.analogs.release_axes();
        self.cancel(|_| true);
        self.forget_presses();
    }

    /// Keeps earlier presses and motion from the steps to come. What is held stays held.
    pub(crate) fn forget_presses(&mut self) {
        self.steps.forget_presses();
        self.publish();
    }

    /// What `StepInput::abort_step` does.
    #[cfg(feature = "fixed_loop")]
    pub(crate) fn abort_loop_step(&mut self) {
        self.steps.abort_step(&self.analogs);
    }

    /// What `StepInput::pause` and `resume` do.
    #[cfg(feature = "fixed_loop")]
    pub(crate) fn set_loop_paused(&mut self, paused: bool) {
        self.steps
            .change_pause(|pause| pause.set_by_loop(paused), &self.analogs);
    }

    /// What a loop says in each frame.
    #[cfg(feature = "fixed_loop")]
    pub(crate) fn confirm_loop_pause(&mut self, paused: bool) {
        let was_paused = self.is_paused();
        self.steps.confirm_loop_pause(paused);
        if was_paused != self.is_paused() {
            self.publish();
        }
    }
}
