//! A text's lexemes without its comments, and the shapes that masks look for in them.

use std::ops::Range;
use std::sync::LazyLock;

use tenon_sdk::{Escape, Lexeme, LexemeKind, Lexicon, Quoted};

pub(crate) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    Lexicon::new(&["//", "/*"]).string(Quoted::block("\"\"\"", "\"\"\"", Escape::Backslash))
});

/// Positions count lexemes. One that is out of range holds the empty text.
pub(crate) struct Code<'a> {
    pub lexemes: Vec<Lexeme<'a>>,
    /// For each `(` that is closed, the position after its `)`. Otherwise 0.
    after_closer: Vec<usize>,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str) -> Self {
        let lexemes: Vec<_> =
            LEXICON.lexemes(text).filter(|lexeme| lexeme.kind != LexemeKind::Comment).collect();
        let (mut after_closer, mut open) = (vec![0; lexemes.len()], Vec::new());
        for (at, lexeme) in lexemes.iter().enumerate() {
            match lexeme.text {
                "(" => open.push(at),
                ")" => open.pop().into_iter().for_each(|opener| after_closer[opener] = at + 1),
                _ => {}
            }
        }
        Self { lexemes, after_closer }
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.lexemes.get(at).map_or("", |lexeme| lexeme.text)
    }

    /// The text `distance` lexemes before `at`.
    pub fn before(&self, at: usize, distance: usize) -> &'a str {
        at.checked_sub(distance).map_or("", |at| self.text(at))
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.lexemes.get(at).is_some_and(|lexeme| {
            lexeme.kind == LexemeKind::Word && !lexeme.text.starts_with(|c: char| c.is_numeric())
        })
    }

    /// The bytes from the first of these lexemes to the last.
    pub fn bytes(&self, positions: Range<usize>) -> Range<usize> {
        match self.lexemes.get(positions) {
            Some(all @ [first, ..]) => first.start..all[all.len() - 1].range().end,
            _ => 0..0,
        }
    }

    /// The position after the `(…)` at `at`.
    pub fn after_parentheses(&self, at: usize) -> Option<usize> {
        self.after_closer.get(at).copied().filter(|&after| after > 0)
    }

    /// The position after the `a.b.C` at `at`.
    pub fn after_name(&self, mut at: usize) -> Option<usize> {
        if !self.is_name(at) {
            return None;
        }
        while self.text(at + 1) == "." && self.is_name(at + 2) {
            at += 2;
        }
        Some(at + 1)
    }

    /// The position after the `@A` or `@A(…)` at `at`.
    pub fn after_annotation(&self, at: usize) -> Option<usize> {
        if self.text(at) != "@" {
            return None;
        }
        let after = self.after_name(at + 1)?;
        Some(self.after_parentheses(after).unwrap_or(after))
    }
}
