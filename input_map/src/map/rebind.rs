//! The calls that change bindings while the game runs.

use alloc::vec::Vec;
use core::fmt;

use super::InputMap;
use crate::actions::buttons::ButtonSet;
use crate::actions::layout::Kind;
use crate::bindings::table::{Row, binding_list};
use crate::{Action, Binding, SettingError};

/// What [`InputMap::rebind_on_device`] does to an action that has the new binding already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OnConflict {
    /// It keeps the binding, so that one press fires both.
    Keep,
    /// It gets the binding that was replaced instead. If none was, it just loses its own.
    ///
    /// A swap is refused if it would take a [global](crate::Builder::global) action's key, such as Esc
    /// for the pause, or give a global action the key of one in a context.
    Swap,
}

/// Two actions that get in each other's way. One press fires both, or else the first one's key
/// completes a chord of the second, as crouching on Ctrl turns a walk on S into `Ctrl+S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conflict<A> {
    binding: Binding,
    actions: [A; 2],
    /// The action whose key fires the chord instead.
    diverted: Option<A>,
}

impl<A: Action> Conflict<A> {
    /// The first action's binding.
    pub fn binding(&self) -> Binding {
        self.binding
    }

    /// The two actions. Two that share a binding are in declaration order.
    pub fn actions(&self) -> [A; 2] {
        self.actions
    }

    /// For a chord, the action that does not work while the first is held.
    pub fn diverted(&self) -> Option<A> {
        self.diverted
    }
}

impl<A: Action> fmt::Display for Conflict<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (binding, [first, second]) = (self.binding, self.actions.each_ref().map(A::name));
        match self.diverted.as_ref().map(A::name) {
            None => write!(f, "{binding} is bound to both \"{first}\" and \"{second}\""),
            Some(plain) => write!(
                f,
                "holding {binding} for \"{first}\" turns \"{plain}\" into \"{second}\""
            ),
        }
    }
}

