//! What a button did in earlier steps, and the gestures that follow from it.

use crate::SettingError;

/// The lengths, in steps, that tell taps, long presses, double taps and buffered presses.
///
/// A map that is given none takes [`for_rate`](Self::for_rate) of the rate at which its steps run.
///
/// ```
/// use acron_input_map::GestureWindows;
///
/// let windows = GestureWindows::for_rate(120)?.with_buffer(10);
/// assert_eq!((windows.tap(), windows.buffer()), (24, 10));
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GestureWindows {
    tap: u32,
    long_press: u32,
    double_tap: u32,
    buffer: u32,
}

impl Default for GestureWindows {
    fn default() -> Self {
        Self::new()
    }
}

impl GestureWindows {
    /// The windows for 60 Hz: tap 12, long press 30, double tap 18 and buffer 6.
    pub const fn new() -> Self {
        Self {
            tap: 12,
            long_press: 30,
            double_tap: 18,
            buffer: 6,
        }
    }

    /// The default windows, as long in seconds at this step rate in Hz, rounded up to whole steps.
    ///
    /// # Errors
    /// Unless the rate is finite and above 0.
    pub fn for_rate(rate: impl Into<f64>) -> Result<Self, SettingError> {
        let rate = rate.into();
        SettingError::unless_positive("the rate", rate)?;
        Ok(Self::at(rate))
    }

    pub(crate) fn at(rate: f64) -> Self {
        let scale = |steps: u32| libm::ceil(f64::from(steps) * rate / 60.0) as u32;
        Self::from_array(Self::new().to_array().map(scale))
    }

    pub(crate) fn to_array(self) -> [u32; 4] {
        [self.tap, self.long_press, self.double_tap, self.buffer]
    }

    pub(crate) fn from_array([tap, long_press, double_tap, buffer]: [u32; 4]) -> Self {
        Self {
            tap,
            long_press,
            double_tap,
            buffer,
        }
    }

    /// Sets the most steps that a tap is held for.
    #[must_use]
    pub const fn with_tap(self, steps: u32) -> Self {
        Self { tap: steps, ..self }
    }

    /// Sets the steps held that make a long press.
    #[must_use]
    pub const fn with_long_press(self, steps: u32) -> Self {
        Self {
            long_press: steps,
            ..self
        }
    }

    /// Sets the most steps from the first press of a double tap to the second.
    #[must_use]
    pub const fn with_double_tap(self, steps: u32) -> Self {
        Self {
            double_tap: steps,
            ..self
        }
    }

    /// Sets how many steps after its own a press stays buffered.
    #[must_use]
    pub const fn with_buffer(self, steps: u32) -> Self {
        Self {
            buffer: steps,
            ..self
        }
    }

    /// The most steps that a tap is held for.
    pub const fn tap(&self) -> u32 {
        self.tap
    }

    /// The steps held that make a long press.
    pub const fn long_press(&self) -> u32 {
        self.long_press
    }

    /// The most steps from the first press of a double tap to the second.
    pub const fn double_tap(&self) -> u32 {
        self.double_tap
    }

    /// How many steps after its own a press stays buffered.
    pub const fn buffer(&self) -> u32 {
        self.buffer
    }
}

/// One button's past, up to the end of the step before. An untouched button's is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct History {
    pub(crate) held_for: u32,
    /// Whether the hold began with a press that a step saw, and has not been a long press yet.
    pub(crate) may_be_gesture: bool,
    pub(crate) double_tap_steps_left: u32,
    pub(crate) buffer_steps_left: u32,
}

impl History {
    /// As a tape stores it.
    pub(crate) fn to_array(self) -> [u32; 4] {
        let (double_tap, buffer) = (self.double_tap_steps_left, self.buffer_steps_left);
        [
            self.held_for,
            self.may_be_gesture.into(),
            double_tap,
            buffer,
        ]
    }

    pub(crate) fn from_array([held_for, may_be_gesture, double_tap, buffer]: [u32; 4]) -> Self {
        Self {
            held_for,
            may_be_gesture: may_be_gesture > 0,
            double_tap_steps_left: double_tap,
            buffer_steps_left: buffer,
        }
    }

    /// The hold alone: no press is buffered, or can become a gesture.
    pub(crate) fn without_presses(self) -> Self {
        Self {
            held_for: self.held_for,
            ..Self::default()
        }
    }
}

/// One button in one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub(crate) past: History,
    pub(crate) windows: GestureWindows,
    pub(crate) held: bool,
    pub(crate) presses: u32,
    pub(crate) cancelled: bool,
    pub(crate) consumed: bool,
}

impl Reading {
    fn was_held(&self) -> bool {
        self.past.held_for > 0
    }

    pub(crate) fn releases(&self) -> u32 {
        (self.presses + u32::from(self.was_held())).saturating_sub(self.held.into())
    }

    pub(crate) fn held_for(&self) -> u32 {
        match (self.held, self.presses) {
            (false, _) => 0,
            (true, 0) => self.past.held_for.saturating_add(1),
            (true, _) => 1,
        }
    }

    pub(crate) fn is_tap(&self) -> bool {
        let within_the_step = self.presses > self.held.into();
        let short_hold = self.past.may_be_gesture && self.past.held_for <= self.windows.tap;
        self.releases() > 0 && !self.cancelled && (within_the_step || short_hold)
    }

    fn may_be_gesture(&self) -> bool {
        self.held && (self.presses > 0 || self.past.may_be_gesture)
    }

    pub(crate) fn is_long_press(&self) -> bool {
        self.may_be_gesture() && self.held_for() >= self.windows.long_press
    }

    /// This step's presses, and an earlier one that still waits for its second.
    fn presses_to_pair(&self) -> u32 {
        self.presses + u32::from(self.past.double_tap_steps_left > 0)
    }

    pub(crate) fn is_double_tap(&self) -> bool {
        self.presses_to_pair() >= 2
    }

    pub(crate) fn is_buffered(&self) -> bool {
        !self.consumed && (self.presses > 0 || self.past.buffer_steps_left > 0)
    }

    /// The past that the next step has.
    pub(crate) fn end(&self) -> History {
        let countdown = |wanted: bool, window: u32, left: u32| match (wanted, self.presses) {
            (false, _) => 0,
            (true, 0) => left.saturating_sub(1),
            (true, _) => window,
        };
        let Self { past, windows, .. } = self;
        let unpaired = self.presses_to_pair() % 2 == 1;
        History {
            held_for: self.held_for(),
            may_be_gesture: self.may_be_gesture() && !self.is_long_press(),
            double_tap_steps_left: countdown(
                unpaired,
                windows.double_tap,
                past.double_tap_steps_left,
            ),
            buffer_steps_left: countdown(!self.consumed, windows.buffer, past.buffer_steps_left),
        }
    }
}
