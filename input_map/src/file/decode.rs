//! From the bytes that an editor saved to text.

use alloc::string::String;

/// Decodes UTF-8, UTF-16 or, failing those, Latin-1, and makes every line end in `\n`.
pub(super) fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        // TOML starts with an ASCII character, so a zero beside it means UTF-16 without a BOM.
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            // Old Notepad's "ANSI" differs from UTF-8 only outside ASCII, as in a comment.
            let latin1 = |_| bytes.iter().copied().map(char::from).collect();
            core::str::from_utf8(bytes).map_or_else(latin1, String::from)
        }
    };
    text.trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Undoes what word processors and forums do to text: curly quotes, no-break spaces and code
/// fences. Every line keeps its number.
pub(super) fn plain(text: &str) -> String {
    let lines = text.split_inclusive('\n');
    let unfenced = lines.map(|line| if line.starts_with("```") { "\n" } else { line });
    let straighten = |c| match c {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '\u{A0}' => ' ',
        _ => c,
    };
    unfenced.flat_map(str::chars).map(straighten).collect()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    // Half a unit becomes a lone surrogate, and so is replaced rather than dropped.
    let units = bytes
        .chunks(2)
        .map(|pair| pair.try_into().map_or(0xDC00, unit));
    char::decode_utf16(units)
        .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}
