//! The model of which actions the devices hold. It follows the guide, and makes no attempt at speed.

use std::collections::{BTreeMap, BTreeSet};

use acron_input_map::Code::{ControlLeft, ShiftLeft, ShiftRight};
use acron_input_map::{Binding, Device, Direction, Input, PadButton};

use super::controls::{BUTTONS, FINGERS, Kind, Layer, Name, finger, finger_number, kind};
use super::script::Change;
use crate::support::key;

pub type Actions = BTreeSet<Name>;

/// An input that is physically down.
#[derive(Clone, Debug)]
struct Down {
    device: Device,
    input: Input,
    holds: Actions,
    /// What its press fired. `None` if it must come up before it acts again.
    fired: Option<Actions>,
    /// A UI took its device and may swallow its release, so a second down may be no repeat.
    may_be_up: bool,
}

#[derive(Clone, Debug)]
pub struct Holds {
    bindings: BTreeMap<Name, Vec<Binding>>,
    contexts: Vec<Layer>,
    toggles: Actions,
    /// Each toggle that is on, with what switched it on.
    switched_on: BTreeMap<Name, (Device, Input)>,
    pub paused: bool,
    /// The toggles that were last flipped in the present pause.
    flipped_in_pause: Actions,
    typing: bool,
    downs: Vec<Down>,
    pub focused: bool,
    taken: Vec<Device>,
    unassigned: Option<Device>,
    pub capturing: bool,
    /// The last modifier to go down in this capture. It is captured if it comes up alone.
    capture_modifier: Option<Input>,
    /// The trigger of the captured binding. Nothing acts until the next frame has taken it.
    pub captured: Option<Input>,
}

fn default_bindings() -> BTreeMap<Name, Vec<Binding>> {
    let parse = |names: &[&str]| names.iter().map(|name| key(name)).collect();
    BUTTONS.map(|(name, _, _, keys)| (name, parse(keys))).into()
}

/// The name for either side of a modifier key.
fn either_side(input: Input) -> Option<Input> {
    match input {
        Input::Key(ShiftLeft | ShiftRight) => Some(Input::Shift),
        Input::Key(ControlLeft) => Some(Input::Control),
        _ => None,
    }
}

fn counts_as(physical: Input, bound: Input) -> bool {
    physical == bound || either_side(physical) == Some(bound)
}

impl Holds {
    pub fn new() -> Self {
        Self {
            bindings: default_bindings(),
            contexts: Vec::new(),
            toggles: Actions::new(),
            switched_on: BTreeMap::new(),
            paused: false,
            flipped_in_pause: Actions::new(),
            typing: false,
            downs: Vec::new(),
            focused: true,
            taken: Vec::new(),
            unassigned: None,
            capturing: false,
            capture_modifier: None,
            captured: None,
        }
    }

    pub fn held(&self) -> Actions {
        let held = self.downs.iter().flat_map(|d| d.holds.clone());
        held.chain(self.toggled()).collect()
    }

    /// The actions that keys and buttons hold, as opposed to sticks and triggers.
    pub fn held_by_keys(&self) -> Actions {
        let keys = self.downs.iter().filter(|down| !is_analog(down.input));
        let held = keys.flat_map(|down| down.holds.clone());
        held.chain(self.toggled()).collect()
    }

    /// The toggles that are on, and that the player could switch off as they were switched on.
    fn toggled(&self) -> Actions {
        let acts = |&(&action, &(device, input)): &(&Name, &(Device, Input))| {
            let layer = BUTTONS.iter().find(|button| button.0 == action).unwrap().2;
            self.is_live(device) && !self.is_typed(input) && self.reaches(input, layer)
        };
        self.switched_on
            .iter()
            .filter(acts)
            .map(|on| *on.0)
            .collect()
    }

    /// Of the keys that are played, each is a letter, Space or a modifier.
    fn is_typed(&self, input: Input) -> bool {
        self.typing && matches!(input, Input::Key(_))
    }

