//! The frames' reader, and letting go of everything.

use super::InputMap;
use crate::actions::buttons::ButtonSet;
use crate::{Action, Device, Frame};

/// # Frames and clearing
impl<A: Action> InputMap<A> {
    /// The frame's reader, with all that came since the last call. Call it once a frame.
    #[must_use = "no later frame sees these presses"]
    pub fn take_frame(&mut self) -> Frame<A> {
        let cursor = self.cursor.filter(|_| self.has_device(Device::Mouse));
        self.frames.take(self.layout.clone(), &self.analogs, cursor)
    }

    /// Lets go of all that is held, and forgets the presses and motion that steps have buffered or
    /// not seen yet. Call it after loading a saved game, so that a charge held in it fires no shot.
    ///
    /// The releases are cancelled. A key that is still down waits for a fresh press, and a stick
    /// goes on steering. [Clear](crate::InputState::clear) a state of your own too.
    pub fn clear(&mut self) {
        self.driven = ButtonSet::EMPTY;
        self.analogs.release_axes();
        self.cancel(|_| true);
        self.forget_presses();
    }
}
