//! Changing bindings while the game runs, and showing them.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{Cause, InputMap};
use crate::keys::depends_on_layout;
use crate::{Action, Binding, Code, Input, SettingError};

/// Far above any real use. It bounds the work for an event, whatever a file says.
pub(crate) const MAX_BINDINGS: usize = 32;

/// A `held` or `edges` action.
#[derive(Clone, Debug)]
pub(crate) struct Button<A> {
    pub(crate) action: A,
    pub(crate) defaults: Vec<Binding>,
    pub(crate) bindings: Vec<Binding>,
}

impl<A: Action> Button<A> {
    pub(crate) fn new(action: A, defaults: Vec<Binding>) -> Result<Self, SettingError> {
        let defaults = binding_list(action, defaults)?;
        Ok(Self {
            action,
            bindings: defaults.clone(),
            defaults,
        })
    }
}

/// The bindings in their order, each once.
pub(crate) fn binding_list(
    action: impl Action,
    bindings: impl IntoIterator<Item = Binding>,
) -> Result<Vec<Binding>, SettingError> {
    let mut list = Vec::new();
    for (given, binding) in bindings.into_iter().enumerate() {
        if given == MAX_BINDINGS {
            let action = action.name().into();
            return Err(SettingError::Capacity {
                action,
                what: "bindings",
                limit: MAX_BINDINGS,
            });
        }
        if !list.contains(&binding) {
            list.push(binding);
        }
    }
    Ok(list)
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Capture {
    Off,
    /// With the latest modifier to go down, which is captured itself if it comes up again.
    Waiting(Option<Input>),
    Done(Binding),
}

/// Two actions that one press would both fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conflict<A> {
    binding: Binding,
    actions: [A; 2],
}

impl<A: Action> Conflict<A> {
    /// The first action's binding, which the second has too.
    pub fn binding(&self) -> Binding {
        self.binding
    }

    /// The two actions, in declaration order.
    pub fn actions(&self) -> [A; 2] {
        self.actions
    }
}

impl<A: Action> fmt::Display for Conflict<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = &self.actions;
        write!(
            f,
            "{} is bound to both \"{}\" and \"{}\"",
            self.binding,
            first.name(),
            second.name()
        )
    }
}

