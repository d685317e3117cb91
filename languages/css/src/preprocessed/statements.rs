//! Splits a sheet at its braces and semicolons, without recursion.

use raffia::Syntax;
use tenon_sdk::{Diagnostic, limits};

use super::tokens::tokens;
use crate::statements::{at_keyword, unclosed, unexpected};
use crate::tokens::{Kind, Token};

/// A declaration or a call, or a rule up to its block.
pub(super) struct Statement<'a> {
    /// At least one. Their brackets are balanced, and their strings closed.
    pub tokens: &'a [Token<'a>],
    /// The comments after the first of them.
    pub comments: &'a [Token<'a>],
    /// The `;`, `{` or `}` after it. It is empty at the end of the text.
    pub end: Token<'a>,
    pub is_nested: bool,
    /// Whether it follows the block of an `@if` or `@else if`.
    pub follows_if: bool,
    /// How deeply its own brackets nest.
    pub depth: usize,
}

impl Statement<'_> {
    pub fn has_block(&self) -> bool {
        self.end.text == "{"
    }
}

/// Gives each statement to `visit`, and returns the faults in brackets, strings and comments. A
/// `;` that ends nothing is a statement of its own.
pub(super) fn walk(
    text: &str,
    syntax: Syntax,
    mut visit: impl FnMut(&Statement<'_>),
) -> Vec<Diagnostic> {
    let (mut errors, mut blocks) = (Vec::new(), Vec::new());
    let (mut own, mut comments, mut brackets) = (Vec::new(), Vec::new(), Vec::<Token<'_>>::new());
    let (mut depth, mut fault, mut follows_if) = (0, None, false);
    let end = Token { kind: Kind::Mark, text: "", start: text.len() };
    for token in tokens(text, syntax).chain([end]) {
        let innermost = brackets.last().map(|opener| opener.text);
        // In Less, a `;` can part arguments, and an argument can be a block.
        let is_argument = innermost.is_some() && syntax == Syntax::Less;
        let ends_statement = match token.text {
            "" => true,
            ";" => {
                innermost.is_none()
                    || !is_argument && !is_custom_property(&own) && !parts_if(&own, &brackets)
            }
            "{" => !is_argument && !is_custom_property(&own),
            "}" => innermost != Some("{"),
            _ => false,
        };
        if token.kind == Kind::Comment {
            comments.extend(own.first().map(|_| token));
            continue;
        }
        if !ends_statement {
            match (innermost, token.text) {
                (_, "(" | "[" | "{") => brackets.push(token),
                (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => drop(brackets.pop()),
                (_, ")" | "]") => fault = fault.or_else(|| Some(unexpected(&token))),
                _ if token.kind == Kind::Unclosed => {
                    fault = fault.or_else(|| Some(unclosed(&token)));
                }
                _ => {}
            }
            depth = depth.max(brackets.len());
            if blocks.len() + depth > limits::MOST_LEVELS {
                return vec![limits::too_deep(token.start)];
            }
            own.push(token);
            continue;
        }
        if own.is_empty() && token.text == ";" {
            own.push(token);
        }
        if let Some(error) = fault.take().or_else(|| brackets.last().map(unclosed)) {
            errors.push(error);
        } else if !own.is_empty() {
            let (tokens, comments, is_nested) = (&own[..], &comments[..], !blocks.is_empty());
            visit(&Statement { tokens, comments, end: token, is_nested, follows_if, depth });
        } else if token.text == "{" {
            errors.push(Diagnostic::syntax("expected a selector before `{`", token.range()));
        }
        follows_if = false;
        match token.text {
            "{" if blocks.len() >= limits::MOST_LEVELS => {
                return vec![limits::too_deep(token.start)];
            }
            "{" => blocks.push((token, is_if(&own))),
            "}" => match blocks.pop() {
                Some((_, is_if)) => follows_if = is_if,
                None => errors.push(unexpected(&token)),
            },
            _ => {}
        }
        own.clear();
        comments.clear();
        brackets.clear();
        depth = 0;
    }
    errors.extend(blocks.last().map(|(opener, _)| unclosed(opener)));
    errors
}

pub(super) fn is_custom_property(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [name, colon, ..] if name.text.starts_with("--") && colon.text == ":")
}

/// Whether a `;` parts the branches of an `if(a: b; else: c)`.
fn parts_if(own: &[Token<'_>], brackets: &[Token<'_>]) -> bool {
    let opener = brackets.last().map_or(0, |opener| opener.start);
    let name = own.partition_point(|token| token.start < opener).checked_sub(1);
    name.is_some_and(|name| own[name].text == "if" && name > 1)
}

fn is_if(head: &[Token<'_>]) -> bool {
    match at_keyword(head).as_deref() {
        Some("if" | "elseif") => true,
        Some("else") => head.len() > 2,
        _ => false,
    }
}
