//! Splits a style sheet into tokens.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name, or a number with its unit.
    Word,
    String,
    /// What stands in `url(…)` without quotes.
    Address,
    /// Any other one character.
    Mark,
    /// Only the tokens of SCSS and Less have these.
    Comment,
    /// A string or a comment that lacks its end.
    Unclosed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }
}

/// The bytes from the first of `tokens` to the last.
pub(crate) fn span(tokens: &[Token<'_>]) -> Range<usize> {
    tokens.first().map_or(0, |first| first.start)..tokens.last().map_or(0, Token::end)
}

/// The tokens of `text`, without its comments.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let mut rest = text[end..].trim_ascii_start();
        let follows_url = end >= 4 && text.as_bytes()[end - 4..end].eq_ignore_ascii_case(b"url(");
        while !follows_url
            && let Some((_, after)) = rest.strip_prefix("/*").and_then(|it| it.split_once("*/"))
        {
            rest = after.trim_ascii_start();
        }
        let bytes = rest.as_bytes();
        let (kind, length) = match *bytes.first()? {
            b'"' | b'\'' => string(bytes),
            _ if follows_url && let Some(length) = address_length(bytes) => (Kind::Address, length),
            b'/' if rest.starts_with("/*") => (Kind::Unclosed, rest.len()),
            _ => match word_length(bytes) {
                0 => (Kind::Mark, 1),
                length => (Kind::Word, length),
            },
        };
        let start = text.len() - rest.len();
        end = text.ceil_char_boundary(start + length);
        Some(Token { kind, text: &text[start..end], start })
    })
}

fn string(bytes: &[u8]) -> (Kind, usize) {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' => break,
            b'\\' => at += if bytes[at + 1..].starts_with(b"\r\n") { 3 } else { 2 },
            _ if byte == bytes[0] => return (Kind::String, at + 1),
            _ => at += 1,
        }
    }
    (Kind::Unclosed, at)
}

fn address_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        match bytes.get(at)? {
            b')' if at > 0 => return Some(bytes[..at].trim_ascii_end().len()),
            b'(' | b')' | b'"' | b'\'' => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

pub(crate) fn word_length(bytes: &[u8]) -> usize {
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\\' if bytes.get(at + 1).is_some_and(|next| !next.is_ascii_control()) => at += 2,
            b'.' if is_digit(at + 1) => at += 1,
            b'%' if at > 0 && is_digit(at - 1) => return at + 1,
            b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | 0x80.. => at += 1,
            _ => break,
        }
    }
    at
}
