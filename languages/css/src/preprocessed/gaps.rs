//! The statements that raffia refuses, and their compilers take.

use tenon_sdk::Diagnostic;

use super::statements::Statement;
use crate::parser::without_lone_dashes;
use crate::statements::{self as plain, Holds, at_keyword};
use crate::strict::{self, is_in_brackets};
use crate::tokens::{Kind, Token, span};

/// Whether it uses no variable, and the judge of plain CSS takes it.
pub(super) fn is_css(text: &str, statement: &Statement<'_>) -> bool {
    let Statement { tokens, depth, is_nested, .. } = *statement;
    let place = if is_nested { Holds::Anything } else { Holds::Rules };
    let (has_block, own) = (statement.has_block(), &text[span(tokens)]);
    at_keyword(tokens).is_none_or(|keyword| is_css_keyword(&keyword))
        && !tokens.iter().skip(1).any(|token| matches!(token.text, "$" | "@"))
        && without_lone_dashes(own) == own
        && strict::check(text, &plain::Statement { tokens, has_block, place, level: 0, depth })
            .is_ok()
}

pub(super) fn is_scss(statement: &Statement<'_>, error: &Diagnostic) -> bool {
    let tokens = statement.tokens;
    match at_keyword(tokens) {
        Some(keyword) => is_css_keyword(&keyword) && is_computed(&tokens[2..]),
        // An interpolation can stand for any part of a selector.
        None if statement.has_block() => {
            tokens.iter().any(is_interpolation) && !has_declaration(tokens)
        }
        // The branches of `if()` are those of CSS's function, which raffia lacks.
        None => tokens.iter().any(|token| token.text == "else") && is_in_brackets(tokens, error),
    }
}

pub(super) fn is_less(statement: &Statement<'_>, error: &Diagnostic) -> bool {
    let (tokens, has_block) = (statement.tokens, statement.has_block());
    let has_colon = |at: usize| tokens.get(at).is_some_and(|token| token.text == ":");
    match at_keyword(tokens).as_deref() {
        Some("page") if has_block => true,
        // A variable can hold any text.
        Some(_) if has_colon(2) => tokens.len() > 3 && !has_block,
        Some("import") => false,
        Some(_) => is_computed(&tokens[2..]) && !has_declaration(tokens),
        // A property's name can start with a digit, as the keys of a map often are.
        None if has_colon(1) && !has_block => {
            statement.is_nested && tokens[0].text.starts_with(|first: char| first.is_ascii_digit())
        }
        // raffia lacks several forms of arguments.
        None => {
            let passes_block = tokens.iter().any(|token| token.text == "{");
            let mixes_separators = has_block && tokens.iter().any(|token| token.text == ";");
            passes_block
                || mixes_separators
                || has_block && tokens.iter().any(is_interpolation) && !has_declaration(tokens)
                || matches!(tokens[0].text, "." | "#") && is_in_brackets(tokens, error)
        }
    }
}

fn is_css_keyword(keyword: &str) -> bool {
    matches!(keyword, "charset" | "container" | "import" | "layer" | "media" | "namespace")
        || matches!(keyword, "page" | "property" | "scope" | "supports")
        || keyword.ends_with("keyframes")
}

/// Whether a prelude is known only once it is compiled.
fn is_computed(prelude: &[Token<'_>]) -> bool {
    let is_variable =
        |token: &Token<'_>| matches!(token.text, "$" | "@") || is_interpolation(token);
    prelude.iter().any(is_variable) && !has_declaration(prelude)
}

fn is_interpolation(token: &Token<'_>) -> bool {
    token.kind != Kind::Mark && ["#{", "@{"].iter().any(|opener| token.text.contains(opener))
}

/// Whether a `: ` stands outside brackets, as it does where a declaration lacks its `;`.
fn has_declaration(tokens: &[Token<'_>]) -> bool {
    strict::outside_brackets(tokens).any(|colon| {
        let next = tokens.get(tokens.partition_point(|token| token.start <= colon.start));
        colon.text == ":" && next.is_some_and(|next| next.start > colon.end())
    })
}
