//! Gamepads, through gilrs.

use acron_input_map::InputMap;

use crate::console;
use crate::sim::Act;

#[derive(Debug)]
pub struct Gamepads(Option<gilrs::Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        // The input map applies the dead zone, so gilrs must not.
        let gilrs = gilrs::GilrsBuilder::new()
            .with_default_filters(false)
            .build();
        Self(
            gilrs
                .inspect_err(|error| console::warn(format_args!("no gamepads: {error}")))
                .ok(),
        )
    }

    /// Passes one event to the map, and returns whether there was one.
    pub fn poll(&mut self, controls: &mut InputMap<Act>) -> bool {
        let event = self.0.as_mut().and_then(gilrs::Gilrs::next_event);
        event.inspect(|event| controls.handle(event)).is_some()
    }
}
