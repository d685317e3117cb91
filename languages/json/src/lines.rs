//! JSON Lines: one strict JSON value on each line that is not blank.

use tenon_sdk::{
    Definitions, Diagnostic, Document, Grammar, Language, Lexicon, Mask, Patterns, Punctuation,
};

use crate::scan::scan;

pub(crate) const NAME: &str = "jsonl";

pub(crate) fn language(marks: Punctuation, patterns: Patterns) -> Language {
    let grammar = Grammar::new(tree_sitter_json::LANGUAGE)
        .items(include_str!("../queries/records.scm"))
        .strings(&["string"])
        .lists(&["object", "array"]);
    Language::new(NAME)
        .extensions(&["jsonl", "ndjson"])
        .punctuation(marks.top_level_gap(0))
        .definitions(Definitions::default().checked_by_pack())
        .patterns(patterns)
        .grammar(grammar)
}

pub(crate) fn validate(document: &Document<'_>) -> Vec<Diagnostic> {
    let text = document.text;
    let (mut all, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let record = line.trim_end_matches([' ', '\t', '\r', '\n']);
        if !record.is_empty() {
            all.extend(findings(record).into_iter().map(|mut found| {
                found.range = start + found.range.start..start + found.range.end;
                found
            }));
        }
        start += line.len();
    }
    // Many readers skip a blank line and many fail on it, so only an edit is held to this.
    if let Some(blank) = blank_line(text)
        && document.previous.is_some_and(|old| blank_line(old).is_none())
    {
        all.push(Diagnostic::syntax("a blank line is no record", blank..blank));
        all.sort_by_key(|diagnostic| diagnostic.range.start);
    }
    all
}

/// Where the first blank line above a record starts.
fn blank_line(text: &str) -> Option<usize> {
    let mut start = 0;
    for line in text.trim_ascii_end().split_inclusive('\n') {
        if line.trim_ascii().is_empty() {
            return Some(start);
        }
        start += line.len();
    }
    None
}

fn findings(record: &str) -> Vec<Diagnostic> {
    let found = scan(record);
    let mut all = found.diagnostics;
    for error in all.iter_mut().filter(|it| it.message.contains("the end of the file")) {
        error.message = error.message.replace("the end of the file", "the end of the line");
        error.message.push_str("; each record is one line");
    }
    let (comments, commas) = (found.comments.into_iter(), found.trailing_commas.into_iter());
    all.extend(comments.map(|at| Diagnostic::syntax("JSON allows no comments", at)));
    all.extend(commas.map(|at| Diagnostic::syntax("JSON allows no trailing comma", at)));
    all.sort_by_key(|diagnostic| diagnostic.range.start);
    all
}

/// Hides the `+` of an exponent, which the grammar lacks.
pub(crate) fn mask(text: &str) -> Option<String> {
    if !text.contains("e+") && !text.contains("E+") {
        return None;
    }
    let mut mask = Mask::new(text);
    for plus in Lexicon::new(&[]).lexemes(text).filter(|lexeme| lexeme.text == "+") {
        if text[..plus.start].ends_with(['e', 'E']) {
            mask.write(plus.range(), "-");
        }
    }
    mask.finish()
}
