//! Each button's bindings, and which buttons must not share one.

use alloc::string::String;
use alloc::vec::Vec;

use crate::actions::buttons::ButtonSet;
use crate::{Action, Binding, SettingError};

/// Far above any real use. It bounds the work for an event, whatever a file says.
pub(crate) const MAX_BINDINGS: usize = 32;

/// One button's row.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) defaults: Vec<Binding>,
    pub(crate) bindings: Vec<Binding>,
    /// Its keys in the maps that share this one's keyboard. Here they hide others, and press nothing.
    pub(crate) foreign: Vec<Binding>,
    /// The other buttons that share a context with this one.
    pub(crate) rivals: ButtonSet,
}

impl Row {
    pub(crate) fn new(name: &str, defaults: Vec<Binding>) -> Result<Self, SettingError> {
        let defaults = binding_list(name, defaults)?;
        Ok(Self {
            name: name.into(),
            bindings: defaults.clone(),
            defaults,
            foreign: Vec::new(),
            rivals: ButtonSet::EMPTY,
        })
    }

    pub(crate) fn reset(&mut self) {
        self.bindings.clone_from(&self.defaults);
    }

    /// The first slot whose binding the same keys fire as `binding`.
    pub(crate) fn slot_of(&self, binding: Binding) -> Option<usize> {
        self.bindings.iter().position(|own| own.clashes(&binding))
    }

    /// Drops each binding that the same keys fire as `binding`, and puts `substitute` in the place of the first.
    pub(crate) fn replace(&mut self, binding: Binding, substitute: Option<Binding>) {
        let (slot, bindings) = (self.slot_of(binding), &mut self.bindings);
        bindings.retain(|old| !old.clashes(&binding));
        if let Some((slot, new)) = slot.zip(substitute.filter(|new| !bindings.contains(new))) {
            bindings.insert(slot, new);
        }
    }
}

/// A row for each button. Each list of bindings comes from [`binding_list`].
pub(crate) type BindingTable = Vec<Row>;

/// A binding that the game gives to an action by name.
pub(crate) fn parse_key(action: impl Action, key: &str) -> Result<Binding, SettingError> {
    key.parse().map_err(|error| SettingError::Key {
        action: action.name().into(),
        error,
    })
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
