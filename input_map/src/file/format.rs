//! The file's layout in TOML. It knows nothing of a game's actions.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use toml_edit::{Document, Item, Table, TableLike, TomlError, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::nesting::{MAX_DEPTH, first_too_deep};
use super::report::{FileError, FileErrorKind, MAX_BYTES, VERSION};
use super::text::{decode, straighten};
use crate::spelling::{excerpt, same_name, significant};

/// The player whose section is `[bindings]`.
pub(super) const FIRST_PLAYER: &str = "1";
/// Each entry repeats the names that lead to it, so long ones could fill the memory.
const MAX_PREFIX_BYTES: usize = 100;

/// By the player's name and the action's, both [`folded`].
pub(super) type Entries = BTreeMap<[String; 2], Entry>;

pub(super) fn identity(player: &str, action: &str) -> [String; 2] {
    [player, action].map(folded)
}

/// A name without case or separators.
pub(super) fn folded(name: &str) -> String {
    significant(name).collect()
}

/// A name, with the number of its line.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) text: String,
    pub(super) line: usize,
}

/// One action's line.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) action: Word,
    pub(super) keys: Vec<Word>,
    /// The TOML keys that lead to it.
    pub(super) path: Vec<String>,
    /// From its last key to the end of its value.
    pub(super) span: Range<usize>,
}

/// A file that is laid out rightly.
#[derive(Debug, Default)]
pub(super) struct Parsed {
    pub(super) text: String,
    line_ends: Vec<usize>,
    /// By player, the line that starts a section, and the TOML keys that lead to it.
    pub(super) sections: BTreeMap<String, (usize, Vec<String>)>,
    pub(super) entries: Entries,
}

impl Parsed {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() > MAX_BYTES {
            return Err(FileError::new(FileErrorKind::TooLarge, None));
        }
        let (text, is_damaged) = decode(bytes);
        // Valid TOML means what it says, also where it has curly quotes inside straight ones.
        let (mut file, root) = Self::read(text.clone(), is_damaged)
            .or_else(|_| Self::read(straighten(&text), is_damaged))?;