    /// A trigger pushes what it holds. A stick also steers wherever its binding works, with no press.
    pub fn pushed_by_analogs(&self) -> Actions {
        let mut pushed = Actions::new();
        for down in self.downs.iter().filter(|down| is_analog(down.input)) {
            pushed.extend(&down.holds);
            if matches!(down.input, Input::LeftStick(_)) && self.is_live(down.device) {
                pushed.extend(&self.longest(down.device, down.input) - &self.toggles);
            }
        }
        pushed
    }

    /// Whether motion and the cursor, which are in no context, reach their actions.
    pub fn pointer_works(&self) -> bool {
        self.is_live(Device::Mouse) && !self.contexts.contains(&Layer::Menu)
    }

    fn is_live(&self, device: Device) -> bool {
        self.is_for_game(device) && self.unassigned != Some(device)
    }

    fn is_for_game(&self, device: Device) -> bool {
        let is_captured = (self.capturing || self.captured.is_some()) && device != Device::Touch;
        self.focused && !is_captured && !self.taken.contains(&device)
    }

    /// Whether `input` gets through the contexts above `layer`.
    fn reaches(&self, input: Input, layer: Layer) -> bool {
        let above = match self.contexts.iter().position(|&open| open == layer) {
            _ if layer == Layer::Global => return true,
            Some(place) => &self.contexts[place + 1..],
            None if layer == Layer::Bottom => &self.contexts[..],
            None => return false,
        };
        let uses_it = |context: Layer| {
            let actions = BUTTONS.iter().filter(|button| button.2 == context);
            let mut bindings = actions.flat_map(|button| &self.bindings[button.0]);
            bindings.any(|binding| counts_as(input, binding.trigger()))
        };
        !above.iter().any(|&c| c == Layer::Menu || uses_it(c))
    }

    /// The action and length of each binding that `input` completes. A chord's other inputs are
    /// down on the same device, and `in_order` if they went down before `input`.
    fn completed(&self, device: Device, input: Input, in_order: bool) -> Vec<(Name, usize)> {
        if self.unassigned == Some(device) {
            return Vec::new();
        }
        if let Some(number) = finger_number(input) {
            let action = (FINGERS[usize::from(number)], 1);
            return Vec::from_iter(self.reaches(input, Layer::Bottom).then_some(action));
        }
        let is_down = |part| {
            let downs = self.downs.iter().filter(|down| down.device == device);
            let mut others = downs.take_while(|down| !in_order || down.input != input);
            counts_as(input, part) || others.any(|down| counts_as(down.input, part))
        };
        let mut completed = Vec::new();
        for (action, _, layer, _) in BUTTONS {
            for binding in &self.bindings[action] {
                if counts_as(input, binding.trigger())
                    && binding.inputs().all(is_down)
                    && self.reaches(input, layer)
                {
                    completed.push((action, binding.inputs().count()));
                }
            }
        }
        completed
    }

    fn longest(&self, device: Device, input: Input) -> Actions {
        let completed = self.completed(device, input, true);
        let most = completed.iter().map(|&(_, length)| length).max();
        let longest = completed
            .iter()
            .filter(|&&(_, length)| Some(length) == most);
        longest.map(|&(action, _)| action).collect()
    }

    /// Whether a key-down could be either a repeat or a new press.
    pub fn may_repeat(&self, device: Device, input: Input) -> bool {
        let is_it = |down: &Down| down.input == input && down.may_be_up;
        device == Device::Keyboard && self.downs.iter().any(is_it)
    }

    pub fn set_down(&mut self, device: Device, input: Input, down: bool) {
        let is_it = |d: &Down| d.device == device && d.input == input;
        match (self.downs.iter().position(is_it), down) {
            (None, true) => self.press(device, input, true),
            (Some(place), true) if self.downs[place].may_be_up => {
                self.downs.remove(place);
                self.press(device, input, device != Device::Keyboard);
            }
            (Some(place), false) => {
                self.downs.remove(place);
                if self.capturing && self.capture_modifier == Some(input) {
                    self.finish_capture(input);
                }
                self.drop_unbound();
            }
            _ => {}
        }
    }

