//! Glue to other crates, each behind its feature.

#[cfg(any(
    feature = "miniquad_04",
    all(feature = "sdl3_022", not(target_os = "unknown"))
))]
mod batch;
#[cfg(feature = "fixed_loop")]
mod fixed_loop;
#[cfg(feature = "gilrs_011")]
pub mod gilrs_011;
#[cfg(feature = "miniquad_04")]
pub mod miniquad_04;
#[cfg(any(feature = "miniquad_04", feature = "winit_030"))]
mod platform;
#[cfg(all(
    test,
    feature = "gilrs_011",
    feature = "miniquad_04",
    feature = "sdl3_022",
    feature = "winit_030"
))]
mod scenarios;
#[cfg(all(feature = "sdl3_022", not(target_os = "unknown")))]
pub mod sdl3_022;
#[cfg(feature = "winit_030")]
mod winit_030;

use core::time::Duration;

use crate::{Action, Event, InputMap};

/// What the adapters of SDL, miniquad and gilrs feed: an [`InputMap`], [`Players`](crate::Players), or a
/// closure that takes an [`Event`] and its time, to pass events on as you like.
pub trait EventSink {
    /// Takes one event, and the time at which it happened if that is known.
    fn receive(&mut self, event: Event, time: Option<Duration>);

    /// Whether it [wants text](InputMap::set_typing), which SDL sends only when asked.
    fn is_typing(&self) -> bool {
        false
    }
}

impl<A: Action> EventSink for InputMap<A> {
    fn receive(&mut self, event: Event, time: Option<Duration>) {
        match time {
            Some(time) => self.handle_at(event, time),
            None => self.handle(event),
        }
    }

    fn is_typing(&self) -> bool {
        InputMap::is_typing(self)
    }
}

impl<F: FnMut(Event, Option<Duration>)> EventSink for F {
    fn receive(&mut self, event: Event, time: Option<Duration>) {
        self(event, time);
    }
}
