//! The tokens that the conditionals leave, with the means to look around in them and to mask them.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::Token;
use super::words::Kind;
use crate::Mask;

/// The language of a text, which says which grammar reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flavor {
    /// C.
    C,
    /// C++.
    Cpp,
    /// A header in C, C++ or Objective-C, for the grammar of C++.
    Header,
}

/// What a pair of brackets holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope<'a> {
    /// Declarations, as a file or a namespace does.
    File,
    /// The members of the type with this name.
    Class(&'a str),
    Block,
    Enum,
    /// Values in braces.
    List,
    /// Anything in round or square brackets.
    Group,
}

/// Tokens are named by their index. One that is out of range reads as [`Token::EDGE`].
pub(super) struct Code<'a> {
    tokens: Vec<Token<'a>>,
    /// The other half of each bracket that has one.
    partners: Vec<Option<usize>>,
    is_hidden: Vec<bool>,
    /// For each macro, how many more of its calls a `;` or `,` follows than a line break.
    punctuated: FxHashMap<&'a str, isize>,
    /// The macros that this file defines, each with whether its text ends a statement.
    defined: FxHashMap<&'a str, bool>,
    /// The scopes of braces that are known by their heads.
    pub scopes: FxHashMap<usize, Scope<'a>>,
    pub mask: Mask<'a>,
    pub flavor: Flavor,
}

impl<'a> Code<'a> {
    /// `find_macros` gives the names that are macros, though not spelled like any.
    pub fn new(
        mut tokens: Vec<Token<'a>>,
        mask: Mask<'a>,
        flavor: Flavor,
        find_macros: fn(&Self) -> FxHashSet<&'a str>,
    ) -> Self {
        let mut partners = vec![None; tokens.len()];
        let mut openers: Vec<usize> = Vec::new();
        let mut defined = FxHashMap::default();
        for at in 0..tokens.len() {
            let token = tokens[at];
            match token.text {
                "(" | "[" | "{" => openers.push(at),
                ")" | "]" | "}" => {
                    let fits = |opener: &usize| {
                        matches!(
                            (tokens[*opener].text, token.text),
                            ("(", ")") | ("[", "]") | ("{", "}")
                        )
                    };
                    if let Some(opener) = openers.pop().filter(fits) {
                        (partners[opener], partners[at]) = (Some(at), Some(opener));
                    }
                }
                word if token.kind == Kind::Name && defined.contains_key(word) => {
                    tokens[at].kind = Kind::Macro;
                }
                word if flavor == Flavor::C
                    && token.kind != Kind::Name
                    && super::words::is_cpp_only(word) =>
                {
                    tokens[at].kind = Kind::Name;
                }
                _ => {
                    if let ("define", rest) = token.directive() {
                        let name = rest.trim_start().split([' ', '\t', '(', '\\']).next();
                        let is_statement = rest.trim_end().ends_with([';', '}']);
                        defined.extend(name.map(|name| (name, is_statement)));
                    }
                }
            }
        }
        let is_hidden = vec![false; tokens.len()];
        let (punctuated, scopes) = (FxHashMap::default(), FxHashMap::default());
        let mut code =
            Self { tokens, partners, is_hidden, punctuated, defined, scopes, mask, flavor };
        code.mark_macros(&find_macros(&code));
        for at in 0..code.len() {
            if code.is_numbered_attribute(at) {
                code.tokens[at].kind = Kind::Attribute;
            }
            if code.kind(at) == Kind::Macro && code.token(at).starts_line {
                let next = code.token(code.after_call(at));
                let vote = match next.text {
                    ";" | "," => 1,
                    _ => -isize::from(next.starts_line),
                };
                *code.punctuated.entry(code.text(at)).or_default() += vote;
            }
        }
        code
    }

    /// Takes these names for macros, wherever they stand.
    fn mark_macros(&mut self, names: &FxHashSet<&str>) {
        for token in self.tokens.iter_mut().filter(|token| token.kind == Kind::Name) {
            if !names.is_empty() && names.contains(token.text) {
                token.kind = Kind::Macro;
            }
        }
    }

    /// `void printf_like(1, 2) log(…)`: no function has numbers for parameters.
    fn is_numbered_attribute(&self, at: usize) -> bool {
        self.kind(at + 2) == Kind::Number
            && self.kind(at) == Kind::Name
            && matches!(self.kind(at.wrapping_sub(1)), Kind::Type | Kind::Specifier)
            && self.text(at + 1) == "("
            && self.is_name(self.after_call(at))
            && self.text(self.after_call(at) + 1) == "("
            && self.token(at + 1).start == self.token(at).end()
            && self.text(at + 3) == ","
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn token(&self, at: usize) -> Token<'a> {
        *self.tokens.get(at).unwrap_or(&Token::EDGE)
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// The text of the token before `at`.
    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::Directive, |token| token.kind)
    }

    pub fn is_name(&self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Name | Kind::Macro)
    }

    pub fn is_word(&self, at: usize) -> bool {
        !matches!(self.kind(at), Kind::Mark | Kind::Number | Kind::String | Kind::Directive)
    }

    pub fn is_hidden(&self, at: usize) -> bool {
        self.is_hidden.get(at) == Some(&true)
    }

    /// Whether this file defines the macro.
    pub fn is_defined(&self, at: usize) -> bool {
        self.defined.contains_key(self.text(at))
    }

    /// Whether the file shows that this macro needs a `;` or `,` after it.
    pub fn is_punctuated(&self, at: usize) -> bool {
        self.punctuated.get(self.text(at)).is_some_and(|&votes| votes >= 0)
            && self.defined.get(self.text(at)) != Some(&true)
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        *self.partners.get(at)?
    }

    /// The next token, past all that a bracket at `at` holds.
    pub fn after(&self, at: usize) -> usize {
        self.partner(at).unwrap_or(at).max(at) + 1
    }

    /// The token after a name and its arguments, if it has any.
    pub fn after_call(&self, name: usize) -> usize {
        match self.partner(name + 1) {
            Some(closer) if self.text(name + 1) == "(" => closer + 1,
            _ => name + 1,
        }
    }

    /// The token after the `<…>` at `at`, if that can be a template's arguments.
    pub fn after_angles(&self, at: usize) -> Option<usize> {
        const LONGEST: usize = 160;
        if self.flavor == Flavor::C || self.text(at) != "<" || self.text(at + 1) == "<" {
            return None;
        }
        let (mut next, mut depth) = (at, 0);
        for _ in 0..LONGEST {
            match self.text(next) {
                "<" => depth += 1,
                ">" if depth == 1 => return Some(next + 1),
                ">" => depth -= 1,
                "" | ";" | ")" | "]" | "}" => return None,
                _ => {}
            }
            next = self.after(next);
        }
        None
    }

    /// Puts `stand_in` in the place of some tokens.
    pub fn write(&mut self, tokens: Range<usize>, stand_in: &str) {
        if tokens.is_empty() || tokens.end > self.len() {
            return;
        }
        self.mask.write(self.token(tokens.start).start..self.token(tokens.end - 1).end(), stand_in);
        self.is_hidden[tokens].fill(true);
    }

    pub fn blank(&mut self, tokens: Range<usize>) {
        self.write(tokens, "");
    }

    /// Turns some tokens into a statement that spans them, and that is valid among members too.
    pub fn write_statement(&mut self, tokens: Range<usize>) {
        let end = self.token(tokens.end - 1).end();
        self.write(tokens, "a");
        self.mask.write(end.saturating_sub(1)..end, ";");
    }
}
