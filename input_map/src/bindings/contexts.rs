//! The declared contexts, and the stack of those that are active.

use alloc::string::String;
use alloc::vec::Vec;

use crate::SettingError;
use crate::actions::buttons::ButtonSet;
use crate::actions::layout::MAX_ANALOGS;
use crate::spelling::same_name;

/// What a context hides from those below it on the stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hides {
    /// Nothing: a key that both use presses both actions.
    Nothing,
    /// The keys, buttons and motions that it uses itself, as a vehicle would.
    #[default]
    SharedInputs,
    /// Everything, as a menu would.
    Everything,
}

/// Actions that work together, and what they hide below them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub(crate) buttons: ButtonSet,
    /// Whether it has each analog action.
    pub(crate) analogs: [bool; MAX_ANALOGS],
    pub(crate) hides: Hides,
}

impl Layer {
    pub(crate) fn new(hides: Hides) -> Self {
        Self {
            buttons: ButtonSet::EMPTY,
            analogs: [false; MAX_ANALOGS],
            hides,
        }
    }

    fn remove(&mut self, other: &Self) {
        self.buttons -= other.buttons;
        for (mine, theirs) in self.analogs.iter_mut().zip(other.analogs) {
            *mine &= !theirs;
        }
    }
}

#[derive(Clone, Debug)]
struct Context {
    name: String,
    layer: Layer,
}

#[derive(Clone, Debug)]
pub(crate) struct Contexts {
    declared: Vec<Context>,
    /// Places in `declared`, each once, from the bottom.
    stack: Vec<usize>,
    global: Layer,
    /// The actions that are neither global nor in a context.
    bottom: Layer,
}

impl Contexts {
    pub(crate) fn new(button_count: usize, global: Layer) -> Self {
        let mut bottom = Layer {
            buttons: (0..button_count).collect(),
            analogs: [true; MAX_ANALOGS],
            hides: Hides::Nothing,
        };
        bottom.remove(&global);
        Self {
            declared: Vec::new(),
            stack: Vec::new(),
            global,
            bottom,
        }
    }

    pub(crate) fn declare(&mut self, name: &str, layer: Layer) -> Result<(), SettingError> {
        if self.declared.iter().any(|old| same_name(&old.name, name)) {
            return Err(SettingError::DuplicateName(name.into()));
        }
        self.bottom.remove(&layer);
        let name = name.into();
        self.declared.push(Context { name, layer });
        Ok(())
    }

    /// The buttons of some of the declared contexts.
    fn buttons_of(&self, is_wanted: impl Fn(&Layer) -> bool) -> ButtonSet {
        let layers = self.declared.iter().map(|context| context.layer);
        layers.filter(is_wanted).map(|it| it.buttons).collect()
    }

    /// The other buttons that share a context with `button`. A global one shares all.
    pub(crate) fn rivals_of(&self, button: usize) -> ButtonSet {
        let is_shared = |layer: &Layer| self.is_global(button) || layer.buttons.contains(button);
        let mut rivals = self.global.buttons | self.buttons_of(is_shared);
        if is_shared(&self.bottom) {
            rivals |= self.bottom.buttons;
        }
        rivals.set(button, false);
        rivals
    }

    /// The other buttons that a key can fire together with `button`: its rivals, and those that work
    /// through a context that hides nothing.
    pub(crate) fn working_beside(&self, button: usize) -> ButtonSet {
        let overlaid = self.buttons_of(|layer| layer.hides == Hides::Nothing);
        let mut others = self.rivals_of(button) | overlaid;
        if overlaid.contains(button) {
            others |= self.buttons_of(|_| true) | self.bottom.buttons;
        }
        others.set(button, false);
        others
    }

    pub(crate) fn is_in_a_context(&self, button: usize) -> bool {
        self.buttons_of(|_| true).contains(button)
    }

    pub(crate) fn is_global(&self, button: usize) -> bool {
        self.global.buttons.contains(button)
    }

    pub(crate) fn push(&mut self, name: &str) -> Result<(), SettingError> {
        let place = self.remove(name)?;
        self.stack.push(place);
        Ok(())
    }

    /// Gives the place of the context that it took off, for [`name`](Self::name).
    pub(crate) fn pop(&mut self) -> Option<usize> {
        self.stack.pop()
    }

    pub(crate) fn remove(&mut self, name: &str) -> Result<usize, SettingError> {
        let place = self.declared.iter().position(|other| other.name == name);
        let place = place.ok_or_else(|| SettingError::UnknownContext(name.into()))?;
        self.stack.retain(|&other| other != place);
        Ok(place)
    }

    pub(crate) fn name(&self, place: usize) -> &str {
        &self.declared[place].name
    }

    pub(crate) fn stacked_names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.stack.iter().map(|&place| self.name(place))
    }

    /// The layers from the top, down to the first that hides everything.
    pub(crate) fn active_layers(&self) -> impl Iterator<Item = &Layer> {
        let stacked = self.stack.iter().rev();
        let mut is_covered = false;
        [&self.global]
            .into_iter()
            .chain(stacked.map(|&place| &self.declared[place].layer))
            .chain([&self.bottom])
            .take_while(move |layer| {
                !core::mem::replace(&mut is_covered, layer.hides == Hides::Everything)
            })
    }
}
