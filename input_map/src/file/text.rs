//! From the bytes that an editor saved to text, and back.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use encoding_rs::UTF_8;

/// The text, with `\n` ending its lines, and whether U+FFFD stands for some of the bytes.
pub(super) fn decode(bytes: &[u8]) -> (String, bool) {
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), is_damaged)
}

/// Undoes what word processors and forums do to text: curly quotes, no-break spaces, zero-width
/// spaces and code fences, which become comments. Every line keeps its number.
pub(super) fn straighten(text: &str) -> String {
    let plain = text.chars().map(|c| match c {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '\u{A0}' | '\u{200B}' | '\u{FEFF}' => ' ',
        _ => c,
    });
    let unfence = |line: &str| line.replacen('`', "#", line.trim_start().starts_with("```").into());
    let plain: String = plain.collect();
    plain.split_inclusive('\n').map(unfence).collect()
}

/// The bytes for `edited`, which is an edit of `read`, which is what was made of the bytes `old`.
///
/// Each line and comment that is still there gets its old bytes back. So a save keeps curly quotes,
/// line ends, and comments in an encoding that we do not know. Only UTF-16 becomes UTF-8.
pub(super) fn encode(edited: &str, read: &str, old: &[u8]) -> Vec<u8> {
    let (decoded, encoding, _) = UTF_8.decode(old);
    let old = if encoding == UTF_8 {
        old
    } else {
        decoded.as_bytes()
    };
    let mut as_written: BTreeMap<_, VecDeque<_>> = BTreeMap::new();
    let read = lines(read.as_bytes()).flatten();
    for (read, written) in read.zip(lines(old).flatten()) {
        as_written.entry(read).or_default().push_back(written);
    }
    let mut restore = |part| as_written.get_mut(part)?.pop_front();
    let new = lines(edited.as_bytes()).map(|line| line.map(|part| restore(part).unwrap_or(part)));
    let end = ["\r\n", "\r"].into_iter().find(|end| decoded.contains(end));
    let new: Vec<_> = new.map(|line| line.concat()).collect();
    new.join(end.unwrap_or("\n").as_bytes())
}

/// Each line in two parts, the second from where a comment or a fence may start.
fn lines(bytes: &[u8]) -> impl Iterator<Item = [&[u8]; 2]> {
    let lines = bytes.split(|&byte| byte == b'\n');
    let lines = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    lines
        .flat_map(|line| line.split(|&byte| byte == b'\r'))
        .map(|line| {
            let comment = line.iter().position(|byte| b"#`".contains(byte));
            line.split_at(comment.unwrap_or(line.len())).into()
        })
}
