//! A text's tokens with their brackets paired, and the shapes that masks look for in them.

use std::ops::Deref;

use tenon_sdk::tokens::Tokens;

use crate::tokens::tokens;

/// How far a shape is followed, which keeps the whole mask linear.
pub(crate) const REACH: usize = 64;

pub(crate) struct Code<'a> {
    tokens: Tokens<'a>,
    /// For each token, whether it stands directly in the body of a type.
    members: Vec<bool>,
}

impl<'a> Deref for Code<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl<'a> Code<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut code = Self { tokens: tokens(text), members: Vec::new() };
        let (mut outer, mut in_type, mut heads_type) = (Vec::new(), false, false);
        for at in 0..code.tokens.len() {
            code.members.push(in_type);
            match code.text(at) {
                opener @ ("(" | "[" | "{") => {
                    outer.push((in_type, heads_type && opener != "{"));
                    (in_type, heads_type) = (heads_type && opener == "{", false);
                }
                ")" | "]" | "}" => {
                    (in_type, heads_type) = outer.pop().unwrap_or((in_type, heads_type))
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

    pub fn is_member(&self, at: usize) -> bool {
        self.members.get(at) == Some(&true)
    }

    /// The position after the word at `at`, and after any `(…)` that touches it.
    pub fn after_call(&self, at: usize) -> usize {
        self.after_parentheses(at + 1).filter(|_| self.touches(at + 1)).unwrap_or(at + 1)
    }

    /// [`Tokens::level`], as far as a shape is followed.
    pub fn level(&self, start: usize) -> impl Iterator<Item = usize> {
        self.tokens.level(start).take(REACH)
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
