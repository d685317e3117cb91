//! Masks what the grammars misread inside a directive.

use super::code::{Code, Scope};
use super::tokens::LEXICON;
use crate::{LexemeKind, Mask};

pub(super) fn mask(code: &mut Code<'_>, at: usize, scope: Scope<'_>) {
    let token = code.token(at);
    let (name, rest) = token.directive();
    let start = token.end() - rest.len();
    match name {
        "if" | "elif" if is_extended(rest) => code.mask.write(start..token.end(), " 1"),
        "if" | "elif" | "ifdef" | "ifndef" | "elifdef" | "elifndef" => {}
        "else" | "endif" => code.mask.blank(start..token.end()),
        "include" if matches!(scope, Scope::Class(_)) => code.blank(at..at + 1),
        "include" => {}
        "" if rest.is_empty() => code.blank(at..at + 1),
        _ => {
            hide_slashes(&mut code.mask, rest, start);
            if name == "define" {
                hide_variadic_name(&mut code.mask, rest, start);
            }
        }
    }
}

/// The grammars want a line break right after a directive, or after its last comment.
///
/// ```text
/// #include <a.h>··⏎        #include <a.haa>⏎
/// #undef A /* b */·⏎       #undef A /* b  */⏎
/// ```
pub(super) fn mask_line_ends(code: &mut Code<'_>, text: &str) {
    for at in 0..code.len() {
        let token = code.token(at);
        let name = token.directive().0;
        if name.is_empty()
            || name.starts_with("if")
            || name.starts_with("el")
            || name == "endif"
            || code.is_hidden(at)
        {
            continue;
        }
        let Some((rest, _)) = text[token.end()..].split_once('\n') else {
            code.blank(at..at + 1);
            continue;
        };
        let rest = rest.strip_suffix('\r').unwrap_or(rest);
        let (filled, end) = (token.end() + rest.trim_end().len(), token.end() + rest.len());
        let (closer, filler) = match rest.trim() {
            _ if filled == end => continue,
            "" if name == "include" => (&text[text.floor_char_boundary(filled - 1)..filled], "a"),
            comment if comment.starts_with("/*") && comment.ends_with("*/") => ("*/", " "),
            _ => continue,
        };
        code.mask.write(filled - closer.len()..end, &(filler.repeat(end - filled) + closer));
    }
}

/// Whether a condition has more than names, numbers and binary operators, as
/// `__has_include(<a.h>)` does.
fn is_extended(condition: &str) -> bool {
    condition.contains(['?', ':', '"', '.']) || condition.contains("(<")
}

/// To the grammars a directive's text ends at `/*`, even in a string or with more text after it.
fn hide_slashes(mask: &mut Mask<'_>, text: &str, start: usize) {
    if !text.contains('/') {
        return;
    }
    for lexeme in LEXICON.lexemes(text) {
        let mut at = start + lexeme.start;
        if lexeme.kind != LexemeKind::Comment {
            for (slash, _) in lexeme.text.match_indices('/') {
                mask.write(at + slash..at + slash + 1, "%");
            }
            continue;
        }
        for line in lexeme.text.split_inclusive('\n') {
            let end = at + line.trim_end_matches(['\r', '\n']).len();
            mask.blank(at..end);
            if line.ends_with('\n') && end > at {
                mask.write(end - 1..end, "\\");
            }
            at += line.len();
        }
    }
}

/// `#define log(args...)` becomes `#define log(args   )`.
fn hide_variadic_name(mask: &mut Mask<'_>, text: &str, start: usize) {
    let Some((head, _)) = text.split_once(')') else { return };
    let Some(before) = head.trim_end().strip_suffix("...") else { return };
    if !before.trim_end_matches([' ', '\t', '\r', '\n', '\\']).ends_with([',', '(']) {
        mask.blank(start + before.len()..start + head.len());
    }
}
