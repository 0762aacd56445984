//! The bindings file: TOML that players edit by hand.
//!
//! Loading goes `disk` (bytes), `decode` (text), `format` (entries), `load` (bindings).

mod baseline;
mod decode;
mod disk;
mod format;
mod limits;
mod load;
mod report;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::path::Path;

pub use self::report::{FileError, FileErrorKind, Warning};

use self::baseline::Baseline;
use self::format::Entry;
use self::limits::MAX_BYTES;
use self::load::{Contents, new_conflicts};
use crate::Binding;
use crate::bindings::table::{BindingTable, Row};

/// What a map remembers of the file that it last loaded.
#[derive(Clone, Debug, Default)]
pub(crate) struct BindingsFile {
    /// The entries that name no action here.
    foreign: Vec<Entry>,
    baseline: Option<Baseline>,
}

impl BindingsFile {
    /// On an error, the bindings stay as they were.
    pub(crate) fn load(
        &mut self,
        path: &Path,
        table: &mut BindingTable,
    ) -> Result<Vec<Warning>, FileError> {
        let bytes = disk::read(path).map_err(FileError::io);
        let loaded = bytes.and_then(|bytes| self.apply(&bytes, table));
        if loaded.is_ok() {
            self.baseline = Some(Baseline::loaded(path, table));
        } else if self.baseline_for(path).is_none() {
            self.baseline = Some(Baseline::failed(Some(path), table));
        }
        loaded.map_err(|error| error.in_file(path, false))
    }

    /// On an error, the bindings stay as they were.
    pub(crate) fn load_from(
        &mut self,
        bytes: &[u8],
        table: &mut BindingTable,
    ) -> Result<Vec<Warning>, FileError> {
        let loaded = self.apply(bytes, table);
        if loaded.is_ok() {
            self.baseline = None;
        } else if self.baseline.is_none() {
            self.baseline = Some(Baseline::failed(None, table));
        }
        loaded
    }

    fn apply(&mut self, bytes: &[u8], table: &mut BindingTable) -> Result<Vec<Warning>, FileError> {
        let contents = Contents::parse(bytes, table)?;
        let warnings = contents.apply(table);
        self.foreign = contents.foreign;
        Ok(warnings)
    }

    fn baseline_for(&self, path: &Path) -> Option<&Baseline> {
        let baseline = self.baseline.as_ref();
        baseline.filter(|baseline| baseline.is_for(path))
    }

    pub(crate) fn save(&self, path: &Path, table: &BindingTable) -> Result<(), FileError> {
        let save = || {
            let bytes = disk::read_replaceable(path).map_err(FileError::io)?;
            let old = Contents::parse(&bytes, table)?;
            let baseline = self.baseline_for(path);
            let edited = match baseline {
                Some(baseline) => baseline.edited_lines(&old, table)?,
                None => BTreeMap::new(),
            };
            let text = changes_with(table, &edited, old.foreign.iter().chain(&self.foreign));
            if text.len() > MAX_BYTES {
                return Err(FileError::new(FileErrorKind::TooLarge, None));
            }
            disk::replace(path, &text).map_err(FileError::io)?;
            baseline.inspect(|baseline| baseline.note_saved(table));
            Ok(())
        };
        save().map_err(|error| error.in_file(path, true))
    }

    pub(crate) fn changes_toml(&self, table: &BindingTable) -> String {
        changes_with(table, &BTreeMap::new(), self.foreign.iter())
    }
}

pub(crate) fn all_toml(table: &BindingTable) -> String {
    format::header() + &table.iter().map(row_line).collect::<String>()
}

/// What differs from the defaults, with the `edited` entries in place of their buttons' rows.
fn changes_with<'a>(
    table: &BindingTable,
    edited: &BTreeMap<usize, &Entry>,
    foreign: impl Iterator<Item = &'a Entry>,
) -> String {
    let mut text = format::header();
    for (button, row) in table.iter().enumerate() {
        // A default that the player shares with another action would be lost if left out.
        let is_shared = |&binding: &Binding| new_conflicts(table, button, binding).next().is_some();
        if let Some(entry) = edited.get(&button) {
            text += &entry_line(entry);
        } else if row.bindings != row.defaults || row.bindings.iter().any(is_shared) {
            text += &row_line(row);
        }
    }
    let mut written = BTreeSet::new();
    let foreign = foreign.filter(|entry| written.insert(entry.identity()));
    text.extend(foreign.map(entry_line));
    text
}

fn row_line(row: &Row) -> String {
    format::line(&row.name, row.bindings.iter().map(Binding::to_string))
}

fn entry_line(entry: &Entry) -> String {
    format::line(&entry.action.text, entry.keys.iter().map(|key| &key.text))
}
