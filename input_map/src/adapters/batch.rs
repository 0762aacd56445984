//! One frame's events, kept back until it is known which releases were the player's.
//!
//! A library may release all that is held, and only then say that focus or a gamepad is lost. Passed
//! on, those releases would fire a charged shot. Without them, the loss cancels what is held.

use alloc::vec::Vec;
use core::time::Duration;

use crate::{Device, Event, EventSink};

/// A release that is stamped this long before a loss is the player's.
const MAX_LEAD: Duration = Duration::from_millis(50);
/// A stick or trigger is put back to where it first rested, which is within this of 0.
const REST: f32 = 0.25;

#[derive(Debug)]
pub(super) struct Batch {
    pub(super) events: Vec<(Event, Option<Duration>)>,
    /// How many of them no loss can take back.
    pub(super) certain: usize,
}

impl Batch {
    pub(super) fn new() -> Self {
        Self {
            events: Vec::with_capacity(256),
            certain: 0,
        }
    }

    pub(super) fn push(&mut self, event: Event, time: Option<Duration>) {
        match event {
            Event::FocusLost => self.take_back(time, |device| !matches!(device, Device::Pad(_))),
            Event::PadDisconnected(pad) => self.take_back(time, |lost| lost == Device::Pad(pad)),
            _ => {}
        }
        self.events.push((event, time));
    }

    /// Drops the releases on the lost devices, back to the player's last press on one.
    fn take_back(&mut self, lost_at: Option<Duration>, is_lost: impl Fn(Device) -> bool) {
        for index in (self.certain..self.events.len()).rev() {
            let (event, time) = self.events[index];
            let lead = lost_at.zip(time).map(|(to, from)| to.saturating_sub(from));
            match event {
                _ if !event.device().is_some_and(&is_lost) => {}
                _ if lead > Some(MAX_LEAD) || event.pressed().is_some() => return,
                Event::PadMoved(.., position) if position.abs() > REST => return,
                Event::KeyUp(_) | Event::MouseUp(_) | Event::PadUp(..) | Event::PadMoved(..) => {
                    self.events.remove(index);
                }
                _ => {}
            }
        }
    }

    pub(super) fn flush(&mut self, input: &mut impl EventSink) {
        self.certain = 0;
        for (event, time) in self.events.drain(..) {
            input.receive(event, time);
        }
    }
}
