//! Checks the directives, which the grammar takes one by one wherever they stand.

use std::ops::Range;

use tenon_sdk::{Conditionals, Diagnostic, Severity};

use crate::tokens::{Token, tokens};

const OTHER_NAMES: &[&str] =
    &["define", "undef", "line", "pragma", "nullable", "error", "warning", "r", "load"];

pub(crate) fn errors(text: &str) -> Vec<Diagnostic> {
    if !text.contains('#') {
        return Vec::new();
    }
    let mut errors = Vec::new();
    // Each `#if`, with whether its `#else` has come, and each `#region`.
    let (mut conditions, mut regions) = (Vec::<(Token<'_>, bool)>::new(), Vec::new());
    for token in tokens(text) {
        let Some((name, rest)) = token.directive() else { continue };
        if let Some(message) = misspelling(text, token, name, rest) {
            errors.push(Diagnostic::syntax(message, token.range()));
        }
        let lacks = match (name, conditions.last_mut()) {
            ("if", _) => {
                conditions.push((token, false));
                None
            }
            ("elif" | "else", Some((_, has_else @ false))) => {
                *has_else = name == "else";
                None
            }
            ("elif" | "else", _) => Some("#if"),
            ("endif", _) => conditions.pop().map_or(Some("#if"), |_| None),
            ("region", _) => {
                regions.push(token);
                None
            }
            ("endregion", _) => regions.pop().map_or(Some("#region"), |_| None),
            _ => None,
        };
        errors.extend(lacks.map(|lacks| unmatched(token, name, lacks)));
    }
    errors.extend(conditions.into_iter().map(|(token, _)| unmatched(token, "if", "#endif")));
    errors.extend(regions.into_iter().map(|token| unmatched(token, "region", "#endregion")));
    errors.sort_by_key(|error| error.range.start);
    errors
}

/// A `#region` counts too, since it needs its end.
pub(crate) fn conditionals(text: &str) -> Vec<Vec<Range<usize>>> {
    let mut all = Conditionals::default();
    for token in if text.contains('#') { tokens(text) } else { Vec::new() } {
        let tag = token.start..token.start + token.text.trim_end().len();
        match token.directive().map_or("", |(name, _)| name) {
            "if" | "region" => all.open(tag),
            "elif" | "else" => all.part(tag),
            "endif" | "endregion" => all.close(tag),
            _ => {}
        }
    }
    all.finish()
}

fn unmatched(token: Token<'_>, name: &str, lacks: &str) -> Diagnostic {
    let message = format!("this `#{name}` has no `{lacks}`");
    Diagnostic::new(Severity::Syntax, Diagnostic::UNBALANCED, message, token.range())
}

fn misspelling(text: &str, token: Token<'_>, name: &str, rest: &str) -> Option<&'static str> {
    let before = text[..token.start].trim_end_matches(|c: char| {
        c == '\u{feff}' || c.is_whitespace() && !matches!(c, '\n' | '\r')
    });
    match name {
        _ if !before.is_empty() && !before.ends_with(['\n', '\r']) => {
            Some("a directive must start its line")
        }
        "if" | "elif" if !is_condition(rest) => Some("this is no condition"),
        "else" | "endif" if !rest.is_empty() => Some("only a comment can follow this directive"),
        "if" | "elif" | "else" | "endif" | "region" | "endregion" => None,
        "" if rest.starts_with(['!', ':']) => None,
        _ if OTHER_NAMES.contains(&name) => None,
        _ => Some("unknown directive"),
    }
}

/// Whether names and operators take turns in `text`, within paired parentheses.
fn is_condition(text: &str) -> bool {
    let (mut rest, mut depth, mut wants_name) = (text, 0_usize, true);
    while let Some(first) = rest.chars().next() {
        let name = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let is_operator = ["&&", "||", "==", "!="].iter().any(|mark| rest.starts_with(mark));
        let mut length = 1;
        match first {
            '!' if wants_name => {}
            '(' if wants_name => depth += 1,
            ')' if !wants_name && depth > 0 => depth -= 1,
            _ if wants_name && name > 0 => (length, wants_name) = (name, false),
            _ if !wants_name && is_operator => (length, wants_name) = (2, true),
            _ => return false,
        }
        rest = rest[length..].trim_start();
    }
    depth == 0 && !wants_name
}
