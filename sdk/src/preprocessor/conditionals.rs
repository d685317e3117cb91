//! Decides what the grammar sees of each conditional.
//!
//! One that holds whole statements is left alone. Any other loses its directives. Its branches then
//! stay if they can follow each other, as parts of a list can, and otherwise only the first does:
//!
//! ```text
//! #if WIDE
//! int f(long a) {        int f(long a) {
//! #else             →
//! int f(int a) {
//! #endif
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::Token;
use super::words::Kind;
use crate::{Diagnostic, Mask};

/// What to hide, and what is wrong with the conditionals.
#[derive(Default)]
pub(super) struct Layout {
    /// Ranges of tokens, which may overlap.
    hidden: Vec<Range<usize>>,
    pub faults: Vec<Diagnostic>,
}

impl Layout {
    /// Blanks what is hidden, and returns the other tokens.
    pub fn apply<'a>(mut self, mut tokens: Vec<Token<'a>>, mask: &mut Mask<'_>) -> Vec<Token<'a>> {
        self.hidden.sort_by_key(|range| range.start);
        let mut is_shown = vec![true; tokens.len()];
        let mut done = 0;
        for range in self.hidden {
            let range = range.start.max(done)..range.end;
            if !range.is_empty() {
                mask.blank(tokens[range.start].start..tokens[range.end - 1].end());
                done = range.end;
                is_shown[range].fill(false);
            }
        }
        let mut is_shown = is_shown.into_iter();
        tokens.retain(|_| is_shown.next().unwrap_or(true));
        tokens
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Holds {
    #[default]
    Statements,
    Enumerators,
    Values,
}

/// The state between two tokens, along one choice of branches.
#[derive(Clone, Copy, Default)]
struct State {
    /// The last token that is no directive.
    last: Option<usize>,
    /// The innermost bracket that is open.
    opener: Option<usize>,
    holds: Holds,
    /// Openers less closers.
    depth: isize,
    is_mid_statement: bool,
    is_in_enum_head: bool,
}

impl State {
    fn is_between_statements(&self) -> bool {
        self.holds == Holds::Statements && !self.is_mid_statement
    }
}

struct Branch {
    /// From its directive up to the next one of the conditional.
    tokens: Range<usize>,
    end: State,
}

struct Conditional {
    start: State,
    branches: Vec<Branch>,
    holds_directives: bool,
}

/// How many more brackets the hidden branches open than the shown ones. Two conditionals can make
/// up for each other, where one opens a block and the other closes it.
#[derive(Default)]
struct Surplus {
    written: isize,
    /// The same for each `#else` that is left out.
    implied: isize,
    first_branch: Option<usize>,
}

struct Reader<'t, 'a> {
    tokens: &'t [Token<'a>],
    place: State,
    /// The place before each opening bracket, by its token.
    outside: FxHashMap<usize, State>,
    surplus: Surplus,
    layout: Layout,
}

pub(super) fn lay_out(tokens: &[Token<'_>]) -> Layout {
    let mut reader = Reader {
        tokens,
        place: State::default(),
        outside: Default::default(),
        surplus: Surplus::default(),
        layout: Layout::default(),
    };
    let mut open: Vec<Conditional> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.kind != Kind::Directive {
            reader.pass(at);
            continue;
        }
        let (name, _) = token.directive();
        let branch = Branch { tokens: at..at, end: reader.place };
        if !matches!(name, "elif" | "elifdef" | "elifndef" | "else" | "endif") {
            open.last_mut().into_iter().for_each(|outer| outer.holds_directives = true);
            if matches!(name, "if" | "ifdef" | "ifndef") {
                let (start, branches) = (reader.place, vec![branch]);
                open.push(Conditional { start, branches, holds_directives: false });
            } else if !reader.place.is_between_statements() {
                reader.layout.hidden.push(at..at + 1);
            }
            continue;
        }
        let Some(mut conditional) = open.pop() else {
            reader.report(at, &format!("`#{name}` has no `#if`"));
            reader.layout.hidden.push(at..at + 1);
            continue;
        };
        if let Some(last) = conditional.branches.last_mut() {
            (last.tokens.end, last.end) = (at, reader.place);
            if name != "endif" && tokens[last.tokens.start].directive().0 == "else" {
                reader.report(at, &format!("`#{name}` follows `#else`"));
            }
        }
        reader.place = conditional.start;
        if name == "endif" {
            reader.close(&conditional, at);
        } else {
            conditional.branches.push(branch);
            open.push(conditional);
        }
    }
    for Conditional { branches, .. } in open {
        reader.report(branches[0].tokens.start, "`#if` has no `#endif`");
        reader.hide_directives(&branches);
    }
    let Surplus { written, implied, first_branch } = reader.surplus;
    if let Some(at) = first_branch.filter(|_| written != 0 && written + implied != 0) {
        reader.report(at, "the branches of this conditional leave different brackets open");
    }
    reader.layout
}

impl<'a> Reader<'_, 'a> {
    fn token(&self, at: Option<usize>) -> &Token<'a> {
        at.and_then(|at| self.tokens.get(at)).unwrap_or(&Token::EDGE)
    }

    fn report(&mut self, at: usize, message: &str) {
        self.layout.faults.push(Diagnostic::syntax(message, self.tokens[at].range()));
    }

    fn hide_directives(&mut self, branches: &[Branch]) {
        let directives = branches.iter().map(|branch| branch.tokens.start..branch.tokens.start + 1);
        self.layout.hidden.extend(directives);
    }

    /// Moves past a token that is no directive.
    fn pass(&mut self, at: usize) {
        let (token, before) = (&self.tokens[at], self.place);
        let mut place = State { is_mid_statement: true, ..before };
        match token.text {
            "(" | "[" | "{" => {
                self.outside.insert(at, before);
                let holds = if token.text == "{" { self.brace_holds() } else { Holds::Values };
                place =
                    State { opener: Some(at), holds, depth: before.depth + 1, ..State::default() };
            }
            ")" | "]" | "}" => {
                let outside = before.opener.and_then(|opener| self.outside.get(&opener));
                let outside = outside.copied().unwrap_or_default();
                let ends_macro =
                    !outside.is_mid_statement && self.token(outside.last).kind == Kind::Macro;
                let is_mid_statement = match token.text {
                    "}" => before.holds != Holds::Statements,
                    _ => !ends_macro,
                };
                let depth = before.depth - 1;
                place = State { depth, is_mid_statement, is_in_enum_head: false, ..outside };
            }
            ";" => {
                (place.is_mid_statement, place.is_in_enum_head) = (false, false);
                if self.token(place.opener).text == "{" {
                    place.holds = Holds::Statements;
                }
            }
            // A label, unless it starts a list of bases or initialisers.
            ":" => {
                place.is_mid_statement = token.starts_line || self.token(before.last).text == ")"
            }
            "enum" => place.is_in_enum_head = true,
            // A macro may be a whole statement.
            _ if token.kind == Kind::Macro && token.starts_line => {
                place.is_mid_statement = before.is_mid_statement;
            }
            _ => {}
        }
        self.place = State { last: Some(at), ..place };
    }

    fn brace_holds(&self) -> Holds {
        match self.token(self.place.last).text {
            _ if self.place.is_in_enum_head => Holds::Enumerators,
            "=" | "," | "(" | "return" => Holds::Values,
            "{" => self.place.holds,
            _ => Holds::Statements,
        }
    }

    /// The first token from `at` on that is no directive.
    fn code_from(&self, at: usize) -> &'a str {
        const FARTHEST: usize = 16;
        let mut rest = self.tokens.iter().skip(at).take(FARTHEST);
        rest.find(|token| token.kind != Kind::Directive).map_or("", |token| token.text)
    }

    fn close(&mut self, conditional: &Conditional, endif: usize) {
        let start = conditional.start;
        let mut live = Vec::new();
        for branch in &conditional.branches {
            let (name, condition) = self.tokens[branch.tokens.start].directive();
            if matches!(name, "if" | "elif") && condition.trim() == "0" {
                self.layout.hidden.push(branch.tokens.start + 1..branch.tokens.end);
            } else if branch.end.last != start.last {
                live.push(branch);
            }
        }
        let first = |branch: &Branch| self.code_from(branch.tokens.start);
        let last = |branch: &Branch| self.token(branch.end.last).text;
        let all = |holds: &dyn Fn(&Branch) -> bool| live.iter().all(|branch| holds(branch));
        let goes_on = |word| matches!(word, "else" | "catch" | "{" | "," | ":" | "=");
        let is_balanced =
            all(&|branch| branch.end.opener == start.opener && branch.end.depth == start.depth);
        let stands_alone = is_balanced
            && all(&|branch| {
                !goes_on(first(branch))
                    || first(branch) == "{" && self.token(start.last).text != ")"
            });
        let next = self.code_from(endif);
        let is_continued =
            goes_on(next) && (next != "{" || !all(&|branch| matches!(last(branch), ";" | "}")));
        let is_whole = stands_alone && !is_continued;
        let ends_in_commas = is_balanced && all(&|branch| last(branch) == ",");

        let is_known = if start.holds == Holds::Enumerators {
            let follows_comma = matches!(self.token(start.last).text, "{" | ",");
            follows_comma && ends_in_commas && !conditional.holds_directives
        } else {
            is_whole
                && start.is_between_statements()
                && all(&|branch| branch.end.is_between_statements())
        };
        let has_statements = live.iter().any(|branch| matches!(last(branch), ";" | "}"));
        let can_follow_each_other = ends_in_commas
            && matches!(self.token(start.last).text, "{" | "," | "(")
            || is_balanced && all(&|branch| first(branch) == ",")
            || is_whole && start.is_between_statements() && has_statements;

        let shows_all = is_known || can_follow_each_other;
        if let Some(shown) = if shows_all { live.last() } else { live.first() } {
            self.place = shown.end;
        }
        if !is_known {
            self.hide_directives(&conditional.branches);
            self.layout.hidden.push(endif..endif + 1);
        }
        if !shows_all {
            self.layout.hidden.extend(live.iter().skip(1).map(|branch| branch.tokens.clone()));
            self.count_surplus(conditional, &live);
        }
    }

    fn count_surplus(&mut self, conditional: &Conditional, live: &[&Branch]) {
        let shown = self.place.depth;
        if let Some(other) = live.iter().find(|branch| branch.end.depth != shown) {
            self.surplus.written += other.end.depth - shown;
            self.surplus.first_branch.get_or_insert(other.tokens.start);
        } else if live.len() == 1 {
            self.surplus.implied += conditional.start.depth - shown;
        }
    }
}
