//! The tokens of CSS, with `//` comments, and with each interpolation and string as one token.

use raffia::Syntax;

use crate::tokens::{Kind, Token, word_length};

/// The tokens of `text`, with its comments. An interpolation is a [`Kind::Address`], since it is
/// just as opaque.
pub(super) fn tokens(text: &str, syntax: Syntax) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let bytes = text.as_bytes()[end..].trim_ascii_start();
        let start = text.len() - bytes.len();
        let follows_url = end >= 4 && text.as_bytes()[end - 4..end].eq_ignore_ascii_case(b"url(");
        let closed =
            |kind, (length, is_closed)| (if is_closed { kind } else { Kind::Unclosed }, length);
        let (kind, length) = match bytes {
            [] => return None,
            _ if follows_url && let Some(length) = address(bytes, syntax) => {
                (Kind::Address, length)
            }
            [b'/', b'/', ..] => (Kind::Comment, text[start..].lines().next().map_or(2, str::len)),
            [b'/', b'*', ..] => match text[start + 2..].find("*/") {
                Some(length) => (Kind::Comment, length + 4),
                None => (Kind::Unclosed, bytes.len()),
            },
            [b'"' | b'\'', ..] => closed(Kind::String, enclosed(bytes, syntax)),
            [b'`', ..] if syntax == Syntax::Less => closed(Kind::String, enclosed(bytes, syntax)),
            _ if interpolates(bytes, syntax) => closed(Kind::Address, enclosed(bytes, syntax)),
            _ => match word_length(bytes) {
                0 => (Kind::Mark, 1),
                length => (Kind::Word, length),
            },
        };
        end = text.ceil_char_boundary(start + length);
        Some(Token { kind, text: &text[start..end], start })
    })
}

fn interpolates(bytes: &[u8], syntax: Syntax) -> bool {
    match syntax {
        Syntax::Less => matches!(bytes, [b'@' | b'$', b'{', ..]),
        _ => bytes.starts_with(b"#{"),
    }
}

/// The length of the string or interpolation that `bytes` start with, and whether it is closed.
/// In SCSS each can hold the other.
fn enclosed(bytes: &[u8], syntax: Syntax) -> (usize, bool) {
    let (mut closers, mut at) = (Vec::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        let in_string = closers.last().is_some_and(|&closer| closer != b'}');
        match byte {
            b'\\' => at += if bytes[at + 1..].starts_with(b"\r\n") { 2 } else { 1 },
            // Less lets a string run over lines.
            b'\n' if in_string && syntax != Syntax::Less => return (at, false),
            _ if closers.last() == Some(&byte) => drop(closers.pop()),
            b'"' | b'\'' | b'`' if !in_string => closers.push(byte),
            _ if interpolates(&bytes[at..], syntax) && (!in_string || syntax != Syntax::Less) => {
                closers.push(b'}');
            }
            _ => {}
        }
        at += 1;
        if closers.is_empty() {
            return (at, true);
        }
    }
    (bytes.len(), false)
}

/// The length of what stands in `url(…)`, unless that is an expression.
fn address(bytes: &[u8], syntax: Syntax) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match bytes.get(at)? {
            b')' if at > 0 => return Some(bytes[..at].trim_ascii_end().len()),
            b'(' | b')' | b'"' | b'\'' => return None,
            b'\\' => 2,
            _ if interpolates(&bytes[at..], syntax) => enclosed(&bytes[at..], syntax).0,
            _ => 1,
        };
    }
}
