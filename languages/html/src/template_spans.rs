//! Marks the code in a template's tags, and the lines there that may lie in a string.

use std::ops::Range;

use tenon_sdk::{Span, SpanKind};

use crate::template_tags::{Content, tags};

const QUOTES: [char; 3] = ['"', '\'', '`'];

pub(crate) fn of(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for tag in tags(text).into_iter().filter(|tag| matches!(tag.content, Content::Code(_))) {
        // Each closer has two marks.
        let code = tag.range.start + tag.opener.len()..tag.range.end - 2;
        // The expressions of the other engines are near enough to JavaScript's.
        let language = if tag.opener.starts_with("<?") { "php" } else { "javascript" };
        spans.extend(in_strings(text, &code).map(|lines| Span::new(lines, SpanKind::Verbatim)));
        spans.push(Span::new(code, SpanKind::Code(language.to_owned())));
    }
    spans
}

/// From the first line break of `code` that may lie in a string to the last. The engines quote in
/// many ways, so any doubt counts.
fn in_strings(text: &str, code: &Range<usize>) -> Option<Range<usize>> {
    let (mut found, mut start) = (None::<Range<usize>>, code.start);
    let (mut open, mut odd, mut has_heredoc) = (None, [false; QUOTES.len()], false);
    for line in text.get(code.clone())?.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let mut characters = line.chars();
        while let Some(character) = characters.next() {
            if character == '\\' {
                characters.next();
            } else if let Some(quote) = QUOTES.iter().position(|it| *it == character) {
                odd[quote] = !odd[quote];
                open = if open == Some(quote) { None } else { open.or(Some(quote)) };
            }
        }
        has_heredoc |= line.contains("<<");
        let line_end = start + line.trim_end_matches(['\r', '\n']).len();
        start += line.len();
        if has_heredoc || open.is_some() || odd.contains(&true) {
            found = Some(found.map_or(line_end, |earlier| earlier.start)..start);
        }
    }
    found
}
