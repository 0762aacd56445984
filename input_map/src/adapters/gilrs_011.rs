//! Gamepads from gilrs 0.11.

use std::io;
use std::time::Duration;

use gilrs_011::{Axis, Button, Error, EventType, GamepadId, Gilrs, GilrsBuilder};

use crate::Direction::{Down, Left, Right, Up};
use crate::{Direction, Event, EventSink, IntoEvents, PadAxis, PadButton, PadKind};

/// Every gamepad: its kind, buttons, sticks and triggers, and its unplugging.
///
/// ```no_run
/// use acron_input_map::{InputMap, gilrs_011::Gamepads};
///
/// # let mut input = InputMap::builder().edges("jump", &["PadSouth"]).build()?;
/// let mut pads = Gamepads::open()?;
/// // Once a frame.
/// pads.feed(&mut input);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// On Windows, gilrs reports gamepads only to a window with focus. Its other back end, `xinput`, does not need it, but excludes the one that
/// `gilrs_011` turns on: take SDL, or leave the feature off and make `Event`s from your own gilrs. On Linux, a gamepad that is not in SDL's
/// database has no triggers under gilrs, which calls them `LeftZ` and `RightZ` as it does other devices' sticks. A mapping for it in
/// `SDL_GAMECONTROLLERCONFIG` cures that.
///
/// Some gamepads report a trigger that rests at 0.5. That is no press, but an axis that it drives needs a dead zone above 0.5.
#[derive(Debug)]
pub struct Gamepads {
    gilrs: Gilrs,
    /// gilrs has no event for the gamepads that it finds at the start.
    is_new: bool,
}

impl Gamepads {
    /// Starts gilrs with no dead zone of its own, since the map applies one. On a system that gilrs
    /// does not know, there are never any gamepads.
    ///
    /// # Errors
    ///
    /// The system's gamepads cannot be listed.
    pub fn open() -> io::Result<Self> {
        match GilrsBuilder::new().with_default_filters(false).build() {
            Ok(gilrs) | Err(Error::NotImplemented(gilrs)) => Ok(Self {
                gilrs,
                is_new: true,
            }),
            Err(error) => Err(io::Error::other(std::format!("{error}"))),
        }
    }

    /// Gives `input` all that happened since the last call.
    pub fn feed(&mut self, input: &mut impl EventSink) {
        self.read(input, None);
    }

    /// [`feed`](Self::feed) with gilrs's timestamps, so that each event reaches the step in which it
    /// happened. `now` is on the clock that `GameLoop::run_frame` reads.
    ///
    /// In a browser, gilrs stamps events as it polls them, so there they go to the next step.
    pub fn feed_at(&mut self, input: &mut impl EventSink, now: Duration) {
        self.read(input, cfg!(not(target_family = "wasm")).then_some(now));
    }

    /// gilrs itself, for names, batteries and rumble.
    pub fn gilrs_mut(&mut self) -> &mut Gilrs {
        &mut self.gilrs
    }

    fn read(&mut self, input: &mut impl EventSink, now: Option<Duration>) {
        if core::mem::take(&mut self.is_new) {
            for (id, _) in self.gilrs.gamepads() {
                input.receive(self.connected(id), None);
            }
        }
        while let Some(event) = self.gilrs.next_event() {
            // The stamp is from the wall clock, which may have been set back since.
            let time = now.map(|now| now.saturating_sub(event.time.elapsed().unwrap_or_default()));
            if event.event == EventType::Connected {
                input.receive(self.connected(event.id), time);
            }
            event.for_each_event(|event| input.receive(event, time));
        }
    }

    fn connected(&self, id: GamepadId) -> Event {
        let pad = self.gilrs.connected_gamepad(id);
        let kind = pad.map(|pad| kind(pad.vendor_id(), pad.name()));
        Event::PadConnected(id.into(), kind.unwrap_or_default())
    }
}

/// By USB vendor, or else by name: Safari tells no vendor, nor does Chromium for XInput.
fn kind(vendor: Option<u16>, name: &str) -> PadKind {
    let name = name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    match vendor {
        Some(0x045e) => PadKind::Xbox,
        Some(0x054c) => PadKind::PlayStation,
        Some(0x057e) => PadKind::Switch,
        _ if has(&["xbox", "x-box", "xinput"]) => PadKind::Xbox,
        _ if has(&["dualshock", "dualsense", "ps3", "ps4", "ps5"]) => PadKind::PlayStation,
        _ if has(&["switch", "joy-con"]) => PadKind::Switch,
        _ => PadKind::Unknown,
    }
}

/// For a `Gilrs` of your own, built `with_default_filters(false)`. Unlike [`Gamepads`], it cannot
/// tell a gamepad's kind.
impl IntoEvents for &gilrs_011::Event {
    fn for_each_event(self, emit: impl FnMut(Event)) {
        translate(self.id.into(), self.event, emit);
    }
}

/// The pad's number is a plain argument for tests, because only gilrs can make a `GamepadId`.
pub(super) fn translate(pad: usize, event: EventType, mut emit: impl FnMut(Event)) {
    let moved = |axis, position| Event::PadMoved(pad, axis, position);
    let dpad_axis = |[negative, positive]: [Direction; 2], position: f32| {
        [(negative, position < -0.5), (positive, position > 0.5)]
            .map(|(way, down)| Event::pad_button(pad, PadButton::DPad(way), down))
    };
    match event {
        // A press comes as `ButtonPressed` and as `ButtonChanged`. A trigger takes the second,
        // which has its travel, and any other button the first.
        EventType::ButtonChanged(Button::LeftTrigger2, to, _) => {
            emit(moved(PadAxis::LeftTrigger, to))
        }
        EventType::ButtonChanged(Button::RightTrigger2, to, _) => {
            emit(moved(PadAxis::RightTrigger, to))
        }
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            if let Some(button) = digital(button) {
                let down = matches!(event, EventType::ButtonPressed(..));
                emit(Event::pad_button(pad, button, down));
            }
        }
        EventType::AxisChanged(axis, to, _) => match axis {
            Axis::LeftStickX => emit(moved(PadAxis::LeftStickX, to)),
            Axis::LeftStickY => emit(moved(PadAxis::LeftStickY, to)),
            Axis::RightStickX => emit(moved(PadAxis::RightStickX, to)),
            Axis::RightStickY => emit(moved(PadAxis::RightStickY, to)),
            Axis::DPadX => dpad_axis([Left, Right], to).into_iter().for_each(emit),
            Axis::DPadY => dpad_axis([Down, Up], to).into_iter().for_each(emit),
            Axis::LeftZ | Axis::RightZ | Axis::Unknown => {}
        },
        EventType::Disconnected => emit(Event::PadDisconnected(pad)),
        _ => {}
    }
}

fn digital(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::C => PadButton::C,
        Button::Z => PadButton::Z,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftThumb => PadButton::LeftStickClick,
        Button::RightThumb => PadButton::RightStickClick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        Button::DPadUp => PadButton::DPad(Up),
        Button::DPadDown => PadButton::DPad(Down),
        Button::DPadLeft => PadButton::DPad(Left),
        Button::DPadRight => PadButton::DPad(Right),
        Button::LeftTrigger2 | Button::RightTrigger2 | Button::Unknown => return None,
    })
}

#[cfg(test)]
mod tests;
