//! Finds the macros among the words of a declaration.
//!
//! A declaration has one type and one name. Where it has more, the rest are macros, provided that
//! they are spelled like macros: `API Box *NONNULL make()` → `const Box *        make()`.

use std::ops::Range;

use super::code::{Code, Flavor, Scope};
use super::words::{self, Kind};

/// The most words that are read as one declaration.
const LONGEST: usize = 24;

/// A name with its qualifiers and template arguments, or a macro with its arguments.
struct Name {
    tokens: Range<usize>,
    /// How many `*` and `&` come before it.
    stars: usize,
    /// The lower, the likelier that it is neither the type nor the name. `None` if it is no macro.
    rank: Option<u8>,
}

/// Words and stars that follow each other. Most are no declaration, and have nothing to mask.
#[derive(Default)]
pub(super) struct Words {
    start: usize,
    /// The first token after them.
    pub end: usize,
    names: Vec<Name>,
    /// The macros that are neither the type nor the name, in order.
    pub extras: Vec<Range<usize>>,
    stars: usize,
    has_type_keyword: bool,
    has_keyword: bool,
    /// Whether they name a constructor, a destructor or a conversion.
    needs_no_type: bool,
}

impl Words {
    /// `follows_type` says that the type has come before `start`.
    pub fn read(code: &Code<'_>, start: usize, scope: Scope<'_>, follows_type: bool) -> Self {
        let mut words =
            Self { start, end: start, has_type_keyword: follows_type, ..Self::default() };
        for _ in 0..LONGEST {
            if !words.take_next(code, scope) {
                break;
            }
        }
        if words.names.iter().any(|name| name.rank.is_some()) {
            words.pick_extras(code);
        }
        words
    }

    /// Whether the words cannot be an expression.
    pub fn is_declaration(&self) -> bool {
        self.has_keyword
            || self.has_type_keyword
            || self.names.get(1).is_some_and(|name| name.stars == 0)
    }

    pub fn has_keyword(&self) -> bool {
        self.has_keyword
    }

    /// Whether all that they hold, but for specifiers, is one macro with arguments. It is returned.
    pub fn lone_call(&self, code: &Code<'_>) -> Option<usize> {
        let [name] = &self.names[..] else { return None };
        let has_type = self.has_type_keyword || self.needs_no_type || self.stars > 0;
        if has_type || !has_arguments(code, name) {
            return None;
        }
        Some(name.tokens.start)
    }

    /// The tokens of each name that stays.
    pub fn names(&self) -> impl Iterator<Item = &Range<usize>> {
        self.names.iter().map(|name| &name.tokens)
    }

    fn take_next(&mut self, code: &Code<'_>, scope: Scope<'_>) -> bool {
        let at = self.end;
        if code.is_hidden(at) {
            self.end += 1;
            return true;
        }
        self.end = match (code.kind(at), code.text(at)) {
            (Kind::Type, _) if self.stars == 0 => {
                self.has_type_keyword = true;
                at + 1
            }
            (kind @ (Kind::Qualifier | Kind::Tag), _) => {
                self.has_keyword = true;
                if kind == Kind::Tag {
                    self.drop_leading_macros();
                }
                at + 1
            }
            (Kind::Specifier, word) => {
                self.has_keyword = true;
                self.drop_leading_macros();
                at + 1 + usize::from(word == "extern" && code.kind(at + 1) == Kind::String)
            }
            (Kind::Attribute, _) => {
                if at > self.start || self.has_type_keyword {
                    self.extras.push(at..code.after_call(at));
                }
                code.after_call(at)
            }
            (_, "[") if code.text(at + 1) == "[" && code.partner(at).is_some() => {
                if at > self.start {
                    self.extras.push(at..code.after(at));
                }
                code.after(at)
            }
            (_, "*" | "&") if at > self.start => {
                self.stars += 1;
                at + 1
            }
            (Kind::Name, "override" | "final") if !self.names.is_empty() => return false,
            (Kind::Name | Kind::Macro, _) | (_, "::" | "operator") => {
                return self.take_name(code, scope);
            }
            (_, "~") if matches!(scope, Scope::Class(_)) && !self.has_type_keyword => {
                return self.take_name(code, scope);
            }
            (Kind::Keyword, _)
                if !self.has_type_keyword && self.stars == 0 && !self.has_keyword =>
            {
                if matches!(
                    code.text(at),
                    "template" | "using" | "namespace" | "static_assert" | "return"
                ) {
                    self.drop_leading_macros();
                }
                return false;
            }
            _ => return false,
        };
        true
    }

