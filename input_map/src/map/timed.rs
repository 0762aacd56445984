//! The calls for events with timestamps.

use core::time::Duration;

use super::InputMap;
use crate::{Action, IntoEvents};

/// # Timed input
impl<A: Action> InputMap<A> {
    /// [`handle`](Self::handle) for an event that happened at `time`, on the clock that
    /// `GameLoop::run_frame` reads. Frames see it at once. It reaches the first step that ends at or
    /// after `time`, but never ahead of what arrived before it.
    ///
    /// ```
    /// use acron_input_map::{Code, Event, InputMap};
    /// use core::time::Duration;
    ///
    /// let ms = Duration::from_millis;
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// input.handle_at(Event::KeyDown(Code::Space), ms(15));
    /// for (step_end, jumps) in [(ms(10), false), (ms(20), true), (ms(30), false)] {
    ///     input.begin_step_at(step_end, ms(33));
    ///     assert_eq!(input.state().just_pressed("jump"), jumps);
    ///     input.end_step();
    /// }
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn handle_at(&mut self, event: impl IntoEvents, time: Duration) {
        event.for_each_event(|event| {
            self.steps.set_stamp(Some(time));
            self.handle(event);
            self.steps.set_stamp(None);
        });
    }

    /// [`begin_step`](Self::begin_step) for a step that ends at `step_end`, in a frame that read the
    /// clock at `now`. `GameLoop::run_frame` calls it; under a `Stepper`, pass `stepper.step_end(now)`.
    ///
    /// A step that is begun with no time takes every event that is waiting.
    pub fn begin_step_at(&mut self, step_end: Duration, now: Duration) {
        self.steps.begin_step_at(step_end, now, &self.analogs);
    }
}
