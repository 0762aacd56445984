//! The calls by which a simulation reads a map, and tells it of steps and pauses.

use core::time::Duration;

use super::InputMap;
use crate::{Action, GestureWindows, InputState, LiveState, Snapshot};

/// # Steps
impl<A: Action> InputMap<A> {
    /// The step's reader. Between steps, it shows what the coming one would see.
    pub fn state(&self) -> &InputState<A> {
        &self.steps.state
    }

    /// The step's reader, to [`consume`](LiveState::consume) a buffered press.
    pub fn state_mut(&mut self) -> &mut LiveState<A> {
        &mut self.steps.state
    }

    /// What the step sees, to send to another machine. Take it before [`end_step`](Self::end_step).
    pub fn snapshot(&self) -> Snapshot {
        self.state().snapshot()
    }

    /// A reader of your own, which has seen nothing yet, to [`advance`](InputState::advance) with
    /// snapshots. It has this map's declarations, and its gesture windows as they are now.
    pub fn new_state(&self) -> InputState<A> {
        InputState::new(self.layout.clone(), self.gesture_windows())
    }

    /// A saved state under this map's declarations, which a later build may have changed. Each
    /// action takes over from the one of the same name and kind, and any other is idle.
    pub fn carry_over(&self, saved: &InputState<impl Action>) -> InputState<A> {
        saved.carried_over_to(self.layout.clone())
    }

    /// Begins a step, and fixes what it sees. Until [`end_step`](Self::end_step), every change
    /// waits for the next step. So a step can open a menu, and the release that this cancels is not lost.
    ///
    /// `GameLoop::with_input` has the loop call it. A loop of your own needs it only if its steps
    /// change the map. Under a `Stepper`, `begin_step_for(step)` also brings the rate.
    pub fn begin_step(&mut self) {
        self.begin_step_at(Duration::MAX, Duration::MAX);
    }

    /// [`begin_step`](Self::begin_step) for a step that ends at `step_end`, in a frame that read the
    /// clock at `now`. `GameLoop::run_frame` calls it; under a `Stepper`, pass `stepper.step_end(now)`.
    ///
    /// A step that is begun with no time takes every event that is waiting.
    pub fn begin_step_at(&mut self, step_end: Duration, now: Duration) {
        self.steps.begin_step(step_end, now, &self.resolver.analogs);
    }

    /// Ends the step, which clears just-pressed, just-released and motion. Without
    /// [`begin_step`](Self::begin_step), all that has arrived counts as seen.
    ///
    /// Under the `fixed_loop` feature, `GameLoop::with_input` has the loop call it.
    pub fn end_step(&mut self) {
        let was_playing = self.is_playing();
        self.steps.end_step(&self.resolver.analogs);
        self.follow_tape(was_playing);
    }

    /// Says how fast steps run, as a `Rate` or as `(steps, seconds)`, so that gestures take the same
    /// time at any rate. `GameLoop` and `begin_step_for` call it. A pair with a 0 is ignored.
    pub fn set_step_rate(&mut self, rate: impl Into<(u32, u32)>) {
        self.steps.set_rate(rate.into());
    }

    pub(crate) fn steps_a_second(&self) -> f64 {
        let (steps, seconds) = self.steps.rate().unwrap_or((60, 1));
        f64::from(steps) / f64::from(seconds)
    }

    /// The lengths of taps, long presses, double taps and the press buffer.
    pub fn gesture_windows(&self) -> GestureWindows {
        self.steps.windows()
    }

    /// Sets the gesture windows from the coming step on. They then no longer follow the rate.
    pub fn set_gesture_windows(&mut self, windows: GestureWindows) {
        self.steps.give_windows(windows);
    }

    /// Keeps presses and motion from the steps until [`resume`](Self::resume). Frames still see
    /// them, and what came before the pause waits for the next step.
    ///
    /// A step that runs during the pause sees what is held. A loop that was given the map through
    /// `GameLoop::with_input` pauses it for you, and never ends a pause that you began here.
    pub fn pause(&mut self) {
        self.steps.pause_by_hand(true, &self.resolver.analogs);
        self.follow_pause();
    }

    /// Ends the pause. What was let go during it gets one cancelled release.
    pub fn resume(&mut self) {
        self.steps.pause_by_hand(false, &self.resolver.analogs);
        self.follow_pause();
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.steps.is_paused()
    }
}