    /// What has been read so far cannot be the type, which is still to come.
    fn drop_leading_macros(&mut self) {
        let macros = self.names.extract_if(.., |name| name.rank.is_some());
        self.extras.extend(macros.map(|name| name.tokens));
    }

    /// Whether more words can follow the name.
    fn take_name(&mut self, code: &Code<'_>, scope: Scope<'_>) -> bool {
        let start = self.end;
        let mut owner = if let Scope::Class(name) = scope { name } else { "" };
        let mut at = start + usize::from(code.text(start) == "::");
        let is_special = loop {
            at += usize::from(code.text(at) == "template");
            if code.kind(at) == Kind::Keyword && code.text(at) == "operator" {
                self.needs_no_type =
                    code.is_word(at + 1) && !matches!(code.text(at + 1), "new" | "delete");
                break true;
            }
            if code.text(at) == "~"
                || code.text(at) == owner && code.text(at + 1) == "(" && code.text(at + 2) != "*"
            {
                self.needs_no_type = true;
                break true;
            }
            if !code.is_name(at) {
                return false;
            }
            owner = code.text(at);
            at = if owner == "decltype" {
                code.after_call(at)
            } else {
                code.after_angles(at + 1).unwrap_or(at + 1)
            };
            // `API ::Box` is two names.
            let is_apart = code.kind(at - 1) == Kind::Macro
                && code.token(at - 1).end() < code.token(at).start
                && !code.token(at + 1).starts_line
                && code.token(at).end() == code.token(at + 1).start;
            if code.text(at) != "::" || is_apart {
                break false;
            }
            at += 1;
        };
        let is_tagged = code.kind(start.wrapping_sub(1)) == Kind::Tag;
        let is_macro =
            !is_special && !is_tagged && at == start + 1 && code.kind(start) == Kind::Macro;
        // In `DWORD (*f)()` the brackets hold the name.
        let holds_name = code.text(at + 1) == "*" && matches!(code.text(code.after(at)), "(" | "[")
            || code.kind(at + 1) == Kind::Macro
                && code.text(at + 2) == "*"
                && code.text(code.after(at)) == "(";
        self.end = if is_special {
            at + 1
        } else if is_macro && !holds_name {
            code.after_call(start)
        } else {
            at
        };
        let tokens = start..self.end;
        let rank = if is_macro { Some(rank(code, &tokens)) } else { None };
        self.names.push(Name { tokens, stars: self.stars, rank });
        !is_special
    }

    fn pick_extras(&mut self, code: &Code<'_>) {
        // Only a macro can stand before a type's keyword, or between a name and a qualifier.
        if self.has_type_keyword {
            let keyword = (self.start..self.end).rfind(|&at| {
                code.kind(at) == Kind::Type
                    && !self.names.iter().any(|name| name.tokens.contains(&at))
                    && !self.extras.iter().any(|extra| extra.contains(&at))
            });
            let is_early =
                |name: &mut Name| name.rank.is_some() && Some(name.tokens.start) < keyword;
            self.extras.extend(self.names.extract_if(.., is_early).map(|name| name.tokens));
        }
        let types = usize::from(!self.has_type_keyword && !self.needs_no_type);
        if self.stars == 0 {
            // In `API int (*f)()` the name is still to come.
            let is_name_next = code.text(self.end) == "("
                && code.text(self.end + 1) == "*"
                && code.text(code.after(self.end)) == "(";
            self.keep(code, 0, types + usize::from(!is_name_next));
        } else {
            let is_declaration = self.is_declaration();
            self.keep(code, 0, usize::from(!self.has_type_keyword));
            if is_declaration {
                (1..self.stars).for_each(|stars| self.keep(code, stars, 0));
            }
            let ends_type = matches!(code.text(self.end), ">" | "...")
                && (self.is_declaration()
                    || self.names.last().is_some_and(|name| name.rank == Some(0)));
            self.keep(code, self.stars, usize::from(!ends_type));
        }
    }

