//! Each button's bindings, and which buttons must not share one.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use crate::actions::buttons::ButtonSet;
use crate::{Binding, SettingError};

/// Far above any real use. It bounds the work for an event, whatever a file says.
pub(crate) const MAX_BINDINGS: usize = 32;

/// One button's row.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) defaults: Vec<Binding>,
    pub(crate) bindings: Vec<Binding>,
    /// The other buttons that share a context with this one.
    pub(crate) rivals: ButtonSet,
}

impl Row {
    pub(crate) fn reset(&mut self) {
        self.bindings.clone_from(&self.defaults);
    }
}

/// A row for each button. Each list of bindings comes from [`binding_list`].
#[derive(Clone, Debug, Default)]
pub(crate) struct BindingTable(Vec<Row>);

impl BindingTable {
    pub(crate) fn add(&mut self, name: &str, defaults: Vec<Binding>) -> Result<(), SettingError> {
        let defaults = binding_list(name, defaults)?;
        self.0.push(Row {
            name: name.into(),
            bindings: defaults.clone(),
            defaults,
            rivals: ButtonSet::EMPTY,
        });
        Ok(())
    }

    /// Takes from a button each binding that the same keys fire as `binding`, and puts `substitute`
    /// in the place of the first.
    pub(crate) fn replace(&mut self, button: usize, binding: Binding, substitute: Option<Binding>) {
        let bindings = &mut self[button].bindings;
        let slot = bindings.iter().position(|old| old.clashes(&binding));
        bindings.retain(|old| !old.clashes(&binding));
        if let Some((slot, new)) = slot.zip(substitute.filter(|new| !bindings.contains(new))) {
            bindings.insert(slot, new);
        }
    }
}

impl Deref for BindingTable {
    type Target = [Row];

    fn deref(&self) -> &[Row] {
        &self.0
    }
}

impl DerefMut for BindingTable {
    fn deref_mut(&mut self) -> &mut [Row] {
        &mut self.0
    }
}

/// An action's bindings in their order, each once, and at most [`MAX_BINDINGS`].
pub(crate) fn binding_list(
    action: &str,
    bindings: impl IntoIterator<Item = Binding>,
) -> Result<Vec<Binding>, SettingError> {
    let mut list = Vec::new();
    for (given, binding) in bindings.into_iter().enumerate() {
        if given == MAX_BINDINGS {
            return Err(SettingError::Capacity {
                action: action.into(),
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
