//! A limit on nesting, checked before the TOML parser builds anything.
//!
//! The parser limits brackets and dotted keys each on their own. Together they can still nest
//! thousands of tables, which overflows the stack.

use alloc::vec::Vec;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// The most brackets and dots that may lead to one value.
pub(super) const MAX_DEPTH: usize = 16;

/// The offset of the first bracket or dot that goes over the limit.
pub(super) fn first_too_deep(text: &str) -> Option<usize> {
    // For each open bracket, the token that closes it and the depth inside it.
    let mut open: Vec<(TokenKind, usize)> = Vec::new();
    let mut depth = 0;
    for token in Source::new(text).lex() {
        let innermost = open.last().copied();
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftSquareBracket => {
                depth += 1;
                open.push((TokenKind::RightSquareBracket, depth));
            }
            TokenKind::LeftCurlyBracket => {
                depth += 1;
                open.push((TokenKind::RightCurlyBracket, depth));
            }
            TokenKind::Comma => depth = innermost.map_or(depth, |(_, inside)| inside),
            TokenKind::Newline if open.is_empty() => depth = 0,
            kind if innermost.is_some_and(|(closer, _)| closer == kind) => _ = open.pop(),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Some(token.span().start());
        }
    }
    None
}