    /// A key that may be repeating is not `new`: it holds `held` actions, and presses nothing.
    fn press(&mut self, device: Device, input: Input, new: bool) {
        // A finger that lands on nothing stays nothing, and is never captured.
        let may_land = self.is_live(device) && !self.taken.contains(&Device::Mouse);
        if device == Device::Touch && (!may_land || self.longest(device, input).is_empty()) {
            return;
        }
        self.find_down(device, input);
        let clicks_a_ui = device == Device::Mouse && self.taken.contains(&device);
        let may_be_captured = self.focused && !clicks_a_ui && self.unassigned != Some(device);
        if self.is_for_game(device) && !self.is_typed(input) {
            let fired = self.longest(device, input);
            let mut holds = &fired - &self.toggles;
            if new {
                self.flip(&fired, device, input);
            } else {
                holds.retain(|&action| kind(action) == Kind::Held);
            }
            let down = self.downs.last_mut().unwrap();
            (down.holds, down.fired) = (holds, Some(fired));
        } else if self.capturing && may_be_captured && new {
            match either_side(input) {
                Some(_) => self.capture_modifier = Some(input),
                None => self.finish_capture(input),
            }
        }
    }

    /// Notes that it is down, with no press.
    fn find_down(&mut self, device: Device, input: Input) {
        let is_it = |d: &Down| d.device == device && d.input == input;
        self.downs.retain(|d| !(is_it(d) && d.may_be_up));
        if !self.downs.iter().any(is_it) {
            self.downs.push(Down {
                device,
                input,
                holds: Actions::new(),
                fired: None,
                may_be_up: false,
            });
        }
    }

    /// An action's press flips it. A second key on an action is no press.
    fn flip(&mut self, fired: &Actions, device: Device, input: Input) {
        let toggled = self.toggled();
        for action in fired & &self.toggles {
            let mut presses = self.downs.iter().flat_map(|down| &down.fired);
            if presses.any(|fired| fired.contains(action)) {
                continue;
            }
            self.flipped_in_pause.remove(action);
            self.flipped_in_pause.extend(self.paused.then_some(action));
            self.switched_on.remove(action);
            if !toggled.contains(action) {
                self.switched_on.insert(action, (device, input));
            }
        }
    }

    /// An `edges` toggle that was switched on in a pause ends with it.
    pub fn end_pause(&mut self) {
        let flipped = std::mem::take(&mut self.flipped_in_pause);
        self.switched_on
            .retain(|&a, _| kind(a) == Kind::Held || !flipped.contains(a));
    }

    /// Lets go of the `edges` actions.
    pub fn forget_presses(&mut self) {
        self.switched_on.retain(|&a, _| kind(a) == Kind::Held);
        for down in &mut self.downs {
            down.holds.retain(|&action| kind(action) == Kind::Held);
        }
    }

    /// Drops inputs with no release, as far as a capture can tell.
    pub fn forget(&mut self, is_gone: impl Fn(Input) -> bool) {
        self.downs.retain(|down| !is_gone(down.input));
        self.drop_unbound();
    }

    fn finish_capture(&mut self, trigger: Input) {
        (self.capturing, self.captured) = (false, Some(trigger));
    }

