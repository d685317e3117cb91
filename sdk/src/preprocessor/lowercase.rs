//! Finds the macros that are spelled like plain names, by where they stand.
//!
//! One word in a place where no name can be could be a slip. A name that stands so twice is an idiom.

use rustc_hash::FxHashSet;

use super::code::{Code, Flavor};
use super::words::{self, Kind};

pub(super) fn macros<'a>(code: &Code<'a>) -> FxHashSet<&'a str> {
    let (mut seen, mut macros) = (FxHashSet::default(), FxHashSet::default());
    let mut depth = 0_usize;
    for at in 0..code.len() {
        let word = code.text(at);
        match word {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ if !is_plain(code, at) => {}
            _ if depth == 0 && is_call_outside_functions(code, at) => macros.extend([word]),
            _ if stands_before_type(code, at) && words::is_specifier(word) => macros.extend([word]),
            _ if stands_before_type(code, at) || depth > 0 && is_unended_statement(code, at) => {
                macros.extend(seen.replace(word));
            }
            _ => {}
        }
    }
    macros
}

fn is_plain(code: &Code<'_>, at: usize) -> bool {
    code.kind(at) == Kind::Name && !matches!(code.text(at), "final" | "override")
}

fn starts_statement(code: &Code<'_>, at: usize) -> bool {
    let before = code.token(at.wrapping_sub(1));
    code.token(at).starts_line
        && (before.kind == Kind::Directive || matches!(before.text, ";" | "{" | "}" | ")"))
}

/// `local int f()`
fn stands_before_type(code: &Code<'_>, at: usize) -> bool {
    !code.token(at + 1).starts_line
        && code.kind(at.wrapping_sub(1)) != Kind::Tag
        && (matches!(code.kind(at + 1), Kind::Type | Kind::Tag)
            || is_plain(code, at + 1) && (is_plain(code, at + 2) || code.text(at + 2) == "*"))
}

/// `define_list(names, char *);`
fn is_call_outside_functions(code: &Code<'_>, at: usize) -> bool {
    let end = code.after_call(at);
    starts_statement(code, at) && code.before(at) != ")" && end > at + 1 && code.text(end) == ";"
}

/// `get_argument(int, a)` with no `;`, or `attempt {`. In C++ these can head a member.
fn is_unended_statement(code: &Code<'_>, at: usize) -> bool {
    let end = code.after_call(at);
    let next = code.token(end);
    let starts_another =
        next.starts_line && end > at + 1 && (code.is_word(end) || next.text == "}");
    let is_member = code.flavor != Flavor::C && (next.text == "{" || next.kind != Kind::Name);
    starts_statement(code, at) && (starts_another || next.text == "{") && !is_member
}
