//! The real maps beside their models. Every map gets every change.

use std::time::Duration;

use acron_input_map::{Code, Device, Event, Input, PadAxis, PadButton};

use super::controls::{finger_number, new_map};
use super::model::Model;
use super::script::{Change, DEVICES, ShiftReport};
use crate::support::{Map, key};

const MAX_PLAYERS: usize = 3;

#[derive(Clone, Default)]
pub struct Players {
    pub maps: Vec<Map>,
    pub models: Vec<Model>,
    /// Whether stamped events wait for a step to begin.
    pub has_queue: bool,
    /// Whether these are clones that were made in a step, which they have read and not ended.
    pub is_mid_step: bool,
}

impl Players {
    pub fn add(&mut self) {
        if self.maps.len() < MAX_PLAYERS {
            self.maps.push(new_map());
            self.models.push(Model::new());
        }
    }

    pub fn each(&mut self) -> impl Iterator<Item = (&mut Map, &mut Model)> {
        self.maps.iter_mut().zip(&mut self.models)
    }

    pub fn change(&mut self, changes: &[Change]) {
        changes
            .iter()
            .for_each(|change| self.change_at(change, None));
    }

    pub fn change_at(&mut self, change: &Change, stamp: Option<Duration>) {
        if let Change::Episode(changes) = change {
            return changes.iter().for_each(|one| self.change_at(one, stamp));
        }
        self.has_queue |= stamp.is_some();
        for (map, model) in self.each() {
            change_map(map, change, stamp);
            model.change(change);
        }
    }

    /// The step's reading, by each player from `first` on.
    pub fn check_step(&mut self, first: usize) {
        self.each()
            .skip(first)
            .for_each(|(map, model)| model.check_step(map));
    }
}

fn change_map(map: &mut Map, change: &Change, stamp: Option<Duration>) {
    let mut handle = |event| match stamp {
        Some(time) => map.handle_at(event, time),
        None => map.handle(event),
    };
    match *change {
        Change::Set(device, input, down) => handle(button_event(device, input, down)),
        Change::Taps(device, input, count) => {
            (0..2 * count).for_each(|n| handle(button_event(device, input, n % 2 == 0)));
        }
        Change::Stick(pad, x) => handle(Event::PadMoved(pad, PadAxis::LeftStickX, x)),
        Change::Unplug(pad) => handle(Event::PadDisconnected(pad)),
        Change::CancelTouch(number) => handle(Event::TouchCancelled(number.into())),
        Change::WheelUp => handle(Event::WheelLines([0.0, 1.0])),
        Change::Motion(x) => handle(Event::MouseMotion([x.into(), 0.0])),
        Change::Cursor(x) => handle(Event::CursorMoved([x.into(), 0.0])),
        Change::Focus(true) => handle(Event::FocusGained),
        Change::Focus(false) => [Event::NoShiftDown, Event::FocusLost]
            .into_iter()
            .for_each(handle),
        Change::ShiftsUp(report) => {
            let [left, right] = [Code::ShiftLeft, Code::ShiftRight].map(Event::KeyUp);
            let events: &[Event] = match report {
                ShiftReport::Windows => &[Event::NoShiftDown, left],
                ShiftReport::Browser => &[left, Event::NoShiftDown],
                ShiftReport::Wine => &[left, Event::NoShiftDown, right],
            };
            events.iter().copied().for_each(handle);
        }
        Change::AlreadyDown(code) => handle(Event::KeyAlreadyDown(code)),
        Change::KeyUpsMissed => handle(Event::KeyUpsMissed),
        Change::Typing(on) => map.set_typing(on),
        Change::Toggle(action, on) => map.set_toggle(action, on),
        Change::Taken(Device::Keyboard, taken) => map.set_keyboard_taken(taken),
        Change::Taken(_, taken) => map.set_pointer_taken(taken),
        Change::AllDevicesBut(one) => {
            map.set_devices(DEVICES.iter().copied().filter(|&d| d != one))
        }
        Change::AllDevices => map.set_all_devices(),
        Change::Context(layer, true) => map.push_context(layer.name()).unwrap(),
        Change::Context(layer, false) => map.remove_context(layer.name()).unwrap(),
        Change::Capture(true) => map.start_capture(),
        Change::Capture(false) => map.cancel_capture(),
        Change::Rebind(action, binding) => map.rebind(action, 0, key(binding)).unwrap(),
        Change::ResetBindings => map.reset_all_bindings(),
        Change::Clear => map.clear(),
        Change::Episode(_) => unreachable!("it is played change by change"),
    }
}

fn button_event(device: Device, input: Input, down: bool) -> Event {
    if let Some(number) = finger_number(input) {
        return match down {
            true => Event::TouchDown(number.into(), [number.into(), 0.0]),
            false => Event::TouchUp(number.into()),
        };
    }
    match (device, input, down) {
        (_, Input::Key(code), true) => Event::KeyDown(code),
        (_, Input::Key(code), false) => Event::KeyUp(code),
        (_, Input::Mouse(button), true) => Event::MouseDown(button),
        (_, Input::Mouse(button), false) => Event::MouseUp(button),
        (Device::Pad(pad), Input::Pad(PadButton::RightTrigger), _) => {
            Event::PadMoved(pad, PadAxis::RightTrigger, down.into())
        }
        (Device::Pad(pad), Input::Pad(button), true) => Event::PadDown(pad, button),
        (Device::Pad(pad), Input::Pad(button), false) => Event::PadUp(pad, button),
        _ => panic!("{input} is no button of {device:?}"),
    }
}