/// # Rebinding
///
/// A change takes effect at once. A key that holds an action and is no longer bound to it is
/// cancelled.
impl<A: Action> InputMap<A> {
    /// The actions that have bindings, which are the `held` and `edges` ones, in declaration order.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = A> {
        self.buttons.iter().map(|button| button.action)
    }

    /// An action's bindings. A binding's place in the list is its slot.
    pub fn bindings(&self, action: A) -> &[Binding] {
        self.layout
            .button(action)
            .map_or(&[], |button| &self.buttons[button].bindings)
    }

    /// The bindings that an action was declared with.
    pub fn default_bindings(&self, action: A) -> &[Binding] {
        self.layout
            .button(action)
            .map_or(&[], |button| &self.buttons[button].defaults)
    }

    /// Replaces all of an action's bindings. One that is given twice counts once.
    ///
    /// # Errors
    /// Unless it is a `held` or `edges` action, or with more than 32 bindings.
    pub fn set_bindings(
        &mut self,
        action: A,
        bindings: impl IntoIterator<Item = Binding>,
    ) -> Result<(), SettingError> {
        self.buttons[self.layout.require_button(action)?].bindings =
            binding_list(action, bindings)?;
        self.apply_bindings();
        Ok(())
    }

    /// Replaces the binding in one slot, or adds one if `slot` is past the end. Other actions keep
    /// theirs: see [`conflicts_with`](Self::conflicts_with).
    ///
    /// # Errors
    /// As [`set_bindings`](Self::set_bindings).
    pub fn rebind(
        &mut self,
        action: A,
        slot: usize,
        binding: impl Into<Binding>,
    ) -> Result<(), SettingError> {
        let mut bindings = self.bindings(action).to_vec();
        match bindings.get_mut(slot) {
            Some(old) => *old = binding.into(),
            None => bindings.push(binding.into()),
        }
        self.set_bindings(action, bindings)
    }

    /// Takes from an action each binding that the same keys fire as `binding`.
    pub fn unbind(&mut self, action: A, binding: impl Into<Binding>) {
        let binding = binding.into();
        if let Some(button) = self.layout.button(action) {
            self.buttons[button]
                .bindings
                .retain(|other| !other.clashes(&binding));
            self.apply_bindings();
        }
    }

    /// Gives an action its default bindings back.
    pub fn reset_bindings(&mut self, action: A) {
        self.reset_where(|other| other == action);
    }

    /// Gives every action its default bindings back.
    pub fn reset_all_bindings(&mut self) {
        self.reset_where(|_| true);
    }

    fn reset_where(&mut self, is_wanted: impl Fn(A) -> bool) {
        for button in self
            .buttons
            .iter_mut()
            .filter(|button| is_wanted(button.action))
        {
            button.bindings.clone_from(&button.defaults);
        }
        self.apply_bindings();
    }

    /// Every binding that two actions share. Actions in different contexts do not conflict, unless
    /// one is global.
    pub fn conflicts(&self) -> Vec<Conflict<A>> {
        let mut conflicts = Vec::new();
        for (
            button,
            Button {
                action, bindings, ..
            },
        ) in self.buttons.iter().enumerate()
        {
            for &binding in bindings {
                let later = self
                    .rivals(button, binding)
                    .skip_while(|&other| other < button);
                let pairs = later.map(|other| [*action, self.buttons[other].action]);
                conflicts.extend(pairs.map(|actions| Conflict { binding, actions }));
            }
        }
        conflicts
    }

    /// The other actions that `action` conflicts with if it has `binding`.
    pub fn conflicts_with(&self, action: A, binding: impl Into<Binding>) -> Vec<A> {
        let Some(button) = self.layout.button(action) else {
            return Vec::new();
        };
        self.rivals(button, binding.into())
            .map(|other| self.buttons[other].action)
            .collect()
    }

    /// The other buttons that `binding` fires where `button` works.
    pub(crate) fn rivals(&self, button: usize, binding: Binding) -> impl Iterator<Item = usize> {
        (0..self.buttons.len()).filter(move |&other| {
            self.buttons[other]
                .bindings
                .iter()
                .any(|theirs| theirs.clashes(&binding))
                && self.contexts.are_rivals(button, other)
        })
    }

    /// Waits for the next key, button, notch or push of a stick, which presses no action. What is
    /// held is cancelled.
    ///
    /// Keyboard modifiers held with it make a chord, and a modifier that is pressed and released
    /// alone is captured itself. Keys are captured even while a UI has the keyboard. The mouse is
    /// not while a UI has the pointer, so that a Cancel button can be clicked.
    ///
    /// ```
    /// use acron_input_map::{Code, InputMap};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["space"]).build()?;
    /// input.start_capture();
    /// input.set_down(Code::KeyJ, true);
    /// match input.take_captured() {
    ///     Some(escape) if escape == Code::Escape.into() => {} // The player thought better of it.
    ///     Some(binding) => input.rebind("jump", 0, binding)?,
    ///     None => {} // Ask again next frame.
    /// }
    /// assert_eq!(input.prompt("jump").as_deref(), Some("J"));
    /// # Ok::<(), acron_input_map::SettingError>(())
    /// ```
    pub fn start_capture(&mut self) {
        self.devices.disarm();
        self.set_capture(Capture::Waiting(None));
    }

    /// Stops waiting for an input, and forgets one that was not taken.
    pub fn cancel_capture(&mut self) {
        self.set_capture(Capture::Off);
    }

    /// Whether it is waiting for an input to capture.
    pub fn is_capturing(&self) -> bool {
        matches!(self.capture, Capture::Waiting(_))
    }

    /// The captured binding, once.
    #[must_use = "it is given only once"]
    pub fn take_captured(&mut self) -> Option<Binding> {
        let Capture::Done(binding) = self.capture else {
            return None;
        };
        self.capture = Capture::Off;
        Some(binding)
    }

    fn set_capture(&mut self, capture: Capture) {
        self.capture = capture;
        self.settle(Cause::Circumstance);
    }

    pub(super) fn capture_down(&mut self, input: Input) {
        match self.capture {
            Capture::Waiting(_) if input.modifier().is_some() => {
                self.capture = Capture::Waiting(Some(input))
            }
            Capture::Waiting(_) => {
                let mut chord = Binding::from(input);
                self.devices
                    .modifiers()
                    .for_each(|modifier| chord.add(modifier));
                self.set_capture(Capture::Done(chord));
            }
            Capture::Off | Capture::Done(_) => {}
        }
    }

    pub(super) fn capture_up(&mut self, input: Input) {
        if matches!(self.capture, Capture::Waiting(Some(modifier)) if modifier == input) {
            self.capture = Capture::Done(input.into());
        }
    }

    /// A binding as a player would read it, such as `Ctrl+S` or `Left Shift`.
    ///
    /// A key shows what the player's layout prints on it once that is known, from a
    /// [typed key](crate::Event::KeyTyped) or [`set_key_label`](Self::set_key_label), and what a US
    /// keyboard prints until then.
    pub fn label(&self, binding: impl Into<Binding>) -> String {
        let label = |input: Input| match self
            .devices
            .labels
            .iter()
            .find(|l| Input::Key(l.0) == input)
        {
            // A capital that is two letters, as ß's is, would name no key.
            Some(&(_, printed)) if printed.to_uppercase().len() > 1 => printed.into(),
            Some(&(_, printed)) => printed.to_uppercase().collect(),
            None => input.label(),
        };
        binding
            .into()
            .inputs()
            .map(label)
            .collect::<Vec<String>>()
            .join("+")
    }

    /// The label for "press … to jump": the action's first binding on the gamepad if the player
    /// last used one, or else on the keyboard and mouse. Failing that, its first binding.
    pub fn prompt(&self, action: A) -> Option<String> {
        let at_hand = |b: &&Binding| b.trigger().is_on_pad() == self.devices.last_used_a_pad;
        let bindings = self.bindings(action);
        bindings
            .iter()
            .find(at_hand)
            .or(bindings.first())
            .map(|&binding| self.label(binding))
    }

    /// Says what the player's layout prints on a key.
    pub fn set_key_label(&mut self, code: Code, printed: char) {
        self.devices.labels.retain(|&(other, _)| other != code);
        self.devices.labels.push((code, printed));
    }

    pub(super) fn learn_label(&mut self, code: Code, typed: char) {
        if depends_on_layout(code)
            && !typed.is_control()
            && self.devices.modifiers().next().is_none()
        {
            self.set_key_label(code, typed);
        }
    }
}
