//! The player's bindings in the browser's local storage, as the text of a bindings file.

use acron_input_map::{InputMap, Warning};
use anyhow::{Context, Result, anyhow};
use web_sys::Storage;

use super::page::{js_error, window};
use crate::bindings::BindingsStore;
use crate::sim::Act;

const KEY: &str = "acron-demo/bindings.toml";

#[derive(Debug)]
pub struct LocalStorage;

/// `None` where the player has forbidden sites to store data.
fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

impl BindingsStore for LocalStorage {
    fn load(&self, controls: &mut InputMap<Act>) -> Result<Vec<Warning>> {
        let Some(text) = storage().and_then(|storage| storage.get_item(KEY).ok()?) else {
            return Ok(Vec::new());
        };
        let loaded = controls.load_bindings_from(text);
        loaded.map_err(|error| anyhow!("{KEY} in local storage: {error}"))
    }

    fn save(&self, controls: &InputMap<Act>) -> Result<()> {
        // What does not load may be a newer game's, so it is not replaced.
        self.load(&mut controls.clone())?;
        let storage = storage().context("this browser allows no local storage")?;
        storage
            .set_item(KEY, &controls.changed_bindings_toml())
            .map_err(js_error)
    }

    fn location(&self) -> String {
        "this browser's local storage".to_owned()
    }
}
