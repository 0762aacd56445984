//! The bindings file: TOML that players edit by hand.
//!
//! A load goes `disk` (bytes), `text`, `format` (entries), `section` (bindings). A save reads the
//! file in the same way, and then `edit` changes the lines of the actions that the game has changed.

mod disk;
mod edit;
mod format;
mod nesting;
mod report;
mod section;
mod text;

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use self::disk::{read, read_replaceable, replace};
pub use self::report::{FileError, FileErrorKind, Warning};

use self::edit::{Edit, edited};
use self::format::{Entry, FIRST_PLAYER, Identity, Parsed, identity};
use self::section::{Lines, Lists, Section};
use crate::Binding;
use crate::bindings::table::BindingTable;
use crate::spelling::nearest;

/// Only so many unknown actions get a search for the nearest name, which keeps a huge file quick.
const MAX_SUGGESTIONS: usize = 100;
/// A name that is further than this from every action is not a misspelling.
const MAX_EDIT_DISTANCE: usize = 2;

/// A file, or with `None` the text that the game stores itself.
type Place<'a> = Option<&'a Path>;

/// How things stood at a load or a save. What has changed since is the game's doing in `bindings`,
/// and the player's in `lines`.
#[derive(Clone, Debug)]
struct Visit {
    place: Option<PathBuf>,
    /// If it is empty, every action counts as changed.
    bindings: Lists,
    lines: Lines,
}

#[derive(Clone, Debug, Default)]
struct Memory {
    /// The last to each place.
    visits: Vec<Visit>,
    /// The entries of the last load that were for no action here.
    foreign: BTreeMap<Identity, Entry>,
}

/// Which section is a map's, and what the map remembers of it.
#[derive(Debug, Default)]
pub(crate) struct BindingsFile {
    /// `None` unless it is one of several players' maps.
    player: Option<String>,
    /// Locked, because a save takes `&self`.
    memory: Mutex<Memory>,
}

impl Clone for BindingsFile {
    fn clone(&self) -> Self {
        let (player, memory) = (self.player.clone(), self.memory().clone().into());
        Self { player, memory }
    }
}

impl BindingsFile {
    /// Makes it a player's. Tells whether it had loaded or saved another's bindings.
    pub(crate) fn hand_to(&mut self, player: &str) -> bool {
        let is_another = self.player() != player;
        self.player = Some(player.into());
        is_another && !core::mem::take(&mut *self.memory()).visits.is_empty()
    }

