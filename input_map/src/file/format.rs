//! The file's layout in TOML. It knows nothing of a game's actions.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::decode::{decode, plain};
use super::{FileError, FileErrorKind, MAX_BYTES, VERSION};
use crate::spelling::{excerpt, same_name, significant};

/// One line of `[bindings]`.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(super) action: Word,
    pub(super) keys: Vec<Word>,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) line: usize,
}

impl Entry {
    /// What two entries for the same action have in common.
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
    let mended;
    // Valid TOML means what it says, also where it has curly quotes inside straight ones.
    let (text, parsed) = match DeTable::parse(&written) {
        Ok(document) => (&written, Ok(document)),
        Err(_) => {
            mended = plain(&written);
            (&mended, DeTable::parse(&mended))
        }
    };
    let source = Source {
        text,
        line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
    };
    let document = parsed.map_err(|error| source.syntax_error(&error))?;

    // A newer version may be laid out in any way, so it is the first thing to report.
    let (versions, rest): (Vec<_>, Vec<_>) = in_order(document.get_ref())
        .into_iter()
        .partition(|(key, _)| same_name(key.get_ref(), "version"));
    for (_, version) in versions {
        source.check_version(version)?;
    }

    let mut entries = Vec::new();
    for (key, value) in rest {
        for (action, keys) in in_order(source.bindings_table(key, value)?) {
            entries.push(source.entry(action, keys)?);
        }
    }
    refuse_repeats(&entries)?;
    Ok(entries)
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

struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl Source<'_> {
    fn line(&self, span: Range<usize>) -> usize {
        self.line_ends.partition_point(|&end| end < span.start) + 1
    }

    fn syntax_error(&self, error: &toml::de::Error) -> FileError {
        let Some(line) = error.span().map(|span| self.line(span)) else {
            return FileError::new(FileErrorKind::Malformed(error.message().into()), None);
        };
        let quoted = excerpt(self.text.lines().nth(line - 1).unwrap_or_default());
        FileError::malformed(line, format!("{}, in `{quoted}`", error.message()))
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

    fn entry(&self, action: &Key<'_>, keys: &Value<'_>) -> Result<Entry, FileError> {
        let key = |value: &Value<'_>| {
            let line = self.line(value.span());
            let word = value.get_ref().as_str().map(|text| Word {
                text: text.into(),
                line,
            });
            word.ok_or_else(|| {
                let name = excerpt(action.get_ref());
                let how =
                    format!("\"{name}\" needs key names in quotes, as in \"1\" or [\"W\", \"Up\"]");
                FileError::malformed(line, how)
            })
        };
        let keys = match keys.get_ref() {
            DeValue::Array(list) => list.iter().map(key).collect::<Result<_, _>>()?,
            _ => Vec::from([key(keys)?]),
        };
        let action = Word {
            text: String::from(&**action.get_ref()),
            line: self.line(action.span()),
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
