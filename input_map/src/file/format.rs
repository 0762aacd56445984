//! The file's layout in TOML. It knows nothing of a game's actions.

mod nesting;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use self::nesting::{MAX_DEPTH, first_too_deep};
use super::decode::{decode, straighten};
use super::limits::{MAX_BYTES, VERSION};
use super::report::{FileError, FileErrorKind};
use crate::spelling::{excerpt, same_name, significant};

/// The longest part of an unquoted action name before its last dot.
const MAX_PREFIX_BYTES: usize = 100;

/// One line of `[bindings]`.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) action: Word,
    pub(super) keys: Vec<Word>,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) line: usize,
}

impl Entry {
    /// The action's name without case or separators, for comparing.
    pub(super) fn identity(&self) -> String {
        significant(&self.action.text).collect()
    }
}

/// The entries, in the file's order.
pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Entry>, FileError> {
    if bytes.len() > MAX_BYTES {
        return Err(FileError::new(FileErrorKind::TooLarge, None));
    }
    let written = decode(bytes);
    let source = Source::new(&written);
    // Valid TOML means what it says, also where it has curly quotes inside straight ones.
    if let Ok(document) = source.document() {
        return source.entries(&document);
    }
    let straightened = straighten(&written);
    let source = Source::new(&straightened);
    source.entries(&source.document()?)
}

type Key<'i> = Spanned<DeString<'i>>;
type Value<'i> = Spanned<DeValue<'i>>;

fn in_order<'t, 'i>(table: &'t DeTable<'i>) -> Vec<(&'t Key<'i>, &'t Value<'i>)> {
    let mut pairs: Vec<_> = table.iter().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);
    pairs
}

/// TOML refuses only exact repeats, and not `jump` beside `Jump`.
fn refuse_repeats(entries: &[Entry]) -> Result<(), FileError> {
    let mut lines = BTreeMap::new();
    for entry in entries {
        let Word { text, line } = &entry.action;
        if let Some(first) = lines.insert(entry.identity(), *line) {
            let how = format!("\"{}\" is bound on line {first} already", excerpt(text));
            return Err(FileError::malformed(*line, how));
        }
    }
    Ok(())
}

/// The name before a line's `=`, if it has no quotes and TOML needs them.
fn unquoted_name(line: &str) -> Option<&str> {
    let name = line.split_once('=')?.0.trim();
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let is_a_name = name.starts_with(char::is_alphanumeric) && !name.contains(['"', '\'', '#']);
    (is_a_name && !name.chars().all(is_bare)).then_some(name)
}

