//! Asks gosyn about each declaration alone, since it stops at its first error.

use std::ops::Range;
use std::panic::catch_unwind;

use tenon_sdk::limits::{self, Gauge};
use tenon_sdk::{Diagnostic, Document, Lexeme, Part, Parts};

use crate::lexicon::{can_end_statement, code};

/// What gosyn takes for each punctuation mark.
const TREE_BYTES: usize = 600;

/// With these weights, the gauge allows 1,000 lexemes in a chain, and 8 type declarations inside
/// each other. gosyn reads some of those twice at each level.
const STEPS_PER_LEXEME: usize = 16;
const STEPS_PER_TYPE: usize = 1900;

/// What stands before a declaration, to make it a file.
const PACKAGE: &str = "package p;";

static PARTS: Parts = Parts::new();

pub(crate) fn validate(document: &Document<'_>) -> Vec<Diagnostic> {
    let text = document.text;
    if let Err(excess) = limits::require_room(text, TREE_BYTES) {
        return vec![excess];
    }
    // The grammar is still asked, so this shortcut cannot be the pack's `stays_valid`.
    if PARTS.stays_valid(document, |(), part| stands_alone(part.text)) {
        return Vec::new();
    }
    let pieces = pieces(text);
    let mut errors = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let prefix = if index == 0 { "" } else { PACKAGE };
        if let Some((message, offset)) = first_error(prefix, &text[piece.clone()]) {
            let start = piece.start + offset;
            errors.push(Diagnostic::syntax(message, start..text.ceil_char_boundary(start + 1)));
        }
    }
    // A stray action does not turn a plain file into a template.
    let was_plain =
        || document.previous.is_some_and(|old| !old.trim().is_empty() && !is_template(old));
    if errors.is_empty() {
        let part = |piece: Range<usize>| Part { whole: piece.clone(), inner: piece };
        PARTS.remember(document, (), || pieces.into_iter().skip(1).map(part).collect());
    } else if is_template(text) && !was_plain() {
        return vec![Diagnostic::dialect("a template")];
    }
    errors
}

/// Whether gosyn finds no fault with these declarations.
pub(crate) fn is_valid(declarations: &str) -> bool {
    first_error(PACKAGE, declarations).is_none()
}

/// Whether these declarations are valid, and cannot run on into the next.
fn stands_alone(text: &str) -> bool {
    let is_closed = |last: Lexeme<'_>| {
        can_end_statement(text, &last) && code(&format!("{}a", &text[last.start..])).count() == 2
    };
    code(text).next().is_some_and(|first| starts_declaration(&first))
        && text.ends_with('\n')
        && code(text).last().is_some_and(is_closed)
        && is_valid(text)
}

fn starts_declaration(lexeme: &Lexeme<'_>) -> bool {
    matches!(lexeme.text, "func" | "type" | "var" | "const")
}

/// The package clause with the imports, and then each declaration that starts a line.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let (mut cuts, mut depth, mut is_complete) = (vec![0], 0_usize, false);
    for lexeme in code(text) {
        let starts_line = text[..lexeme.start].ends_with('\n');
        if depth == 0 && is_complete && starts_line && starts_declaration(&lexeme) {
            cuts.push(lexeme.start);
        }
        match lexeme.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_complete = depth == 0 && can_end_statement(text, &lexeme);
    }
    cuts.push(text.len());
    cuts.array_windows().map(|&[start, end]| start..end).collect()
}

/// gosyn's message, and its offset in `text`. What gosyn cannot judge is left to the grammar.
fn first_error(prefix: &str, text: &str) -> Option<(String, usize)> {
    let line = on_one_line(prefix, text)?;
    // gosyn panics on a few faults, such as `a[1:2:3:4]`.
    let error = catch_unwind(|| gosyn::parse_source(&line).err()).ok()??;
    let (message, (_, column)) = match error.downcast_ref::<gosyn::Error>()? {
        gosyn::Error::UnexpectedToken { location, .. } => (None, *location),
        gosyn::Error::Else { reason, .. } if reason == "too many depth" => return None,
        gosyn::Error::Else { reason, location, .. } => (Some(reason.clone()), *location),
        gosyn::Error::IO(_) => return None,
    };
    let mut offset = line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
    // An error with a reason is placed a token late, which can be on the next line.
    if message.is_some()
        && let Some((before, after)) = line[..offset].rsplit_once(';')
        && code(after).nth(1).is_none()
    {
        offset = before.len();
    }
    let offset = text.floor_char_boundary(offset.saturating_sub(prefix.len()));
    let rest = &text[offset..];
    let message = message.unwrap_or_else(|| match code(rest).next() {
        _ if prefix.is_empty() && code(text).next().is_none_or(|it| it.text != "package") => {
            "expected `package`".to_owned()
        }
        Some(found) if !rest[..found.start].contains('\n') => {
            format!("unexpected `{}`", found.text.lines().next().unwrap_or_default())
        }
        _ => "unexpected end of line".to_owned(),
    });
    Some((message, offset.min(text.trim_end().len())))
}

/// The same code at the same offsets, on one line, since gosyn miscounts lines. `None` where it
/// holds nothing, or is too deep for gosyn.
///
/// ```text
/// f(a, // b⏎c)⏎    becomes    f(a,      c);
/// ```
fn on_one_line(prefix: &str, text: &str) -> Option<String> {
    let mut line = String::with_capacity(prefix.len() + text.len() + 1);
    line.push_str(prefix);
    let (mut gauge, mut branches, mut is_in_import) = (Gauge::default(), 0, false);
    let mut lexemes = code(text).peekable();
    lexemes.peek()?;
    while let Some(lexeme) = lexemes.next() {
        line.extend(std::iter::repeat_n(
            ' ',
            (prefix.len() + lexeme.start).saturating_sub(line.len()),
        ));
        is_in_import = lexeme.text == "import" || is_in_import && !starts_declaration(&lexeme);
        // gosyn wants the `;` that `import ("a")` may leave out.
        if is_in_import && lexeme.text == ")" && line.trim_end().ends_with(['"', '`']) {
            line.push(';');
        }
        line.extend(lexeme.text.chars().map(|it| if it == '\n' { ' ' } else { it }));
        match lexeme.text.as_bytes() {
            b"(" => gauge.open(b')'),
            b"[" => gauge.open(b']'),
            b"{" => gauge.open(b'}'),
            &[closer @ (b')' | b']' | b'}')] => gauge.close(closer),
            b"," | b";" => gauge.end_element(),
            b"type" => gauge.step(STEPS_PER_TYPE),
            // The `;` of `else if a; b {` ends no chain, so these are counted apart.
            b"else" => branches += 1,
            _ => gauge.step(STEPS_PER_LEXEME),
        }
        if gauge.is_past_limit() || branches > limits::MOST_LEVELS {
            return None;
        }
        let gap = |next: &Lexeme<'_>| &text[lexeme.range().end..next.start];
        if lexemes.peek().is_none_or(|next| gap(next).contains('\n'))
            && can_end_statement(text, &lexeme)
        {
            line.push(';');
            gauge.end_statement();
        }
    }
    Some(line)
}

/// Whether an action, such as `{{ .Name }}` or `{{if a}}`, stands outside strings and comments.
fn is_template(text: &str) -> bool {
    let starts_action = |lexeme: Lexeme<'_>| {
        let Some(action) = text[lexeme.start..].strip_prefix("{{") else { return false };
        let action = action.trim_start_matches(['-', ' ']);
        action.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic))
            || ["$", "if ", "range ", "template "].iter().any(|word| action.starts_with(word))
    };
    text.contains("{{") && code(text).any(starts_action)
}
