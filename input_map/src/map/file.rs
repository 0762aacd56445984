//! The calls that load and save bindings.

use alloc::string::String;
use alloc::vec::Vec;
use core::slice;
use std::path::Path;

use super::InputMap;
use crate::file::{self, Part, disk};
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
        Self::load_file(slice::from_mut(self), path.as_ref())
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
    /// If it is malformed, has an unknown key name, is not UTF-8, is of a newer version or is over
    /// 1 MiB. The bindings then stay as they were.
    pub fn load_bindings_from(
        &mut self,
        contents: impl AsRef<[u8]>,
    ) -> Result<Vec<Warning>, FileError> {
        Self::load(slice::from_mut(self), None, Ok(contents.as_ref()))
    }

    /// Edits the file: it changes the lines of the actions that this map has changed since it last
    /// loaded or saved there, and leaves every other line and comment as it is. An action that is
    /// back at its defaults loses its line. A crash leaves the old file or the new one, never a part.
    ///
    /// What a player or another map wrote meanwhile stays, and takes effect with the next load. A clone
    /// is another map. A file other than those that the map has loaded or saved becomes a copy of
    /// the map's bindings. A missing file and its folder are made.
    ///
    /// # Errors
    /// If the file cannot be written, or is there already and would not load: a player's typo or a
    /// newer game's file is never overwritten. Also if one action has been changed both there and here.
    pub fn save_bindings(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        Self::save_file(slice::from_ref(self), path.as_ref())
    }

    /// Makes the edit of [`save_bindings`](Self::save_bindings) on text that you store yourself, as in
    /// a browser. `stored` is what the storage holds now, or `""`, and `store` must put the new text
    /// there. The changes are those since [`load_bindings_from`](Self::load_bindings_from) or the
    /// last such save, so store a preset's text yourself before you load it.
    ///
    /// ```
    /// use acron_input_map::{Code, FileError, InputMap};
    ///
    /// let mut input = InputMap::builder().edges("jump", &["Space"]).build()?;
    /// let mut storage = String::from("[bindings]\njump = 'J' # Mine\n");
    /// input.load_bindings_from(&storage)?;
    /// input.rebind("jump", 0, Code::KeyK)?;
    /// input.save_bindings_with(&storage.clone(), |new| {
    ///     storage = new.into();
    ///     Ok::<(), FileError>(())
    /// })?;
    /// assert_eq!(storage, "[bindings]\njump = [\"KeyK\"] # Mine\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As `save_bindings`, or that of `store`. The changes then wait for the next save.
    pub fn save_bindings_with<E: From<FileError>>(
        &self,
        stored: &str,
        store: impl FnOnce(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        Self::save_text(slice::from_ref(self), stored, store)
    }

    /// A new bindings file with what differs from the defaults, and the loaded entries for actions
    /// that this build lacks.
    pub fn changed_bindings_toml(&self) -> String {
        file::changed_toml(self.part())
    }

    /// A new bindings file with every binding in effect. It loads back to the same.
    pub fn all_bindings_toml(&self) -> String {
        file::all_toml(&[self.part()])
    }

    fn part(&self) -> Part<'_> {
        (&self.file, &self.bindings.table)
    }

    pub(crate) fn parts(maps: &[Self]) -> Vec<Part<'_>> {
        maps.iter().map(Self::part).collect()
    }

    pub(crate) fn load_file(maps: &mut [Self], path: &Path) -> Result<Vec<Warning>, FileError> {
        let loaded = match disk::read(path) {
            Ok(bytes) => Self::load(maps, Some(path), Ok(&bytes)),
            Err(error) => Self::load(maps, Some(path), Err(FileError::io(error))),
        };
        loaded.map_err(|error| error.in_file(path, false))
    }

    pub(crate) fn load(
        maps: &mut [Self],
        path: Option<&Path>,
        bytes: Result<&[u8], FileError>,
    ) -> Result<Vec<Warning>, FileError> {
        let (loaded, warnings) = file::load(&Self::parts(maps), path, bytes)?;
        for (map, lists) in maps.iter_mut().zip(loaded) {
            map.bindings
                .table
                .iter_mut()
                .zip(lists)
                .for_each(|(row, list)| row.bindings = list);
            map.apply_bindings();
        }
        Ok(warnings)
    }

    pub(crate) fn save_file(maps: &[Self], path: &Path) -> Result<(), FileError> {
        let store = |new: &[u8]| disk::replace(path, new).map_err(FileError::io);
        let old = disk::read_replaceable(path).map_err(FileError::io);
        old.and_then(|old| file::save(&Self::parts(maps), Some(path), &old, store))
            .map_err(|error| error.in_file(path, true))
    }

    pub(crate) fn save_text<E: From<FileError>>(
        maps: &[Self],
        stored: &str,
        store: impl FnOnce(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let store = |new: &[u8]| store(&String::from_utf8_lossy(new));
        file::save(&Self::parts(maps), None, stored.as_bytes(), store)
    }
}
