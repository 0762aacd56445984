//! From a file's entries to a game's bindings.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::format::{self, Entry, Word};
use super::report::{FileError, FileErrorKind, Warning};
use crate::Binding;
use crate::bindings::table::{BindingTable, MAX_BINDINGS, binding_list};
use crate::controls::names::{other_meaning, split_chord};
use crate::spelling::{excerpt, nearest, significant};

/// Only so many unknown actions get a search for the nearest name, which keeps a huge file quick.
const MAX_SUGGESTIONS: usize = 100;
/// A name that is further than this from every action is not a misspelling.
const MAX_EDIT_DISTANCE: usize = 2;

/// An entry that names one of the game's buttons.
pub(super) struct Line {
    pub(super) entry: Entry,
    pub(super) bindings: Vec<Binding>,
}

/// A file that is valid for this game.
pub(super) struct Contents {
    /// By button.
    pub(super) lines: BTreeMap<usize, Line>,
    /// The entries that name no action here.
    pub(super) foreign: Vec<Entry>,
}

impl Contents {
    pub(super) fn parse(bytes: &[u8], table: &BindingTable) -> Result<Self, FileError> {
        let names: Vec<String> = table
            .iter()
            .map(|row| significant(&row.name).collect())
            .collect();
        let (mut lines, mut foreign) = (BTreeMap::new(), Vec::new());
        for entry in format::parse(bytes)? {
            let identity = entry.identity();
            match names.iter().position(|name| *name == identity) {
                Some(button) => {
                    let bindings = bindings_of(&entry)?;
                    lines.insert(button, Line { entry, bindings });
                }
                None => foreign.push(entry),
            }
        }
        Ok(Self { lines, foreign })
    }

    /// Gives each button its line's bindings, or else the defaults that no line has taken.
    pub(super) fn apply(&self, table: &mut BindingTable) -> Vec<Warning> {
        for (button, row) in table.iter_mut().enumerate() {
            let listed = self.lines.get(&button).map(|line| &line.bindings);
            row.bindings = listed.unwrap_or(&row.defaults).clone();
        }
        let mut warnings = unknown_actions(&self.foreign, table);
        let keys = self.lines.values().flat_map(|line| &line.entry.keys);
        warnings.extend(keys.flat_map(ambiguous_names));
        for button in (0..table.len()).filter(|button| !self.lines.contains_key(button)) {
            yield_defaults(table, button, &mut warnings);
        }
        report_shared(table, &mut warnings);
        warnings
    }
}

/// A warning for each name in a chord that other games read differently.
fn ambiguous_names(chord: &Word) -> impl Iterator<Item = Warning> {
    split_chord(&chord.text).filter_map(|name| {
        Some(Warning::AmbiguousKey {
            line: chord.line,
            elsewhere: other_meaning(name)?,
            taken_as: name.parse().ok()?,
            name: excerpt(name),
        })
    })
}

/// The buttons that conflict with `button` over `binding`, and do not by default.
pub(super) fn new_conflicts(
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
