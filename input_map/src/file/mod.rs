//! The bindings file: TOML that players edit by hand.

mod decode;
mod disk;
mod format;
mod report;

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::path::Path;

pub use self::report::{FileError, FileErrorKind, Warning};

use self::format::{Entry, Word};
use crate::Binding;
use crate::bindings::table::{BindingTable, MAX_BINDINGS, binding_list};
use crate::spelling::{nearest, significant};

const VERSION: u64 = 1;
const MAX_BYTES: usize = 1 << 20;
/// Only so many unknown actions get a search for the nearest name, which keeps a huge file quick.
const MAX_SUGGESTIONS: usize = 100;
/// A name that is further than this from every action is not a misspelling.
const MAX_EDIT_DISTANCE: usize = 2;

/// What a map remembers of the file that it last loaded.
#[derive(Clone, Debug, Default)]
pub(crate) struct BindingsFile {
    /// The entries that name no action here.
    foreign: Vec<Entry>,
}

impl BindingsFile {
    pub(crate) fn load(
        &mut self,
        path: &Path,
        table: &mut BindingTable,
    ) -> Result<Vec<Warning>, FileError> {
        let loaded = disk::read(path)
            .map_err(FileError::io)
            .and_then(|bytes| self.load_from(&bytes, table));
        loaded.map_err(|error| error.in_file(path, false))
    }

    /// On an error, nothing changes.
    pub(crate) fn load_from(
        &mut self,
        contents: &[u8],
        table: &mut BindingTable,
    ) -> Result<Vec<Warning>, FileError> {
        let names: Vec<String> = table
            .iter()
            .map(|row| significant(&row.name).collect())
            .collect();
        let mut lists: Vec<_> = table.iter().map(|row| row.defaults.clone()).collect();
        let (mut listed, mut foreign) = (BTreeSet::new(), Vec::new());
        for entry in format::parse(contents)? {
            let identity = entry.identity();
            match names.iter().position(|name| *name == identity) {
                Some(button) => {
                    lists[button] = bindings_of(&entry)?;
                    listed.insert(button);
                }
                None => foreign.push(entry),
            }
        }

        // Nothing can fail from here on.
        for (row, list) in table.iter_mut().zip(lists) {
            row.bindings = list;
        }
        self.foreign = foreign;
        let mut warnings = unknown_actions(&self.foreign, table);
        for button in (0..table.len()).filter(|button| !listed.contains(button)) {
            yield_defaults(table, button, &mut warnings);
        }
        report_shared(table, &mut warnings);
        Ok(warnings)
    }

    pub(crate) fn save(&self, path: &Path, table: &BindingTable) -> Result<(), FileError> {
        let save = || {
            let mut old = Self::default();
            let contents = disk::read_replaceable(path).map_err(FileError::io)?;
            old.load_from(&contents, &mut table.clone())?;
            let text = changes_with(table, old.foreign.iter().chain(&self.foreign));
            if text.len() > MAX_BYTES {
                return Err(FileError::new(FileErrorKind::TooLarge, None));
            }
            disk::replace(path, &text).map_err(FileError::io)
        };
        save().map_err(|error| error.in_file(path, true))
    }

    pub(crate) fn changes_toml(&self, table: &BindingTable) -> String {
        changes_with(table, self.foreign.iter())
    }
}

pub(crate) fn all_toml(table: &BindingTable) -> String {
    toml_of(table, |_| true)
}

fn toml_of(table: &BindingTable, is_wanted: impl Fn(usize) -> bool) -> String {
    let mut text = format::header();
    for (_, row) in table
        .iter()
        .enumerate()
        .filter(|&(button, _)| is_wanted(button))
    {
        text += &format::line(&row.name, row.bindings.iter().map(Binding::to_string));
    }
    text
}

fn changes_with<'a>(table: &BindingTable, foreign: impl Iterator<Item = &'a Entry>) -> String {
    let mut text = toml_of(table, |button| {
        let row = &table[button];
        // A default that the player shares with another action would be lost if left out.
        let is_shared = |&binding: &Binding| new_conflicts(table, button, binding).next().is_some();
        row.bindings != row.defaults || row.bindings.iter().any(is_shared)
    });
    let mut written = BTreeSet::new();
    for entry in foreign.filter(|entry| written.insert(entry.identity())) {
        text += &format::line(&entry.action.text, entry.keys.iter().map(|key| &key.text));
    }
    text
}

/// The buttons that conflict with `button` over `binding`, and do not by default.
fn new_conflicts(
    table: &BindingTable,
    button: usize,
    binding: Binding,
) -> impl Iterator<Item = usize> {
    let by_default = move |b: usize| table[b].defaults.iter().any(|d| d.clashes(&binding));
    table
        .conflicts(button, binding)
        .filter(move |&other| !(by_default(button) && by_default(other)))
}

fn yield_defaults(table: &mut BindingTable, button: usize, warnings: &mut Vec<Warning>) {
    let mut kept = Vec::new();
    for &binding in &table[button].defaults {
        match new_conflicts(table, button, binding).next() {
            Some(other) => warnings.push(Warning::DefaultTaken {
                action: table[button].name.clone(),
                binding,
                taken_by: table[other].name.clone(),
            }),
            None => kept.push(binding),
        }
    }
    table[button].bindings = kept;
}

fn report_shared(table: &BindingTable, warnings: &mut Vec<Warning>) {
    for (button, row) in table.iter().enumerate() {
        for &binding in &row.bindings {
            for other in new_conflicts(table, button, binding).skip_while(|&other| other < button) {
                let actions = [row.name.clone(), table[other].name.clone()];
                warnings.push(Warning::SharedBinding { binding, actions });
            }
        }
    }
}

fn unknown_actions(foreign: &[Entry], table: &BindingTable) -> Vec<Warning> {
    let suggest = |name: &str| {
        let (nearest, distance) = nearest(name, table.iter().map(|row| row.name.as_str()))?;
        (distance <= MAX_EDIT_DISTANCE).then(|| nearest.into())
    };
    let warn = |(count, entry): (usize, &Entry)| {
        let Word { text: name, line } = entry.action.clone();
        let nearest = if count < MAX_SUGGESTIONS {
            suggest(&name)
        } else {
            None
        };
        Warning::UnknownAction {
            line,
            name,
            nearest,
        }
    };
    foreign.iter().enumerate().map(warn).collect()
}

fn bindings_of(entry: &Entry) -> Result<Vec<Binding>, FileError> {
    let parse = |key: &Word| {
        key.text
            .parse()
            .map_err(|error| FileError::new(FileErrorKind::Key(error), Some(key.line)))
    };
    // One too many is enough to refuse a huge list.
    let keys = entry.keys.iter().take(MAX_BINDINGS + 1);
    let bindings: Vec<Binding> = keys.map(parse).collect::<Result<_, _>>()?;
    binding_list(&entry.action.text, bindings)
        .map_err(|error| FileError::malformed(entry.action.line, error.to_string()))
}