        // A newer version may be laid out in any way, so it is the first thing to report.
        for (_, version) in root.iter().filter(|(key, _)| same_name(key, "version")) {
            file.check_version(version)?;
        }
        for (key, item) in root.iter().filter(|(key, _)| !same_name(key, "version")) {
            match item.as_table().filter(|_| is_named(key, "player")) {
                Some(players) => players.iter().try_for_each(|(player, _)| {
                    file.add_section(players, &[key, player], player)
                })?,
                None => file.add_section(&root, &[key], FIRST_PLAYER)?,
            }
        }
        Ok(file)
    }

    fn read(text: String, is_damaged: bool) -> Result<(Self, Table), FileError> {
        let file = Self {
            line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
            text,
            ..Self::default()
        };
        let text = file.text.as_str();
        let is_garbled =
            |span: &Range<usize>| is_damaged && text[span.clone()].contains('\u{FFFD}');
        let garbled = spans(text, |kind| kind != TokenKind::Comment).find(is_garbled);
        // UTF-16 without its mark reads as text with zeros in it.
        if let Some(span) = garbled.or(text.find('\0').map(|at| at..at)) {
            return Err(FileErrorKind::NotUtf8.at(file.line(Some(span))));
        }
        if let Some(at) = first_too_deep(text) {
            let how = format!("brackets and dots are nested deeper than the limit of {MAX_DEPTH}");
            return Err(FileError::malformed(file.line(Some(at..at)), how));
        }
        let document = Document::parse(text).map_err(|error| file.syntax_error(&error))?;
        let root = document.into_table();
        Ok((file, root))
    }

    fn line(&self, span: Option<Range<usize>>) -> usize {
        let start = span.unwrap_or_default().start;
        self.line_ends.partition_point(|&end| end < start) + 1
    }

    fn syntax_error(&self, error: &TomlError) -> FileError {
        let line = self.line(error.span());
        let text = self.text.lines().nth(line - 1).unwrap_or_default();
        let cause = match unquoted_name(text) {
            Some(name) => format!("put the name \"{}\" in quotes", excerpt(name)),
            None => error.message().into(),
        };
        FileError::malformed(line, format!("{cause}, in `{}`", excerpt(text)))
    }

    fn check_version(&self, item: &Item) -> Result<(), FileError> {
        let written = &self.text[item.span().unwrap_or_default()];
        let digits = item.as_str().unwrap_or(written.trim_end_matches(".0"));
        let version = item.as_integer().or(digits.trim().parse().ok());
        let kind = match version.and_then(|version| u64::try_from(version).ok()) {
            Some(VERSION) => return Ok(()),
            Some(newer @ 1..) => FileErrorKind::NewerVersion(newer),
            _ => FileErrorKind::Malformed(format!("the version must be the number {VERSION}")),
        };
        Err(kind.at(self.line(item.span())))
    }

    /// Adds what the last key of `path` is in `parent`.
    fn add_section(
        &mut self,
        parent: &Table,
        path: &[&str],
        player: &str,
    ) -> Result<(), FileError> {
        let key = path[path.len() - 1];
        let line = self.line(parent.key(key).and_then(|key| key.span()));
        let is_known =
            is_named(key, "bindings") || (path.len() > 1 && key.len() <= MAX_PREFIX_BYTES);
        let name = excerpt(&path.join("."));
        let how = match (parent[key].as_table_like(), is_known) {
            (Some(table), true) => {
                let path: Vec<_> = path.iter().map(|&key| key.into()).collect();
                self.add_entries(table, &path, player, "")?;
                self.sections.entry(folded(player)).or_insert((line, path));
                return Ok(());
            }
            (Some(_), false) => format!(
                "unknown section [{name}] (write [bindings], or [player.2] for a second player)"
            ),
            (None, true) => format!("{name} must be a section, headed [{name}]"),
            (None, false) => format!("\"{name}\" must come after a line that says [bindings]"),
        };
        Err(FileError::malformed(line, how))
    }

    /// To TOML, `ui.accept = "X"` is a table named `ui`. To a player it is an action's name.
    fn add_entries(
        &mut self,
        table: &dyn TableLike,
        path: &[String],
        player: &str,
        prefix: &str,
    ) -> Result<(), FileError> {
        for (key, item) in table.iter() {
            let (text, path) = (format!("{prefix}{key}"), [path, &[key.into()]].concat());
            let is_prefix = text.len() <= MAX_PREFIX_BYTES;
            let has_braces = item.as_inline_table().is_some_and(|it| !it.is_dotted());
            if let Some(inner) = item.as_table_like().filter(|_| is_prefix && !has_braces) {
                self.add_entries(inner, &path, player, &(text + "."))?;
                continue;
            }
            let from = table.key(key).and_then(|key| key.span());
            let (line, name) = (self.line(from.clone()), excerpt(&text));
            let id = identity(player, &text);
            let entry = Entry {
                keys: self.keys(item).map_err(|line| {
                    let how = "needs key names in quotes, as in \"1\" or [\"W\", \"Up\"]";
                    FileError::malformed(line, format!("\"{name}\" {how}"))
                })?,
                action: Word { text, line },
                path,
                span: from.unwrap_or_default().start..item.span().unwrap_or_default().end,
            };
            // TOML refuses only exact repeats, and not `jump` beside `Jump`.
            if let Some(Entry { action, .. }) = self.entries.insert(id, entry) {
                let other = action.line;
                let how = format!("\"{name}\" is bound on line {} already", line.min(other));
                return Err(FileError::malformed(line.max(other), how));
            }
        }
        Ok(())
    }

    /// The error is the line of what is no string.
    fn keys(&self, item: &Item) -> Result<Vec<Word>, usize> {
        let word = |value: &Value| {
            let line = self.line(value.span());
            let text = value.as_str().ok_or(line)?.into();
            Ok(Word { text, line })
        };
        match item.as_value().ok_or(self.line(item.span()))? {
            Value::Array(list) => list.iter().map(word).collect(),
            value => Ok([word(value)?].into()),
        }
    }
}

fn is_named(key: &str, name: &str) -> bool {
    key.len() <= MAX_PREFIX_BYTES && same_name(key, name)
}

/// Where the tokens of some kinds are.
pub(super) fn spans(
    text: &str,
    is_wanted: fn(TokenKind) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let tokens = Source::new(text)
        .lex()
        .filter(move |token| is_wanted(token.kind()));
    tokens.map(|token| token.span().start()..token.span().end())
}

/// The name before a line's `=`, if it has no quotes and TOML needs them.
fn unquoted_name(line: &str) -> Option<&str> {
    let name = line.split_once('=')?.0.trim();
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let is_a_name = name.starts_with(char::is_alphanumeric) && !name.contains(['"', '\'', '#']);
    (is_a_name && !name.chars().all(is_bare)).then_some(name)
}
