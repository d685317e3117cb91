//! The three steps by which an anchor is matched. The first that finds anything decides.

use std::ops::Range;

use super::folding::Folded;
use super::{exact, spacing};
use crate::report::Note;
use crate::structure::Source;
use crate::text;

pub(super) struct Matches<'a> {
    pub ranges: Vec<Range<usize>>,
    /// The anchor, without a byte order mark that the text does not have.
    pub anchor: &'a str,
    /// Says which step matched, unless it was the first.
    pub note: Option<Note>,
}

pub(super) fn find<'a>(source: &Source, anchor: &'a str, scopes: &[Range<usize>]) -> Matches<'a> {
    let text = source.text();
    let anchor = without_copied_bom(source, anchor, anchor);
    let scopes: Vec<_> = scopes.iter().map(|scope| with_line_ends(text, scope)).collect();
    let ranges = best_matches(source, &scopes, |scope| exact::find(text, scope, anchor));
    if !ranges.is_empty() {
        return Matches { ranges, anchor, note: None };
    }
    let ranges = best_matches(source, &scopes, |scope| {
        spacing::find(source, &Folded::unchanged(text, scope), anchor)
    });
    if !ranges.is_empty() {
        return Matches { ranges, anchor, note: Some(Note::OtherWhitespace) };
    }
    let mut ranges = find_folded(source, &scopes, anchor);
    if ranges.is_empty()
        && let Some(unnumbered) = without_line_numbers(anchor)
    {
        ranges = find_folded(source, &scopes, &unnumbered);
        // A listing numbers whole lines. Elsewhere in a line, `404: "gone"` is a wrong key.
        ranges.retain(|range| text::starts_line(text, text::trimmed(text, range.clone()).start));
    }
    let note = if ranges.is_empty() { None } else { Some(Note::CleanedAnchor) };
    Matches { ranges, anchor, note }
}

/// `sent`, which is an edit's anchor or content, without a byte order mark that came along with the
/// anchor. A file's own mark is no part of its text, but other tools show it on the first line.
pub(crate) fn without_copied_bom<'a>(source: &Source, anchor: &str, sent: &'a str) -> &'a str {
    const BOM: char = '\u{feff}';
    if anchor.starts_with(BOM) && !source.text().contains(BOM) {
        return sent.strip_prefix(BOM).unwrap_or(sent);
    }
    sent
}

/// The first two steps again, with look-alike characters made the same on both sides.
fn find_folded(source: &Source, scopes: &[Range<usize>], anchor: &str) -> Vec<Range<usize>> {
    let fold = |scope| Folded::new(source.text(), scope, source.is_prose());
    let anchor = Folded::new(anchor, 0..anchor.len(), source.is_prose());
    let ranges = best_matches(source, scopes, |scope| {
        let folded = fold(scope);
        let found = exact::find(folded.text(), 0..folded.text().len(), anchor.text());
        found.into_iter().filter_map(|range| folded.original(range)).collect()
    });
    if !ranges.is_empty() {
        return ranges;
    }
    best_matches(source, scopes, |scope| spacing::find(source, &fold(scope), anchor.text()))
}

/// What `search` finds in all scopes, in order. Whole words outrank parts of longer ones.
fn best_matches(
    source: &Source,
    scopes: &[Range<usize>],
    search: impl FnMut(Range<usize>) -> Vec<Range<usize>>,
) -> Vec<Range<usize>> {
    let mut ranges: Vec<_> = scopes.iter().cloned().flat_map(search).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup();
    // The head of a view's cell is no text of the file, so only all of it can be meant.
    let cells = source.cells();
    ranges.retain(|range| {
        let first = cells.partition_point(|cell| cell.head.end <= range.start);
        let mut touched = cells[first..].iter().take_while(|cell| cell.head.start < range.end);
        touched.all(|cell| text::contains(range, &cell.head))
    });
    if ranges.len() < 2 {
        return ranges;
    }
    let splits_word = |at| exact::splits_word(source.punctuation_at(at), source.text(), at);
    let is_whole = |range: &Range<usize>| !splits_word(range.start) && !splits_word(range.end);
    if ranges.iter().any(is_whole) {
        ranges.retain(is_whole);
    }
    ranges
}

/// An anchor quotes whole lines, so a scope takes in its own indentation and final line break.
fn with_line_ends(text: &str, scope: &Range<usize>) -> Range<usize> {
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
        // These are the ways of file viewers, and of no language.
        let separators = ["\t", "→", " | ", " │ ", "| ", ": ", " |", "|", "│", ":"];
        let code = separators.iter().find_map(|separator| rest.strip_prefix(separator));
        plain.push_str(code.or(text::is_blank(rest).then_some(rest))?);
    }
    (!text::is_blank(&plain)).then_some(plain)
}
