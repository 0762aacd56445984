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

    /// The place, as it reads after "Saved to".
    fn location(&self) -> String;
}

#[derive(Debug)]
pub struct SavedBindings {
    store: Box<dyn BindingsStore>,
    /// Warnings and errors of the latest load or save, which the HUD shows.
    pub notes: Vec<String>,
}

impl SavedBindings {
    /// Loads the stored bindings, or fails.
    pub fn load(store: impl BindingsStore + 'static) -> Result<(InputMap<Act>, Self)> {
        let mut controls = sim::controls();
        let warnings = store.load(&mut controls)?;
        Ok((controls, Self::new(store, notes_of(&warnings))))
    }

    /// Loads the stored bindings, or keeps the defaults and notes the cause.
    pub fn load_or_default(store: impl BindingsStore + 'static) -> (InputMap<Act>, Self) {
        let mut controls = sim::controls();
        let notes = match store.load(&mut controls) {
            Ok(warnings) => notes_of(&warnings),
            Err(error) => vec![format!("{error}; using the default bindings")],
        };
        (controls, Self::new(store, notes))
    }

    fn new(store: impl BindingsStore + 'static, notes: Vec<String>) -> Self {
        let store = Box::new(store);
        Self { store, notes }
    }

    /// Saves, and notes where or why not.
    pub fn save(&mut self, controls: &InputMap<Act>) {
        self.notes = vec![match self.store.save(controls) {
            Ok(()) => format!("Saved to {}", self.store.location()),
            Err(error) => {
                console::warn(format_args!("the bindings are not saved: {error}"));
                format!("Not saved: {error}")
            }
        }];
    }
}

fn notes_of(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}
