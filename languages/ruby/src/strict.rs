//! Asks Prism, which is Ruby's own parser.

use ruby_prism::{Options, ParseResult};
use tenon_sdk::{Diagnostic, Document, Lexicon, limits};

use crate::depth;

/// What Prism takes for each punctuation mark.
const TREE_BYTES: usize = 300;

/// `None` leaves a text that may be too deep to the grammar, which measures it without recursion.
pub(crate) fn validate(document: &Document<'_>) -> Option<Vec<Diagnostic>> {
    let text = document.text;
    if let Err(excess) = limits::require_room(text, TREE_BYTES) {
        return Some(vec![excess]);
    }
    if depth::may_be_too_deep(text) {
        return None;
    }
    let errors = errors(text);
    // A stray tag does not turn a plain file into a template.
    let was_plain =
        || document.previous.is_some_and(|old| !old.trim().is_empty() && !has_erb_tag(old));
    if errors.iter().any(|error| has_erb_tag(line_at(text, error.range.start)))
        && errors.iter().all(|error| error.code != limits::CODE)
        && !was_plain()
    {
        return Some(vec![Diagnostic::dialect("an ERB template")]);
    }
    Some(errors)
}

fn errors(text: &str) -> Vec<Diagnostic> {
    let errors = errors_in(text, &ruby_prism::parse(text.as_bytes()));
    if errors.is_empty() || text.is_ascii() || !text.lines().take(2).any(|it| it.contains("coding"))
    {
        return errors;
    }
    // The host has decoded the file, so a comment that names its encoding no longer holds.
    let options = Options::default().encoding("UTF-8").encoding_locked(true).build();
    errors_in(text, &ruby_prism::parse_with_options(text.as_bytes(), &options))
}

/// The first error of each line. Prism's others there are echoes of it.
fn errors_in(text: &str, parsed: &ParseResult<'_>) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for error in parsed.errors() {
        let (location, message) = (error.location(), String::from_utf8_lossy(error.message()));
        let start = text.floor_char_boundary(location.start() as usize);
        if message == "nesting too deep" {
            return vec![limits::too_deep(start)];
        }
        let range = start..text.ceil_char_boundary(location.end() as usize);
        errors.push((location.start_line(), Diagnostic::syntax(message.replace('\n', " "), range)));
    }
    errors.sort_by_key(|(line, _)| *line);
    errors.dedup_by_key(|(line, _)| *line);
    errors.into_iter().map(|(_, error)| error).collect()
}

fn line_at(text: &str, offset: usize) -> &str {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    text[start..].lines().next().unwrap_or_default()
}

/// Whether `<%` stands outside strings and comments.
fn has_erb_tag(text: &str) -> bool {
    let opens_tag = |at: usize| text[at..].starts_with("<%");
    text.contains("<%") && Lexicon::new(&["#"]).lexemes(text).any(|it| opens_tag(it.start))
}
