//! Changing some lines of a file, and leaving the rest as it is.

use alloc::collections::btree_map::Entry::Vacant;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use toml_edit::{DocumentMut, InlineTable, Item, Key, TableLike, Value};
use toml_parser::lexer::TokenKind::{Comma, Comment, LeftCurlyBracket, Newline, Whitespace};

use super::format::{FIRST_PLAYER, Parsed, folded, identity, spans};
use super::report::VERSION;

/// A line to write.
pub(super) struct Edit<'a> {
    player: &'a str,
    action: &'a str,
    /// With `None`, the line is deleted.
    list: Option<Value>,
}

impl<'a> Edit<'a> {
    pub(super) fn new(
        player: &'a str,
        action: &'a str,
        keys: Option<impl IntoIterator<Item: ToString>>,
    ) -> Self {
        let list = keys.map(|keys| keys.into_iter().map(|key| key.to_string()).collect());
        Self {
            player,
            action,
            list,
        }
    }
}

/// The file's text after the edits. `None` if TOML does not allow them, laid out as it is.
pub(super) fn edited(file: &Parsed, edits: &[Edit<'_>]) -> Option<String> {
    let is_new = file.text.trim().is_empty();
    let mut text = match is_new {
        true => format!("version = {VERSION}\n"),
        false => with_comments_set_apart(file, edits),
    };
    // As text, because toml_edit would put a new section before the file's last comments.
    let mut sections = file.sections.clone();
    let players = edits.iter().map(|edit| edit.player);
    for player in is_new.then_some(FIRST_PLAYER).into_iter().chain(players) {
        if let Vacant(section) = sections.entry(folded(player)) {
            let path: Vec<String> = match player {
                FIRST_PLAYER => ["bindings".into()].into(),
                _ => ["player".into(), player.into()].into(),
            };
            let keys: Vec<_> = path.iter().map(|key| Key::new(key).to_string()).collect();
            text += &format!("\n[{}]\n", keys.join("."));
            section.insert((0, path));
        }
    }

    let mut document: DocumentMut = text.parse().ok()?;
    for edit in edits {
        let old = file.entries.get(&identity(edit.player, edit.action));
        match (old.and_then(|old| old.path.split_last()), edit.list.clone()) {
            (Some((key, path)), Some(mut new)) => {
                let old = table(&mut document, path)?.get_mut(key)?.as_value_mut()?;
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (None, Some(new)) => {
                let (_, path) = &sections[&folded(edit.player)];
                let (section, mut key) = (table(&mut document, path)?, String::from(edit.action));
                // `ui.accept` has taken the key `ui`. To us, `ui_` is the same name.
                while section.contains_key(&key) {
                    key.push('_');
                }
                section.insert(&key, new.into());
            }
            _ => {}
        }
    }
    Some(document.to_string())
}

fn table<'a>(document: &'a mut DocumentMut, path: &[String]) -> Option<&'a mut dyn TableLike> {
    let item = path
        .iter()
        .try_fold(document.as_item_mut(), Item::get_mut)?;
    // A section of dotted keys is gone with its last line.
    item.or_insert(InlineTable::new().into())
        .as_table_like_mut()
}

/// toml_edit drops the comments in and above what it replaces or removes. So those inside a list
/// move above it, and an entry to delete is cut from between them.
fn with_comments_set_apart(file: &Parsed, edits: &[Edit<'_>]) -> String {
    let text = file.text.as_str();
    let comments = |text: &str| -> String {
        let comments = spans(text, |kind| kind == Comment);
        comments.map(|span| format!("{}\n", &text[span])).collect()
    };
    let mut splices = Vec::new();
    for edit in edits {
        let Some(entry) = file.entries.get(&identity(edit.player, edit.action)) else {
            continue;
        };
        let (before, after) = (&text[..entry.span.start], &text[entry.span.end..]);
        let start = spans(before, |kind| {
            matches!(kind, Newline | Comma | LeftCurlyBracket)
        })
        .last();
        let (start, kept) = (
            start.map_or(0, |span| span.end),
            comments(&text[entry.span.clone()]),
        );
        if edit.list.is_some() {
            splices.push((start..start, kept));
            continue;
        }
        let rest = after.trim_start_matches([' ', '\t']);
        splices.push((
            start..text.len() - rest.strip_prefix('\n').unwrap_or(rest).len(),
            kept,
        ));
        // In braces, its comma goes with it.
        let next = spans(after, |kind| {
            !matches!(kind, Whitespace | Comment | Newline)
        })
        .next();
        if let Some(comma) = next.filter(|next| &after[next.clone()] == ",") {
            let at = entry.span.end + comma.start;
            splices.push((at..at + 1, String::new()));
        }
    }
    splices.sort_by_key(|(lines, _)| lines.start);
    let mut text = String::from(text);
    for (lines, comments) in splices.into_iter().rev() {
        text.replace_range(lines, &comments);
    }
    text
}
