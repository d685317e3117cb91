//! Splits a text into words, marks, strings and comments, where no grammar can read it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// How a language spells its strings and comments. Masks are worked out from its lexemes, and the
/// host counts brackets by them in a file that it cannot parse.
///
/// ```
/// use tenon_sdk::{LexemeKind, Lexicon};
///
/// let lexicon = Lexicon::new(&["//", "/*"]);
/// let kinds: Vec<_> = lexicon.lexemes("f(\"}\") // {").map(|lexeme| lexeme.kind).collect();
/// use LexemeKind::*;
/// assert_eq!(kinds, [Word, Mark, String, Mark, Comment]);
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Lexicon {
    /// What starts a comment that ends with its line.
    pub line_comments: Vec<String>,
    /// What starts and ends the other comments.
    pub block_comments: Vec<(String, String)>,
    /// The kinds of string. The first whose opener fits is taken.
    pub strings: Vec<Quoted>,
}

/// One kind of string.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Quoted {
    /// What starts it, with any prefix.
    pub opener: String,
    /// What ends it.
    pub closer: String,
    /// How a closer is written inside it.
    pub escape: Escape,
    /// Whether it can hold a line break. If not, an opener with no closer on its line is a mark.
    pub spans_lines: bool,
}

/// How a string holds its own closer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Escape {
    /// After a backslash.
    #[default]
    Backslash,
    /// Twice in a row.
    Doubled,
    /// By choosing a tag, as in `R"tag( … )tag"`.
    Tagged,
    /// It cannot.
    #[serde(other)]
    None,
}

impl Quoted {
    /// A string that may hold line breaks.
    pub fn block(opener: &str, closer: &str, escape: Escape) -> Self {
        Self { opener: opener.to_owned(), closer: closer.to_owned(), escape, spans_lines: true }
    }

    fn line(quote: &str) -> Self {
        Self { spans_lines: false, ..Self::block(quote, quote, Escape::Backslash) }
    }

    /// The length of the string that `text` starts with.
    fn length(&self, text: &str) -> Option<usize> {
        let body = text.strip_prefix(&self.opener).filter(|_| !self.closer.is_empty())?;
        if self.escape == Escape::Tagged {
            const LONGEST_TAG: usize = 16;
            let tag = &body[..body.bytes().take(LONGEST_TAG + 1).position(|byte| byte == b'(')?];
            let closer = format!("){tag}{}", self.closer);
            return Some(
                body.find(&closer).map_or(text.len(), |at| self.opener.len() + at + closer.len()),
            );
        }
        let (body, closer) = (body.as_bytes(), self.closer.as_bytes());
        let mut at = 0;
        while let Some(&byte) = body.get(at) {
            if byte == closer[0] && body[at..].starts_with(closer) {
                at += closer.len();
                if self.escape != Escape::Doubled || !body[at..].starts_with(closer) {
                    return Some(self.opener.len() + at);
                }
                at += closer.len();
            } else if byte == b'\\' && self.escape == Escape::Backslash {
                at += if body[at + 1..].starts_with(b"\r\n") { 3 } else { 2 };
            } else if byte == b'\n' && !self.spans_lines {
                return None;
            } else {
                at += 1;
            }
        }
        self.spans_lines.then_some(text.len())
    }
}

/// A piece of a text that is no blank space.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lexeme<'a> {
    /// What it is.
    pub kind: LexemeKind,
    /// Its text.
    pub text: &'a str,
    /// Where that starts.
    pub start: usize,
}

impl Lexeme<'_> {
    /// Its bytes.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// What a [`Lexeme`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LexemeKind {
    /// A name, a keyword or the digits of a number.
    Word,
    /// Any other one character.
    Mark,
    /// A string, with its quotes.
    String,
    /// A comment, with its markers.
    Comment,
}

impl Lexicon {
    /// A language with these comment markers, and strings of one line in `"` or `'`.
    pub fn new(comment_markers: &[&str]) -> Self {
        let mut lexicon =
            Self { strings: vec![Quoted::line("\""), Quoted::line("'")], ..Self::default() };
        for &marker in comment_markers {
            match marker {
                "/*" => lexicon.block_comments.push((marker.to_owned(), "*/".to_owned())),
                "<!--" => lexicon.block_comments.push((marker.to_owned(), "-->".to_owned())),
                _ => lexicon.line_comments.push(marker.to_owned()),
            }
        }
        lexicon
    }

    /// Adds a kind of string, which outranks those before it.
    pub fn string(mut self, kind: Quoted) -> Self {
        self.strings.insert(0, kind);
        self
    }

    /// The lexemes of `text`, in order.
    pub fn lexemes<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Lexeme<'a>> + 'a {
        let mut may_open = [false; 256];
        let comments =
            self.line_comments.iter().chain(self.block_comments.iter().map(|(opener, _)| opener));
        for opener in comments.chain(self.strings.iter().map(|kind| &kind.opener)) {
            opener.bytes().take(1).for_each(|first| may_open[usize::from(first)] = true);
        }
        let mut rest = text;
        std::iter::from_fn(move || {
            rest = rest.trim_ascii_start();
            let first = *rest.as_bytes().first()?;
            let enclosed = if may_open[usize::from(first)] { self.enclosed(rest) } else { None };
            let (kind, length) = enclosed.unwrap_or_else(|| match word_length(rest) {
                0 => (LexemeKind::Mark, 1),
                length => (LexemeKind::Word, length),
            });
            let start = text.len() - rest.len();
            let (own, after) = rest.split_at(rest.ceil_char_boundary(length));
            rest = after;
            Some(Lexeme { kind, text: own, start })
        })
    }

    /// The comment or string that `text` starts with.
    fn enclosed(&self, text: &str) -> Option<(LexemeKind, usize)> {
        for (opener, closer) in &self.block_comments {
            if let Some(body) = text.strip_prefix(opener).filter(|_| !opener.is_empty()) {
                let end =
                    body.find(closer).map_or(text.len(), |at| opener.len() + at + closer.len());
                return Some((LexemeKind::Comment, end));
            }
        }
        if self.line_comments.iter().any(|marker| !marker.is_empty() && text.starts_with(marker)) {
            return Some((LexemeKind::Comment, text.lines().next().map_or(text.len(), str::len)));
        }
        let length = self.strings.iter().find_map(|kind| kind.length(text))?;
        Some((LexemeKind::String, length))
    }
}

fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_number = bytes.first().is_some_and(u8::is_ascii_digit);
    let is_part = |(at, &byte): (usize, &u8)| {
        // Digits may be grouped, as in `1'000`.
        let groups =
            || is_number && byte == b'\'' && bytes.get(at + 1).is_some_and(u8::is_ascii_hexdigit);
        byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii() || groups()
    };
    bytes.iter().enumerate().take_while(|&part| is_part(part)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_string_ends_at_its_own_closer() {
        let lexicon = Lexicon::new(&["//", "/*"])
            .string(Quoted::block("@\"", "\"", Escape::Doubled))
            .string(Quoted::block("R\"", "\"", Escape::Tagged));
        for pieces in [
            &["\"a\\\"é\"", "b"][..],
            &["@\"a\\\"\"\n\"", "b"],
            &["R\"x()\"\n)x\"", "b"],
            &["1'000", "'a'"],
            &["it", "'", "s"],
            &["/* \" */", "// '"],
        ] {
            let text = pieces.join(" ");
            assert_eq!(
                lexicon.lexemes(&text).map(|lexeme| lexeme.text).collect::<Vec<_>>(),
                pieces
            );
        }
    }
}
