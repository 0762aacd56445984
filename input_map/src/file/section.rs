//! What one player's lines mean for a game's actions.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::format::{Entry, Parsed, Word, identity};
use super::report::{FileError, FileErrorKind, Warning};
use crate::Binding;
use crate::bindings::table::{BindingTable, MAX_BINDINGS, binding_list};
use crate::controls::names::{other_meaning, split_chord};
use crate::spelling::excerpt;

/// Each button's bindings.
pub(crate) type Lists = Vec<Vec<Binding>>;
/// What each button's line says, if it has one.
pub(super) type Lines = Vec<Option<Vec<Binding>>>;

/// One player's part of a file.
pub(super) struct Section<'a> {
    table: &'a BindingTable,
    /// By button, as the file has them.
    pub(super) entries: Vec<Option<&'a Entry>>,
    pub(super) lines: Lines,
}

impl<'a> Section<'a> {
    pub(super) fn new(
        file: &'a Parsed,
        player: &str,
        table: &'a BindingTable,
    ) -> Result<Self, FileError> {
        let entries = table
            .iter()
            .map(|row| file.entries.get(&identity(player, &row.name)));
        let entries: Vec<_> = entries.collect();
        let lines = entries
            .iter()
            .map(|entry| entry.map(bindings_of).transpose());
        let lines = lines.collect::<Result<_, _>>()?;
        Ok(Self {
            table,
            entries,
            lines,
        })
    }

    /// A button gets its line's bindings, or else the defaults that no line has taken.
    pub(super) fn meaning(&self) -> Lists {
        let meaning = |(button, line): (usize, &Option<Vec<Binding>>)| {
            let defaults = self.table[button].defaults.iter().copied();
            let free =
                defaults.filter(|&binding| self.rivals_for(button, binding).next().is_none());
            line.clone().unwrap_or_else(|| free.collect())
        };
        self.lines.iter().enumerate().map(meaning).collect()
    }

    /// The rivals of `button` whose lines have `binding`, unless the two share it by default.
    fn rivals_for(&self, button: usize, binding: Binding) -> impl Iterator<Item = usize> {
        let has = move |list: &[Binding]| list.iter().any(|other| other.clashes(&binding));
        let by_default = move |button: usize| has(&self.table[button].defaults);
        self.table[button].rivals.iter().filter(move |&other| {
            self.lines[other].as_deref().is_some_and(has)
                && !(by_default(button) && by_default(other))
        })
    }

    pub(super) fn warn(&self, warnings: &mut Vec<Warning>) {
        let keys = self.entries.iter().flatten().flat_map(|entry| &entry.keys);
        warnings.extend(keys.flat_map(ambiguous_names));
        let name = |button: usize| -> String { self.table[button].name.clone() };
        for (button, line) in self.lines.iter().enumerate() {
            for &binding in line.as_ref().unwrap_or(&self.table[button].defaults) {
                let rivals = self.rivals_for(button, binding);
                match line {
                    Some(_) => {
                        warnings.extend(rivals.filter(|&other| other > button).map(|other| {
                            let actions = [button, other].map(name);
                            Warning::SharedBinding { binding, actions }
                        }))
                    }
                    None => warnings.extend(rivals.take(1).map(|other| Warning::DefaultTaken {
                        action: name(button),
                        binding,
                        taken_by: name(other),
                    })),
                }
            }
        }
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
