//! Splits a style sheet at its braces and semicolons, without recursion.

use tenon_sdk::Diagnostic;
use tenon_sdk::limits::{self, Gauge};

use crate::tokens::{Kind, Token, tokens};

/// What a block may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Rules,
    Keyframes,
    /// Declarations and nested rules.
    Anything,
}

/// A declaration, or a rule up to its block.
pub(crate) struct Statement<'a> {
    /// At least one. Their brackets are balanced, and their strings closed.
    pub tokens: &'a [Token<'a>],
    /// Whether a `{` follows.
    pub has_block: bool,
    /// What the block around it may hold.
    pub place: Holds,
    /// How many blocks are around it.
    pub level: usize,
    /// How deeply its own brackets nest.
    pub depth: usize,
}

impl Statement<'_> {
    /// Whether it is a lone `;`.
    pub fn is_empty(&self) -> bool {
        matches!(self.tokens, [only] if only.text == ";")
    }
}

/// Gives each statement to `visit`, and returns the faults in brackets, strings and comments.
pub(crate) fn walk(text: &str, mut visit: impl FnMut(&Statement<'_>)) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut blocks: Vec<(Token<'_>, Holds)> = Vec::new();
    let (mut own, mut brackets) = (Vec::new(), Vec::<Token<'_>>::new());
    let (mut depth, mut fault, mut gauge) = (0, None, Gauge::default());
    let end = Token { kind: Kind::Mark, text: "", start: text.len() };
    for token in tokens(text).chain([end]) {
        let innermost = brackets.last().map(|opener| opener.text);
        let ends_statement = match token.text {
            "" => true,
            ";" => innermost.is_none(),
            "{" => !takes_braces(&own, innermost.is_some()),
            "}" => innermost != Some("{"),
            _ => false,
        };
        if !ends_statement {
            match (innermost, token.text) {
                (_, "(" | "[" | "{") => brackets.push(token),
                (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => drop(brackets.pop()),
                (_, ")" | "]") => fault = fault.or_else(|| Some(unexpected(&token))),
                (_, ",") if brackets.is_empty() => gauge.end_element(),
                (_, "+" | "-" | "*" | "/") => gauge.step(1),
                _ if token.kind == Kind::Unclosed => {
                    fault = fault.or_else(|| Some(unclosed(&token)))
                }
                _ => {}
            }
            depth = depth.max(brackets.len());
            if blocks.len() + depth > limits::MOST_LEVELS || gauge.is_past_limit() {
                return vec![limits::too_deep(token.start)];
            }
            own.push(token);
            continue;
        }
        let place = blocks.last().map_or(Holds::Rules, |(_, holds)| *holds);
        let has_block = token.text == "{";
        if own.is_empty() && token.text == ";" {
            own.push(token);
        }
        if let Some(error) = fault.take().or_else(|| brackets.last().map(unclosed)) {
            errors.push(error);
        } else if !own.is_empty() {
            visit(&Statement { tokens: &own, has_block, place, level: blocks.len(), depth });
        } else if has_block {
            errors.push(Diagnostic::syntax("expected a selector before `{`", token.range()));
        }
        if has_block {
            blocks.push((token, holds(&own, place)));
        } else if token.text == "}" && blocks.pop().is_none() {
            errors.push(unexpected(&token));
        }
        if blocks.len() > limits::MOST_LEVELS {
            return vec![limits::too_deep(token.start)];
        }
        own.clear();
        brackets.clear();
        (depth, gauge) = (0, Gauge::default());
    }
    errors.extend(blocks.last().map(|(opener, _)| unclosed(opener)));
    errors
}

/// The name of the at-rule that `tokens` start, in lower case.
pub(crate) fn at_keyword(tokens: &[Token<'_>]) -> Option<String> {
    match tokens {
        [at, name, ..] if at.text == "@" && name.kind == Kind::Word && at.end() == name.start => {
            Some(name.text.to_ascii_lowercase())
        }
        _ => None,
    }
}

/// Whether a `{` after `tokens` is part of a value: that of a custom property, or an argument.
fn takes_braces(tokens: &[Token<'_>], is_in_brackets: bool) -> bool {
    match tokens {
        [name, colon, ..] if name.text.starts_with("--") && colon.text == ":" => true,
        [_, colon, .., last] => {
            is_in_brackets && colon.text == ":" && matches!(last.text, "(" | ",")
        }
        _ => false,
    }
}

fn holds(head: &[Token<'_>], place: Holds) -> Holds {
    match at_keyword(head).as_deref() {
        Some("media" | "supports" | "layer" | "container") => place,
        Some(name) if name.ends_with("keyframes") => Holds::Keyframes,
        _ => Holds::Anything,
    }
}

pub(crate) fn unexpected(token: &Token<'_>) -> Diagnostic {
    Diagnostic::syntax(format!("unexpected `{}`", token.text), token.range())
}

pub(crate) fn unclosed(token: &Token<'_>) -> Diagnostic {
    let opener =
        if token.text.starts_with("/*") { "/*" } else { token.text.get(..1).unwrap_or("") };
    Diagnostic::syntax(
        format!("`{opener}` is never closed"),
        token.start..token.start + opener.len(),
    )
}
