//! The calls that load and save bindings.

use alloc::string::String;
use alloc::vec::Vec;
use std::path::Path;

use super::InputMap;
use crate::file::all_toml;
use crate::{Action, FileError, Warning};

/// # The bindings file
///
/// ```toml
/// version = 1
///
/// [bindings]
/// jump = ["Space", "PadSouth"]
/// crouch = []
/// ```
impl<A: Action> InputMap<A> {
    /// Loads a bindings file, as [`load_bindings_from`](Self::load_bindings_from) does.
    ///
    /// # Errors
    /// Also if the file cannot be read. At a game's first start, expect
    /// [`is_not_found`](FileError::is_not_found).
    pub fn load_bindings(&mut self, path: impl AsRef<Path>) -> Result<Vec<Warning>, FileError> {
        let warnings = self.file.load(path.as_ref(), &mut self.table)?;
        self.apply_bindings();
        Ok(warnings)
    }

    /// Loads the text or the bytes of a bindings file. The actions that it leaves out get their
    /// defaults, less any binding that it gives to a conflicting action.
    ///
    /// ```
    /// let mut input = acron_input_map::InputMap::builder().edges("jump", &["space"]).build()?;
    ///
    /// let warnings = input.load_bindings_from("[bindings]\nJump = 'ctrl + j'")?;
    /// assert!(warnings.is_empty());
    /// assert_eq!(input.bindings("jump"), ["Control+KeyJ".parse()?]);
    ///
    /// let error = input.load_bindings_from("[bindings]\njump = 'Spcae'").unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 2: unknown key "Spcae" (the nearest name is "Space")"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is malformed, has an unknown key name, is of a newer version or is over 1 MiB. The
    /// bindings then stay as they were.
    pub fn load_bindings_from(
        &mut self,
        contents: impl AsRef<[u8]>,
    ) -> Result<Vec<Warning>, FileError> {
        let warnings = self.file.load_from(contents.as_ref(), &mut self.table)?;
        self.apply_bindings();
        Ok(warnings)
    }

    /// Saves [what differs from the defaults](Self::changed_bindings_toml), and makes the folder if
    /// need be. A crash leaves the old file or the new one, never a part.
    ///
    /// In the file that was last loaded, or failed to load, lines that the player has written since
    /// are kept. They take effect with the next load.
    ///
    /// Entries for actions that this build lacks are kept, from the file that is replaced and from
    /// the one last loaded. Comments are not.
    ///
    /// # Errors
    /// If the file cannot be written, or is there already and would not load: a player's typo or a
    /// newer game's file is never overwritten. Also if the player and the game have both changed
    /// one action.
    pub fn save_bindings(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.file.save(path.as_ref(), &self.table)
    }

    /// A bindings file with what differs from the defaults, and the loaded entries for actions that
    /// this build lacks. It is for storage other than a file, such as a browser's.
    pub fn changed_bindings_toml(&self) -> String {
        self.file.changes_toml(&self.table)
    }

    /// A bindings file with every binding in effect. It loads back to the same.
    pub fn all_bindings_toml(&self) -> String {
        all_toml(&self.table)
    }
}
