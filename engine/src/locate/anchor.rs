//! The steps by which an anchor is matched, and the first of them: the exact text.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem::Finder;

use super::loose::{self, Quotes};
use crate::report::Note;
use crate::structure::Source;
use crate::text::{self, is_word};

pub(super) struct Matched {
    pub ranges: Vec<Range<usize>>,
    /// Says which step matched, unless it was the first.
    pub note: Option<Note>,
}

pub(super) fn find(source: &Source, anchor: &str, scopes: &[Range<usize>]) -> Matched {
    let text = source.text();
    let step = |note: Option<Note>, search: &dyn Fn(Range<usize>) -> Vec<Range<usize>>| {
        let mut ranges: Vec<_> =
            scopes.iter().flat_map(|scope| search(widened(text, scope))).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup();
        if ranges.iter().any(|range| on_token_boundaries(text, range)) {
            ranges.retain(|range| on_token_boundaries(text, range));
        }
        (!ranges.is_empty()).then_some(Matched { ranges, note })
    };
    let cleaned = |anchor: &str| {
        let straight: String = anchor.chars().map(loose::straighten).collect();
        let note = || Some(Note::CleanedAnchor);
        step(note(), &|scope| exact(text, scope, &straight)).or_else(|| {
            step(note(), &|scope| loose::find(source, scope, anchor, Quotes::Straightened))
        })
    };
    let has_quotes = || anchor.chars().any(|c| matches!(loose::straighten(c), '"' | '\''));
    step(None, &|scope| exact(text, scope, anchor))
        .or_else(|| {
            step(Some(Note::OtherWhitespace), &|scope| {
                loose::find(source, scope, anchor, Quotes::AsTheyAre)
            })
        })
        .or_else(|| has_quotes().then(|| cleaned(anchor))?)
        .or_else(|| {
            // A listing numbers whole lines. Elsewhere in a line, `404: "gone"` is a wrong key.
            let mut matched = cleaned(&without_line_numbers(anchor)?)?;
            matched
                .ranges
                .retain(|range| text::starts_line(text, text::trimmed(text, range.clone()).start));
            Some(matched)
        })
        .unwrap_or(Matched { ranges: Vec::new(), note: None })
}

/// An anchor quotes whole lines, so a scope takes in its own indentation and final line break.
fn widened(text: &str, scope: &Range<usize>) -> Range<usize> {
    let start = if text::starts_line(text, scope.start) {
        text::line_start(text, scope.start)
    } else {
        scope.start
    };
    start..if text::ends_line(text, scope.end) {
        text::next_line_start(text, scope.end)
    } else {
        scope.end
    }
}

fn exact(text: &str, scope: Range<usize>, anchor: &str) -> Vec<Range<usize>> {
    let haystack = &text[scope.clone()];
    let anchor = with_plain_breaks(anchor);
    let haystack_for_lines = anchor.contains('\n').then(|| with_plain_breaks(haystack));
    // The offsets, in the text that is searched, of the line feeds that lost a carriage return.
    let shortened: Vec<usize> = match haystack_for_lines {
        Some(Cow::Owned(_)) => {
            haystack.match_indices("\r\n").enumerate().map(|(n, (at, _))| at - n).collect()
        }
        _ => Vec::new(),
    };
    let restore =
        |offset: usize| scope.start + offset + shortened.partition_point(|&at| at < offset);
    occurrences(haystack_for_lines.as_deref().unwrap_or(haystack), &anchor)
        .map(|start| restore(start)..restore(start + anchor.len()))
        .collect()
}

fn with_plain_breaks(text: &str) -> Cow<'_, str> {
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").into(),
        None => text.into(),
    }
}

/// Where `needle` starts. Overlapping matches count, since they are as ambiguous as any others.
pub(super) fn occurrences<'a>(
    haystack: &'a str,
    needle: &'a str,
) -> impl Iterator<Item = usize> + 'a {
    // Past this many, overlaps would only make the search quadratic.
    const OVERLAPPING: usize = 100;
    let finder = Finder::new(needle);
    let (mut from, mut found) = (0, 0);
    std::iter::from_fn(move || {
        let start =
            from + finder.find(haystack.as_bytes().get(from..).filter(|_| !needle.is_empty())?)?;
        found += 1;
        from = start + if found < OVERLAPPING { 1 } else { needle.len() };
        Some(start)
    })
}

fn on_token_boundaries(text: &str, range: &Range<usize>) -> bool {
    let splits_token = |offset: usize| {
        let (mut before, mut after) = (text[..offset].chars().rev(), text[offset..].chars());
        let digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
        match (before.next(), after.next()) {
            (Some('.'), next) => digit(next) && digit(before.next()),
            (previous, Some('.')) => digit(previous) && digit(after.next()),
            (previous, next) => previous.is_some_and(is_word) && next.is_some_and(is_word),
        }
    };
    !splits_token(range.start) && !splits_token(range.end)
}

/// `anchor` without the numbers of a listing, where its lines carry consecutive ones.
pub(crate) fn without_line_numbers(anchor: &str) -> Option<String> {
    let mut expected = None;
    let mut plain = String::new();
    for line in anchor.trim_start_matches(['\r', '\n']).split_inclusive('\n') {
        let numbered = line.trim_start_matches(' ');
        let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u64 = numbered[..numbered.len() - rest.len()].parse().ok()?;
        if expected.replace(number.checked_add(1)?).is_some_and(|expected| expected != number) {
            return None;
        }
        let separators = ["\t", "→", " | ", " │ ", "| ", ": ", " |", "|", "│", ":"];
        let code = separators.iter().find_map(|separator| rest.strip_prefix(separator));
        plain.push_str(code.or(text::is_blank(rest).then_some(rest))?);
    }
    (!text::is_blank(&plain)).then_some(plain)
}
