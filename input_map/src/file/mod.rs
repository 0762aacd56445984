//! The bindings file: TOML that players edit by hand.
//!
//! A load goes `disk` (bytes), `text`, `format` (entries), `section` (bindings). A save reads the
//! file in the same way, and then `edit` changes the lines of the actions that the game has changed.

pub(crate) mod disk;
mod edit;
mod format;
mod memory;
mod nesting;
mod report;
mod section;
mod text;

use alloc::string::String;
use alloc::vec::Vec;

pub(crate) use self::memory::BindingsFile;
pub use self::report::{FileError, FileErrorKind, Warning};

use self::edit::{Edit, edited};
use self::format::{Entries, Parsed, folded, identity};
use self::memory::Place;
use self::section::{Lists, Section, Visit};
use crate::bindings::table::BindingTable;

/// One map's share in a file.
pub(crate) type Part<'a> = (&'a BindingsFile, &'a BindingTable);

/// The bindings that each part must now be given, and the warnings.
pub(crate) fn load(
    parts: &[Part<'_>],
    place: Place<'_>,
    bytes: Result<&[u8], FileError>,
) -> Result<(Vec<Lists>, Vec<Warning>), FileError> {
    let loaded = bytes.and_then(Parsed::new).and_then(|file| {
        let (mut lists, mut warnings) = (Vec::new(), Vec::new());
        let (mut foreign, mut absent) = (file.entries.clone(), file.sections.clone());
        for (section, (part, table)) in sections(parts, &file)?.into_iter().zip(parts) {
            absent.remove(&folded(part.player()));
            for row in table.iter() {
                foreign.remove(&identity(part.player(), &row.name));
            }
            section.warn(&foreign, &mut warnings);
            lists.push(section.meaning());
            part.note(place, section.meaning(), section.lines);
        }
        // One seat that loads alone does not know who else plays.
        if parts.len() > 1 || parts[0].0.player.is_none() {
            let unknown = |(name, (line, _))| Warning::UnknownPlayer { line, name };
            warnings.extend(absent.into_iter().map(unknown));
        }
        parts[0].0.memory().foreign = foreign;
        Ok((lists, warnings))
    });
    // No line of a file that did not load is in effect. Those that the player then mends are new.
    for (part, table) in parts.iter().filter(|_| loaded.is_err() && place.is_some()) {
        if part.last_visit(place).is_none() {
            part.note(place, defaults(table), alloc::vec![None; table.len()]);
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

/// Gives `store` what `old` becomes with the game's changes.
pub(crate) fn save<E: From<FileError>>(
    parts: &[Part<'_>],
    place: Place<'_>,
    old: &[u8],
    store: impl FnOnce(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let file = Parsed::new(old)?;
    let (mut sections, mut edits) = (sections(parts, &file)?, Vec::new());
    for ((part, table), section) in parts.iter().zip(&mut sections) {
        // A map that has been nowhere adds its changes. Any other saves a copy of itself to a new place.
        let (bindings, lines) = (defaults(table), section.lines.clone());
        let is_new = part.memory().visits.is_empty();
        let start = is_new.then_some(Visit { bindings, lines });
        edits.extend(section.change(part.last_visit(place).or(start))?);
    }
    let is_copy = parts[0].0.last_visit(place).is_none();
    let mut foreign = parts[0].0.memory().foreign.clone();
    foreign.retain(|id, _| is_copy && !file.entries.contains_key(id));
    edits.extend(copies(&foreign));

    let no_room = || FileError::malformed(1, "no section can take a new line".into());
    let new = text::encode(&edited(&file, &edits).ok_or_else(no_room)?, &file.text, old);
    Parsed::new(&new)?;
    let is_unchanged = edits.is_empty() && !old.is_empty();
    store(if is_unchanged { old } else { &new })?;
    for ((part, table), section) in parts.iter().zip(sections) {
        let bindings = table.iter().map(|row| row.bindings.clone());
        part.note(place, bindings.collect(), section.lines);
    }
    Ok(())
}

fn copies(entries: &Entries) -> impl Iterator<Item = Edit<'_>> {
    entries.iter().map(|([player, _], entry)| {
        let keys = entry.keys.iter().map(|key| &key.text);
        Edit::new(player, &entry.action.text, Some(keys))
    })
}

/// A new file with what differs from the defaults, and the foreign entries.
pub(crate) fn changed_toml((part, table): Part<'_>) -> String {
    let (empty, foreign) = (Parsed::default(), part.memory().foreign.clone());
    let edits = Section::new(&empty, part.player(), table).and_then(|mut new| new.change(None));
    let edits = edits.into_iter().flatten().chain(copies(&foreign));
    edited(&empty, &Vec::from_iter(edits)).unwrap_or_default()
}

/// A new file with a line for every action.
pub(crate) fn all_toml(parts: &[Part<'_>]) -> String {
    let mut edits = Vec::new();
    for (part, table) in parts {
        for row in table.iter() {
            edits.push(Edit::new(part.player(), &row.name, Some(&row.bindings)));
        }
    }
    edited(&Parsed::default(), &edits).unwrap_or_default()
}