    /// Applies a change that the player did not make with a key.
    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Unplug(pad) => {
                self.downs.retain(|down| down.device != Device::Pad(pad));
                self.switched_on.retain(|_, by| by.0 != Device::Pad(pad));
            }
            Change::AlreadyDown(code) => self.find_down(Device::Keyboard, code.into()),
            Change::KeyUpsMissed => {
                self.forget(|input| matches!(input, Input::Key(_)) && either_side(input).is_none());
            }
            Change::Typing(on) => {
                self.typing = on;
                self.disarm(|device| on && device == Device::Keyboard);
            }
            Change::Toggle(action, true) => _ = self.toggles.insert(action),
            Change::Toggle(action, false) => {
                self.toggles.remove(action);
                self.switched_on.remove(action);
            }
            Change::CancelTouch(number) => self.downs.retain(|down| down.input != finger(number)),
            Change::Focus(true) => self.focused = true,
            Change::Focus(false) => {
                (self.focused, self.capture_modifier) = (false, None);
                self.downs.retain(|d| matches!(d.device, Device::Pad(_)));
                self.disarm(|_| true);
            }
            Change::Taken(device, taken) => {
                if taken && !self.taken.contains(&device) {
                    self.disarm(|other| other == device);
                    let downs = self.downs.iter_mut();
                    downs.for_each(|down| down.may_be_up |= down.device == device);
                }
                self.taken.retain(|&other| other != device);
                self.taken.extend(taken.then_some(device));
            }
            Change::AllDevicesBut(device) => self.assign_all_but(Some(device)),
            Change::AllDevices => self.assign_all_but(None),
            Change::Capture(on) => {
                (self.capturing, self.capture_modifier, self.captured) = (on, None, None);
                self.disarm(|device| on && device != Device::Touch);
            }
            Change::Context(layer, open) => {
                self.contexts.retain(|&other| other != layer);
                self.contexts.extend(open.then_some(layer));
                self.return_to_held_actions();
            }
            Change::Rebind(action, binding) => {
                let list = self.bindings.get_mut(action).unwrap();
                let first = key(binding);
                list.remove(0);
                list.retain(|&other| other != first);
                list.insert(0, first);
            }
            Change::ResetBindings => self.bindings = default_bindings(),
            _ => {}
        }
        self.drop_unbound();
        let toggled = self.toggled();
        self.switched_on.retain(|action, &mut (device, input)| {
            let is_bound = self.bindings[action]
                .iter()
                .any(|b| counts_as(input, b.trigger()));
            (is_bound || device == Device::Touch)
                && (kind(action) == Kind::Held || toggled.contains(action))
        });
    }

    fn assign_all_but(&mut self, device: Option<Device>) {
        if std::mem::replace(&mut self.unassigned, device) != device {
            self.capture_modifier
                .take_if(|_| device == Some(Device::Keyboard));
            self.downs
                .retain(|down| down.device != Device::Touch || device != Some(Device::Touch));
            self.return_to_held_actions();
        }
    }

    fn disarm(&mut self, is_affected: impl Fn(Device) -> bool) {
        for down in self.downs.iter_mut().filter(|d| is_affected(d.device)) {
            (down.holds, down.fired) = (Actions::new(), None);
        }
    }

    /// An input holds an action only while one of the action's bindings is complete.
    fn drop_unbound(&mut self) {
        for place in 0..self.downs.len() {
            let completed =
                self.completed(self.downs[place].device, self.downs[place].input, false);
            let is_bound = |action: &Name| completed.iter().any(|(bound, _)| bound == action);
            self.downs[place].holds.retain(is_bound);
        }
    }

    /// "A key that is still down goes back to a `held` action, unless it pressed something else."
    fn return_to_held_actions(&mut self) {
        for place in 0..self.downs.len() {
            let down = &self.downs[place];
            let candidates = match &down.fired {
                None => continue,
                Some(fired) if fired.is_empty() => self.longest(down.device, down.input),
                Some(fired) => fired.clone(),
            };
            let held_kind = (&candidates - &self.toggles)
                .into_iter()
                .filter(|&a| kind(a) == Kind::Held);
            self.downs[place].holds.extend(held_kind);
        }
    }
}

fn is_analog(input: Input) -> bool {
    matches!(
        input,
        Input::LeftStick(_) | Input::Pad(PadButton::RightTrigger)
    )
}

/// The two ways of a stick's x axis, each with whether it is down at `x`. Releases come first.
pub fn stick_ways(x: f32) -> [(Input, bool); 2] {
    let mut ways = [(Direction::Left, x <= -0.5), (Direction::Right, x >= 0.5)];
    ways.sort_by_key(|&(_, down)| down);
    ways.map(|(way, down)| (Input::LeftStick(way), down))
}
