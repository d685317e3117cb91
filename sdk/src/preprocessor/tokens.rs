//! Reads a text as tokens, of which each directive is one.

use std::ops::Range;
use std::sync::LazyLock;

use super::words::{self, Kind};
use crate::{Escape, Lexeme, LexemeKind, Lexicon, Quoted};

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(lexicon);

/// The strings and comments of C and C++.
pub fn lexicon() -> Lexicon {
    let raw = |opener| Quoted::block(opener, "\"", Escape::Tagged);
    let openers = ["R\"", "LR\"", "uR\"", "UR\"", "u8R\""];
    openers.into_iter().map(raw).fold(Lexicon::new(&["//", "/*"]), Lexicon::string)
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    pub starts_line: bool,
    pub follows_blank_line: bool,
}

impl<'a> Token<'a> {
    /// What stands before the first token and after the last.
    pub const EDGE: Token<'static> = Token {
        kind: Kind::Directive,
        text: "",
        start: 0,
        starts_line: true,
        follows_blank_line: true,
    };

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// A directive's name, and what follows that. Any other token has an empty name.
    pub fn directive(&self) -> (&'a str, &'a str) {
        if self.kind != Kind::Directive {
            return ("", "");
        }
        let text = self.text.trim_start_matches(['#', ' ', '\t']);
        text.split_at(
            text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()),
        )
    }
}

/// Leaves out comments, and the backslashes that join lines.
pub(super) fn read(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::with_capacity(text.len() / 6);
    let (mut end, mut starts_line, mut follows_blank_line) = (0, true, false);
    let mut joins_line = false;
    for lexeme in LEXICON.lexemes(text) {
        let gap = &text.as_bytes()[end..lexeme.start];
        let breaks = gap.iter().filter(|&&byte| byte == b'\n').count();
        starts_line |= breaks > usize::from(joins_line);
        follows_blank_line |= breaks > 1;
        end = lexeme.range().end;
        joins_line = lexeme.text == "\\" && text[end..].starts_with(['\n', '\r']);
        if joins_line || lexeme.kind == LexemeKind::Comment {
            continue;
        }
        match tokens.last_mut() {
            Some(last) if !starts_line && continues(last, &lexeme, text) => {
                last.text = &text[last.start..end];
                if lexeme.kind == LexemeKind::String && last.kind != Kind::Directive {
                    last.kind = Kind::String;
                }
            }
            _ => {
                let kind = match lexeme.kind {
                    LexemeKind::Word => words::kind(lexeme.text),
                    LexemeKind::String => Kind::String,
                    _ if starts_line && lexeme.text == "#" => Kind::Directive,
                    _ => Kind::Mark,
                };
                let (text, start) = (lexeme.text, lexeme.start);
                tokens.push(Token { kind, text, start, starts_line, follows_blank_line });
            }
        }
        (starts_line, follows_blank_line) = (false, false);
    }
    tokens
}

/// Whether `next`, on the same line, is more of the token `last`.
fn continues(last: &Token<'_>, next: &Lexeme<'_>, text: &str) -> bool {
    if last.kind == Kind::Directive {
        return true;
    }
    last.end() == next.start
        && match (last.text, next.text) {
            (":", ":") | ("-", ">") | ("..", ".") => true,
            (".", ".") => text[next.start..].starts_with(".."),
            ("L" | "u" | "U" | "u8", _) => next.kind == LexemeKind::String,
            _ => false,
        }
}
