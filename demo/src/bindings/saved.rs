//! Loads and saves bindings through any store, and keeps what the player must be told about it.

use std::fmt::Debug;

use acron_input_map::{InputMap, Warning};
use anyhow::Result;

use crate::shell::console;
use crate::sim::{self, Act};

/// Where bindings are kept: a file, or a browser's local storage.
pub trait BindingsStore: Debug {
    /// Applies the stored bindings to `controls`. Having none stored is not an error.
    fn load(&self, controls: &mut InputMap<Act>) -> Result<Vec<Warning>>;

    /// Stores the bindings. It must refuse to replace any that did not load, since those may hold
    /// the player's own edits.
    fn save(&self, controls: &InputMap<Act>) -> Result<()>;

    /// Moves what is stored out of the way, and gives its new name.
    fn set_aside(&self) -> Result<String>;

    /// The place, as it reads after "Saved to".
    fn location(&self) -> String;
}

#[derive(Debug)]
pub struct SavedBindings {
    store: Box<dyn BindingsStore>,
    /// Warnings and errors of the latest load or save, which the panel shows.
    pub notes: Vec<String>,
    /// Whether to tell the player that the stored bindings did not load.
    pub is_damaged: bool,
}

impl SavedBindings {
    /// For bindings that have loaded, with these warnings.
    pub fn new(store: impl BindingsStore + 'static, warnings: &[Warning]) -> Self {
        Self {
            store: Box::new(store),
            notes: warnings.iter().map(ToString::to_string).collect(),
            is_damaged: false,
        }
    }

    /// Loads the stored bindings, or keeps the defaults and notes the cause.
    pub fn load_or_default(store: impl BindingsStore + 'static) -> (InputMap<Act>, Self) {
        let mut controls = sim::controls();
        let loaded = store.load(&mut controls);
        let mut saved = Self::new(store, loaded.as_deref().unwrap_or_default());
        if let Err(error) = loaded {
            saved.notes = vec![format!("{error}; using the default bindings")];
            saved.is_damaged = true;
        }
        (controls, saved)
    }

    /// Saves, and notes where or why not.
    pub fn save(&mut self, controls: &InputMap<Act>) {
        match self.store.save(controls) {
            Ok(()) => {
                self.notes = vec![format!("Saved to {}", self.store.location())];
                self.is_damaged = false;
            }
            Err(error) => {
                self.note_unsaved(&error);
                self.is_damaged = self.store.load(&mut sim::controls()).is_err();
            }
        }
    }

    /// Goes back to the defaults, in the store too. What does not load is kept under another name.
    pub fn reset(&mut self, controls: &mut InputMap<Act>) {
        // Loading first takes in what another tab or program has saved, so that this is reset too.
        let old = self.store.load(controls).err();
        controls.reset_all_bindings();
        match old.map(|_| self.store.set_aside()).transpose() {
            Ok(kept) => {
                self.save(controls);
                (self.notes).extend(kept.map(|name| format!("The old bindings are in {name}")));
            }
            Err(error) => self.note_unsaved(&error),
        }
    }

    fn note_unsaved(&mut self, error: &anyhow::Error) {
        console::warn(format_args!("the bindings are not saved: {error}"));
        self.notes = vec![format!("Not saved: {error}")];
    }
}
