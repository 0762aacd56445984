//! The bindings file on a desktop.

use std::path::{Path, PathBuf};

use acron_input_map::{InputMap, Warning};
use anyhow::{Context, Result};

use super::saved::{BindingsStore, SavedBindings};
use crate::sim::{self, Act};

#[derive(Debug, Clone)]
pub struct BindingsFile {
    /// `None` where the system has no configuration folder.
    path: Option<PathBuf>,
    /// A file that the user named must exist and load. The default one need not.
    required: bool,
}

impl BindingsFile {
    /// The `chosen` file, or else the one in the user's configuration folder.
    pub fn new(chosen: Option<&Path>) -> Self {
        let default = || Some(dirs::config_dir()?.join("acron-demo").join("bindings.toml"));
        Self {
            path: chosen.map(Path::to_owned).or_else(default),
            required: chosen.is_some(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn open(self) -> Result<(InputMap<Act>, SavedBindings)> {
        let Some(path) = self.path().filter(|_| self.required) else {
            return Ok(SavedBindings::load_or_default(self));
        };
        let mut controls = sim::controls();
        let warnings = controls.load_bindings(path)?;
        Ok((controls, SavedBindings::new(self, &warnings)))
    }
}

impl BindingsStore for BindingsFile {
    fn load(&self, controls: &mut InputMap<Act>) -> Result<Vec<Warning>> {
        match self.path().map(|path| controls.load_bindings(path)) {
            None => Ok(Vec::new()),
            Some(Err(error)) if error.is_not_found() => Ok(Vec::new()),
            Some(loaded) => Ok(loaded?),
        }
    }

    fn save(&self, controls: &InputMap<Act>) -> Result<()> {
        let path = self.path().context("there is no configuration folder")?;
        Ok(controls.save_bindings(path)?)
    }

    fn set_aside(&self) -> Result<String> {
        let path = self.path().context("there is no configuration folder")?;
        let mut names = (1..).map(|number| path.with_added_extension(format!("{number}.old")));
        let name = names.find(|name| !name.exists()).expect("one is free");
        std::fs::rename(path, &name)?;
        Ok(name.display().to_string())
    }

    fn location(&self) -> String {
        self.path().unwrap_or(Path::new("")).display().to_string()
    }
}
