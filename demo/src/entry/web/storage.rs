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

fn stored_text() -> String {
    let text = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    text.unwrap_or_default()
}

impl BindingsStore for LocalStorage {
    fn load(&self, controls: &mut InputMap<Act>) -> Result<Vec<Warning>> {
        let loaded = controls.load_bindings_from(stored_text());
        loaded.map_err(|error| anyhow!("{KEY} in local storage: {error}"))
    }

    fn save(&self, controls: &InputMap<Act>) -> Result<()> {
        let storage = storage().context("this browser allows no local storage")?;
        let store = |text: &str| storage.set_item(KEY, text).map_err(js_error);
        controls.save_bindings_with(&stored_text(), store)
    }

    fn set_aside(&self) -> Result<String> {
        let storage = storage().context("this browser allows no local storage")?;
        let mut names = (1..).map(|number| format!("{KEY}.{number}.old"));
        let is_free = |name: &String| !matches!(storage.get_item(name), Ok(Some(_)));
        let name = names.find(is_free).expect("one is free");
        storage.set_item(&name, &stored_text()).map_err(js_error)?;
        storage.remove_item(KEY).map_err(js_error)?;
        Ok(name)
    }

    fn location(&self) -> String {
        "this browser's local storage".to_owned()
    }
}
