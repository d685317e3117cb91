//! A row of tokens with its brackets paired, for a pack that masks code by its shape.
//!
//! The pack's own lexer finds the tokens, where a [`Lexicon`](crate::Lexicon) cannot follow its
//! strings and comments.
//!
//! ```
//! use tenon_sdk::tokens::{Kind, Tokens};
//!
//! let mut tokens = Tokens::new("f(a)");
//! for (at, kind) in [Kind::Word, Kind::Mark, Kind::Word, Kind::Mark].into_iter().enumerate() {
//!     tokens.push(kind, at..at + 1);
//! }
//! assert_eq!(tokens.partner(1), Some(3));
//! ```

use std::ops::Range;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A name, a keyword or the digits of a number.
    Word,
    /// A quoted literal, or a stretch of one up to an interpolation.
    Text,
    /// Punctuation. One that ends in `(`, `[` or `{` opens brackets, as `${` does.
    Mark,
}

/// One token of a text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Token<'a> {
    /// What it is.
    pub kind: Kind,
    /// Its spelling.
    pub text: &'a str,
    /// The offset of its first byte.
    pub start: usize,
    /// Whether it is the first, or a line break lies between it and the token before.
    pub starts_line: bool,
}

impl Token<'_> {
    /// The offset after its last byte.
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The tokens of a text. Positions count tokens, and one that is out of range holds the empty text.
#[derive(Clone, Debug, Default)]
pub struct Tokens<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    partners: Vec<Option<usize>>,
    /// The positions of the brackets that are still open.
    open: Vec<usize>,
}

impl<'a> Tokens<'a> {
    /// None yet, of the text `source`.
    pub fn new(source: &'a str) -> Self {
        Self { source, ..Self::default() }
    }

    /// Adds the token at these bytes, which follow the last one's.
    pub fn push(&mut self, kind: Kind, bytes: Range<usize>) {
        let (at, start) = (self.len(), bytes.start);
        let gap = self.source.get(self.tokens.last().map_or(0, Token::end)..start);
        let starts_line = at == 0 || gap.is_some_and(|gap| gap.contains('\n'));
        let text = self.source.get(bytes).unwrap_or_default();
        self.tokens.push(Token { kind, text, start, starts_line });
        self.partners.push(None);
        let wanted = match text {
            _ if kind != Kind::Mark => return,
            _ if text.ends_with(['(', '[', '{']) => return self.open.push(at),
            ")" => '(',
            "]" => '[',
            "}" => '{',
            _ => return,
        };
        if let Some(opener) = self.open.pop().filter(|&it| self.text(it).ends_with(wanted)) {
            (self.partners[opener], self.partners[at]) = (Some(at), Some(opener));
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    /// The token at `at`.
    pub fn get(&self, at: usize) -> Option<&Token<'a>> {
        self.tokens.get(at)
    }

    /// The spelling of the token at `at`.
    pub fn text(&self, at: usize) -> &'a str {
        self.get(at).map_or("", |token| token.text)
    }

    /// The spelling of the token before `at`.
    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    /// Whether the token at `at` is a [`Kind::Word`].
    pub fn is_word(&self, at: usize) -> bool {
        self.get(at).is_some_and(|token| token.kind == Kind::Word)
    }

    /// Whether the token at `at` starts a line. The end of the text counts as doing so.
    pub fn starts_line(&self, at: usize) -> bool {
        self.get(at).is_none_or(|token| token.starts_line)
    }

    /// The bytes between this token and the one before.
    pub fn gap(&self, at: usize) -> Range<usize> {
        let start = self.get(at.wrapping_sub(1)).map_or(0, Token::end);
        start..self.get(at).map_or(start, |token| token.start)
    }

    /// Whether nothing lies between this token and the one before.
    pub fn touches(&self, at: usize) -> bool {
        at > 0 && self.gap(at).is_empty()
    }

    /// The bytes from the first of these tokens to the last.
    pub fn bytes(&self, positions: Range<usize>) -> Range<usize> {
        let all = self.tokens.get(positions).unwrap_or_default();
        all.first().zip(all.last()).map_or(0..0, |(first, last)| first.start..last.end())
    }

    /// The other half of the bracket at `at`.
    pub fn partner(&self, at: usize) -> Option<usize> {
        *self.partners.get(at)?
    }

    /// The position after the `(…)` at `at`.
    pub fn after_parentheses(&self, at: usize) -> Option<usize> {
        self.partner(at).filter(|_| self.text(at) == "(").map(|closer| closer + 1)
    }

    /// The positions from `start` to the closer around it, without what other brackets hold.
    pub fn level(&self, start: usize) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| self.partner(at).unwrap_or(at).max(at).checked_add(1);
        std::iter::successors(Some(start), next)
            .take_while(|&at| at < self.len() && !matches!(self.text(at), ")" | "]" | "}"))
    }
}
