//! A string that needs no allocation.

use core::fmt::{self, Write};

/// Text on the stack, with room for any known name, so that a look-up allocates nothing.
pub(super) struct ShortText {
    bytes: [u8; 48],
    len: usize,
}

impl ShortText {
    pub(super) fn new(fill: impl FnOnce(&mut Self) -> fmt::Result) -> Option<Self> {
        let mut text = Self {
            bytes: [0; 48],
            len: 0,
        };
        fill(&mut text).ok().map(|()| text)
    }

    pub(super) fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..self.len]).unwrap_or_default()
    }
}

impl Write for ShortText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.len + text.len();
        self.bytes
            .get_mut(self.len..end)
            .ok_or(fmt::Error)?
            .copy_from_slice(text.as_bytes());
        self.len = end;
        Ok(())
    }
}
