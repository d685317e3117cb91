//! Splits a text into code and directives, without its comments.

use std::ops::Range;
use std::sync::LazyLock;

use tenon_sdk::{Escape, LexemeKind, Lexicon, Quoted};

/// The most quotes around a raw string that are told apart.
const MOST_QUOTES: usize = 8;
/// How deep strings are followed into each other's `{…}`.
const MOST_LEVELS: usize = 16;

pub(crate) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let verbatim = |opener| Quoted::block(opener, "\"", Escape::Doubled);
    let mut lexicon = Lexicon::new(&["//", "/*"]);
    for quotes in (3..=MOST_QUOTES).map(|count| "\"".repeat(count)) {
        lexicon = lexicon.string(Quoted::block(&quotes, &quotes, Escape::None));
    }
    lexicon.string(verbatim("@\"")).string(verbatim("@$\"")).string(verbatim("$@\""))
});

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    /// A word, a mark, a string, or a directive from its `#` to the end of its line.
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Token<'a> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// A directive's name, and what follows it up to any comment.
    pub fn directive(&self) -> Option<(&'a str, &'a str)> {
        let line = self.text.strip_prefix('#')?.trim_start();
        let (name, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_alphabetic).count());
        Some((name, rest.split_once("//").map_or(rest, |(rest, _)| rest).trim()))
    }
}

/// The text under an `#if false` need not be code, and is left out.
pub(crate) fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut resume) = (Vec::new(), Some(0));
    // The lexicon knows neither directives nor the code inside a string, so it restarts after each.
    while let Some(offset) = resume.take() {
        for lexeme in LEXICON.lexemes(&text[offset..]) {
            let start = offset + lexeme.start;
            let rest = &text[start..];
            let length = match rest.as_bytes().first() {
                Some(b'#') => rest.lines().next().map(str::len),
                Some(b'$' | b'@') => interpolated_length(rest.as_bytes(), 0),
                _ => None,
            };
            let token = Token { text: length.map_or(lexeme.text, |length| &rest[..length]), start };
            if lexeme.kind != LexemeKind::Comment {
                tokens.push(token);
            }
            if length.is_some() {
                let end = token.range().end;
                let is_dead = matches!(token.directive(), Some(("if" | "elif", "false")));
                resume = Some(if is_dead { end + branch_length(&text[end..]) } else { end });
                break;
            }
        }
    }
    tokens
}

/// How far it is to the line that ends this branch of an `#if`.
fn branch_length(text: &str) -> usize {
    let mut depth = 0_usize;
    let is_inside = |line: &&str| {
        match (Token { text: line.trim_start(), start: 0 }).directive() {
            Some(("elif" | "else" | "endif", _)) if depth == 0 => return false,
            Some(("if", _)) => depth += 1,
            Some(("endif", _)) => depth -= 1,
            _ => {}
        }
        true
    };
    text.split_inclusive('\n').take_while(is_inside).map(str::len).sum()
}

/// The length of the `$"…"` or `$@"…"` that `text` starts with. One that is not closed ends with
/// its line or with the text.
fn interpolated_length(text: &[u8], level: usize) -> Option<usize> {
    let (mut at, is_verbatim) = match text {
        [b'$', b'"', b'"', b'"', ..] => return None,
        [b'$', b'"', ..] => (2, false),
        [b'$', b'@', b'"', ..] | [b'@', b'$', b'"', ..] => (3, true),
        _ => return None,
    };
    loop {
        at += match text.get(at..).unwrap_or_default() {
            [] => return Some(text.len()),
            [b'"', b'"', ..] if is_verbatim => 2,
            [b'"', ..] => return Some(at + 1),
            [b'\n', ..] if !is_verbatim => return Some(at),
            [b'\\', ..] if !is_verbatim => 2,
            [b'{', b'{', ..] => 2,
            [b'{', code @ ..] if level < MOST_LEVELS => 1 + code_length(code, level + 1),
            _ => 1,
        };
    }
}

/// The length of the code in a string's `{…}`, up to its `}` or the `:` of its format.
fn code_length(text: &[u8], level: usize) -> usize {
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(rest @ [first, ..]) = text.get(at..) {
        match first {
            b'}' | b':' if depth == 0 => break,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += match rest {
            [b'@', b'"', body @ ..] => 3 + body.iter().take_while(|&&byte| byte != b'"').count(),
            [quote @ (b'"' | b'\''), body @ ..] => {
                let mut is_escaped = false;
                let is_inside = |&&byte: &&u8| {
                    let is_inside = is_escaped || byte != *quote && byte != b'\n';
                    is_escaped = !is_escaped && byte == b'\\';
                    is_inside
                };
                2 + body.iter().take_while(is_inside).count()
            }
            _ => interpolated_length(rest, level).unwrap_or(1),
        };
    }
    at
}
