//! A text's tokens with the brackets around each, and the shapes that masks look for in them.

use std::ops::Deref;

use tenon_sdk::tokens::{Kind, Tokens};

/// How far a shape is followed, which keeps the whole mask linear.
pub(crate) const REACH: usize = 64;

/// What directly encloses a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Enclosure {
    File,
    Class,
    /// The body of an enum, up to its `;`.
    Entries,
    When,
    /// A block or a lambda.
    Block,
    /// Round or square brackets, or an interpolation.
    Brackets,
}

pub(crate) struct Code<'a> {
    tokens: Tokens<'a>,
    /// A closer is in the place that it closes.
    pub places: Vec<Enclosure>,
    /// For each token, the start of the annotation that it ends.
    annotations: Vec<Option<usize>>,
}

impl<'a> Deref for Code<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl<'a> Code<'a> {
    pub fn new(tokens: Tokens<'a>) -> Self {
        let mut code = Self { annotations: vec![None; tokens.len()], places: Vec::new(), tokens };
        code.find_places();
        for at in 0..code.tokens.len() {
            if let Some(after) = code.after_annotation(at) {
                code.annotations[after - 1] = Some(at);
            }
        }
        code
    }

    fn find_places(&mut self) {
        let mut outer = Vec::new();
        // What the next brace opens.
        let (mut place, mut next) = (Enclosure::File, Enclosure::Block);
        for at in 0..self.tokens.len() {
            self.places.push(place);
            match self.text(at) {
                "{" => {
                    outer.push((place, Enclosure::Block));
                    let inner = if place == Enclosure::Entries { Enclosure::Class } else { next };
                    (place, next) = (inner, Enclosure::Block);
                }
                "(" | "[" | "${" => {
                    outer.push((place, next));
                    (place, next) = (Enclosure::Brackets, Enclosure::Block);
                }
                ")" | "]" | "}" => (place, next) = outer.pop().unwrap_or((place, next)),
                "class" if self.before(at) == "::" => {}
                "class" if self.before(at) == "enum" => next = Enclosure::Entries,
                ";" if place == Enclosure::Entries => place = Enclosure::Class,
                "class" | "interface" | "object" => next = Enclosure::Class,
                "when" => next = Enclosure::When,
                "fun" | "val" | "var" | "init" | "=" | ";" => next = Enclosure::Block,
                _ => {}
            }
        }
    }

    /// The position after the `@A`, `@get:a.B(…)` or `@[…]` at `at`.
    pub fn after_annotation(&self, at: usize) -> Option<usize> {
        let is_label = self.touches(at) && self.is_word(at - 1) && self.before(at - 1) != "@";
        if self.text(at) != "@" || is_label {
            return None;
        }
        let mut end = if self.text(at + 2) == ":" { at + 3 } else { at + 1 };
        if self.text(end) == "[" {
            return Some(self.partner(end)? + 1);
        }
        while self.text(end + 1) == "." && self.is_word(end + 2) {
            end += 2;
        }
        let arguments = self.after_parentheses(end + 1).filter(|_| self.touches(end + 1));
        self.is_word(end).then_some(arguments.unwrap_or(end + 1))
    }

    /// The position after the annotations and modifiers that start at `at`.
    pub fn after_modifiers(&self, mut at: usize) -> usize {
        for _ in 0..REACH {
            at = match self.after_annotation(at) {
                Some(after) => after,
                None if self.text(at) == "context" => self.after_parentheses(at + 1).unwrap_or(at),
                None if is_modifier(self.text(at)) && self.text(at + 1) != ":" => at + 1,
                None => break,
            };
        }
        at
    }

    /// Whether modifiers and a declaration's keyword start at `at`.
    pub fn starts_declaration(&self, at: usize) -> bool {
        let keyword = self.after_modifiers(at);
        matches!(
            self.text(keyword),
            "class" | "interface" | "object" | "fun" | "val" | "var" | "typealias" | "constructor"
        ) || self.text(keyword) == "companion" && self.text(keyword + 1) == "object"
    }

    /// Whether the `get` or `set` at `at` starts a property's accessor.
    pub fn is_accessor(&self, at: usize) -> bool {
        let is_shaped = || match self.after_parentheses(at + 1) {
            Some(after) => {
                (after == at + 3) == (self.text(at) == "get")
                    && matches!(self.text(after), "=" | "{" | ":")
            }
            None => self.starts_line(at + 1) || matches!(self.text(at + 1), ";" | "}"),
        };
        matches!(self.text(at), "get" | "set")
            && matches!(self.places[at], Enclosure::File | Enclosure::Class)
            && is_shaped()
    }

    /// The keyword before the `(…)` that ends just before `at`.
    pub fn header_before(&self, at: usize) -> &'a str {
        let opener = self.partner(at.wrapping_sub(1)).filter(|_| self.before(at) == ")");
        opener.map_or("", |opener| self.before(opener))
    }

    pub fn follows_annotation(&self, at: usize) -> bool {
        self.annotations.get(at.wrapping_sub(1)).is_some_and(Option::is_some)
    }

    /// Whether what comes before `at` could be a whole statement.
    pub fn follows_statement(&self, at: usize) -> bool {
        let Some(last) = self.tokens.get(at.wrapping_sub(1)) else { return false };
        let can_end = match last.kind {
            Kind::Text => true,
            Kind::Word => {
                !is_modifier(last.text) && !matches!(last.text, "else" | "do" | "by" | "in" | "as")
            }
            Kind::Mark if matches!(last.text, "+" | "-") => self.before(at - 1) == last.text,
            Kind::Mark if last.text == ">" => self.touches(at - 1),
            _ => matches!(last.text, ")" | "]" | "}" | "?" | "!"),
        };
        can_end
            && self.places[at] != Enclosure::Brackets
            && !self.follows_annotation(at)
            && !matches!(self.header_before(at), "if" | "for" | "while" | "context")
    }
}

/// Whether `word` can be a modifier. Each can be a name too.
pub(crate) fn is_modifier(word: &str) -> bool {
    matches!(word, "public" | "private" | "protected" | "internal" | "expect" | "actual")
        || matches!(word, "abstract" | "final" | "open" | "override" | "lateinit" | "const")
        || matches!(word, "enum" | "sealed" | "annotation" | "data" | "inner" | "value")
        || matches!(word, "tailrec" | "operator" | "infix" | "inline" | "external" | "suspend")
        || matches!(word, "vararg" | "noinline" | "crossinline")
}
