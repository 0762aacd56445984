//! The calls that take a frame, and that forget what no reader should see.

use super::InputMap;
use crate::actions::buttons::ButtonSet;
use crate::actions::layout::Kind;
use crate::{Action, Device, FrameInput};

/// # Frames and loading
impl<A: Action> InputMap<A> {
    /// The frame's reader, with all that came since the last call. Call it once a frame.
    ///
    /// If a `GameLoop` runs three frames or more in which none is taken, only the last of them is
    /// kept. So a menu that reads frames only while it is open sees no press from the game before.
    #[must_use = "no later frame sees these presses"]
    pub fn take_frame(&mut self) -> FrameInput<A> {
        if self.devices.capture.end_frame() {
            self.settle();
        }
        let cursor = self.devices.cursor;
        let cursor = cursor.filter(|_| self.has_device(Device::Mouse));
        self.frames
            .take(self.layout.clone(), &self.resolver.analogs, cursor)
    }

    /// Forgets the presses and motion that steps have buffered or not seen yet, and lets go of what a
    /// bot holds. Call it after loading a saved game.
    ///
    /// As after a pause, a key that is still down goes on holding a `held` action, and an `edges`
    /// action waits for a fresh press. Every release of what was held is cancelled, now or when it
    /// comes, so a charge fires no shot. [Clear](crate::InputState::clear) a state of your own too.
    pub fn clear(&mut self) {
        self.resolver.driven = ButtonSet::EMPTY;
        self.resolver.analogs.unset(&[Kind::Axis, Kind::Axis2]);
        self.forget_presses();
    }

    /// Keeps earlier presses and motion from the steps to come.
    pub(super) fn forget_presses(&mut self) {
        self.resolver.forget_presses();
        self.settle();
        self.steps.forget_presses();
        self.steps.publish(&self.resolver.analogs);
    }
}
