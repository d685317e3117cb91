//! Judges a text with protox's parser, unless it is a template.

use tenon_sdk::{Diagnostic, Document, Lexeme, Mask, limits};

use crate::{clashes, editions};

/// What the parser and its descriptors take for each punctuation mark.
const TREE_BYTES: usize = 1000;

pub(crate) fn validate(document: &Document<'_>) -> Vec<Diagnostic> {
    let found = errors(document.text);
    // An edit cannot turn a plain file into a template.
    let is_template = found.first().is_some_and(|first| first.code == "syntax")
        && has_tags(document.text)
        && document.previous.is_none_or(has_tags);
    if is_template { vec![Diagnostic::dialect("a template")] } else { found }
}

fn has_tags(text: &str) -> bool {
    let lexicon = crate::lexicon();
    let is_tag = |lexeme: &Lexeme<'_>| {
        let rest = &text[lexeme.start..];
        [("{{", "}}"), ("{%", "%}"), ("<%", "%>")].iter().any(|(opener, closer)| {
            rest.starts_with(opener) && rest.lines().next().is_some_and(|it| it.contains(closer))
        })
    };
    crate::code(&lexicon, text).iter().any(is_tag)
}

fn errors(text: &str) -> Vec<Diagnostic> {
    if let Err(excess) = limits::require_room(text, TREE_BYTES) {
        return vec![excess];
    }
    let lexicon = crate::lexicon();
    let code = crate::code(&lexicon, text);
    if let Some(offset) = first_too_deep(&code) {
        return vec![limits::too_deep(offset)];
    }
    let mut mask = Mask::new(text);
    hide_gaps(&code, &mut mask);
    let in_edition = editions::as_proto3(&code, &mut mask);
    let prefix = if in_edition.is_some() { editions::PREFIX } else { "" };
    let (shift, mut errors) = (prefix.len(), in_edition.unwrap_or_default());
    let parsed = [prefix, mask.finish().as_deref().unwrap_or(text)].concat();
    let found = match protox_parse::parse("", &parsed) {
        Ok(file) => clashes::find(&file, &parsed),
        Err(error) => {
            let end = parsed.trim_end().len();
            let span = error.span().unwrap_or(end..end);
            let mut message = error.to_string().replace('\n', " ");
            // The parser has one message for a bad group and a bad import.
            if parsed.get(span.clone()).is_some_and(|blamed| blamed.starts_with(['"', '\''])) {
                message = message.replace("group name", "path to import");
            }
            vec![Diagnostic::syntax(message, span)]
        }
    };
    let unshifted = |offset: usize| text.floor_char_boundary(offset.saturating_sub(shift));
    errors.extend(found.into_iter().map(|mut error| {
        error.range = unshifted(error.range.start)..unshifted(error.range.end);
        error
    }));
    errors.sort_by_key(|error| error.range.start);
    errors
}

/// Masks what is valid and the parser refuses: `-inf` outside a default, a package called `map`,
/// options on a range of extensions, and a reserved name that starts with `_`.
fn hide_gaps(code: &[Lexeme<'_>], mask: &mut Mask<'_>) {
    let (mut in_extensions, mut in_reserved) = (false, false);
    let (mut options, mut depth) = (0, 0_usize);
    for (lexeme, next) in code.iter().zip(code.iter().skip(1)) {
        match (lexeme.text, next.text) {
            ("map", ".") => mask.write(lexeme.range(), "Map"),
            ("-", "inf" | "nan") => mask.blank(lexeme.range()),
            ("extensions", number) if number.starts_with(|c: char| c.is_ascii_digit()) => {
                (in_extensions, depth) = (true, 0);
            }
            ("[", _) if in_extensions => {
                options = if depth == 0 { lexeme.start } else { options };
                depth += 1;
            }
            ("]", _) if in_extensions && depth > 0 => {
                depth -= 1;
                if depth == 0 {
                    mask.blank(options..lexeme.range().end);
                }
            }
            (name, "," | ";") if in_reserved && name.get(1..2) == Some("_") => {
                mask.write(lexeme.start + 1..lexeme.start + 2, "X");
            }
            ("reserved", name) if name.starts_with(['"', '\'']) => in_reserved = true,
            (";", _) if depth == 0 => (in_extensions, in_reserved) = (false, false),
            _ => {}
        }
    }
}

fn first_too_deep(code: &[Lexeme<'_>]) -> Option<usize> {
    let mut depth = 0_usize;
    let deepest = code.iter().find(|lexeme| {
        match lexeme.text {
            "{" | "[" | "<" => depth += 1,
            "}" | "]" | ">" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > limits::MOST_LEVELS
    });
    deepest.map(|lexeme| lexeme.start)
}
