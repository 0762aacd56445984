//! Telling the player's edits to a file from the game's own changes, so that a save keeps both.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::format::Entry;
use super::load::Contents;
use super::report::{FileError, FileErrorKind};
use crate::Binding;
use crate::bindings::table::BindingTable;

type Lists = Vec<Vec<Binding>>;

/// Each button's bindings when the game last loaded or saved one file.
#[derive(Clone, Debug)]
pub(super) struct Baseline {
    /// `None` if the game read the file itself, so that it could be any.
    path: Option<PathBuf>,
    /// Saving takes `&self`. Clones share this, so that a map restored from a clone does not take
    /// what the game saved meanwhile for the player's edits.
    lists: Arc<Mutex<Lists>>,
}

impl Baseline {
    pub(super) fn loaded(path: &Path, table: &BindingTable) -> Self {
        Self::new(Some(path), current(table))
    }

    /// For a file that did not load, so that none of its lines are in effect.
    pub(super) fn failed(path: Option<&Path>, table: &BindingTable) -> Self {
        Self::new(path, table.iter().map(|row| row.defaults.clone()).collect())
    }

    fn new(path: Option<&Path>, lists: Lists) -> Self {
        Self {
            path: path.map(PathBuf::from),
            lists: Arc::new(Mutex::new(lists)),
        }
    }

    pub(super) fn is_for(&self, path: &Path) -> bool {
        let resolved = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let own = self.path.as_deref();
        own.is_none_or(|own| resolved(own) == resolved(path))
    }

    /// The lines that only the player has changed, by button. One that both changed is an error.
    pub(super) fn edited_lines<'a>(
        &self,
        file: &'a Contents,
        table: &BindingTable,
    ) -> Result<BTreeMap<usize, &'a Entry>, FileError> {
        let lists = self.lists();
        let mut edited = BTreeMap::new();
        for (&button, line) in &file.lines {
            let (row, before) = (&table[button], &lists[button]);
            if line.bindings == *before || line.bindings == row.bindings {
                continue;
            }
            if row.bindings != *before {
                let kind = FileErrorKind::EditConflict(row.name.clone());
                return Err(FileError::new(kind, Some(line.entry.action.line)));
            }
            edited.insert(button, &line.entry);
        }
        Ok(edited)
    }

    pub(super) fn note_saved(&self, table: &BindingTable) {
        *self.lists() = current(table);
    }

    fn lists(&self) -> MutexGuard<'_, Lists> {
        self.lists.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn current(table: &BindingTable) -> Lists {
    table.iter().map(|row| row.bindings.clone()).collect()
}