/// The file's text, for turning offsets into line numbers.
struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    fn new(text: &'a str) -> Self {
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self { text, line_ends }
    }

    fn document(&self) -> Result<DeTable<'a>, FileError> {
        if let Some(at) = first_too_deep(self.text) {
            let how = format!("brackets and dots are nested deeper than the limit of {MAX_DEPTH}");
            return Err(FileError::malformed(self.line(at..at), how));
        }
        DeTable::parse(self.text)
            .map(Spanned::into_inner)
            .map_err(|error| self.syntax_error(&error))
    }

    fn entries(&self, document: &DeTable<'_>) -> Result<Vec<Entry>, FileError> {
        // A newer version may be laid out in any way, so it is the first thing to report.
        let (versions, rest): (Vec<_>, Vec<_>) = in_order(document)
            .into_iter()
            .partition(|(key, _)| same_name(key.get_ref(), "version"));
        for (_, version) in versions {
            self.check_version(version)?;
        }

        let mut entries = Vec::new();
        for (key, value) in rest {
            self.add_entries("", self.bindings_table(key, value)?, &mut entries)?;
        }
        entries.sort_by_key(|entry| entry.action.line);
        refuse_repeats(&entries)?;
        Ok(entries)
    }

    /// To TOML, `ui.accept = "X"` is a table named `ui`. To a player it is an action's name.
    fn add_entries(
        &self,
        prefix: &str,
        table: &DeTable<'_>,
        entries: &mut Vec<Entry>,
    ) -> Result<(), FileError> {
        for (key, value) in in_order(table) {
            let action = Word {
                text: format!("{prefix}{}", key.get_ref()),
                line: self.line(key.span()),
            };
            let has_braces = self.text.as_bytes().get(value.span().start) == Some(&b'{');
            match value.get_ref() {
                // Each entry under it repeats the prefix, so a long one could fill the memory.
                DeValue::Table(inner) if !has_braces && action.text.len() <= MAX_PREFIX_BYTES => {
                    self.add_entries(&(action.text + "."), inner, entries)?;
                }
                _ => entries.push(self.entry(action, value)?),
            }
        }
        Ok(())
    }

    fn line(&self, span: Range<usize>) -> usize {
        self.line_ends.partition_point(|&end| end < span.start) + 1
    }

    fn syntax_error(&self, error: &toml::de::Error) -> FileError {
        let Some(line) = error.span().map(|span| self.line(span)) else {
            return FileError::new(FileErrorKind::Malformed(error.message().into()), None);
        };
        let text = self.text.lines().nth(line - 1).unwrap_or_default();
        let cause = match unquoted_name(text) {
            Some(name) => format!("put the name \"{}\" in quotes", excerpt(name)),
            None => error.message().into(),
        };
        FileError::malformed(line, format!("{cause}, in `{}`", excerpt(text)))
    }

    fn check_version(&self, value: &Value<'_>) -> Result<(), FileError> {
        let line = self.line(value.span());
        let version = match value.get_ref() {
            DeValue::Integer(number) => u64::from_str_radix(number.as_str(), number.radix()).ok(),
            DeValue::Float(number) => number
                .as_str()
                .strip_suffix(".0")
                .and_then(|n| n.parse().ok()),
            DeValue::String(text) => text.trim().parse().ok(),
            _ => None,
        };
        match version {
            Some(VERSION) => Ok(()),
            Some(newer @ 1..) => Err(FileError::new(
                FileErrorKind::NewerVersion(newer),
                Some(line),
            )),
            _ => Err(FileError::malformed(
                line,
                format!("the version must be the number {VERSION}"),
            )),
        }
    }

    fn bindings_table<'t, 'i>(
        &self,
        key: &Key<'_>,
        value: &'t Value<'i>,
    ) -> Result<&'t DeTable<'i>, FileError> {
        let name = excerpt(key.get_ref());
        let how = match value.get_ref() {
            DeValue::Table(table) if same_name(&name, "bindings") => return Ok(table),
            DeValue::Table(_) => format!("unknown section [{name}] (the only one is [bindings])"),
            _ if same_name(&name, "bindings") => {
                "bindings must be a section, headed [bindings]".into()
            }
            _ => format!("\"{name}\" must come after a line that says [bindings]"),
        };
        Err(FileError::malformed(self.line(key.span()), how))
    }

    fn entry(&self, action: Word, keys: &Value<'_>) -> Result<Entry, FileError> {
        let key = |value: &Value<'_>| {
            let line = self.line(value.span());
            let word = value.get_ref().as_str().map(|text| Word {
                text: text.into(),
                line,
            });
            word.ok_or_else(|| {
                let name = excerpt(&action.text);
                let how =
                    format!("\"{name}\" needs key names in quotes, as in \"1\" or [\"W\", \"Up\"]");
                FileError::malformed(line, how)
            })
        };
        let keys = match keys.get_ref() {
            DeValue::Array(list) => list.iter().map(key).collect::<Result<_, _>>()?,
            _ => Vec::from([key(keys)?]),
        };
        Ok(Entry { action, keys })
    }
}

pub(super) fn header() -> String {
    format!("version = {VERSION}\n\n[bindings]\n")
}

pub(super) fn line(action: &str, keys: impl Iterator<Item = impl AsRef<str>>) -> String {
    let quoted = keys.map(|key| {
        TomlStringBuilder::new(key.as_ref())
            .as_basic()
            .to_toml_value()
    });
    format!(
        "{} = [{}]\n",
        action.to_toml_key(),
        quoted.collect::<Vec<_>>().join(", ")
    )
}
