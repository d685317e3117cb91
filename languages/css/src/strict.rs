//! Asks raffia about each statement alone. Given a whole sheet, it would stop at the first error,
//! and blame the outermost rule around that.

use raffia::ast::{AtRule, Declaration, KeyframeSelector, SelectorList};
use raffia::{Parse, Parser, Spanned, Syntax};
use tenon_sdk::{Diagnostic, Document, Mask, Part, Parts, limits};

use crate::parser;
use crate::statements::{Holds, Statement, at_keyword, unexpected, walk};
use crate::tokens::{Kind, Token, span, tokens};

/// raffia reads some brackets several times at each level. Deeper ones need only be balanced.
pub(crate) const MOST_BRACKETS: usize = 8;

/// What the tokens and raffia take for each punctuation mark.
pub(crate) const TREE_BYTES: usize = 400;

static PARTS: Parts = Parts::new();

pub(crate) fn validate(document: &Document<'_>) -> Vec<Diagnostic> {
    let bare = without_html_comment(document.text);
    let text = bare.as_deref().unwrap_or(document.text);
    if let Err(excess) = limits::require_room(text, TREE_BYTES) {
        return vec![excess];
    }
    let mut cuts = Vec::new();
    let errors = errors(text, |start| cuts.push(start));
    if errors.is_empty() {
        cuts.push(text.len());
        let part = |&[start, end]: &[usize; 2]| Part { whole: start..end, inner: start..end };
        PARTS.remember(document, (), || cuts.array_windows().map(part).collect());
        return errors;
    }
    // A stray tag does not turn a plain file into a template.
    let was_plain =
        || document.previous.is_some_and(|old| !old.trim().is_empty() && dialect(old).is_none());
    match dialect(text) {
        Some(name) if errors[0].code != limits::CODE && !was_plain() => {
            vec![Diagnostic::dialect(name)]
        }
        _ => errors,
    }
}

/// `text` without the `<!--` and `-->` around it, which CSS ignores and older pages still write.
pub(crate) fn without_html_comment(text: &str) -> Option<String> {
    let (start, end) = (text.len() - text.trim_ascii_start().len(), text.trim_ascii_end().len());
    if !text[start..].starts_with("<!--") {
        return None;
    }
    let mut mask = Mask::new(text);
    mask.blank(start..start + "<!--".len());
    if let Some(rest) = text[..end].strip_suffix("-->") {
        mask.blank(rest.len()..end);
    }
    mask.finish()
}

/// Judges an edit by the one top-level rule that it changed.
pub(crate) fn stays_valid(document: &Document<'_>) -> bool {
    PARTS.stays_valid(document, |(), part| {
        let is_closed = tokens(part.text).last().is_some_and(|last| matches!(last.text, "}" | ";"));
        is_closed && errors(part.text, |_| {}).is_empty()
    })
}

/// `on_top_level` is told where each statement outside all blocks starts.
fn errors(text: &str, mut on_top_level: impl FnMut(usize)) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut errors = walk(text, |statement| {
        if statement.level == 0 {
            on_top_level(span(statement.tokens).start);
        }
        found.extend(check(text, statement).err());
    });
    if errors.iter().all(|error| error.code != limits::CODE) {
        errors.append(&mut found);
        errors.sort_by_key(|error| error.range.start);
    }
    errors
}

pub(crate) fn check(text: &str, statement: &Statement<'_>) -> Result<(), Diagnostic> {
    let range = span(statement.tokens);
    if statement.depth > MOST_BRACKETS || statement.is_empty() {
        return Ok(());
    }
    if text[range.clone()].starts_with("//") {
        return Err(Diagnostic::syntax("CSS has no `//` comments: use `/* … */`", range));
    }
    if let Some(keyword) = at_keyword(statement.tokens) {
        return at_rule(text, statement, &keyword);
    }
    match (statement.place, statement.has_block) {
        (Holds::Keyframes, true) => keyframe_selectors(text, statement.tokens),
        (_, true) => match parse::<SelectorList<'_>>(&text[range.clone()], range.start) {
            Err(error) if is_forgiven(statement.tokens, &error) => Ok(()),
            verdict => verdict,
        },
        (Holds::Anything, false) => declaration(text, statement.tokens),
        (_, false) => Err(Diagnostic::syntax("expected a rule, with a block in `{}`", range)),
    }
}

fn at_rule(text: &str, statement: &Statement<'_>, keyword: &str) -> Result<(), Diagnostic> {
    let range = span(statement.tokens);
    let source = [&text[range.clone()], if statement.has_block { "{}" } else { ";" }].concat();
    let Err(mut error) = parse::<AtRule<'_>>(&source, range.start) else { return Ok(()) };
    error.range = error.range.start.min(range.end)..error.range.end.min(range.end);
    let is_known_gap = match (keyword, statement.tokens) {
        // A container may be asked for by its name alone.
        ("container", [_, _, name]) => statement.has_block && name.kind == Kind::Word,
        ("container" | "supports" | "import", _) => is_in_brackets(statement.tokens, &error),
        _ => false,
    };
    if is_known_gap { Ok(()) } else { Err(error) }
}

