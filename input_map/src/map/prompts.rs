//! The calls that show bindings to the player.

use alloc::string::String;
use alloc::vec::Vec;

use super::InputMap;
use crate::actions::layout::Kind;
use crate::resolve::analog::Source;
use crate::{Action, Binding, Code, Input, PadButton, PadKind};

/// # Labels and prompts
impl<A: Action> InputMap<A> {
    /// A binding as a player would read it, such as `Ctrl+S`, `Left Shift` or `Cross`.
    ///
    /// A key shows what the player's layout prints on it once that is known, from an
    /// [event](crate::Event::KeyLabel) or [`set_key_label`](Self::set_key_label), and what a US
    /// keyboard prints until then. The top row keeps its digits, and a script other than Latin changes
    /// no label. A gamepad's button has the name that [its kind](Self::pad_kind) gives it.
    pub fn label(&self, binding: impl Into<Binding>) -> String {
        self.devices.labels.of(binding.into(), self.pad_kind())
    }

    /// The text for "press … to jump" or "… to move", on the device in use. An axis gives `WASD`,
    /// `A/D`, `Arrows`, `D-Pad` or `Left Stick`. `None` if nothing is bound.
    ///
    /// ```
    /// use acron_input_map::{Event, InputMap, PadButton, PadKind};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["Space", "PadSouth"]).build()?;
    /// input.handle(Event::PadConnected(0, PadKind::PlayStation));
    /// assert_eq!(input.prompt("jump").unwrap(), "Space");
    /// input.handle(Event::PadDown(0, PadButton::Start));
    /// assert_eq!(input.prompt("jump").unwrap(), "Cross");
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn prompt(&self, action: A) -> Option<String> {
        let entry = self
            .layout
            .entry(action)
            .filter(|entry| entry.kind != Kind::Button);
        let Some(entry) = entry else {
            return self
                .prompt_binding(action)
                .map(|binding| self.label(binding));
        };
        let buttons = match self.resolver.analogs.actions[entry.index].source {
            Source::Directions([Some(x), Some(y)]) => {
                [y.positive, x.negative, y.negative, x.positive].into()
            }
            Source::Directions([Some(x), None]) => Vec::from([x.negative, x.positive]),
            Source::Mouse | Source::Cursor => return Some("Mouse".into()),
            Source::Wheel => return Some("Wheel".into()),
            _ => return None,
        };
        let ways = buttons
            .into_iter()
            .filter_map(|button| self.prompt_binding(self.actions[button]));
        let ways: Vec<Binding> = ways.collect();
        let group = group_of(ways.first()?)
            .filter(|&group| ways.iter().all(|way| group_of(way) == Some(group)));
        let labels: Vec<String> = ways.iter().map(|&way| self.label(way)).collect();
        let is_word = ways.len() == 4 && labels.iter().all(|label| label.chars().count() == 1);
        Some(match group {
            Some(group) if group != ARROWS || ways.len() == 4 => group.into(),
            _ => labels.join(if is_word { "" } else { "/" }),
        })
    }

    /// The binding that [`prompt`](Self::prompt) names, for a game that draws icons: the action's
    /// first on the gamepad if the player last used one, or else on the keyboard and mouse. One on
    /// [the map's devices](Self::set_devices) comes before any other. For an axis, ask for its directions.
    pub fn prompt_binding(&self, action: A) -> Option<Binding> {
        let distance = |binding: &Binding| {
            let input = binding.trigger();
            (
                !self.devices.gate.has_device_for(input),
                input.is_on_pad() != self.devices.labels.is_pad_in_use(),
            )
        };
        self.bindings(action).iter().copied().min_by_key(distance)
    }

    /// The kind of this map's gamepad that was used last, or else plugged in first, as
    /// [`Event::PadConnected`](crate::Event::PadConnected) gave it.
    pub fn pad_kind(&self) -> PadKind {
        self.devices.labels.pad_kind(|pad| self.has_device(pad))
    }

    /// Says what the player's layout prints on a key.
    pub fn set_key_label(&mut self, code: Code, printed: char) {
        self.devices.labels.set(code, printed);
    }
}

const ARROWS: &str = "Arrows";

/// What a binding is one way of.
fn group_of(binding: &Binding) -> Option<&'static str> {
    match binding.trigger() {
        _ if binding.held().next().is_some() => None,
        Input::LeftStick(_) => Some("Left Stick"),
        Input::RightStick(_) => Some("Right Stick"),
        Input::Pad(PadButton::DPad(_)) => Some("D-Pad"),
        Input::Key(Code::ArrowUp | Code::ArrowLeft | Code::ArrowDown | Code::ArrowRight) => {
            Some(ARROWS)
        }
        _ => None,
    }
}
