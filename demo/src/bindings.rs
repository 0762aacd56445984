//! Which file holds the player's bindings, and what happens when it is damaged.

use std::path::{Path, PathBuf};

use acron_input_map::InputMap;
use anyhow::Result;

use crate::sim::{self, Act};

#[derive(Debug, Clone, Default)]
pub struct BindingsFile {
    /// `None` where the system has no configuration folder.
    path: Option<PathBuf>,
    /// What the player should know about the latest load or save.
    pub notes: Vec<String>,
}

impl BindingsFile {
    /// Loads the `chosen` file, which must be sound, or else the usual one if it is.
    pub fn load(chosen: Option<&Path>) -> Result<(InputMap<Act>, Self)> {
        let usual = || Some(dirs::config_dir()?.join("acron-demo").join("bindings.toml"));
        let path = chosen.map(Path::to_owned).or_else(usual);
        let mut controls = sim::controls();
        let notes = match path.as_ref().map(|path| controls.load_bindings(path)) {
            None => Vec::new(),
            Some(Ok(warnings)) => warnings.iter().map(ToString::to_string).collect(),
            Some(Err(error)) if chosen.is_some() => return Err(error.into()),
            Some(Err(error)) if error.is_not_found() => Vec::new(),
            Some(Err(error)) => vec![format!("{error}; using the default bindings")],
        };
        Ok((controls, Self { path, notes }))
    }

    /// Saves, unless the file is damaged: the player's own edits may be in it.
    pub fn save(&mut self, controls: &InputMap<Act>) {
        let note = match &self.path {
            None => "Not saved: there is no configuration folder".to_owned(),
            Some(path) => match controls.save_bindings(path) {
                Ok(()) => format!("Saved to {}", path.display()),
                Err(error) => format!("Not saved: {error}"),
            },
        };
        self.notes = vec![note];
    }
}
