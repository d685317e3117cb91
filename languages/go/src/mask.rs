//! Lets the grammar read `new(42)`. It wants a type after `new(` and `make(`, so before a value
//! these words become plain names.

use tenon_sdk::Mask;

use crate::{lexicon, strict};

/// An argument that is longer is told by its first word.
const MOST_LEXEMES: usize = 200;

pub(crate) fn mask(text: &str) -> Option<String> {
    let calls_with_value = |word: &str, at: usize| {
        let arguments = text[at + word.len()..].trim_start_matches(' ').strip_prefix('(');
        arguments.is_some_and(starts_with_value)
    };
    // Most files have no such call, even in a string, and need no lexing.
    let is_found = |word| text.match_indices(word).any(|(at, _)| calls_with_value(word, at));
    if !is_found("new") && !is_found("make") {
        return None;
    }
    let mut mask = Mask::new(text);
    for lexeme in lexicon::code(text) {
        if matches!(lexeme.text, "new" | "make") && calls_with_value(lexeme.text, lexeme.start) {
            mask.write(lexeme.start..lexeme.start + 1, "_");
        }
    }
    mask.finish()
}

fn starts_with_value(arguments: &str) -> bool {
    let mut depth = 0_usize;
    for lexeme in lexicon::code(arguments).take(MOST_LEXEMES) {
        match lexeme.text {
            ")" | "," if depth == 0 => return !is_type(arguments[..lexeme.start].trim()),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    let first = lexicon::code(arguments).next();
    !first.is_some_and(|first| matches!(first.text, "struct" | "map" | "chan" | "["))
}

fn is_type(text: &str) -> bool {
    // The usual `[]*a.B`, `map[a]b` and `chan a` need no parser.
    let name = text.trim_start_matches(['[', ']', '*']);
    let is_name = name.starts_with(char::is_alphabetic)
        && name.matches('.').count() <= 1
        && name.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '.'));
    let is_map = text.starts_with("map[") && !text.contains(['{', '(']);
    is_name || is_map || text.starts_with("chan ") || strict::is_valid(&format!("var _ {text}\n"))
}
