//! The calls that capture an input to bind.

use super::InputMap;
use crate::actions::buttons::Cause;
use crate::devices::capture::Capture;
use crate::{Action, Binding};

/// # Capture
impl<A: Action> InputMap<A> {
    /// Waits for the next key, button, notch or push of a stick, which presses no action. What is
    /// held is cancelled.
    ///
    /// Keyboard modifiers held with it make a chord, and a modifier that is pressed and released
    /// alone is captured itself. Keys are captured even while a UI has the keyboard. The mouse is
    /// not while a UI has the pointer, so that a Cancel button can be clicked.
    ///
    /// ```
    /// use acron_input_map::{Code, InputMap, OnConflict};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// input.start_capture();
    /// input.set_down(Code::KeyJ, true);
    /// match input.take_captured() {
    ///     Some(escape) if escape == Code::Escape.into() => {} // The player thought better of it.
    ///     Some(binding) => _ = input.rebind_on_device("jump", binding, OnConflict::Swap)?,
    ///     None => {} // Ask again next frame.
    /// }
    /// assert_eq!(input.prompt("jump").as_deref(), Some("J"));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn start_capture(&mut self) {
        self.capture = Capture::Waiting;
        self.cancel(|_| true);
    }

    /// Stops waiting for an input, and forgets one that was not taken.
    pub fn cancel_capture(&mut self) {
        self.capture = Capture::Off;
        self.settle(Cause::System);
    }

    /// Whether it is waiting for an input to capture.
    pub fn is_capturing(&self) -> bool {
        self.capture.is_waiting()
    }

    /// The captured binding, once.
    #[must_use = "it is given only once"]
    pub fn take_captured(&mut self) -> Option<Binding> {
        self.capture.take()
    }
}
