//! Masks the arguments of a macro that are no expressions: `va_arg(a, char *)` → `va_arg(a, a)`.

use std::ops::Range;

use super::code::{Code, Scope};
use super::words::Kind;

/// Masks the call whose name is at `name`. A name in lowercase may be a function's, so it is allowed
/// no more than types and operators.
pub(super) fn mask(code: &mut Code<'_>, name: usize, scope: Scope<'_>) {
    let closer = code.after_call(name) - 1;
    let is_macro = code.kind(name) == Kind::Macro;
    let mut start = name + 2;
    while start <= closer {
        let mut end = start;
        while end < closer && code.text(end) != "," {
            end = code.after_angles(end).unwrap_or(code.after(end));
        }
        if start == end {
            let may_be_empty = end < closer && start > name + 2 || scope == Scope::File;
            if is_macro && (may_be_empty || code.is_defined(name)) && closer > name + 2 {
                let comma = if code.before(start) == "," && !code.is_hidden(start - 1) {
                    start - 1
                } else {
                    end
                };
                if comma < closer {
                    code.blank(comma..comma + 1);
                }
            }
        } else if is_type(code, start..end)
            || is_comparison(code, start..end)
            || start == name + 2 && end < closer && is_arithmetic(code, start..end)
            || is_macro && is_fragment(code, start..end)
        {
            code.write(start..end, "a");
        }
        start = end + 1;
    }
}

fn is_comparison(code: &Code<'_>, tokens: Range<usize>) -> bool {
    matches!(
        (tokens.len(), code.text(tokens.start), code.text(tokens.end - 1)),
        (1, "<" | ">", _) | (2, "<" | ">" | "=" | "!", "=")
    )
}

/// The first argument of `apply(+, a, b)`.
fn is_arithmetic(code: &Code<'_>, tokens: Range<usize>) -> bool {
    let is_sign =
        |at| matches!(code.text(at), "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<" | ">");
    tokens.len() <= 2 && tokens.into_iter().all(is_sign)
}

/// Whether the tokens are a type that cannot be read as an expression.
fn is_type(code: &Code<'_>, tokens: Range<usize>) -> bool {
    let (mut at, mut names, mut has_keyword, mut is_certain) = (tokens.start, 0, false, false);
    while at < tokens.end {
        match (code.kind(at), code.text(at)) {
            (Kind::Type, _) => (has_keyword, is_certain) = (true, true),
            (Kind::Qualifier | Kind::Tag, _) => is_certain = true,
            (Kind::Name | Kind::Macro, _) if matches!(code.before(at), "*" | "&") => return false,
            // The grammars have keywords for the likes of `size_t`.
            (Kind::Name, word) if tokens.len() == 1 => return word.ends_with("_t"),
            (Kind::Macro, _) if at + 1 < tokens.end && code.kind(at + 1) == Kind::Type => {}
            (Kind::Name | Kind::Macro, _) => {
                names += usize::from(code.before(at) != "::" || at == tokens.start + 1)
            }
            (_, "*" | "&") if at > tokens.start => is_certain = true,
            (_, "::") => {}
            (_, "[") if is_certain || code.text(at + 1) == "]" => is_certain = true,
            (_, "(") if code.text(at + 1) == "*" && code.text(at + 2) == ")" => {
                return at > tokens.start;
            }
            (_, "<") if code.after_angles(at).is_some() => {}
            _ => return false,
        }
        at = code.after_angles(at).unwrap_or(code.after(at));
    }
    is_certain && names + usize::from(has_keyword) == 1
}

/// Whether the tokens are an operator, a statement, a declaration or a list of parameters.
fn is_fragment(code: &Code<'_>, tokens: Range<usize>) -> bool {
    let first = tokens.start;
    let is_operator =
        |at| code.kind(at) == Kind::Mark && !matches!(code.text(at), "(" | "{" | "[" | ")");
    if tokens.len() <= 3 && tokens.clone().all(is_operator) {
        return true;
    }
    if code.text(first) == "(" && code.after(first) == tokens.end {
        return tokens.len() == 2
            || starts_declaration(code, first + 1) && code.text(first + 2) != "(";
    }
    let is_statement = matches!(
        code.text(first),
        "return"
            | "break"
            | "continue"
            | "goto"
            | "throw"
            | "if"
            | "for"
            | "while"
            | "do"
            | "using"
    );
    let mut own_tokens = std::iter::successors(Some(first), |&at| Some(code.after(at)));
    is_statement
        || starts_declaration(code, first)
        || own_tokens
            .find(|&at| at >= tokens.end || code.text(at) == ";")
            .is_some_and(|at| at < tokens.end)
        || code.text(first) == "." && code.is_name(first + 1)
}

fn starts_declaration(code: &Code<'_>, first: usize) -> bool {
    if matches!(code.kind(first), Kind::Type | Kind::Qualifier | Kind::Specifier | Kind::Tag) {
        return true;
    }
    let mut last = first;
    while code.text(last + 1) == "::" {
        last += 2;
    }
    let name = code.after_angles(last + 1).unwrap_or(last + 1);
    code.is_name(last) && code.kind(name) == Kind::Name && code.text(name) != code.text(last)
}