fn keyframe_selectors(text: &str, tokens: &[Token<'_>]) -> Result<(), Diagnostic> {
    const RANGES: &[&str] =
        &["cover", "contain", "entry", "exit", "entry-crossing", "exit-crossing"];
    for selector in tokens.split(|token| token.text == ",") {
        let range = match selector {
            [] => return Err(Diagnostic::syntax("expected a keyframe selector", span(tokens))),
            [name, offset] if RANGES.contains(&name.text) => offset.range(),
            _ => span(selector),
        };
        parse::<KeyframeSelector<'_>>(&text[range.clone()], range.start)?;
    }
    Ok(())
}

fn declaration(text: &str, tokens: &[Token<'_>]) -> Result<(), Diagnostic> {
    let tokens = match tokens {
        // Old sheets address Internet Explorer with `*zoom: 1`.
        [star, name, ..] if star.text == "*" && star.end() == name.start => &tokens[1..],
        // Tailwind clears its whole theme so.
        [dashes, star, ..] if dashes.text == "--" && star.text == "*" => return Ok(()),
        _ => tokens,
    };
    let range = span(tokens);
    let value = tokens.get(2..).unwrap_or_default();
    let is_free = tokens.first().is_some_and(|name| name.text.starts_with("--"))
        || value.iter().any(|token| token.text.eq_ignore_ascii_case("progid"));
    if !is_free && let Some(colon) = outside_brackets(value).find(|token| token.text == ":") {
        let Diagnostic { message, range, .. } = unexpected(colon);
        return Err(Diagnostic::syntax(
            message + ": is a `;` missing before this property?",
            range,
        ));
    }
    variables(value)?;
    match parse::<Declaration<'_>>(&text[range.clone()], range.start) {
        Err(error) if is_in_brackets(value, &error) => Ok(()),
        // Brackets with no function's name are valid syntax too.
        Err(error)
            if error.range.start >= span(value).start && text[error.range.clone()] == *"(" =>
        {
            Ok(())
        }
        Err(error) if is_free && error.range.start >= span(value).start && !value.is_empty() => {
            Ok(())
        }
        verdict => verdict,
    }
}

/// Each `var(` takes a custom property's name, and then a `,` or `)`.
fn variables(value: &[Token<'_>]) -> Result<(), Diagnostic> {
    for (index, [function, open, name]) in value.array_windows().enumerate() {
        if function.text != "var" || open.text != "(" || function.end() != open.start {
            continue;
        }
        let next = value.get(index + 3).map_or("", |next| next.text);
        // The name may come from a function, such as `ident()`.
        let is_named = name.text.starts_with("--") && matches!(next, "," | ")") || next == "(";
        if !is_named {
            return Err(Diagnostic::syntax(
                "expected `var(--name)` or `var(--name, …)`",
                name.range(),
            ));
        }
    }
    Ok(())
}

/// CSS lets a function or a condition hold any tokens, and gains new ones each year. raffia knows
/// only some, so its errors there do not count.
pub(crate) fn is_in_brackets(tokens: &[Token<'_>], error: &Diagnostic) -> bool {
    let before = tokens.iter().take_while(|token| token.start < error.range.start);
    before.map(|token| depth_change(token)).sum::<isize>() > 0
}

/// In `:is()` and `:where()`, CSS drops a selector that it cannot read, and keeps the rule. raffia
/// also allows `::part()` only one name.
fn is_forgiven(tokens: &[Token<'_>], error: &Diagnostic) -> bool {
    let mut open = Vec::new();
    let pairs = tokens.array_windows().take_while(|[_, token]| token.start < error.range.start);
    for [name, token] in pairs {
        match token.text {
            "(" => open.push(name.text),
            ")" => drop(open.pop()),
            _ => {}
        }
    }
    open.iter().any(|name| matches!(*name, "is" | "where" | "part"))
}

/// The tokens that no bracket encloses.
pub(crate) fn outside_brackets<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = &'a Token<'a>> {
    let mut depth = 0;
    tokens.iter().filter(move |token| {
        depth += depth_change(token);
        depth == 0
    })
}

pub(crate) fn depth_change(token: &Token<'_>) -> isize {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// Parses all of `source`, which stands at `offset`.
fn parse<'s, Node: Parse<'s, 's> + Spanned>(
    source: &'s str,
    offset: usize,
) -> Result<(), Diagnostic> {
    let mut parser = Parser::new(source, Syntax::Css);
    let diagnostic = |error: &raffia::error::Error| {
        let start = source.floor_char_boundary(error.span.start);
        let end = source.ceil_char_boundary(error.span.end).max(start);
        Diagnostic::syntax(parser::message(&error.kind), offset + start..offset + end)
    };
    let node = parser.parse::<Node>().map_err(|error| diagnostic(&error))?;
    if let Some(error) = parser.recoverable_errors().first() {
        return Err(diagnostic(error));
    }
    let end = source.ceil_char_boundary(node.span().end);
    match tokens(&source[end..]).find(|token| token.text != ";") {
        Some(surplus) => Err(unexpected(&Token { start: offset + end + surplus.start, ..surplus })),
        None => Ok(()),
    }
}

/// The dialect whose marks stand outside the strings and comments of `text`.
fn dialect(text: &str) -> Option<&'static str> {
    tokens(text).find_map(|token| match text.as_bytes()[token.start..] {
        [b'{', b'{' | b'%', ..] | [b'<', b'%' | b'?', ..] | [b'$', b'{', ..] => Some("a template"),
        [b'$', b'(' | b'a'..=b'z' | b'A'..=b'Z', ..] | [b'#', b'{', ..] => {
            Some("CSS with a preprocessor's variables")
        }
        _ => None,
    })
}
