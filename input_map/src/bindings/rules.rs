//! The bindings in force, and which of them an input fires.

use alloc::vec::Vec;
use core::iter::repeat;

use super::contexts::{Hides, Layer};
use super::table::BindingTable;
use crate::actions::buttons::ButtonSet;
use crate::{Binding, Input};

#[derive(Clone, Copy, Debug)]
struct Rule {
    binding: Binding,
    /// `None` if it is [another map's](super::table::Row::foreign).
    button: Option<usize>,
    hides_lower_layers: bool,
    /// How many rules belong to higher layers.
    above: usize,
}

impl Rule {
    fn is_complete(&self, trigger: Input, is_down: impl Fn(Input) -> bool) -> bool {
        let own = self.binding.trigger();
        (own == trigger || Some(own) == trigger.modifier()) && self.binding.held().all(is_down)
    }
}

/// What chords use an input for. Inputs that arrive at once go down in this order, so that chords fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChordRole {
    Held,
    HeldAndTrigger,
    NeverHeld,
}

/// The bindings of the active layers, from the top.
///
/// What a layer hides is settled for each press, so that `ShiftLeft` above `Shift` hides one key.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    rules: Vec<Rule>,
    active_buttons: ButtonSet,
}

impl Rules {
    pub(crate) fn rebuild<'a>(
        &mut self,
        table: &BindingTable,
        layers: impl Iterator<Item = &'a Layer>,
    ) {
        self.rules.clear();
        self.active_buttons = ButtonSet::EMPTY;
        for layer in layers {
            self.active_buttons |= layer.buttons;
            let above = self.rules.len();
            for button in layer.buttons.iter() {
                let row = &table[button];
                let own = row.bindings.iter().zip(repeat(Some(button)));
                let all = own.chain(row.foreign.iter().zip(repeat(None)));
                let rules = all.map(|(&binding, button)| Rule {
                    binding,
                    button,
                    hides_lower_layers: layer.hides != Hides::Nothing,
                    above,
                });
                self.rules.extend(rules);
            }
        }
    }

    /// The buttons of the active layers, with or without a binding.
    pub(crate) fn active_buttons(&self) -> ButtonSet {
        self.active_buttons
    }

    /// Whether a rule of a higher layer takes this press from `rule`.
    fn is_hidden(&self, rule: &Rule, trigger: Input, was_down: impl Fn(Input) -> bool) -> bool {
        self.rules[..rule.above].iter().any(|higher| {
            higher.hides_lower_layers
                && higher.is_complete(trigger, &was_down)
                && higher.binding.is_within(&rule.binding)
        })
    }

    /// The buttons that `trigger` presses: those of the longest chords that it completes.
    /// `was_down` tells what was down before it. `None` if the press is only another map's.
    pub(crate) fn pressed_by(
        &self,
        trigger: Input,
        was_down: impl Fn(Input) -> bool,
    ) -> Option<ButtonSet> {
        let (mut longest, mut buttons) = (None, ButtonSet::EMPTY);
        for rule in &self.rules {
            if rule.is_complete(trigger, &was_down) && !self.is_hidden(rule, trigger, &was_down) {
                let length = Some(rule.binding.held().count());
                if length > longest {
                    (longest, buttons) = (length, ButtonSet::EMPTY);
                }
                if let Some(button) = rule.button.filter(|_| length == longest) {
                    buttons.set(button, true);
                }
            }
        }
        (longest.is_none() || !buttons.is_empty()).then_some(buttons)
    }

    /// The buttons that `trigger` can go on holding: those of any chord of it that `is_down`.
    pub(crate) fn kept_by(
        &self,
        trigger: Input,
        was_down: impl Fn(Input) -> bool,
        is_down: impl Fn(Input) -> bool,
    ) -> ButtonSet {
        let complete = self
            .rules
            .iter()
            .filter(|r| r.is_complete(trigger, &is_down));
        complete
            .filter(|rule| !self.is_hidden(rule, trigger, &was_down))
            .filter_map(|rule| rule.button)
            .collect()
    }

    pub(crate) fn chord_role(&self, input: Input) -> ChordRole {
        let chords = || self.rules.iter().map(|rule| rule.binding);
        let is_held = |chord: Binding| chord.held().any(|part| part.includes(input));
        let ends = |chord: Binding| chord.trigger().includes(input) && chord.held().count() > 0;
        if input.modifier().is_none() && !chords().any(is_held) {
            ChordRole::NeverHeld
        } else if chords().any(ends) {
            ChordRole::HeldAndTrigger
        } else {
            ChordRole::Held
        }
    }
}
