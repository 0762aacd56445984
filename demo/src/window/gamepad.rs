//! Gamepads, through gilrs.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use acron_input_map::InputMap;

use crate::shell::console;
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

    /// Passes one event to the map with the time at which it happened, and returns whether there was
    /// one. `now` is on the loop's clock.
    pub fn poll(&mut self, controls: &mut InputMap<Act>, now: Duration) -> bool {
        let Some(event) = self.0.as_mut().and_then(gilrs::Gilrs::next_event) else {
            return false;
        };
        controls.handle_at(&event, now.saturating_sub(age(event.time)));
        true
    }
}

/// gilrs stamps events with the wall clock. A stamp from the future has an age of zero.
fn age(stamp: SystemTime) -> Duration {
    // `SystemTime::now` panics in a browser.
    let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
    now.saturating_sub(stamp.duration_since(UNIX_EPOCH).unwrap_or(now))
}

#[test]
fn a_stamps_age_is_never_negative() {
    let (now, hour) = (SystemTime::now(), Duration::from_secs(3600));
    assert_eq!(age(now - hour).as_secs() / 60, 60);
    assert_eq!(age(now + hour), Duration::ZERO);
}