/// # Rebinding
///
/// A change takes effect at once. A key that holds an action and is no longer bound to it is
/// cancelled.
impl<A: Action> InputMap<A> {
    /// The actions that have bindings, which are the `held` and `edges` ones, in declaration order.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = A> {
        self.actions.iter().copied()
    }

    /// The button of a `held` or `edges` action.
    #[track_caller]
    pub(super) fn button(&self, action: A) -> Option<usize> {
        let entry = self.layout.declared(action)?;
        (entry.kind == Kind::Button).then_some(entry.index)
    }

    /// An action's bindings. A binding's place in the list is its slot.
    #[track_caller]
    pub fn bindings(&self, action: A) -> &[Binding] {
        self.button(action)
            .map_or(&[], |button| &self.bindings.table[button].bindings)
    }

    /// The bindings that an action was declared with.
    #[track_caller]
    pub fn default_bindings(&self, action: A) -> &[Binding] {
        self.button(action)
            .map_or(&[], |button| &self.bindings.table[button].defaults)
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
        let row = &mut self.bindings.table[self.layout.require_button(action)?];
        row.bindings = binding_list(&row.name, bindings)?;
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

    /// Rebinds an action on the device that `binding` belongs to: a gamepad, or else the keyboard
    /// and mouse. It replaces the action's first binding there, or adds one. Gives the actions that
    /// it [conflicted with](Self::conflicts_with).
    ///
    /// ```
    /// use acron_input_map::{InputMap, OnConflict, PadButton};
    ///
    /// let mut input = InputMap::builder()
    ///     .edges("jump", &["Space", "PadSouth"])
    ///     .edges("dash", &["Q", "PadEast"])
    ///     .build()?;
    /// assert_eq!(input.rebind_on_device("jump", PadButton::East, OnConflict::Swap)?, ["dash"]);
    /// assert_eq!(input.bindings("jump"), ["Space".parse()?, PadButton::East.into()]);
    /// assert_eq!(input.bindings("dash"), ["Q".parse()?, PadButton::South.into()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`set_bindings`](Self::set_bindings), or if a [swap](OnConflict::Swap) is refused. No action's
    /// bindings change then.
    pub fn rebind_on_device(
        &mut self,
        action: A,
        binding: impl Into<Binding>,
        on_conflict: OnConflict,
    ) -> Result<Vec<A>, SettingError> {
        let (button, binding) = (self.layout.require_button(action)?, binding.into());
        if on_conflict == OnConflict::Swap {
            self.bindings.check_not_foreign(button, binding)?;
        }
        self.rebind_alone(action, binding, on_conflict)
    }

    /// As if no other map shared the keyboard.
    pub(crate) fn rebind_alone(
        &mut self,
        action: A,
        binding: Binding,
        on_conflict: OnConflict,
    ) -> Result<Vec<A>, SettingError> {
        let button = self.layout.require_button(action)?;
        let (slot, replaced) = self.slot_for(action, binding)?;
        let conflicts = self.conflicts_with(action, binding);
        let mut swapped = Vec::new();
        if on_conflict == OnConflict::Swap {
            swapped.extend(self.bindings.sharing(button, binding));
        }
        for &other in &swapped {
            self.bindings.check_swap([button, other], binding)?;
        }
        self.rebind(action, slot, binding)?;
        for other in swapped {
            self.bindings.table[other].replace(binding, replaced);
        }
        self.apply_bindings();
        Ok(conflicts)
    }

    /// The slot that `binding` gets on its device, and the other key that it replaces there.
    pub(crate) fn slot_for(
        &self,
        action: A,
        binding: Binding,
    ) -> Result<(usize, Option<Binding>), SettingError> {
        let old = &self.bindings.table[self.layout.require_button(action)?].bindings;
        let is_alike = |old: &Binding| old.trigger().is_on_pad() == binding.trigger().is_on_pad();
        // Choosing a binding that the action has already costs it no other.
        let own_slot = old.iter().position(|old| *old == binding);
        let slot = own_slot
            .or(old.iter().position(is_alike))
            .unwrap_or(old.len());
        let replaced = old.get(slot).filter(|old| !old.clashes(&binding));
        Ok((slot, replaced.copied()))
    }

    /// Takes from an action each binding that the same keys fire as `binding`.
    #[track_caller]
    pub fn unbind(&mut self, action: A, binding: impl Into<Binding>) {
        self.substitute(action, binding.into(), None);
    }

    /// Takes `binding` from an action, and puts `new` in its place.
    #[track_caller]
    pub(crate) fn substitute(&mut self, action: A, binding: Binding, new: Option<Binding>) {
        if let Some(button) = self.layout.query_button(action) {
            self.bindings.table[button].replace(binding, new);
            self.apply_bindings();
        }
    }

    /// Gives an action its default bindings back.
    #[track_caller]
    pub fn reset_bindings(&mut self, action: A) {
        if let Some(button) = self.layout.query_button(action) {
            self.bindings.table[button].reset();
            self.apply_bindings();
        }
    }

    /// Gives every action its default bindings back.
    pub fn reset_all_bindings(&mut self) {
        self.bindings.table.iter_mut().for_each(Row::reset);
        self.apply_bindings();
    }

    /// Every [`Conflict`]. Actions in different contexts have none, unless one is global or its context
    /// hides nothing.
    pub fn conflicts(&self) -> Vec<Conflict<A>> {
        let mut conflicts = Vec::new();
        for (button, row) in self.bindings.table.iter().enumerate() {
            for &binding in &row.bindings {
                let later = self
                    .bindings
                    .sharing(button, binding)
                    .filter(|&b| b > button);
                let chords = self.bindings.diverting(button, binding);
                let chords = chords.map(|[chord, plain]| (chord, Some(self.actions[plain])));
                for (other, diverted) in later.map(|other| (other, None)).chain(chords) {
                    conflicts.push(Conflict {
                        binding,
                        actions: [self.actions[button], self.actions[other]],
                        diverted,
                    });
                }
            }
        }
        conflicts
    }

    /// The other actions that `action` conflicts with if it has `binding`, in declaration order.
    #[track_caller]
    pub fn conflicts_with(&self, action: A, binding: impl Into<Binding>) -> Vec<A> {
        let (Some(button), binding) = (self.layout.query_button(action), binding.into()) else {
            return Vec::new();
        };
        let mut others: ButtonSet = self.bindings.sharing(button, binding).collect();
        for [chord, _] in self.bindings.diverting(button, binding) {
            others.set(chord, true);
        }
        others.iter().map(|other| self.actions[other]).collect()
    }
}
