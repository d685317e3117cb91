//! Asks raffia about each statement alone. Given a whole sheet, it would stop at the first error,
//! and read each block around that again and again.

use raffia::ast::Stylesheet;
use raffia::{Parser, Syntax};
use tenon_sdk::{Diagnostic, Document, limits};

use super::gaps;
use super::statements::{Statement, is_custom_property, walk};
use super::tokens::tokens;
use crate::parser::{message, without_lone_dashes};
use crate::statements::at_keyword;
use crate::strict::{MOST_BRACKETS, TREE_BYTES, outside_brackets};
use crate::tokens::{Kind, Token, span};

/// Each token between two commas may be a level of raffia's recursion. A statement with more of
/// them need only be balanced.
const MOST_STEPS: usize = 1000;

pub(crate) fn validate(document: &Document<'_>, syntax: Syntax) -> Vec<Diagnostic> {
    let text = document.text;
    if let Err(excess) = limits::require_room(text, TREE_BYTES) {
        return vec![excess];
    }
    let mut found = Vec::new();
    let mut errors =
        walk(text, syntax, |statement| found.extend(check(text, statement, syntax).err()));
    if errors.iter().any(|error| error.code == limits::CODE) {
        return errors;
    }
    errors.append(&mut found);
    errors.sort_by_key(|error| error.range.start);
    // A stray tag does not turn a plain file into a template.
    let is_plain = |old: &str| !old.trim().is_empty() && !is_template(old, syntax);
    if !errors.is_empty() && is_template(text, syntax) && !document.previous.is_some_and(is_plain) {
        return vec![Diagnostic::dialect("a template")];
    }
    errors
}

/// Whether `text` has front matter, or a tag outside its strings and comments.
fn is_template(text: &str, syntax: Syntax) -> bool {
    let starts_tag = |token: Token<'_>| {
        matches!(
            text.as_bytes()[token.start..],
            [b'{', b'{', ..] | [b'{' | b'<', b'%', b' ' | b'=' | b'-', ..]
        )
    };
    text.lines().next() == Some("---") || tokens(text, syntax).any(starts_tag)
}

fn check(text: &str, statement: &Statement<'_>, syntax: Syntax) -> Result<(), Diagnostic> {
    if statement.tokens[0].text == ";" || is_too_deep(statement) {
        return Ok(());
    }
    if !statement.has_block() {
        missing_terminator(text, statement.tokens, syntax)?;
    }
    let lead = match at_keyword(statement.tokens).as_deref() {
        Some("else" | "elseif") if statement.follows_if => ("@if a{}", ""),
        _ if !statement.is_nested => ("", ""),
        Some("return") if syntax == Syntax::Scss => ("@function a(){", "}"),
        _ => ("&{", "}"),
    };
    let Err(error) = parse(text, statement, lead, syntax) else { return Ok(()) };
    // A mixin can hold keyframes, so any nested rule may be one.
    let is_keyframe =
        || statement.is_nested && parse(text, statement, ("@keyframes a{", "}"), syntax).is_ok();
    let is_gap = match syntax {
        Syntax::Less => gaps::is_less(statement, &error),
        _ => gaps::is_scss(statement, &error),
    };
    if is_gap || is_keyframe() || gaps::is_css(text, statement) {
        return Ok(());
    }
    match statement.tokens {
        // raffia's last guess in Less is a call, so its error would be about a missing `(`.
        [name, colon, ..]
            if syntax == Syntax::Less && name.kind == Kind::Word && colon.text == ":" =>
        {
            let fault = if statement.is_nested { "cannot read this" } else { "no rule holds this" };
            Err(Diagnostic::syntax(format!("{fault} declaration"), span(statement.tokens)))
        }
        _ => Err(error),
    }
}

fn is_too_deep(statement: &Statement<'_>) -> bool {
    let has_code = |token: &Token<'_>| token.kind != Kind::Mark && token.text.contains('{');
    let inner = |token: &Token<'_>| {
        let levels = token.text.bytes().scan(0_usize, |depth, byte| {
            *depth += usize::from(matches!(byte, b'(' | b'[' | b'{'));
            *depth = depth.saturating_sub(usize::from(matches!(byte, b')' | b']' | b'}')));
            Some(*depth)
        });
        levels.max().unwrap_or(0)
    };
    let steps = |token: &Token<'_>| if has_code(token) { token.text.len() } else { 1 };
    let deepest = statement.tokens.iter().filter(|it| has_code(it)).map(inner).max();
    let mut elements = statement.tokens.split(|token| token.text == ",");
    statement.depth + deepest.unwrap_or(0) > MOST_BRACKETS
        || elements.any(|element| element.iter().map(steps).sum::<usize>() > MOST_STEPS)
}

/// raffia lets a value hold a `:`, and so run on over the next declaration.
fn missing_terminator(text: &str, tokens: &[Token<'_>], syntax: Syntax) -> Result<(), Diagnostic> {
    let is_at_rule = at_keyword(tokens).is_some() && tokens.get(2).is_none_or(|it| it.text != ":");
    let is_call = syntax == Syntax::Less && matches!(tokens[0].text, "." | "#" | "&");
    // Less would read two calls as one, of a mixin inside a namespace.
    let starts_call = |token: &&Token<'_>| {
        matches!(token.text, "." | "#")
            && text[..token.start].trim_end_matches([' ', '\t']).ends_with('\n')
    };
    if is_call && let Some(next) = outside_brackets(&tokens[1..]).find(starts_call) {
        return Err(Diagnostic::syntax("is a `;` missing before this call?", next.range()));
    }
    if is_at_rule || is_call || is_custom_property(tokens) {
        return Ok(());
    }
    let is_in_name = |it: char| it.is_alphanumeric() || "-_$@".contains(it);
    let leads_line = |colon: &&Token<'_>| {
        let name = text[..colon.start].trim_end_matches(is_in_name);
        name.trim_end_matches([' ', '\t']).ends_with('\n')
            && !text[name.len()..].starts_with("progid")
    };
    match outside_brackets(tokens).filter(|token| token.text == ":").skip(1).find(leads_line) {
        Some(colon) => {
            let message = "unexpected `:`: is a `;` missing before this property?";
            Err(Diagnostic::syntax(message, colon.range()))
        }
        None => Ok(()),
    }
}

/// Parses the statement as a sheet of its own, between `before` and `after`.
fn parse(
    text: &str,
    statement: &Statement<'_>,
    (before, after): (&str, &str),
    syntax: Syntax,
) -> Result<(), Diagnostic> {
    let range = span(statement.tokens);
    let end = if statement.has_block() { " {}" } else { ";" };
    // Vue and Angular still take these combinators, which CSS has dropped.
    let own = text[range.clone()].replace("/deep/", " deep ").replace(">>>", " a ");
    let source = [before, &without_lone_dashes(&own), end, after].concat();
    let mut parser = Parser::new(&source, syntax);
    let error = parser.parse::<Stylesheet<'_>>().err();
    let Some(error) = error.as_ref().or(parser.recoverable_errors().first()) else { return Ok(()) };
    let place = |offset: usize| {
        text.floor_char_boundary((range.start + offset.saturating_sub(before.len())).min(range.end))
    };
    let start = place(error.span.start);
    Err(Diagnostic::syntax(message(&error.kind), start..place(error.span.end).max(start)))
}
