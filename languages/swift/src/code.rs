//! A text's tokens with their brackets paired, and the shapes that masks look for in them.

use std::ops::Range;

use crate::tokens::{Kind, Token, tokens};

/// How far a shape is followed, which keeps the whole mask linear.
pub(crate) const REACH: usize = 64;

/// Positions count tokens. One that is out of range holds the empty text.
pub(crate) struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
    partners: Vec<Option<usize>>,
    /// For each token, whether it stands directly in the body of a type.
    members: Vec<bool>,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str) -> Self {
        let tokens = tokens(text);
        let mut code = Self { partners: vec![None; tokens.len()], members: Vec::new(), tokens };
        let (mut outer, mut in_type, mut heads_type) = (Vec::new(), false, false);
        for at in 0..code.tokens.len() {
            code.members.push(in_type);
            match code.text(at) {
                opener @ ("(" | "[" | "{") => {
                    outer.push((at, in_type, heads_type && opener != "{"));
                    (in_type, heads_type) = (heads_type && opener == "{", false);
                }
                closer @ (")" | "]" | "}") => {
                    let Some((opener, around, pending)) = outer.pop() else { continue };
                    (in_type, heads_type) = (around, pending);
                    if matches!((code.text(opener), closer), ("(", ")") | ("[", "]") | ("{", "}")) {
                        (code.partners[opener], code.partners[at]) = (Some(at), Some(opener));
                    }
                }
                "func" | "var" | "let" | "subscript" | "import" => heads_type = false,
                _ => heads_type |= code.declares_type(at),
            }
        }
        code
    }

    fn declares_type(&self, at: usize) -> bool {
        let is_keyword = match self.text(at) {
            "class" | "struct" | "enum" | "protocol" | "extension" => true,
            "actor" => self.is_word(at + 1) && matches!(self.text(at + 2), "{" | ":" | "<"),
            _ => false,
        };
        is_keyword && !matches!(self.before(at), "." | "import")
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == Kind::Word)
    }

    pub fn is_member(&self, at: usize) -> bool {
        self.members.get(at) == Some(&true)
    }

    /// The end of the text counts as the start of a line.
    pub fn starts_line(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(|token| token.starts_line)
    }

    /// The bytes between this token and the one before.
    pub fn gap(&self, at: usize) -> Range<usize> {
        let start = self.tokens.get(at.wrapping_sub(1)).map_or(0, Token::end);
        start..self.tokens.get(at).map_or(start, |token| token.start)
    }

    pub fn touches(&self, at: usize) -> bool {
        at > 0 && self.gap(at).is_empty()
    }

    /// The bytes from the first of these tokens to the last.
    pub fn bytes(&self, positions: Range<usize>) -> Range<usize> {
        match self.tokens.get(positions) {
            Some(all @ [first, ..]) => first.start..all[all.len() - 1].end(),
            _ => 0..0,
        }
    }

    /// The other half of the bracket at `at`.
    pub fn partner(&self, at: usize) -> Option<usize> {
        *self.partners.get(at)?
    }

    /// The position after the `(…)` at `at`.
    pub fn after_parentheses(&self, at: usize) -> Option<usize> {
        self.partner(at).filter(|_| self.text(at) == "(").map(|closer| closer + 1)
    }

    /// The position after the word at `at`, and after any `(…)` that touches it.
    pub fn after_call(&self, at: usize) -> usize {
        self.after_parentheses(at + 1).filter(|_| self.touches(at + 1)).unwrap_or(at + 1)
    }

    /// The positions from `start` to the closer around it, without what other brackets hold.
    pub fn level(&self, start: usize) -> impl Iterator<Item = usize> {
        let next = |&at: &usize| Some(self.partner(at).unwrap_or(at).max(at) + 1);
        std::iter::successors(Some(start), next)
            .take_while(|&at| at < self.tokens.len() && !matches!(self.text(at), ")" | "]" | "}"))
            .take(REACH)
    }

    /// The position after the attributes and modifiers that start at `at`.
    pub fn after_modifiers(&self, mut at: usize) -> usize {
        for _ in 0..REACH {
            let word = self.text(at);
            let after = self.after_call(at);
            let takes_word = || {
                after == at + 4
                    && matches!(self.text(at + 2), "set" | "unsafe" | "safe" | "nonsending")
            };
            let is_reserved =
                matches!(word, "public" | "private" | "fileprivate" | "internal" | "static");
            let modifies = (is_reserved || is_modifier(word)) && (after == at + 1 || takes_word());
            if !word.starts_with('@') && !modifies {
                break;
            }
            at = after;
        }
        at
    }

    /// Whether modifiers and a declaration's keyword start at `at`.
    pub fn starts_declaration(&self, at: usize) -> bool {
        let at = self.after_modifiers(at);
        let word = self.text(at);
        self.declares_type(at)
            || matches!(word, "func" | "var" | "let" | "init" | "deinit" | "subscript" | "case")
            || matches!(word, "typealias" | "associatedtype" | "import" | "operator" | "macro")
    }

    /// Whether the token before `at` ends an attribute.
    pub fn follows_attribute(&self, at: usize) -> bool {
        let name = self.partner(at.wrapping_sub(1)).map_or(self.before(at), |it| self.before(it));
        name.starts_with('@') && matches!(self.before(at).as_bytes(), [b'@' | b')', ..])
    }
}

/// Whether `word` can be a modifier, and a name too.
pub(crate) fn is_modifier(word: &str) -> bool {
    matches!(word, "open" | "package" | "final" | "override" | "required" | "convenience")
        || matches!(word, "dynamic" | "optional" | "lazy" | "weak" | "unowned" | "indirect")
        || matches!(word, "prefix" | "postfix" | "infix" | "mutating" | "nonmutating")
        || matches!(word, "nonisolated" | "isolated" | "distributed" | "borrowing" | "consuming")
        || word == "__consuming"
}
