//! The first step of matching an anchor: its exact text. Nothing here needs a tree.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem::Finder;
use tenon_sdk::Punctuation;
use unicode_normalization::char::is_combining_mark;

/// The matches of `anchor` within `scope`, whatever line endings either has.
pub(super) fn find(text: &str, scope: Range<usize>, anchor: &str) -> Vec<Range<usize>> {
    let haystack = &text[scope.clone()];
    // Half a line break at the end would be missing from a text that is searched without returns.
    let anchor = anchor.strip_suffix('\r').filter(|rest| rest.contains('\n')).unwrap_or(anchor);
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

/// Whether `offset` lies inside a word or a number, as in `ra|te`, `2|.5` or Ruby's `empty|?`.
pub(crate) fn splits_word(marks: &Punctuation, text: &str, offset: usize) -> bool {
    let (mut before, mut after) = (text[..offset].chars().rev(), text[offset..].chars());
    let (Some(previous), Some(next)) = (before.next(), after.next()) else { return false };
    let is_word = |c: char| marks.is_word(c) || is_combining_mark(c);
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    if marks.decimal_points.contains(previous) {
        return next.is_ascii_digit() && is_digit(before.next());
    }
    if marks.decimal_points.contains(next) {
        return previous.is_ascii_digit() && is_digit(after.next());
    }
    if marks.word_suffixes.contains(next) {
        // In `a!=b` and `a?b:c` the mark is an operator.
        let goes_on = |c: char| is_word(c) || marks.doubling_operators.contains(c);
        return is_word(previous) && !after.next().is_some_and(goes_on);
    }
    is_word(previous) && is_word(next)
}
