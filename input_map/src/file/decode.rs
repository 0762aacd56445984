//! From the bytes that an editor saved to text.

use alloc::string::String;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes the bytes, and makes every line end in `\n`.
pub(super) fn decode(bytes: &[u8]) -> String {
    // An ANSI editor leaves UTF-8's BOM in place, so that one proves nothing. UTF-16's overrides this choice.
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let encoding = match bytes {
        // TOML starts with an ASCII character, so a zero beside it means UTF-16.
        [1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, ..] => UTF_16BE,
        // What Notepad calls ANSI, in western Europe and the Americas.
        _ if core::str::from_utf8(bytes).is_err() => WINDOWS_1252,
        _ => UTF_8,
    };
    let (text, ..) = encoding.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Undoes what word processors and forums do to text: curly quotes, no-break spaces, zero-width
/// spaces and code fences. Every line keeps its number.
pub(super) fn straighten(text: &str) -> String {
    let is_fence = |line: &str| {
        line.trim_start_matches([' ', '\u{FEFF}'])
            .starts_with("```")
    };
    let lines = text.split_inclusive('\n');
    let unfenced = lines.map(|line| if is_fence(line) { "\n" } else { line });
    let plain = |c| match c {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '\u{A0}' | '\u{200B}' | '\u{FEFF}' => ' ',
        _ => c,
    };
    unfenced.flat_map(str::chars).map(plain).collect()
}