    fn player(&self) -> &str {
        self.player.as_deref().unwrap_or(FIRST_PLAYER)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn last_visit(&self, place: Place<'_>) -> Option<Visit> {
        let is_here = |visit: &&Visit| disk::is_same(visit.place.as_deref(), place);
        self.memory().visits.iter().find(is_here).cloned()
    }

    fn note(&self, place: Place<'_>, bindings: Lists, lines: Lines) {
        let visits = &mut self.memory().visits;
        visits.retain(|visit| !disk::is_same(visit.place.as_deref(), place));
        let place = place.map(PathBuf::from);
        visits.push(Visit {
            place,
            bindings,
            lines,
        });
    }
}

/// One map's share in a file.
pub(crate) type Part<'a> = (&'a BindingsFile, &'a BindingTable);

/// The bindings that each part must now be given, and the warnings.
pub(crate) fn load(
    parts: &[Part<'_>],
    place: Place<'_>,
    bytes: Result<&[u8], FileError>,
) -> Result<(Vec<Lists>, Vec<Warning>), FileError> {
    let loaded = bytes.and_then(Parsed::new).and_then(|file| {
        let sections = sections(parts, &file)?;
        let mut foreign = file.entries.clone();
        for (part, table) in parts {
            table
                .iter()
                .for_each(|row| _ = foreign.remove(&identity(part.player(), &row.name)));
        }
        let (mut lists, mut warnings) = (Vec::new(), unknown_names(parts, &file, &foreign));
        for ((part, _), section) in parts.iter().zip(sections) {
            section.warn(&mut warnings);
            lists.push(section.meaning());
            part.note(place, section.meaning(), section.lines);
        }
        parts[0].0.memory().foreign = foreign;
        Ok((lists, warnings))
    });
    // No line of a file that did not load is in effect. Those that the player then mends are new.
    for (part, table) in parts.iter().filter(|_| loaded.is_err() && place.is_some()) {
        if part.last_visit(place).is_none() {
            part.note(place, defaults(table), table.iter().map(|_| None).collect());
        }
    }
    loaded
}

fn sections<'a>(parts: &[Part<'a>], file: &'a Parsed) -> Result<Vec<Section<'a>>, FileError> {
    let section = |&(part, table): &Part<'a>| Section::new(file, part.player(), table);
    parts.iter().map(section).collect()
}

fn defaults(table: &BindingTable) -> Lists {
    table.iter().map(|row| row.defaults.clone()).collect()
}

fn unknown_names(
    parts: &[Part<'_>],
    file: &Parsed,
    foreign: &BTreeMap<Identity, Entry>,
) -> Vec<Warning> {
    let players: Vec<_> = parts
        .iter()
        .map(|(part, _)| identity(part.player(), ""))
        .collect();
    let is_here = |player: &String| players.iter().any(|[known, _]| known == player);
    let mut entries: Vec<_> = foreign
        .iter()
        .filter(|([player, _], _)| is_here(player))
        .collect();
    entries.sort_by_key(|(_, entry)| entry.action.line);
    let actions = entries.into_iter().enumerate().map(|(count, (_, entry))| {
        let (name, line) = (entry.action.text.clone(), entry.action.line);
        let known = parts[0].1.iter().map(|row| row.name.as_str());
        let nearest = nearest(&name, known.take_while(|_| count < MAX_SUGGESTIONS));
        let nearest = nearest.filter(|&(_, distance)| distance <= MAX_EDIT_DISTANCE);
        let nearest = nearest.map(|(name, _)| name.into());
        Warning::UnknownAction {
            line,
            name,
            nearest,
        }
    });
    // One seat that loads alone does not know who else plays.
    let knows_all = parts.len() > 1 || parts[0].0.player.is_none();
    let absent = file
        .sections
        .iter()
        .filter(|(player, _)| knows_all && !is_here(player));
    let players = absent.map(|(name, &(line, _))| Warning::UnknownPlayer {
        line,
        name: name.clone(),
    });
    actions.chain(players).collect()
}

/// Gives `store` what `old` becomes with the game's changes.
pub(crate) fn save<E: From<FileError>>(
    parts: &[Part<'_>],
    place: Place<'_>,
    old: &[u8],
    store: impl FnOnce(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let file = Parsed::new(old)?;
    let (mut sections, mut edits) = (sections(parts, &file)?, Vec::new());
    for (&part, section) in parts.iter().zip(&mut sections) {
        let last = part.0.last_visit(place).unwrap_or_else(|| {
            // A map that has been nowhere adds its changes. Any other is saving a copy of itself.
            let is_new = part.0.memory().visits.is_empty();
            let bindings = if is_new { defaults(part.1) } else { Vec::new() };
            Visit {
                place: None,
                bindings,
                lines: section.lines.clone(),
            }
        });
        edits.extend(changes(part, section, &last)?);
    }
    let is_first = parts[0].0.last_visit(place).is_none();
    let mut foreign = if is_first {
        parts[0].0.memory().foreign.clone()
    } else {
        BTreeMap::new()
    };
    foreign.retain(|id, _| !file.entries.contains_key(id));
    edits.extend(foreign.iter().map(copy));

    let no_room = || {
        FileError::new(
            FileErrorKind::Malformed("its sections leave no place for a new line".into()),
            None,
        )
    };
    let new = text::encode(&edited(&file, &edits).ok_or_else(no_room)?, &file.text, old);
    let new = if edits.is_empty() && !old.is_empty() {
        old
    } else {
        &new
    };
    Parsed::new(new)?;
    store(new)?;
    for ((part, table), section) in parts.iter().zip(sections) {
        part.note(
            place,
            table.iter().map(|row| row.bindings.clone()).collect(),
            section.lines,
        );
    }
    Ok(())
}

/// Makes a section say what the game has changed since `last`, at no other action's cost.
fn changes<'a>(
    (part, table): Part<'a>,
    section: &mut Section<'_>,
    last: &Visit,
) -> Result<Vec<Edit<'a>>, FileError> {
    let (old, mut wanted) = (section.lines.clone(), section.meaning());
    for (button, row) in table.iter().enumerate() {
        if last.bindings.get(button) == Some(&row.bindings)
            || old[button].as_ref() == Some(&row.bindings)
        {
            continue;
        }
        if let Some(entry) = section.entries[button].filter(|_| old[button] != last.lines[button]) {
            let kind = FileErrorKind::EditConflict(row.name.clone());
            return Err(FileError::new(kind, Some(entry.action.line)));
        }
        wanted[button].clone_from(&row.bindings);
        section.lines[button] = Some(row.bindings.clone()).filter(|new| *new != row.defaults);
    }
    // An action with no line would lose a default that another's line now has too.
    for (button, meant) in section.meaning().into_iter().enumerate() {
        if !wanted[button].iter().all(|binding| meant.contains(binding)) {
            section.lines[button] = Some(wanted[button].clone());
        }
    }
    let changed = (0..table.len()).filter(|&button| section.lines[button] != old[button]);
    let edit = |button: usize| line(part, &table[button].name, section.lines[button].as_deref());
    Ok(changed.map(edit).collect())
}

fn line<'a>(part: &'a BindingsFile, action: &'a str, bindings: Option<&[Binding]>) -> Edit<'a> {
    let keys = bindings.map(|bindings| bindings.iter().map(Binding::to_string).collect());
    Edit {
        player: part.player(),
        action,
        keys,
    }
}

fn copy<'a>(([player, _], entry): (&'a Identity, &'a Entry)) -> Edit<'a> {
    let keys = Some(entry.keys.iter().map(|key| key.text.clone()).collect());
    Edit {
        player,
        action: &entry.action.text,
        keys,
    }
}

/// A new file with what differs from the defaults, and the foreign entries.
pub(crate) fn changed_toml((part, table): Part<'_>) -> String {
    let (file, foreign) = (Parsed::default(), part.memory().foreign.clone());
    let edits = Section::new(&file, part.player(), table).and_then(|mut section| {
        let last = Visit {
            place: None,
            bindings: Vec::new(),
            lines: section.lines.clone(),
        };
        changes((part, table), &mut section, &last)
    });
    let edits = edits.into_iter().flatten().chain(foreign.iter().map(copy));
    edited(&file, &edits.collect::<Vec<_>>()).unwrap_or_default()
}

/// A new file with a line for every action.
pub(crate) fn all_toml(parts: &[Part<'_>]) -> String {
    let lines = parts.iter().flat_map(|&(part, table)| {
        table
            .iter()
            .map(move |row| line(part, &row.name, Some(&row.bindings)))
    });
    edited(&Parsed::default(), &lines.collect::<Vec<_>>()).unwrap_or_default()
}