    /// Takes macros out of the names after `stars` stars, until `count` are left.
    fn keep(&mut self, code: &Code<'_>, stars: usize, count: usize) {
        while self.names.iter().filter(|name| name.stars == stars).count() > count {
            let is_doubled = |name: &Name| {
                let text = code.text(name.tokens.start);
                name.tokens.len() == 1
                    && (code.before(name.tokens.start) == text
                        || code.text(name.tokens.end) == text)
            };
            let names = self.names.iter().enumerate();
            let macros = names.filter(|(_, name)| {
                name.stars == stars && name.rank.is_some() && !is_doubled(name)
            });
            let Some((index, _)) = macros.min_by_key(|(_, name)| name.rank) else { return };
            self.extras.push(self.names.remove(index).tokens);
        }
    }

    /// Hides the extras. An item that the words start still spans them, if `starts_item`.
    pub fn mask(&self, code: &mut Code<'_>, starts_item: bool) {
        for extra in &self.extras {
            code.blank(extra.clone());
        }
        if starts_item && self.extras.iter().any(|extra| extra.start == self.start) {
            self.hold_start(code);
        }
        // A macro that gives the type, as in `LIST(a, b) *all`, keeps only its name.
        if let [first, rest @ ..] = &self.names[..]
            && has_arguments(code, first)
            && !self.has_type_keyword
            && (rest.first().is_some_and(|name| name.stars == 0)
                || self.stars > 0
                    && (self.has_keyword
                        || starts_item
                        || first.tokens.len() == 4 && code.is_name(first.tokens.start + 2)
                        || rest.is_empty() && matches!(code.text(self.end), ")" | ",")))
        {
            code.blank(first.tokens.start + 1..first.tokens.end);
        }
    }

    /// Puts a keyword where the first macro was: the next word if it is one, or else `const`.
    fn hold_start(&self, code: &mut Code<'_>) {
        let first = code.token(self.start);
        let Some(next) = (self.start..=self.end).find(|&at| !code.is_hidden(at)) else { return };
        let is_on_line = !(self.start + 1..=next).any(|at| code.token(at).starts_line);
        let is_name = self.needs_no_type && self.names().any(|name| name.start == next);
        let has_room = first.text.len() >= "const".len();
        let word = code.token(next);
        if is_on_line && !is_name && code.is_word(next) && !(code.is_name(next) && has_room) {
            code.mask.write(first.start..word.end(), word.text);
        } else if has_room && (code.kind(next) != Kind::Keyword || is_name) {
            code.mask.write(first.range(), "const");
        } else if code.kind(next) != Kind::Keyword {
            // The grammar takes it for a constructor's type, or says that it cannot.
            let stand_in =
                if code.flavor == Flavor::C && first.text.len() > 3 { "auto" } else { first.text };
            code.mask.write(first.range(), stand_in);
        }
    }
}

fn has_arguments(code: &Code<'_>, name: &Name) -> bool {
    name.rank.is_some() && code.text(name.tokens.start + 1) == "(" && name.tokens.len() > 1
}

fn rank(code: &Code<'_>, tokens: &Range<usize>) -> u8 {
    let word = code.text(tokens.start);
    let follows = |kind| code.kind(tokens.start.wrapping_sub(1)) == kind;
    let is_last =
        !code.is_word(tokens.end) || matches!(code.text(tokens.end), "noexcept" | "override");
    // A name and a macro's arguments, or a function and its parameters.
    if tokens.len() > 1 && is_last && !(follows(Kind::Name) && words::is_capitals(word)) {
        return 6;
    }
    // Most words stand alone, and the test of their parts is the slow one.
    let has_neighbour = !is_last
        || code.is_word(tokens.start.wrapping_sub(1))
        || matches!(code.before(tokens.start), "*" | ">" | "&");
    match (words::is_capitals(word), word.contains('_')) {
        _ if has_neighbour && words::is_annotation(word) => 0,
        _ if tokens.len() > 1 => {
            if words::is_capitals(word) {
                1
            } else {
                5
            }
        }
        (true, true) => 2,
        (true, false) => 3,
        (false, _) => 4,
    }
}
