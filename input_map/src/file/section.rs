//! What one player's lines mean for a game's actions, and which of them a save must change.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::edit::Edit;
use super::format::{Entries, Entry, Parsed, Word, folded, identity};
use super::report::{FileError, FileErrorKind, Warning};
use crate::Binding;
use crate::bindings::table::{BindingTable, MAX_BINDINGS, binding_list};
use crate::controls::names::{other_meaning, split_chord};
use crate::spelling::{excerpt, nearest};

/// Only so many unknown actions get a search for the nearest name, which keeps a huge file quick.
const MAX_SUGGESTIONS: usize = 100;
/// A name that is further than this from every action is not a misspelling.
const MAX_EDIT_DISTANCE: usize = 2;

/// Each button's bindings.
pub(crate) type Lists = Vec<Vec<Binding>>;
/// What each button's line says, if it has one.
pub(super) type Lines = Vec<Option<Vec<Binding>>>;

/// How things stood at a load or a save. What has changed since is the game's doing in `bindings`,
/// and the player's in `lines`.
#[derive(Clone, Debug)]
pub(super) struct Visit {
    pub(super) bindings: Lists,
    pub(super) lines: Lines,
}

/// One player's part of a file.
pub(super) struct Section<'a> {
    player: &'a str,
    table: &'a BindingTable,
    /// By button, as the file has them.
    entries: Vec<Option<&'a Entry>>,
    pub(super) lines: Lines,
}

impl<'a> Section<'a> {
    pub(super) fn new(
        file: &'a Parsed,
        player: &'a str,
        table: &'a BindingTable,
    ) -> Result<Self, FileError> {
        let (mut entries, mut lines) = (Vec::new(), Vec::new());
        for row in table.iter() {
            let entry = file.entries.get(&identity(player, &row.name));
            entries.push(entry);
            lines.push(entry.map(bindings_of).transpose()?);
        }
        Ok(Self {
            player,
            table,
            entries,
            lines,
        })
    }

    /// A button gets its line's bindings, or else the defaults that no line has taken.
    pub(super) fn meaning(&self) -> Lists {
        let meaning = |button: usize| {
            let mut free = self.table[button].defaults.clone();
            free.retain(|&binding| self.rivals_for(button, binding).next().is_none());
            self.lines[button].clone().unwrap_or(free)
        };
        (0..self.lines.len()).map(meaning).collect()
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

    /// Makes the lines say what the game has changed since `last`, or with `None` all that it has,
    /// at no other action's cost.
    pub(super) fn change(&mut self, last: Option<Visit>) -> Result<Vec<Edit<'a>>, FileError> {
        let (old, mut wanted, last) = (self.lines.clone(), self.meaning(), last.as_ref());
        for (button, row) in self.table.iter().enumerate() {
            let is_untouched = last.is_some_and(|last| last.bindings[button] == row.bindings);
            if is_untouched || old[button].as_ref() == Some(&row.bindings) {
                continue;
            }
            let is_edited = last.is_some_and(|last| last.lines[button] != old[button]);
            if let Some(entry) = self.entries[button].filter(|_| is_edited) {
                return Err(FileErrorKind::EditConflict(row.name.clone()).at(entry.action.line));
            }
            wanted[button].clone_from(&row.bindings);
            self.lines[button] = Some(row.bindings.clone()).filter(|new| *new != row.defaults);
        }
        let mut edits = Vec::new();
        for (button, meant) in self.meaning().into_iter().enumerate() {
            let (line, name) = (&mut self.lines[button], &self.table[button].name);
            // With no line, it would lose a default that another's line now has too.
            if !wanted[button].iter().all(|binding| meant.contains(binding)) {
                *line = Some(wanted[button].clone());
            }
            if *line != old[button] {
                edits.push(Edit::new(self.player, name, line.as_ref()));
            }
        }
        Ok(edits)
    }

    /// `foreign` has the entries that are for no action, this player's and others'.
    pub(super) fn warn(&self, foreign: &Entries, warnings: &mut Vec<Warning>) {
        let player = folded(self.player);
        let own = foreign.iter().filter(|(id, _)| id[0] == player);
        let mut unknown: Vec<_> = own.map(|(_, entry)| entry.action.clone()).collect();
        unknown.sort_by_key(|word| word.line);
        for Word { text: name, line } in unknown {
            let known = self.table.iter().map(|row| row.name.as_str());
            let nearest = nearest(
                &name,
                known.take_while(|_| warnings.len() < MAX_SUGGESTIONS),
            )
            .and_then(|(name, edits)| (edits <= MAX_EDIT_DISTANCE).then(|| name.into()));
            warnings.push(Warning::UnknownAction {
                line,
                name,
                nearest,
            });
        }
        let keys = self.entries.iter().flatten().flat_map(|entry| &entry.keys);
        warnings.extend(keys.flat_map(ambiguous_names));

        for (button, line) in self.lines.iter().enumerate() {
            for &binding in line.as_ref().unwrap_or(&self.table[button].defaults) {
                for other in self.rivals_for(button, binding) {
                    let actions = [button, other].map(|button| self.table[button].name.clone());
                    if line.is_none() {
                        let [action, taken_by] = actions;
                        warnings.push(Warning::DefaultTaken {
                            action,
                            binding,
                            taken_by,
                        });
                        break;
                    } else if other > button {
                        warnings.push(Warning::SharedBinding { binding, actions });
                    }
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
    let parse =
        |Word { text, line }: &Word| text.parse().map_err(|e| FileErrorKind::Key(e).at(*line));
    // One too many is enough to refuse a huge list.
    let keys = entry.keys.iter().take(MAX_BINDINGS + 1);
    let bindings: Vec<Binding> = keys.map(parse).collect::<Result<_, _>>()?;
    binding_list(&entry.action.text, bindings)
        .map_err(|error| FileError::malformed(entry.action.line, error.to_string()))
}
